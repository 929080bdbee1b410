"""The Quality page: one plain sentence, and the details behind it in tabs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from shelver_engine.evaluation.export import write_csv, write_html
from shelver_engine.evaluation.findings import Findings
from shelver_engine.evaluation.study import Splitting
from shelver_gui.bridge import Bridge
from shelver_gui.pages.quality.advanced import AdvancedTab
from shelver_gui.pages.quality.classes import ClassesTab
from shelver_gui.pages.quality.confusion import ConfusionTab
from shelver_gui.pages.quality.measurer import Measurer, Provider, State
from shelver_gui.pages.quality.misfiled import MisfiledTab
from shelver_gui.pages.quality.overview import OverviewTab
from shelver_gui.pages.quality.problems import ProblemsTab
from shelver_gui.plain import plain_label
from shelver_gui.theme import icon
from shelver_gui.widgets import Banner, EmptyState, page_title, scaled_font


class QualityPage(QWidget):
    method_chosen = Signal(str)
    sure_rate_chosen = Signal(float)
    example_selected = Signal(int)
    relabel = Signal(int, str)
    dismiss = Signal(int)
    merge = Signal(str, str)  # The first class goes into the second.
    teach_requested = Signal()

    def __init__(self, bridge: Bridge, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._measurer = Measurer(bridge, self)
        self._switching_method = False

        self.export_button = QPushButton(icon("export"), self.tr("Export"))
        menu = QMenu(self.export_button)
        menu.addAction(self.tr("&Report as HTML…"), self._export_report)
        menu.addAction(self.tr("&Figures as CSV…"), self._export_figures)
        self.export_button.setMenu(menu)
        self.banner = Banner()
        self.saved = Banner()
        self.sentence = plain_label()
        self.sentence.setFont(scaled_font(self.font(), 1.15))
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.empty = EmptyState("quality", "", "")
        self.overview = OverviewTab()
        self.classes = ClassesTab()
        self.confusion = ConfusionTab()
        self.misfiled = MisfiledTab()
        self.problems = ProblemsTab()
        self.advanced = AdvancedTab()
        self.tabs = QTabWidget()
        self._body = QStackedWidget()
        self._lay_out()
        self._connect()
        self._refresh()

    def set_study(self, provider: Provider | None, revision: object, sure_rate: float) -> None:
        """`provider` runs on the job's thread. None clears the page, as when a project closes."""
        measurer = self._measurer
        is_new = revision != measurer.revision or measurer.provider is None
        measurer.provider, measurer.revision, measurer.sure_rate = provider, revision, sure_rate
        if provider is None:
            measurer.forget()
        elif is_new and self._switching_method:
            measurer.measure()
        elif self.isVisible():
            self._measure_if_blank()
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._measure_if_blank()

    def _lay_out(self) -> None:
        self.tabs.setDocumentMode(True)
        self.tabs.setAccessibleName(self.tr("Quality in detail"))
        self.tabs.addTab(_scrolling(self.overview), self.tr("Overview"))
        self.tabs.addTab(self.classes, self.tr("Classes"))
        self.tabs.addTab(self.confusion, self.tr("Confusion"))
        self.tabs.addTab(self.misfiled, "")
        self.tabs.addTab(self.problems, "")
        self.tabs.addTab(_scrolling(self.advanced), self.tr("Advanced"))
        self._body.addWidget(self.empty)
        self._body.addWidget(self.tabs)
        heading = QHBoxLayout()
        heading.addWidget(page_title(self.tr("Quality")), 1)
        heading.addWidget(self.export_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 16, 12)
        column.setSpacing(10)
        column.addLayout(heading)
        column.addWidget(self.banner)
        column.addWidget(self.saved)
        column.addWidget(self.sentence)
        column.addWidget(self._body, 1)

    def _connect(self) -> None:
        self._measurer.started.connect(self._begin)
        self._measurer.reported.connect(self._show_report)
        self._measurer.changed.connect(self._refresh)
        self.overview.method_chosen.connect(self._choose_method)
        self.overview.sure_rate_chosen.connect(self._choose_sure_rate)
        self.overview.teach_requested.connect(self.teach_requested)
        self.classes.class_opened.connect(self._open_class)
        self.confusion.example_selected.connect(self.example_selected)
        for tab in (self.misfiled, self.problems):
            tab.example_selected.connect(self.example_selected)
            tab.relabel.connect(self.relabel)
            tab.table.rows_changed.connect(self._count_problems)
        self.misfiled.dismiss.connect(self.dismiss)
        self.problems.merge.connect(self.merge)
        self.problems.teach_requested.connect(self.teach_requested)
        self.advanced.splitting_chosen.connect(self._choose_splitting)
        self.advanced.axes_requested.connect(self._measurer.measure_axes)

    def _measure_if_blank(self) -> None:
        """Figures on show are never replaced unasked; a page without any measures by itself."""
        findings = self._measurer.findings
        blank = findings is None or (findings.out_of_date and findings.report.figures is None)
        if blank and self._measurer.state is State.IDLE:
            self._measurer.measure()

    def _begin(self) -> None:
        self._switching_method = False
        self.misfiled.forget_settled()

    def _show_report(self) -> None:
        findings = self._measurer.findings
        assert findings
        for tab in (self.classes, self.confusion, self.misfiled, self.problems, self.advanced):
            tab.show_report(findings.report)
        for tab in (self.confusion, self.misfiled):
            self.tabs.setTabEnabled(self.tabs.indexOf(tab), findings.report.figures is not None)

    def _refresh(self) -> None:
        findings, busy = self._measurer.findings, self._measurer.busy
        self.export_button.setEnabled(findings is not None)
        self.sentence.setText(findings.report.sentence if findings else "")
        self.sentence.setVisible(findings is not None)
        self._body.setCurrentWidget(self.tabs if findings else self.empty)
        self._show_state(findings)
        if findings:
            self.overview.show_findings(findings, busy)
            self.advanced.show_findings(findings, busy)
        elif self._measurer.provider is None:
            self.empty.set_text(
                self.tr("Nothing to measure yet"),
                self.tr(
                    "Add sorted folders or a catalogue on the Examples page, or confirm items on"
                    " the Classify page. You will then see here how often Shelver is right."
                ),
            )
        else:
            self.empty.set_text(
                self.tr("Measuring…") if busy else self.tr("Not measured yet"),
                self.tr(
                    "Shelver sets some of your examples aside, learns from the rest, and checks"
                    " its suggestions against your classes."
                ),
            )

    def _show_state(self, findings: Findings | None) -> None:
        measurer = self._measurer
        again = [(self.tr("Measure again"), measurer.measure)]
        stale = findings is not None and findings.out_of_date
        if measurer.state is State.MEASURING:
            text = self.tr("Measuring on held-out examples. You can go on working.")
            if findings:
                text = self.tr("Measuring again. These are still the earlier figures.")
            self.banner.show_message(text, "info", [(self.tr("Cancel"), measurer.cancel)])
        elif measurer.state is State.FAILED:
            text = measurer.failure or self.tr("Measuring stopped with an error.")
            self.banner.show_message(text, "warn", again)
        elif measurer.state is State.CANCELLED:
            text = self.tr("Measuring was cancelled.")
            if stale:
                text = self.tr("Measuring was cancelled, and these figures are out of date.")
            self.banner.show_message(text, "warn", again)
        elif stale:
            text = self.tr("Out of date: the examples or settings have changed.")
            self.banner.show_message(text, "warn", again)
        else:
            self.banner.clear()

    def _count_problems(self) -> None:
        for tab, name in (
            (self.misfiled, self.tr("Misfiled")),
            (self.problems, self.tr("Problems")),
        ):
            count = len(tab.table.rows)
            self.tabs.setTabText(self.tabs.indexOf(tab), f"{name} ({count:,})" if count else name)

    def _choose_method(self, method: str) -> None:
        self._switching_method = True
        self.method_chosen.emit(method)

    def _choose_sure_rate(self, sure_rate: float) -> None:
        self._measurer.sure_rate = sure_rate
        self._refresh()
        self.sure_rate_chosen.emit(sure_rate)

    def _choose_splitting(self, splitting: Splitting) -> None:
        self._measurer.splitting = splitting
        self._measurer.measure()

    def _open_class(self, label: str) -> None:
        if self.confusion.isEnabled():
            self.confusion.search.setText(label)
            self.tabs.setCurrentWidget(self.confusion)

    def _export_report(self) -> None:
        self._export(write_html, self.tr("Quality report"), self.tr("Web page"), ".html")

    def _export_figures(self) -> None:
        self._export(write_csv, self.tr("Quality figures"), self.tr("CSV table"), ".csv")

    def _export(
        self, write: Callable[[Findings, Path, bool], None], name: str, kind: str, suffix: str
    ) -> None:
        proposed = str(Path.home() / f"{name}{suffix}")
        chosen, _ = QFileDialog.getSaveFileName(self, name, proposed, f"{kind} (*{suffix})")
        findings = self._measurer.findings
        if not chosen or findings is None:
            return
        # The dialog asked about replacing the name as it was typed, and about no other.
        as_typed = chosen.lower().endswith(suffix)
        target = Path(chosen if as_typed else chosen + suffix)
        self._bridge.run(
            self.tr("Exporting"),
            "quality-export",
            lambda progress: write(findings, target, as_typed),
            lambda _: self.saved.show_message(
                self.tr("Saved as {0}").format(target), "good", closable=True
            ),
        )


def _scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area
