"""The tabs under the Quality page's sentence."""

from PySide6.QtWidgets import (
    QFrame,
    QProxyStyle,
    QScrollArea,
    QStyle,
    QStyleOption,
    QTabWidget,
    QWidget,
)

from shelver_engine.quality import Findings, Report
from shelver_gui.quality.advanced import AdvancedTab
from shelver_gui.quality.classes import ClassesTab
from shelver_gui.quality.confusion import ConfusionTab
from shelver_gui.quality.misfiled import MisfiledTab
from shelver_gui.quality.overview import OverviewTab
from shelver_gui.quality.problems import ProblemsTab


class _SnugTabs(QProxyStyle):
    """With the usual margins, six tabs do not fit a window of 1024 pixels."""

    def pixelMetric(
        self,
        metric: QStyle.PixelMetric,
        option: QStyleOption | None = None,
        widget: QWidget | None = None,
    ) -> int:
        usual = super().pixelMetric(metric, option, widget)
        return min(usual, 12) if metric == QStyle.PixelMetric.PM_TabBarTabHSpace else usual


class Details(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.overview = OverviewTab()
        self.classes = ClassesTab()
        self.confusion = ConfusionTab()
        self.misfiled = MisfiledTab()
        self.problems = ProblemsTab()
        self.advanced = AdvancedTab()
        self.setDocumentMode(True)
        snug = _SnugTabs(self.style().name())
        snug.setParent(self)
        self.tabBar().setStyle(snug)
        self.setAccessibleName(self.tr("Quality in detail"))
        self.addTab(_scrolling(self.overview), self.tr("Overview"))
        self.addTab(self.classes, self.tr("Classes"))
        self.addTab(self.confusion, self.tr("Confusion"))
        self.addTab(self.misfiled, "")
        self.addTab(self.problems, "")
        self.addTab(_scrolling(self.advanced), self.tr("Advanced"))
        self.classes.class_opened.connect(self._open_class)
        self.misfiled.table.rows_changed.connect(self._count_rows)
        self.problems.table.rows_changed.connect(self._count_rows)

    def show_report(self, report: Report) -> None:
        """For a new report: the lists start afresh."""
        for tab in (self.classes, self.confusion, self.misfiled, self.problems, self.advanced):
            tab.show_report(report)
        for tab in (self.confusion, self.misfiled):
            self.setTabEnabled(self.indexOf(tab), report.figures is not None)

    def show_findings(self, findings: Findings, busy: bool) -> None:
        """For whatever changes while the report stays."""
        self.overview.show_findings(findings, busy)
        self.advanced.show_findings(findings, busy)

    def drop_class(self, label: str) -> None:
        """Filing an example under a class that was merged away would bring the class back."""
        self.misfiled.drop_class(label)
        self.problems.drop_class(label)

    def _count_rows(self) -> None:
        names = {self.tr("Misfiled"): self.misfiled.table, self.tr("Problems"): self.problems.table}
        for place, (name, table) in enumerate(names.items(), self.indexOf(self.misfiled)):
            self.setTabText(place, f"{name} ({len(table.rows):,})" if table.rows else name)

    def _open_class(self, label: str) -> None:
        if self.confusion.isEnabled():
            self.confusion.search.setText(label)
            self.setCurrentWidget(self.confusion)


def _scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area
