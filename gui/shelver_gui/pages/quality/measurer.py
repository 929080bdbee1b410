"""Runs the Quality page's measurements in the background, the quickest first."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from shelver_engine.evaluation.axes_curve import axes_curve
from shelver_engine.evaluation.comparison import MethodFigures, compare_methods
from shelver_engine.evaluation.findings import Findings
from shelver_engine.evaluation.learning_curve import LearningCurve, learning_curve
from shelver_engine.evaluation.report import Report, evaluate
from shelver_engine.evaluation.study import Splitting, Study
from shelver_engine.jobs import Job
from shelver_engine.methods.options import DEFAULT_SURE_RATE
from shelver_engine.methods.symbolic.axes import AxesCurve
from shelver_engine.progress import Progress
from shelver_gui.bridge import Bridge

Provider = Callable[[Progress], Study]
Result = TypeVar("Result")

_LANE = "quality"


class State(Enum):
    IDLE = auto()
    MEASURING = auto()  # The report itself.
    COMPLETING = auto()  # The slower parts that follow it.
    CANCELLED = auto()
    FAILED = auto()


class Measurer(QObject):
    started = Signal()
    reported = Signal()  # A new report replaced the findings.
    changed = Signal()

    def __init__(self, bridge: Bridge, parent: QObject) -> None:
        super().__init__(parent)
        self.provider: Provider | None = None
        self.revision: object = None
        self.sure_rate = DEFAULT_SURE_RATE
        self.splitting = Splitting()
        self.state = State.IDLE
        self.failure = ""
        self._bridge = bridge
        self._findings: Findings | None = None
        self._measured_revision: object = None
        self._job: Job | None = None

    @property
    def findings(self) -> Findings | None:
        """What has been measured, read at the present sure rate."""
        if self._findings is None:
            return None
        return replace(
            self._findings,
            report=self._findings.report.at_sure_rate(self.sure_rate),
            out_of_date=self._measured_revision != self.revision,
        )

    @property
    def busy(self) -> bool:
        return self.state in (State.MEASURING, State.COMPLETING)

    def measure(self) -> None:
        provider, revision, splitting = self.provider, self.revision, self.splitting
        if provider is None:
            return

        def work(progress: Progress) -> Report:
            study = provider(progress)
            gone = splitting.kind == "corpus" and splitting.test_corpus not in study.corpora
            return evaluate(study, Splitting() if gone else splitting, progress)

        self.started.emit()
        self._run(
            self.tr("Measuring quality"),
            work,
            lambda report: self._take_report(report, revision),
            State.MEASURING,
        )

    def measure_axes(self) -> None:
        if self._findings and not self.busy:
            report = self._findings.report
            title = self.tr("Measuring the symbolic method’s axes")
            self._run(title, lambda progress: axes_curve(report, progress), self._take_axes)

    def cancel(self) -> None:
        self._bridge.drop(_LANE)
        self._enter(State.CANCELLED)

    def forget(self) -> None:
        self._bridge.drop(_LANE)
        self._findings = None
        self.splitting = Splitting()
        self._enter(State.IDLE)

    def _take_report(self, report: Report, revision: object) -> None:
        self._findings, self._measured_revision = Findings(report), revision
        self.splitting = report.plan.splitting
        self.reported.emit()
        if report.figures:
            title = self.tr("Comparing the methods")
            self._run(title, lambda progress: compare_methods(report, progress), self._take_methods)

    def _take_methods(self, methods: tuple[MethodFigures, ...]) -> None:
        assert self._findings
        self._findings = replace(self._findings, methods=methods)
        report = self._findings.report
        title = self.tr("Measuring the learning curve")
        self._run(title, lambda progress: learning_curve(report, progress), self._take_learning)

    def _take_learning(self, learning: LearningCurve | None) -> None:
        assert self._findings
        self._findings = replace(self._findings, learning=learning)

    def _take_axes(self, axes: AxesCurve | None) -> None:
        assert self._findings
        self._findings = replace(self._findings, axes=axes)

    def _run(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        state: State = State.COMPLETING,
    ) -> None:
        job: Job = self._bridge.run(
            title,
            _LANE,
            work,
            done,
            failed=self._fail,
            ended=lambda: self._end(job),
            latest_only=True,
        )
        self._job, self.failure = job, ""
        self._enter(state)

    def _fail(self, message: str) -> None:
        self.failure = message

    def _end(self, job: Job) -> None:
        if job is not self._job:  # Its result has started the next part.
            return
        if job.error is None:
            self._enter(State.IDLE)
        else:
            self._enter(State.CANCELLED if job.progress.cancelled else State.FAILED)

    def _enter(self, state: State) -> None:
        self.state = state
        self.changed.emit()
