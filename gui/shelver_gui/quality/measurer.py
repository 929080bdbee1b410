"""Runs the Quality page's measurements in the background, the quickest first."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from shelver_engine import DEFAULT_SURE_RATE
from shelver_engine.jobs import Job
from shelver_engine.progress import Progress
from shelver_engine.quality import Findings, NoSuchCorpus, Splitting
from shelver_gui.session.bridge import Bridge

Provider = Callable[[Splitting | None, Progress], Findings]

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
        self.splitting: Splitting | None = None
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
        if self.provider is None:
            return
        self.started.emit()
        self._run(
            self.tr("Measuring quality"),
            partial(_measure, self.provider, self.splitting),
            partial(self._take_report, self.revision),
            State.MEASURING,
        )

    def measure_axes(self) -> None:
        if self._findings and not self.busy:
            self._run(self.tr("Measuring the axes"), self._findings.with_axes, self._take)

    def cancel(self) -> None:
        self._bridge.drop(_LANE)
        self._enter(State.CANCELLED)

    def forget(self) -> None:
        self._bridge.drop(_LANE)
        self._findings = self.splitting = self._job = None
        self._enter(State.IDLE)

    def _take_report(self, revision: object, findings: Findings) -> None:
        self._findings, self._measured_revision = findings, revision
        self.splitting = findings.report.plan.splitting
        self.reported.emit()
        if findings.report.figures:
            self._run(self.tr("Comparing the methods"), findings.with_methods, self._take_methods)

    def _take_methods(self, findings: Findings) -> None:
        self._findings = findings
        self._run(self.tr("Measuring the learning curve"), findings.with_learning, self._take)

    def _take(self, findings: Findings) -> None:
        self._findings = findings

    def _run(
        self,
        title: str,
        work: Callable[[Progress], Findings],
        done: Callable[[Findings], None],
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


def _measure(provider: Provider, splitting: Splitting | None, progress: Progress) -> Findings:
    try:
        return provider(splitting, progress)
    except NoSuchCorpus:  # It was removed or switched off since it was chosen.
        return provider(None, progress)
