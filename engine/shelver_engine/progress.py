"""How long work reports where it is, and learns that it was cancelled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shelver_engine.errors import Cancelled

_LONGEST_PAUSE = 0.1  # Seconds at one check.
_way_is_free = threading.Event()
_way_is_free.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the main thread: work on the others waits at its next check until the block ends."""
    _way_is_free.clear()
    try:
        yield
    finally:
        _way_is_free.set()


class Progress:
    """Passed to every long function. `Progress()` reports to nobody. Safe from any thread."""

    def __init__(self, listener: Callable[[str, int, int], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Cancelled` once the job is cancelled."""
        if not _way_is_free.is_set() and threading.current_thread() is not threading.main_thread():
            _way_is_free.wait(_LONGEST_PAUSE)
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, step: str, done: int = 0, total: int = 0) -> None:
        """Name the current step in the user's words. A total of 0 means that it is not known."""
        self.check()
        if self._listener:
            self._listener(step, done, total)

    def within(self, step: str, done: int = 0, total: int = 0) -> "Progress":
        """Report a step, and return a progress for its parts that cancels with it, silently."""
        self.report(step, done, total)
        inner = Progress()
        inner._cancelled = self._cancelled
        return inner


SILENT = Progress()  # For callers that neither watch nor cancel.
