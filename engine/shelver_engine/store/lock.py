"""The lock on a project file: one writer, or any number of readers.

Outside Windows, SQLite's own lock belongs to the process, which loses it on closing any descriptor
of the file, as when the project lies among the documents. This one belongs to its descriptor.
"""

import errno
import sqlite3
import struct
import sys
import time
from pathlib import Path
from typing import BinaryIO

WAIT_SECONDS = 2
_RETRY_SECONDS = 0.02
# The bytes that SQLite locks and never uses, so that other programs see the file as busy too.
_SQLITE_LOCK_BYTES = (0x40000000, 512)


def connect(path: Path, *, locking: bool = True) -> sqlite3.Connection:
    """Call `take_lock` first. Without `locking` the file is only looked at, whoever has it."""
    query = "" if sys.platform == "win32" else "vfs=unix-none"
    # With an empty authority, so that the name of a Windows share is not taken for one.
    place = path.as_uri().replace("file://", "file:////", 1) if path.drive[:2] == "\\\\" else None
    return sqlite3.connect(
        f"{place or path.as_uri()}?{query if locking else 'immutable=1'}",
        uri=True,
        timeout=WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def take_lock(file: BinaryIO, *, exclusive: bool) -> bool:
    """Hold the lock until the file is closed. False if someone else keeps it."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            _try_lock(file, exclusive)
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                raise
            if time.monotonic() >= deadline:
                return False
            time.sleep(_RETRY_SECONDS)
        else:
            return True


def _try_lock(file: BinaryIO, exclusive: bool) -> None:
    if sys.platform == "linux":
        import fcntl

        kind = fcntl.F_WRLCK if exclusive else fcntl.F_RDLCK
        fcntl.fcntl(
            file, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", kind, 0, *_SQLITE_LOCK_BYTES, 0)
        )
    elif sys.platform != "win32":
        import fcntl

        fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
