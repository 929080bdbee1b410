"""Telling whether a file or a tree of folders has changed, without reading any file."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from shelver_engine.documents.skipping import is_clutter, reason_to_skip
from shelver_engine.documents.walk import MAX_NESTING, Found
from shelver_engine.progress import Progress


def stamp_of(found: Found) -> str:
    return f"{found.size}:{found.mtime_ns}"


def tree_stamp(root: Path, progress: Progress) -> bytes | None:
    """Changes with any name, size or time below the folder. None if a part cannot be listed.

    It takes a fraction of the time of a walk, which judges every entry.
    """
    digest = hashlib.sha256()
    try:
        for listing in _listings(os.fspath(root), 0):
            progress.check()
            digest.update(listing.encode("utf-8", "surrogatepass"))
    except OSError:
        return None
    return digest.digest()


def _listings(folder: str, depth: int) -> Iterator[str]:
    lines, below = [f"{folder}\0"], []
    with os.scandir(folder) as entries:
        for entry in entries:
            status = entry.stat(follow_symlinks=False)
            if not entry.is_dir(follow_symlinks=False):
                # Fetching a file from the cloud may change nothing but its status time.
                times = f"{status.st_mtime_ns}/{status.st_ctime_ns}"
                lines.append(f"{entry.name}/{status.st_size}/{times}\0")
            elif (
                depth > MAX_NESTING or is_clutter(entry.name) or reason_to_skip(entry.name, status)
            ):
                lines.append(f"{entry.name}\0")
            else:
                below.append(entry.path)
    yield "".join(lines)
    for path in below:
        yield from _listings(path, depth + 1)
