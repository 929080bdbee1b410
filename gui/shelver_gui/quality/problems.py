"""Duplicates under two classes, classes too small to learn, and pairs that might be merged."""

from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from shelver_engine.quality import ConfusedPair, Copy, Report, TinyClass
from shelver_gui.quality.rows import Column, ListTable
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.layout import column_of
from shelver_gui.widgets.plain import plain_label


@dataclass(frozen=True)
class _Problem:
    kind: str
    subject: str
    advice: str
    remedy: str  # The button's caption.
    cause: ConfusedPair | TinyClass | Copy
    copies: tuple[Copy, ...] = ()


class ProblemsTab(QWidget):
    example_selected = Signal(int)
    relabel = Signal(int, str)
    merge = Signal(str, str)
    teach_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.table = ListTable(
            self.tr("Problems with the examples"),
            [
                Column(self.tr("Problem"), lambda one: one.kind, 17),
                Column(self.tr("Where"), lambda one: one.subject),
            ],
        )
        self.advice = plain_label()
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setMinimumHeight(self.fontMetrics().lineSpacing() * 3)
        self.remedy_button = QPushButton()
        self.remedy_button.clicked.connect(self._remedy)
        self.table.current_changed.connect(self._describe)
        self.table.rows_changed.connect(self._show_list_or_none)

        listing = QWidget()
        column = column_of(
            self.table, self.advice, on=listing, grow=self.table, margins=(0, 10, 0, 0)
        )
        column.addWidget(self.remedy_button, 0, Qt.AlignmentFlag.AlignLeft)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(
            EmptyState(
                "check",
                self.tr("No problems found"),
                self.tr(
                    "Shelver looks for texts filed under two classes, classes too small to learn,"
                    " and pairs of classes that it cannot tell apart."
                ),
            )
        )
        self._stack.addWidget(listing)

    def show_report(self, report: Report) -> None:
        self.table.set_rows(
            [
                *map(self._pair_problem, report.confused_pairs),
                *map(self._size_problem, report.tiny_classes),
                *(
                    self._copy_problem(one, copies)
                    for copies in report.duplicates
                    for one in copies
                ),
            ]
        )

    def drop_class(self, label: str) -> None:
        self.table.set_rows([row for row in self.table.rows if not _names_class(row, label)])

    def _pair_problem(self, pair: ConfusedPair) -> _Problem:
        advice = self.tr("If they mean the same to you, merge “{0}” into “{1}”.")
        return _Problem(
            self.tr("Often confused"),
            self.tr("“{0}” and “{1}”").format(pair.smaller, pair.larger),
            f"{pair.reason} {advice.format(pair.smaller, pair.larger)}",
            self.tr("Merge the two classes…"),
            pair,
        )

    def _size_problem(self, tiny: TinyClass) -> _Problem:
        return _Problem(
            self.tr("Too few examples"), tiny.label, tiny.reason, self.tr("Teach me next"), tiny
        )

    def _copy_problem(self, copy: Copy, copies: tuple[Copy, ...]) -> _Problem:
        advice = self.tr(
            "This copy is filed under “{0}”, and the same text under another class too."
            " Select the copy whose class is right."
        )
        return _Problem(
            self.tr("Filed twice"),
            f"{copy.label}: {copy.title}",
            advice.format(copy.label),
            self.tr("File every copy like this one"),
            copy,
            copies,
        )

    def _show_list_or_none(self) -> None:
        self._stack.setCurrentIndex(1 if self.table.rows else 0)

    def _describe(self) -> None:
        problem: _Problem | None = self.table.current
        self.remedy_button.setVisible(problem is not None)
        if problem is None:
            self.advice.setText(self.tr("Select a problem to see what can be done about it."))
            return
        self.advice.setText(problem.advice)
        self.remedy_button.setText(problem.remedy)
        if isinstance(problem.cause, Copy):
            self.example_selected.emit(problem.cause.example_id)

    def _remedy(self) -> None:
        problem: _Problem = self.table.current
        cause = problem.cause
        if isinstance(cause, TinyClass):
            self.teach_requested.emit()
        elif isinstance(cause, ConfusedPair):
            self.merge.emit(cause.smaller, cause.larger)
        else:
            for copy in problem.copies:
                if copy.label != cause.label:
                    self.relabel.emit(copy.example_id, cause.label)
            self.table.drop_rows(lambda row: row.copies is problem.copies)


def _names_class(problem: _Problem, label: str) -> bool:
    cause = problem.cause
    if isinstance(cause, ConfusedPair):
        return label in (cause.smaller, cause.larger)
    return cause.label == label
