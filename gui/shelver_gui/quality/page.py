"""The Quality page: one plain sentence, and the details behind it in tabs."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QStackedWidget, QWidget

from shelver_engine.progress import Progress
from shelver_engine.quality import Findings, Splitting, write_csv, write_html
from shelver_gui.quality.details import Details
from shelver_gui.quality.measurer import Measurer, Provider, State
from shelver_gui.session.bridge import Bridge
from shelver_gui.session.project_page import Inspected, ProjectPage
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.labels import page_title
from shelver_gui.widgets.layout import PAGE_MARGINS, column_of, row_of
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.theme import icon


class QualityPage(ProjectPage):
    method_chosen = Signal(str)
    sure_rate_chosen = Signal(float)
    example_selected = Signal(int)
    relabel = Signal(int, str)
    renumber = Signal(int, str, object)
    dismiss = Signal(int)
    merge = Signal(str, str)  # The first class goes into the second.
    teach_requested = Signal()

    def __init__(self, bridge: Bridge, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._measurer = Measurer(bridge, self)
        self._selected = Inspected()
        self._switching_method = False
        self._merging: str | None = None  # The user may still decline; a new revision settles it.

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
        self.details: Details | None = None
        self._body = QStackedWidget()
        self._lay_out()
        self.example_selected.connect(self._select)
        self._measurer.reported.connect(self._show_report)
        self._measurer.changed.connect(self._refresh)
        self._refresh()

    def set_study(self, provider: Provider | None, revision: object, sure_rate: float) -> None:
        """`provider` runs on the job's thread. None clears the page, as when a project closes."""
        measurer = self._measurer
        is_new = revision != measurer.revision or measurer.provider is None
        measurer.provider, measurer.revision, measurer.sure_rate = provider, revision, sure_rate
        if is_new and self._merging and self.details:
            self.details.drop_class(self._merging)
            self._merging = None
        if provider is None:
            measurer.forget()
        elif is_new and self._switching_method:
            self._switching_method = False
            measurer.measure()
        elif self.isVisible():
            self._measure_if_blank()
        self._refresh()

    def add_below(self, widget: QWidget) -> None:
        self._column.addWidget(widget)
        self._column.addStretch()

    def show_classes(self, shown: bool) -> None:
        """A project may have only subjects."""
        self._body.setVisible(shown)
        self.export_button.setVisible(shown)

    def inspected(self) -> Inspected:
        return self._selected

    def _select(self, example_id: int) -> None:
        self._selected = Inspected(example_id=example_id)
        self.inspected_changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._measure_if_blank()

    def _lay_out(self) -> None:
        self._body.addWidget(self.empty)
        heading = row_of(page_title(self.tr("Quality")), None, self.export_button)
        self._column = column_of(
            heading,
            self.banner,
            self.saved,
            self.sentence,
            self._body,
            on=self,
            grow=self._body,
            margins=PAGE_MARGINS,
            spacing=10,
        )

    def _build_details(self) -> Details:
        """Put off until the first report, so that a project opens sooner."""
        details = Details()
        self._body.addWidget(details)
        self._measurer.started.connect(details.misfiled.forget_settled)
        details.overview.method_chosen.connect(self._choose_method)
        details.overview.sure_rate_chosen.connect(self._choose_sure_rate)
        details.overview.teach_requested.connect(self.teach_requested)
        details.confusion.example_selected.connect(self.example_selected)
        for tab in (details.misfiled, details.problems):
            tab.example_selected.connect(self.example_selected)
            tab.relabel.connect(self.relabel)
        details.misfiled.renumber.connect(self.renumber)
        details.misfiled.dismiss.connect(self.dismiss)
        details.problems.merge.connect(self._ask_to_merge)
        details.problems.teach_requested.connect(self.teach_requested)
        details.advanced.splitting_chosen.connect(self._choose_splitting)
        details.advanced.axes_requested.connect(self._measurer.measure_axes)
        return details

    def _measure_if_blank(self) -> None:
        """Figures on show are never replaced unasked; a page without any measures by itself."""
        findings = self._measurer.findings
        blank = findings is None or (findings.out_of_date and findings.report.figures is None)
        if blank and self._measurer.state is State.IDLE:
            self._measurer.measure()

    def _show_report(self) -> None:
        findings = self._measurer.findings
        assert findings
        self.details = self.details or self._build_details()
        self.details.show_report(findings.report)

    def _refresh(self) -> None:
        findings, busy = self._measurer.findings, self._measurer.busy
        self.export_button.setEnabled(findings is not None)
        self.sentence.setText(findings.report.sentence if findings else "")
        self.sentence.setVisible(findings is not None)
        self._body.setCurrentIndex(1 if findings else 0)
        self._show_state(findings)
        if findings and self.details:
            self.details.show_findings(findings, busy)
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

    def _choose_method(self, method: str) -> None:
        self._switching_method = True
        self.method_chosen.emit(method)

    def _ask_to_merge(self, smaller: str, larger: str) -> None:
        self._merging = smaller
        self.merge.emit(smaller, larger)

    def _choose_sure_rate(self, sure_rate: float) -> None:
        self._measurer.sure_rate = sure_rate
        self._refresh()
        self.sure_rate_chosen.emit(sure_rate)

    def _choose_splitting(self, splitting: Splitting) -> None:
        self._measurer.splitting = splitting
        self._measurer.measure()

    def _export_report(self) -> None:
        self._export(self.tr("Quality report"), self.tr("Web page"), ".html")

    def _export_figures(self) -> None:
        self._export(self.tr("Quality figures"), self.tr("CSV table"), ".csv")

    def _export(self, name: str, kind: str, suffix: str) -> None:
        proposed = str(Path.home() / f"{name}{suffix}")
        chosen, _ = QFileDialog.getSaveFileName(self, name, proposed, f"{kind} (*{suffix})")
        findings = self._measurer.findings
        if not chosen or findings is None:
            return
        # The dialog asked about replacing the name as it was typed, and about no other.
        as_typed = chosen.lower().endswith(suffix)
        target = Path(chosen if as_typed else chosen + suffix)

        def write(progress: Progress) -> None:
            (write_html if suffix == ".html" else write_csv)(findings, target, as_typed)

        self._bridge.run(
            self.tr("Exporting"),
            "quality-export",
            write,
            lambda _: self.saved.show_message(
                self.tr("Saved as {0}").format(target), "good", closable=True
            ),
        )
