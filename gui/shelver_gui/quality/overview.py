"""The methods side by side, the sure rate, and whether more examples would help."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSpinBox, QWidget

from shelver_engine import METHOD_TITLES
from shelver_engine.quality import (
    SURE_RATES,
    Findings,
    Report,
    chosen_method,
    coverage_chart,
    learning_chart,
    method_table,
)
from shelver_gui.quality.chart import ChartView
from shelver_gui.widgets.labels import muted_label, section_title
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.theme import icon

_SECTION_GAP = 10


class MethodGrid(QWidget):
    method_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self.figures: dict[str, list[QLabel]] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(22)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(5, 1)
        right = Qt.AlignmentFlag.AlignRight
        headings = {
            self.tr("Accuracy"): self.tr("How often the first suggestion is right"),
            self.tr("Macro F1"): self.tr("A score in which small classes count as much as large"),
            self.tr("Time"): self.tr("To learn from one split and classify the rest"),
        }
        for column, (heading, meaning) in enumerate(headings.items(), 1):
            label = muted_label(heading)
            label.setWordWrap(False)
            label.setToolTip(meaning)
            grid.addWidget(label, 0, column, right)
        for row, (method, title) in enumerate(METHOD_TITLES.items(), 1):
            grid.addWidget(plain_label(title, wrap=False), row, 0)
            self.figures[method] = [plain_label(wrap=False) for _ in headings]
            for column, label in enumerate(self.figures[method], 1):
                grid.addWidget(label, row, column, right)
            button = self.buttons[method] = QPushButton()
            button.clicked.connect(lambda _=False, method=method: self.method_chosen.emit(method))
            grid.addWidget(button, row, 4)

    def show_findings(self, findings: Findings, busy: bool) -> None:
        measured = findings.methods or chosen_method(findings.report)
        rows = zip(measured, method_table(measured).rows, strict=True)
        texts = {one.method: row[1:] for one, row in rows}
        for method, button in self.buttons.items():
            for column, label in enumerate(self.figures[method]):
                label.setText(texts[method][column] if method in texts else "…" if busy else "–")
            # Once the figures are out of date, another method may have been chosen elsewhere.
            in_use = method == findings.report.study.options.method and not findings.out_of_date
            caption = self.tr("Use {0}").format(METHOD_TITLES[method])
            button.setText(self.tr("In use") if in_use else caption)
            button.setEnabled(not in_use)


class _RateBox(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page past it must not change a setting."""
        event.ignore()


class OverviewTab(QWidget):
    method_chosen = Signal(str)
    sure_rate_chosen = Signal(float)
    teach_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._plotted_rates: list[float] = []
        self.notes = muted_label()
        self.methods = MethodGrid()
        self.methods.method_chosen.connect(self.method_chosen)
        self.rate = _RateBox()
        self.rate.setRange(round(100 * SURE_RATES[0]), round(100 * SURE_RATES[-1]))
        self.rate.setSuffix("%")
        self.rate.setKeyboardTracking(False)
        self.rate.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.rate.setAccessibleName(self.tr("How often sure must be right"))
        self.rate.valueChanged.connect(lambda value: self.sure_rate_chosen.emit(value / 100))
        self.coverage_hint = muted_label()
        self.coverage = ChartView(self.tr("Share done alone against how often it is right"))
        self.coverage.setCursor(Qt.CursorShape.PointingHandCursor)
        self.coverage.point_chosen.connect(
            lambda point: self.sure_rate_chosen.emit(self._plotted_rates[point])
        )
        self.verdict = plain_label()
        self.learning = ChartView(self.tr("Accuracy against the number of examples"))
        self.teach_button = QPushButton(icon("sparkle"), self.tr("Teach me next"))
        self.teach_button.setToolTip(self.tr("Order the pile so that each answer helps most"))
        self.teach_button.clicked.connect(self.teach_requested)
        self._measured = QWidget()
        self._lay_out()

    def show_findings(self, findings: Findings, busy: bool) -> None:
        report, learning = findings.report, findings.learning
        self.notes.setText("\n".join(report.notes))
        self.notes.setVisible(bool(report.notes))
        self._measured.setVisible(report.figures is not None)
        self.methods.show_findings(findings, busy)
        self._show_coverage(report)
        self.learning.set_chart(learning_chart(learning) if learning else None)
        if learning:
            self.verdict.setText(learning.verdict)
        elif report.figures is None:
            self.verdict.setText(self.tr("Yes. Add examples, or answer some items from your pile."))
        else:
            self.verdict.setText(self.tr("Measuring…") if busy else self.tr("Not measured."))

    def _show_coverage(self, report: Report) -> None:
        with QSignalBlocker(self.rate):
            self.rate.setValue(round(100 * report.study.sure_rate))
        curve = report.figures.coverage.curve() if report.figures else ()
        plotted = [point for point in curve if point.precision is not None]
        self._plotted_rates = [point.sure_rate for point in plotted]
        self.coverage.set_chart(coverage_chart(plotted, report.sure) if report.sure else None)
        self.coverage_hint.setText(
            self.tr("A higher rate leaves more items to you. Click the line to choose.")
            if plotted
            else self.tr("Shelver is not yet sure of anything, at any rate. Give it more examples.")
        )

    def _lay_out(self) -> None:
        rate_label = plain_label(self.tr("Sure items must be right"), wrap=False)
        rate_row = row_of(rate_label, self.rate)
        rate_row.addWidget(plain_label(self.tr("of the time."), wrap=False), 1)
        column_of(
            section_title(self.tr("The methods, on the same examples")),
            self.methods,
            _SECTION_GAP,
            section_title(self.tr("How much can Shelver do alone?")),
            rate_row,
            self.coverage_hint,
            self.coverage,
            on=self._measured,
            margins=(0, 0, 0, _SECTION_GAP),
        )
        column = column_of(
            self.notes,
            4,
            self._measured,
            section_title(self.tr("Would more examples help?")),
            self.verdict,
            self.learning,
            on=self,
            margins=(0, 10, 8, 0),
        )
        column.addWidget(self.teach_button, 0, Qt.AlignmentFlag.AlignLeft)
        column.addStretch()
