"""Finds a class as its name, its caption or a class number is typed."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from shelver_engine import Choice, Overview, find_classes
from shelver_gui.widgets.layout import FLUSH, column_of

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_TREE_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)


class ClassPicker(QDialog):
    def __init__(
        self, over: QWidget, overview: Overview, typed: str, take: Callable[[Choice], object]
    ) -> None:
        super().__init__(over, Qt.WindowType.Popup)
        self._overview = overview
        self._take = take
        self._choices: dict[QTreeWidgetItem, Choice] = {}
        self.field = QLineEdit(typed)
        self.field.setPlaceholderText(self.tr("Type a class, or a number"))
        self.field.setAccessibleName(self.tr("Class"))
        self.matches = QTreeWidget()
        self.matches.setAccessibleName(self.tr("Matching classes"))
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.matches.setHeaderHidden(True)
        self.matches.setUniformRowHeights(True)
        frame = QFrame(frameShape=QFrame.Shape.Box)
        column_of(frame, on=self, margins=FLUSH)
        column_of(self.field, self.matches, on=frame, margins=(8, 8, 8, 8))
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._match)
        self.field.returnPressed.connect(self._choose)
        self.matches.itemClicked.connect(self._choose)
        self.finished.connect(self.deleteLater)
        self._match()
        self.resize(420, 300)
        self.move(over.mapToGlobal(over.rect().center() - QPoint(210, 150)))
        self.show()
        self.field.setFocus()
        self.field.deselect()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and (event.key() in _LIST_KEYS or (event.key() in _TREE_KEYS and not self.field.text()))
        ):
            return QCoreApplication.sendEvent(self.matches, event)
        return False

    def _match(self) -> None:
        self._choices = {}
        self.matches.clear()
        typed = self.field.text().strip()
        self.matches.setRootIsDecorated(not typed)
        if typed:
            for choice in find_classes(self._overview, typed):
                self._choices[QTreeWidgetItem(self.matches, [self._caption(choice)])] = choice
        else:
            self._show_tree()
        first = self.matches.topLevelItem(0)
        if first and not (typed and self._choices[first].is_doubtful):
            self.matches.setCurrentItem(first)

    def _show_tree(self) -> None:
        items: dict[str | None, QTreeWidgetItem] = {None: self.matches.invisibleRootItem()}
        for label, node in self._overview.tree.nodes.items():
            item = QTreeWidgetItem(items[node.parent], [self._overview.titled(node)])
            items[label] = item
            if node.is_class:
                self._choices[item] = Choice(label)

    def _caption(self, choice: Choice) -> str:
        text = choice.label
        if choice.call_number not in ("", choice.label):
            text = self.tr("{}, in class {}").format(choice.call_number, choice.label)
        if choice.caption:
            text = f"{text} – {choice.caption}"
        return self.tr("{} (a new class)").format(text) if choice.is_new else text

    def _choose(self) -> None:
        item = self.matches.currentItem()
        if item in self._choices:
            self.accept()
            self._take(self._choices[item])
        elif item:  # It only holds other classes.
            item.setExpanded(not item.isExpanded())
