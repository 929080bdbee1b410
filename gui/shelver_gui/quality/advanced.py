"""How examples are held out, and the symbolic method's accuracy against its axes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QPushButton, QRadioButton, QSpinBox, QWidget

from shelver_engine.quality import MAX_SPLITS, Findings, Report, Splitting, axes_chart
from shelver_gui.quality.chart import ChartView
from shelver_gui.widgets.labels import muted_label, section_title
from shelver_gui.widgets.layout import column_of

_AUTOMATIC = 1  # One below the least count that can be asked for.


class AdvancedTab(QWidget):
    splitting_chosen = Signal(Splitting)
    axes_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.by_folds = QRadioButton(self.tr("K-fold: test every example once"))
        self.by_repeats = QRadioButton(self.tr("Repeated 60/40 splits"))
        self.by_corpus = QRadioButton(self.tr("A separate test corpus"))
        self.folds = self._count_box(self.tr("Number of folds"), self.tr(" folds"))
        self.repeats = self._count_box(self.tr("Number of repeats"), self.tr(" times"))
        self.corpus = QComboBox()
        self.corpus.setAccessibleName(self.tr("Test corpus"))
        self.corpus.setMinimumContentsLength(16)
        self.corpus.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._corpus_hint = muted_label(self.tr("A separate test needs a second corpus."))
        self.measure_button = QPushButton(self.tr("Measure this way"))
        self.measure_button.clicked.connect(lambda: self.splitting_chosen.emit(self._splitting()))
        self.axes = ChartView(self.tr("Accuracy against the number of axes"))
        self.axes_button = QPushButton(self.tr("Measure the axes"))
        self.axes_button.clicked.connect(self.axes_requested)
        self._axes_hint = muted_label()
        self._lay_out()

    def show_report(self, report: Report) -> None:
        splitting, corpora = report.plan.splitting, list(report.study.corpora)
        self.corpus.clear()
        self.corpus.addItems(corpora)
        self.corpus.setCurrentText(splitting.test_corpus)
        self.by_corpus.setEnabled(len(corpora) > 1)
        self._corpus_hint.setVisible(len(corpora) < 2)
        choices = {"folds": self.by_folds, "repeated": self.by_repeats, "corpus": self.by_corpus}
        choices[splitting.kind].setChecked(True)

    def show_findings(self, findings: Findings, busy: bool) -> None:
        axes = findings.axes
        self.axes.set_chart(axes_chart(axes) if axes else None)
        self.axes_button.setVisible(axes is None)
        self.axes_button.setEnabled(findings.report.figures is not None and not busy)
        self._axes_hint.setText(
            self.tr("Accuracy on one split, with only the first so many axes.")
            if axes
            else self.tr("How many axes does the symbolic method need on your examples?")
        )

    def _count_box(self, name: str, suffix: str) -> QSpinBox:
        box = QSpinBox()
        box.setRange(_AUTOMATIC, MAX_SPLITS)
        box.setSpecialValueText(self.tr("Automatic"))
        box.setSuffix(suffix)
        box.setAccessibleName(name)
        return box

    def _splitting(self) -> Splitting:
        if self.by_corpus.isChecked():
            return Splitting("corpus", test_corpus=self.corpus.currentText())
        by_folds = self.by_folds.isChecked()
        count = (self.folds if by_folds else self.repeats).value()
        return Splitting(
            "folds" if by_folds else "repeated", None if count == _AUTOMATIC else count
        )

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        choices = (
            (self.by_folds, self.folds),
            (self.by_repeats, self.repeats),
            (self.by_corpus, self.corpus),
        )
        for row, (choice, detail) in enumerate(choices):
            detail.setEnabled(False)
            choice.toggled.connect(detail.setEnabled)
            grid.addWidget(choice, row, 0)
            grid.addWidget(detail, row, 1)
        column = column_of(
            section_title(self.tr("How examples are held out")),
            grid,
            self._corpus_hint,
            on=self,
            margins=(0, 10, 8, 0),
        )
        column.addWidget(self.measure_button, 0, Qt.AlignmentFlag.AlignLeft)
        column.addSpacing(10)
        column.addWidget(section_title(self.tr("The symbolic method’s axes")))
        column.addWidget(self._axes_hint)
        column.addWidget(self.axes)
        column.addWidget(self.axes_button, 0, Qt.AlignmentFlag.AlignLeft)
        column.addStretch()
