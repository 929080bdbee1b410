"""The examples that are likely misfiled, each to fix or dismiss with one key."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPushButton, QStackedLayout, QWidget

from shelver_engine.quality import Report, Suspect
from shelver_gui.quality.rows import Column, ListTable
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_label

_WIDEST_CLASS = 20  # Characters.
_REASON_LINES = 4


class MisfiledTab(QWidget):
    example_selected = Signal(int)
    relabel = Signal(int, str)
    renumber = Signal(int, str, object)  # With what to call once the number is saved.
    dismiss = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._settled: set[int] = set()
        self.table = ListTable(
            self.tr("Likely misfiled examples"),
            [
                Column(self.tr("Example"), lambda one: one.title),
                Column(
                    self.tr("Filed under"), lambda one: one.filed_as or one.label, _WIDEST_CLASS
                ),
                Column(self.tr("Suggested"), _fix_of, _WIDEST_CLASS),
            ],
        )
        self.reasons = plain_label()
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        # A steady height, so that the list does not jump while the keys go through it.
        self.reasons.setMinimumHeight(self.fontMetrics().lineSpacing() * _REASON_LINES)
        self.fix_button = primary_button(self.tr("File as suggested (F)"))
        self.dismiss_button = QPushButton(self.tr("Dismiss: it is right (D)"))
        self.number = QLineEdit(placeholderText=self.tr("Type its call number"))
        self.number.setAccessibleName(self.tr("The right call number"))
        self.number.setToolTip(self.tr("E edits it, and Enter files the book under it."))
        self.number.returnPressed.connect(self._fix)
        self._shortcut("E", self._edit)
        self._shortcut("Esc", self.table.setFocus)
        self._bind(self.fix_button, "F", self._fix)
        self._bind(self.dismiss_button, "D", self._dismiss)
        self.table.current_changed.connect(self._describe)
        self.table.rows_changed.connect(self._show_list_or_none)

        buttons = row_of(self.number, self.fix_button, self.dismiss_button, None)
        buttons.setStretchFactor(self.number, 1)
        listing = QWidget()
        column_of(
            self.table, self.reasons, buttons, on=listing, grow=self.table, margins=(0, 10, 0, 0)
        )
        self._stack = QStackedLayout(self)
        self._stack.addWidget(
            EmptyState(
                "check",
                self.tr("Nothing looks misfiled"),
                self.tr(
                    "An example is listed here when the others speak strongly for another class."
                ),
            )
        )
        self._stack.addWidget(listing)

    def show_report(self, report: Report) -> None:
        names = (*report.study.examples.classes, *(one.filed_as for one in report.likely_misfiled))
        longest = max(map(len, names), default=0)
        self.number.setVisible(is_numbered := report.study.scheme.is_numbered)
        self.fix_button.setText(
            self.tr("Renumber (F)") if is_numbered else self.tr("File as suggested (F)")
        )
        for column in (1, 2):
            self.table.set_width(column, min(max(longest + 1, 11), _WIDEST_CLASS))
        self.table.set_rows(
            [one for one in report.likely_misfiled if one.example_id not in self._settled]
        )

    def drop_class(self, label: str) -> None:
        rows = self.table.rows
        self.table.set_rows([one for one in rows if label not in (one.label, one.suggested)])

    def forget_settled(self) -> None:
        """A measurement that starts now knows of them; one already running did not."""
        self._settled.clear()

    def _bind(self, button: QPushButton, key: str, action: Callable[[], None]) -> None:
        button.clicked.connect(action)
        self._shortcut(key, action)

    def _shortcut(self, key: str, action: Callable[[], object]) -> None:
        shortcut = QShortcut(QKeySequence(key), self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.setAutoRepeat(False)  # A key held down must not refile the whole list.
        shortcut.activated.connect(action)

    def _show_list_or_none(self) -> None:
        self._stack.setCurrentIndex(1 if self.table.rows else 0)

    def _describe(self) -> None:
        suspect: Suspect | None = self.table.current
        self.fix_button.setEnabled(suspect is not None)
        self.dismiss_button.setEnabled(suspect is not None)
        self.number.setEnabled(suspect is not None)
        self.number.setText(_fix_of(suspect) if suspect else "")
        if suspect is None:
            self.reasons.setText(
                self.tr("Your other examples speak for another class. Select one to see why.")
            )
            return
        self.reasons.setText("\n".join(suspect.reasons))
        self.example_selected.emit(suspect.example_id)

    def _edit(self) -> None:
        if self.number.isVisible():
            self.number.setFocus()

    def _fix(self) -> None:
        suspect: Suspect | None = self.table.current
        typed = self.number.text().strip()
        if suspect is None:
            return
        if typed != _fix_of(suspect):  # The row stays if that is no call number.
            self.renumber.emit(suspect.example_id, typed, lambda: self._settle(suspect))
            return
        self._settle(suspect)
        if suspect.call_number:
            self.renumber.emit(suspect.example_id, typed, None)
        else:
            self.relabel.emit(suspect.example_id, suspect.suggested)

    def _dismiss(self) -> None:
        if suspect := self.table.current:
            self._settle(suspect)
            self.dismiss.emit(suspect.example_id)

    def _settle(self, suspect: Suspect) -> None:
        self._settled.add(suspect.example_id)
        self.table.setFocus()
        self.table.drop_rows(lambda row: row is suspect)


def _fix_of(suspect: Suspect) -> str:
    return suspect.call_number or suspect.suggested or ""
