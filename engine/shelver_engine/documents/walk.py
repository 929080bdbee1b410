"""Lists the documents in files and folders, without opening any."""

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.documents.packages import companions, is_package, owning_page
from shelver_engine.documents.reading import failure_reason
from shelver_engine.documents.skipping import (
    CLUTTER,
    UNFINISHED,
    evicted_name,
    is_clutter,
    is_hidden,
    reason_to_skip,
)
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown

__all__ = ["MAX_NESTING", "Found", "Listing", "Skipped", "companions", "walk"]

MAX_NESTING = 64
_ENTRIES_PER_REPORT = 500


@dataclass(frozen=True)
class Found:
    """A document. A package has the total size and the latest time of its parts."""

    path: Path
    size: int
    mtime_ns: int


@dataclass(frozen=True)
class Skipped:
    """Something that is not a document. `clutter` is system litter, which needs no row."""

    path: Path
    reason: str
    clutter: bool


@dataclass(frozen=True)
class Listing:
    """`folders` holds every folder that was listed, roots and empty ones included."""

    documents: tuple[Found, ...]
    skipped: tuple[Skipped, ...]
    folders: tuple[Path, ...]


def walk(roots: Sequence[Path], progress: Progress) -> Listing:
    """Everything under the roots, once: roots in the given order, a folder's entries by name.

    A root is taken even if it is hidden or a link, since the user chose it.
    """
    walker = _Walker(progress)
    for root in roots:
        walker.visit_root(root)
    listed = {found.path for found in walker.documents}
    # Dropping a page together with its folder of pictures is no reason for a second row.
    skipped = [entry for entry in walker.skipped if walker.pages.get(entry.path) not in listed]
    return Listing(tuple(walker.documents), tuple(skipped), tuple(walker.folders))


class _Walker:
    def __init__(self, progress: Progress) -> None:
        self.documents: list[Found] = []
        self.skipped: list[Skipped] = []
        self.folders: list[Path] = []
        self.pages: dict[Path, Path] = {}
        self._progress = progress
        self._seen: set[str] = set()

    def visit_root(self, root: Path) -> None:
        real = os.path.realpath(root)
        if not self._is_new(real):
            return
        try:
            status = root.stat()
            if is_clutter(root.name):
                self._skip_clutter(root)
            elif reason := reason_to_skip(Path(real).name, status):
                self._skip(root, reason)
            else:
                self._take(root, real, status, depth=0)
        except OSError as error:
            self._skip(root, failure_reason(error))

    def _is_new(self, real: str) -> bool:
        """Roots may overlap, or reach one folder by two names."""
        if real in self._seen:
            return False
        if len(self._seen) % _ENTRIES_PER_REPORT == 0:
            self._progress.report("Looking for documents", len(self.documents))
        self._seen.add(real)
        return True

    def _take(self, path: Path, real: str, status: os.stat_result, depth: int) -> None:
        if not stat.S_ISDIR(status.st_mode):
            self.documents.append(Found(path, status.st_size, status.st_mtime_ns))
        elif is_package(path):
            self.documents.append(Found(path, *self._measure(path, depth)))
        elif page := owning_page(path):
            self.pages[path] = page
            self._skip(path, f"Part of the web page “{shown(page.name)}”.")
        elif depth > MAX_NESTING:
            self._skip(path, f"The folder is nested more than {MAX_NESTING} levels deep.")
        else:
            self._list(path, real, depth)

    def _list(self, folder: Path, real_folder: str, depth: int) -> None:
        with os.scandir(folder) as scan:
            entries = {entry.name: entry for entry in scan}
        self.folders.append(folder)
        prefix = real_folder.rstrip(os.sep) + os.sep
        for name in sorted(entries):
            if not self._is_new(prefix + name):
                continue
            path = folder / name
            if is_clutter(name):
                self._skip_clutter(path)
                continue
            try:
                status = entries[name].stat(follow_symlinks=False)
                if reason := reason_to_skip(name, status):
                    meant = evicted_name(name)  # Under that name it keeps its example.
                    self._skip(folder / meant if meant and meant not in entries else path, reason)
                elif is_hidden(name, status):
                    self._skip(path, "Hidden. Add it by itself if it should be read.")
                    self._seen.remove(prefix + name)
                elif status.st_size == 0 and f"{name}.part" in entries:
                    self._skip(path, UNFINISHED)  # Firefox reserves the final name.
                else:
                    self._take(path, prefix + name, status, depth + 1)
            except OSError as error:
                self._skip(path, failure_reason(error))

    def _measure(self, package: Path, depth: int) -> tuple[int, int]:
        self._progress.check()
        size = mtime_ns = 0
        with os.scandir(package) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False) and depth < MAX_NESTING:
                    part_size, part_mtime_ns = self._measure(package / entry.name, depth + 1)
                else:
                    status = entry.stat(follow_symlinks=False)
                    part_size, part_mtime_ns = status.st_size, status.st_mtime_ns
                size += part_size
                mtime_ns = max(mtime_ns, part_mtime_ns)
        return size, mtime_ns

    def _skip(self, path: Path, reason: str) -> None:
        self.skipped.append(Skipped(path, reason, clutter=False))

    def _skip_clutter(self, path: Path) -> None:
        self.skipped.append(Skipped(path, CLUTTER, clutter=True))
