"""How long a path may be. Only Windows has a limit that people's folders reach."""

import ctypes
import functools
import sys
from collections.abc import Sequence
from pathlib import Path

from shelver_engine.filing.transfer import WORKING_NAME_LENGTH

WINDOWS_PATH_LIMIT = 259


@functools.cache
def path_limit() -> int | None:
    if sys.platform == "win32":
        are_long_paths_on = getattr(ctypes.WinDLL("ntdll"), "RtlAreLongPathsEnabled", lambda: 0)
        if not are_long_paths_on() & 0xFF:  # The answer is one byte.
            return WINDOWS_PATH_LIMIT
    return None


def excess(source: Path, target: Path, companions: Sequence[str]) -> int:
    """By how many characters the longest path that filing would make is too long."""
    limit = path_limit()
    if limit is None:
        return 0
    parts = [(source, target.name), *((source.with_name(name), name) for name in companions)]
    longest = max(max(_length(name), WORKING_NAME_LENGTH) + _depth(part) for part, name in parts)
    return max(0, _length(target.parent) + 1 + longest - limit)


def _depth(part: Path) -> int:
    """What the longest path inside a folder adds to the folder's own."""
    return max((_length(inner) - _length(part) for inner in part.rglob("*")), default=0)


def _length(path: Path | str) -> int:
    return len(str(path).encode("utf-16-le", "surrogatepass")) // 2
