"""Telling a filed document that was edited from another file that has taken its name.

Likeness of text cannot tell: next month's statement has nearly the words of this month's.
"""

import ctypes
import hashlib
import os
import struct
import sys
from pathlib import Path

from shelver_engine.filing.content import BLOCK_BYTES, holds
from shelver_engine.progress import Progress

_AT_FDCWD = -100
_STATX_BTIME = 0x800
_STATX_BYTES = 256
_STATX_BTIME_OFFSET = 80


def identity_of(path: Path) -> str:
    """The size, and the disk's own marks of the file, which an edit in place leaves alone."""
    try:
        status = path.lstat()
    except OSError:
        return ""
    return f"{status.st_size}:{status.st_ino}:{_birth(path, status)}"


def is_same_document(path: Path, identity: str, digest: bytes, progress: Progress) -> bool:
    """Whether this is the file that had the identity and the content, perhaps edited since."""
    size, _, marks = identity.partition(":")
    if marks and marks == identity_of(path).partition(":")[2]:
        return True
    if holds(path, digest, progress):
        return True
    # Notes and signatures in a PDF are appended, also by programs that save to a new file.
    return bool(marks) and path.is_file() and _begins_with(path, int(size), digest, progress)


def _birth(path: Path, status: os.stat_result) -> object:
    """A disk gives a deleted file's number to the next new one, but not its time of birth."""
    if sys.platform == "win32":
        return getattr(status, "st_birthtime_ns", status.st_ctime_ns)
    if statx := getattr(ctypes.CDLL(None), "statx", None):
        answer = ctypes.create_string_buffer(_STATX_BYTES)
        statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, answer)
        return "{}.{}".format(*struct.unpack_from("qI", answer, _STATX_BTIME_OFFSET))
    return getattr(status, "st_birthtime", "")


def _begins_with(path: Path, size: int, digest: bytes, progress: Progress) -> bool:
    beginning = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(min(BLOCK_BYTES, size - file.tell())):
            progress.check()
            beginning.update(block)
    return size > 0 and beginning.digest() == digest
