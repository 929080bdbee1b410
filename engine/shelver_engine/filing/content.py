"""Recognising the content of a file or a package folder."""

import hashlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown

BLOCK_BYTES = 1 << 20

Stamp = tuple[int, int]  # Size and modification time: a quick sign of change.


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns


def blocks(file: BinaryIO, progress: Progress) -> Iterator[bytes]:
    while block := file.read(BLOCK_BYTES):
        progress.check()
        yield block


def content_digest(path: Path, progress: Progress) -> bytes:
    """The SHA-256 of a file's bytes, or of the names and contents in a folder."""
    digest = hashlib.sha256()
    mode = path.lstat().st_mode
    if stat.S_ISREG(mode):
        with path.open("rb") as file:
            for block in blocks(file, progress):
                digest.update(block)
    elif stat.S_ISDIR(mode):
        digest.update(b"folder\0")
        for child in sorted(path.iterdir(), key=lambda child: child.name):
            digest.update(os.fsencode(child.name) + b"\0" + content_digest(child, progress))
    elif stat.S_ISLNK(mode):
        digest.update(b"link\0" + os.fsencode(path.readlink()))
    else:
        raise ShelverError(f"“{shown(path.name)}” is not an ordinary file.")
    return digest.digest()


def holds(path: Path, digest: bytes, progress: Progress) -> bool:
    """Whether the path exists and has this content."""
    return os.path.lexists(path) and content_digest(path, progress) == digest
