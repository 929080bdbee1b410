"""Finding out whether a class's folder already holds a document."""

import os
import stat
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path

from shelver_engine.errors import ShelverError
from shelver_engine.filing.content import content_digest, holds
from shelver_engine.progress import Progress


def _likeness(name: str, status: os.stat_result) -> int | str:
    """What two documents must share to be worth reading: a file's size, a package's kind."""
    return Path(name).suffix.lower() if stat.S_ISDIR(status.st_mode) else status.st_size


class FiledDocuments:
    """The documents in one folder and below it. Each is read at most once, and only if need be."""

    def __init__(self, folder: Path, leaving: Container[Path], progress: Progress) -> None:
        self._progress = progress
        self._unread: dict[int | str, list[Path]] = {}
        self._read: dict[bytes, list[Path]] = {}
        for parent, folders, files in os.walk(folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in (*sorted(files), *folders):
                progress.check()
                path = Path(parent, name)
                if path not in leaving and not name.startswith("."):
                    with suppress(OSError):
                        self._unread.setdefault(_likeness(name, path.lstat()), []).append(path)

    def twin(self, source: Path, status: os.stat_result, companions: Sequence[str]) -> Path | None:
        likeness = _likeness(source.name, status)
        if likeness not in self._unread:
            return None
        for path in self._unread[likeness]:
            with suppress(OSError, ShelverError):  # What cannot be read cannot stand in for a file.
                self._read.setdefault(content_digest(path, self._progress), []).append(path)
        self._unread[likeness].clear()
        for path in self._read.get(content_digest(source, self._progress), ()):
            if all(self._same(source.with_name(name), path.with_name(name)) for name in companions):
                return path
        return None

    def _same(self, one: Path, other: Path) -> bool:
        return holds(other, content_digest(one, self._progress), self._progress)
