"""Paths as the project file keeps them: bytes, since a file's name need not be valid Unicode."""

import os
from pathlib import Path


def to_stored(path: Path) -> bytes:
    return os.fsencode(path.as_posix())


def from_stored(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def shown(path: Path | str) -> str:
    """The path as text that can be printed, stored and drawn."""
    return os.fsencode(path).decode("utf-8", "replace")
