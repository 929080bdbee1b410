"""All the rules, in the order in which they are tried."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QPushButton, QWidget

from shelver_engine import Rule
from shelver_gui.session.session import Session
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.layout import column_of, row_of


class RuleListDialog(QDialog):
    changed = Signal(object)  # All the rules.
    edit_asked = Signal(int)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Rules"))
        self.resize(680, 380)
        self._session = session
        self._rules: list[Rule] = []
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("Rules"))
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.new = QPushButton(self.tr("&New…"))
        self._edit, self._up = QPushButton(self.tr("&Edit…")), QPushButton(self.tr("Move &up"))
        self._delete = QPushButton(self.tr("&Delete"))
        self._edit.setDefault(True)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons = column_of(self.new, self._edit, self._up, self._delete, None)
        column_of(
            muted_label(self.tr("The first rule that a document meets decides it.")),
            row_of(self.list, buttons),
            close,
            on=self,
        )
        close.rejected.connect(self.reject)
        self._edit.clicked.connect(lambda: self.edit_asked.emit(self.list.currentRow()))
        self.list.doubleClicked.connect(self._edit.click)
        self._up.clicked.connect(self._move_up)
        self._delete.clicked.connect(self._remove)
        self.list.currentRowChanged.connect(self._enable)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if (rules := list(self._session.overview.rules)) != self._rules:
            self._show(rules, self.list.currentRow() if len(rules) == len(self._rules) else 0)

    def _show(self, rules: list[Rule], current: int) -> None:
        self._rules = rules
        self.list.clear()
        for rule in rules:
            outcome = self.tr("leave it alone") if rule.leaves_alone else rule.label
            self.list.addItem(self.tr("If {}: {}").format(rule.conditions, outcome))
        self.list.setCurrentRow(min(current, len(rules) - 1))
        self._enable()

    def _enable(self) -> None:
        row = self.list.currentRow()
        for button, first in ((self._edit, 0), (self._delete, 0), (self._up, 1)):
            button.setEnabled(row >= first)

    def _move_up(self) -> None:
        rules, row = self._rules.copy(), self.list.currentRow()
        rules.insert(row - 1, rules.pop(row))
        self._show(rules, row - 1)
        self.changed.emit(rules)

    def _remove(self) -> None:
        row = self.list.currentRow()
        self._show(self._rules[:row] + self._rules[row + 1 :], row)
        self.changed.emit(self._rules)
