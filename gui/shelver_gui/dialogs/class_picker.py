"""Finds a class as its name, its caption or a class number is typed."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QListWidget, QWidget

from shelver_engine.project.finding import Choice, find_classes
from shelver_engine.project.overview import Overview
from shelver_engine.project.pile import Decision
from shelver_gui.widgets.layout import FLUSH, column_of

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class ClassPicker(QDialog):
    def __init__(
        self, over: QWidget, overview: Overview, typed: str, take: Callable[[Decision], object]
    ) -> None:
        super().__init__(over, Qt.WindowType.Popup)
        self._overview = overview
        self._take = take
        self._choices: list[Choice] = []
        self.field = QLineEdit(typed)
        self.field.setPlaceholderText(self.tr("Type a class, or a number"))
        self.field.setAccessibleName(self.tr("Class"))
        self.matches = QListWidget()
        self.matches.setAccessibleName(self.tr("Matching classes"))
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.matches.setSpacing(2)
        frame = QFrame(frameShape=QFrame.Shape.Box)
        column_of(frame, on=self, margins=FLUSH)
        column_of(self.field, self.matches, on=frame, margins=(8, 8, 8, 8))
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._match)
        self.field.returnPressed.connect(self._choose)
        self.matches.itemClicked.connect(self._choose)
        self.finished.connect(self.deleteLater)
        self._match()
        self.resize(360, 260)
        self.move(over.mapToGlobal(over.rect().center() - QPoint(180, 130)))
        self.show()
        self.field.setFocus()
        self.field.deselect()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.key() in _LIST_KEYS
        ):
            return QCoreApplication.sendEvent(self.matches, event)
        return False

    def _match(self) -> None:
        self._choices = find_classes(self._overview, self.field.text())
        self.matches.clear()
        self.matches.addItems([self._caption(choice) for choice in self._choices])
        if self._choices and not self._choices[0].is_doubtful:
            self.matches.setCurrentRow(0)

    def _caption(self, choice: Choice) -> str:
        decision = choice.decision
        text = decision.label
        if decision.call_number not in ("", decision.label):
            text = self.tr("{}, in class {}").format(decision.call_number, decision.label)
        if choice.caption:
            text = f"{text} – {choice.caption}"
        return self.tr("{} (a new class)").format(text) if choice.is_new else text

    def _choose(self) -> None:
        if self.matches.currentRow() >= 0:
            self.accept()
            self._take(self._choices[self.matches.currentRow()].decision)
