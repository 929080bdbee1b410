"""The engine's background threads."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress


class Job:
    """One piece of background work. A job without a title is too short to be worth showing."""

    def __init__(self, title: str, lane: str) -> None:
        self.title = title
        self.lane = lane
        self.position: tuple[str, int, int] = ("", 0, 0)
        self.progress = Progress(self._move)
        self.superseded = False
        self.result: object = None
        self.error: Exception | None = None
        self.ended = threading.Event()

    def _move(self, step: str, done: int, total: int) -> None:
        self.position = (step, done, total)

    def cancel(self) -> None:
        self.progress.cancel()


class JobRunner:
    """Runs the jobs of one lane in order, and different lanes side by side."""

    def __init__(self, finished: Callable[[Job], None]) -> None:
        """`finished` is called on the worker's thread, however the job ended."""
        self._finished = finished
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._active: list[Job] = []
        self._lock = threading.Lock()

    def start(self, title: str, lane: str, work: Callable[[Progress], object]) -> Job:
        job = Job(title, lane)
        with self._lock:
            self._active.append(job)
            if lane not in self._lanes:
                self._lanes[lane] = ThreadPoolExecutor(1, thread_name_prefix=f"shelver-{lane}")
            self._lanes[lane].submit(self._run, job, work)
        return job

    def close(self) -> None:
        """Cancel the long jobs, let the short ones end, and wait for the threads."""
        with self._lock:
            for job in self._active:
                if job.title:
                    job.cancel()
            lanes, self._lanes = self._lanes, {}
        for lane in lanes.values():
            lane.shutdown()

    def _run(self, job: Job, work: Callable[[Progress], object]) -> None:
        try:
            job.progress.check()
            job.result = work(job.progress)
        except Cancelled as cancelled:
            job.error = cancelled.with_traceback(None)  # Its frames hold the job's arrays.
        except Exception as error:
            job.error = error
        with self._lock:
            self._active.remove(job)
        job.ended.set()
        self._finished(job)
