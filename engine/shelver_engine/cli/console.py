"""What the command line writes for people."""

import errno
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from shelver_engine.progress import Progress

_CLEAR_LINE = "\r\x1b[K"
_SECONDS_BETWEEN_UPDATES = 0.1


def printable(text: str) -> str:
    """A title or a file's name may hold characters that a terminal would take for commands."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(end=_CLEAR_LINE, file=sys.stderr, flush=True)


def say(message: str) -> None:
    clear_progress()
    _write_line(printable(message), sys.stderr)


def put(result: str) -> None:
    _write_line(result, sys.stdout)


def _write_line(line: str, stream: TextIO) -> None:
    """A reader that has had enough, such as `head`, neither stops the job nor decides its end."""
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports the second.
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """Shown on a terminal only. Ctrl+C cancels in good order; a second one stops at once."""
    last = 0.0

    def show(step: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_UPDATES:
            last = time.monotonic()
            share = f" {done:,} of {total:,}" if total else ""
            print(f"{_CLEAR_LINE}{printable(step)}…{share}", end="", file=sys.stderr, flush=True)

    progress = Progress(show if sys.stderr.isatty() else None)

    def interrupt(*_: object) -> None:
        if progress.cancelled:
            raise KeyboardInterrupt
        progress.cancel()

    is_main = threading.current_thread() is threading.main_thread()
    previous = signal.signal(signal.SIGINT, interrupt) if is_main else None
    try:
        yield progress
    finally:
        clear_progress()
        if previous:
            signal.signal(signal.SIGINT, previous)
