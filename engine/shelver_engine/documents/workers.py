"""Runs parsers in other processes, so that one that hangs or crashes costs only its own task."""

import contextlib
import faulthandler
import multiprocessing
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, Self, TypeVar

from shelver_engine.documents.confinement import confine, kill_family
from shelver_engine.progress import Progress

MEMORY_LIMIT_BYTES = 2 * 2**30
_MAX_WORKERS = 4  # One that recognises text holds some 450 MB.
_SECONDS_BETWEEN_CANCEL_CHECKS = 0.05

Result = TypeVar("Result")
_starting = threading.Lock()
_parent: "Connection[Any, Any] | None" = None  # Set in a worker.


@dataclass(frozen=True)
class Failure:
    """Takes the place of the result of a task that did not finish."""

    reason: str


@dataclass(frozen=True)
class _Step:
    name: str


def announce(step: str) -> None:
    """For a task: name a slow step, in the user's words, to whoever waits for its result."""
    if _parent:
        _parent.send(_Step(step))


_CRASHED = Failure("The reader crashed on this file, which may be damaged or too complex.")
_OUT_OF_MEMORY = Failure("Reading this file needs more memory than Shelver allows.")


class Workers(Generic[Result]):
    """Up to one process a core, each started when first needed and all killed on leaving.

    A task is a module-level function, or a `partial` of one. For use by one thread at a time.
    """

    def __init__(self, seconds: float, memory_bytes: int = MEMORY_LIMIT_BYTES) -> None:
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._capacity = min(_core_count(), _MAX_WORKERS)
        self._waiting: deque[tuple[int, Callable[[], Result]]] = deque()
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, int] = {}
        self._results: dict[int, Result | Failure] = {}
        self._steps: dict[int, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.kill()

    def submit(self, ticket: int, task: Callable[[], Result]) -> None:
        self._waiting.append((ticket, task))
        self._collect(timeout=0)

    def result(
        self, ticket: int, progress: Progress, on_step: Callable[[str], None] | None = None
    ) -> Result | Failure:
        """Wait for one task, and meanwhile keep the others going."""
        while ticket not in self._results:
            progress.check()
            self._collect(_SECONDS_BETWEEN_CANCEL_CHECKS)
            if (step := self._steps.pop(ticket, None)) and on_step:
                on_step(step)
        self._steps.pop(ticket, None)
        return self._results.pop(ticket)

    def _collect(self, timeout: float) -> None:
        # Taken before the wait, so that an answer that has arrived is never called late.
        now = time.monotonic()
        ready = wait([worker.connection for worker in self._busy], timeout) if self._busy else []
        for worker in list(self._busy):
            if worker.connection in ready:
                try:
                    message = worker.connection.recv()
                except (EOFError, OSError):
                    message = _CRASHED
                if isinstance(message, _Step):
                    self._steps[self._busy[worker]] = message.name
                else:
                    self._finish(worker, message)
            elif now > worker.deadline:
                reason = f"Reading took longer than {self._seconds:g} seconds and was stopped."
                self._finish(worker, Failure(reason))
        while self._waiting and len(self._busy) < self._capacity:
            self._begin(*self._waiting.popleft())

    def _begin(self, ticket: int, task: Callable[[], Result]) -> None:
        try:
            worker = self._idle.pop() if self._idle else _Worker(self._seconds, self._memory_bytes)
        except OSError as error:
            self._results[ticket] = Failure(f"The reader could not be started: {error.strerror}.")
            return
        self._busy[worker] = ticket
        worker.deadline = time.monotonic() + self._seconds
        with contextlib.suppress(OSError):  # A dead worker shows as a crash at the next wait.
            worker.connection.send(task)

    def _finish(self, worker: "_Worker", result: Result | Failure) -> None:
        self._results[self._busy.pop(worker)] = result
        if isinstance(result, Failure):
            worker.kill()
        else:
            self._idle.append(worker)


class _Worker:
    def __init__(self, seconds: float, memory_bytes: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.deadline = 0.0
        self.connection, far_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(far_end, seconds, memory_bytes), daemon=True
        )
        with far_end, _bare_start():
            self._process.start()

    def kill(self) -> None:
        self._process.kill()
        if self._process.pid:
            kill_family(self._process.pid)
        self._process.join()
        self.connection.close()


def _core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def _bare_start() -> Iterator[None]:
    """Keep two things out of a process that is spawned meanwhile.

    One is the caller's main script, which would bring in Qt: multiprocessing leaves alone a
    main module whose spec is named "__main__". The other is the current folder, where a
    document called random.py would be imported in place of the standard module.
    """
    main = sys.modules["__main__"]
    with _starting:
        spec, was_safe = main.__spec__, "PYTHONSAFEPATH" in os.environ
        main.__spec__ = ModuleSpec("__main__", None)
        os.environ.setdefault("PYTHONSAFEPATH", "1")
        try:
            yield
        finally:
            main.__spec__ = spec
            if not was_safe:
                del os.environ["PYTHONSAFEPATH"]


def _serve(connection: "Connection[Any, Any]", seconds: float, memory_bytes: int) -> None:
    global _parent
    _parent = connection
    confine(memory_bytes)
    # NumPy would set memory aside for a thread on every core, which counts against the limit.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Parsers print warnings and panics, which must not end up among the command line's results.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        task = connection.recv()
        # Ends an orphan whose parser hangs in native code, where no Python thread gets a turn.
        faulthandler.dump_traceback_later(2 * seconds, exit=True, file=nowhere)
        try:
            result = task()
        except MemoryError:
            result = _OUT_OF_MEMORY
        faulthandler.cancel_dump_traceback_later()
        connection.send(result)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_family(os.getpid())
        os._exit(1)
