"""The one crossing between the engine's threads and the window's."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.jobs import Job, JobRunner
from shelver_engine.progress import Progress

Result = TypeVar("Result")

_HEAD_START_SECONDS = 0.1  # At most.


@dataclass(frozen=True)
class _Callbacks:
    done: Callable[[Any], object] | None
    failed: Callable[[str], object] | None
    ended: Callable[[], object] | None

    @property
    def receiver_is_gone(self) -> bool:
        """Whether one of them is a method of a widget that Qt has deleted."""
        methods = (self.done, self.failed, self.ended)
        return not all(isValid(getattr(method, "__self__", None)) for method in methods)


class Bridge(QObject):
    """Starts engine jobs, and calls back on the window's thread."""

    jobs_changed = Signal()
    refused = Signal(str)  # A `ShelverError` that its caller did not ask for.
    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._runner = JobRunner(self._finished.emit)
        self._pending: dict[Job, _Callbacks] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def jobs(self) -> list[Job]:
        """The jobs whose results have not arrived yet."""
        return list(self._pending)

    def run(
        self,
        title: str,
        lane: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] | None = None,
        *,
        failed: Callable[[str], object] | None = None,
        ended: Callable[[], object] | None = None,
        latest_only: bool = False,
    ) -> Job:
        """Run `work` after the lane's earlier jobs. A titled job shows in the status bar.

        `ended` follows every outcome, cancelling included. With `latest_only` the lane's earlier
        jobs are cancelled, and none of their callbacks is called. Nor is any once the object whose
        method it is has been deleted, as with a signal.
        """
        if latest_only:
            self.drop(lane)
        # A worker takes half of the interpreter, so the window first finishes what it is doing.
        window_free = threading.Event()
        QTimer.singleShot(0, self, lambda: window_free.set())

        def in_turn(progress: Progress) -> Result:
            window_free.wait(_HEAD_START_SECONDS)
            return work(progress)

        job = self._runner.start(title, lane, in_turn)
        self._pending[job] = _Callbacks(done, failed, ended)
        self.jobs_changed.emit()
        return job

    def drop(self, lane: str) -> None:
        """Cancel the lane's jobs and ignore their results."""
        for job in self._pending:
            if job.lane == lane:
                job.superseded = True
                job.cancel()

    def abandon(self, sparing: str) -> list[Job]:
        """Ignore the jobs of all lanes but one. Long ones are cancelled; short ones still end."""
        jobs = [job for job in self._pending if job.lane != sparing]
        for job in jobs:
            job.superseded = True
            if job.title:
                job.cancel()
        return jobs

    def close(self) -> None:
        """Wait for the threads to end. No callback follows."""
        self._pending.clear()
        self._runner.close()

    def _deliver(self, job: Job) -> None:
        callbacks = self._pending.pop(job, None)
        if callbacks is None:
            return
        try:
            if not (job.superseded or callbacks.receiver_is_gone):
                self._call_back(job, callbacks)
        finally:
            self.jobs_changed.emit()

    def _call_back(self, job: Job, callbacks: _Callbacks) -> None:
        try:
            if job.error is None:
                if callbacks.done:
                    callbacks.done(job.result)
            elif isinstance(job.error, ShelverError):
                (callbacks.failed or self.refused.emit)(str(job.error))
            elif not isinstance(job.error, Cancelled):
                raise job.error
        finally:
            if callbacks.ended:
                callbacks.ended()
