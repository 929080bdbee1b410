"""Safe names for class folders, and free names for the files that go into them."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from pathvalidate import sanitize_filename

from shelver_engine.documents.packages import PACKAGE_EXTENSIONS
from shelver_engine.documents.skipping import evicted_name, is_clutter
from shelver_engine.vocabulary.labels import label_key, tidy_label

MAX_NAME_BYTES = 255
# Leaves room for a file's name within the 260 characters of a path on Windows.
MAX_FOLDER_BYTES = 120


def name_key(name: str) -> str:
    """Equal for names that some disk takes for the same."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).upper().casefold())


def _shortened(text: str, most_bytes: int) -> str:
    text = text[:most_bytes]
    while len(os.fsencode(text)) > most_bytes:
        text = text[:-1]
    return text


def portable_name(name: str) -> str:
    """The name without what Windows, macOS or Linux would refuse or hide."""
    return str(sanitize_filename(name, replacement_text="_", platform="universal")).strip(". ")


def folder_name(label: str) -> str:
    """The label itself if it is safe. Otherwise a mark of the label keeps the name distinct."""
    label = tidy_label(label)
    text = label.encode("utf-8", "replace").decode()
    safe = portable_name(_shortened(text, MAX_FOLDER_BYTES))
    # A folder called "a.app" or "Thumbs.db" would not be looked into again.
    is_opaque = Path(label).suffix.lower() in PACKAGE_EXTENSIONS or is_clutter(label)
    if safe and safe == label and not is_opaque:
        return label
    mark = hashlib.sha256(label_key(label).encode("utf-8", "surrogatepass")).hexdigest()[:8]
    return f"{safe} [{mark}]".lstrip()


class ClassFolders:
    """Finds the folders of classes under one root, listing each folder once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._children: dict[Path, dict[str, list[str]]] = {}

    def find(self, label: str, levels: Sequence[str] = ()) -> Path:
        folder = self.root
        for level in levels or (label,):
            folder /= self._child(folder, level)
        return folder

    def _child(self, parent: Path, level: str) -> str:
        if parent not in self._children:
            self._children[parent] = {}
            for name in sorted(next(os.walk(parent), ("", [], []))[1]):
                self._children[parent].setdefault(label_key(name), []).append(name)
        children = self._children[parent]
        safe = folder_name(level)
        names = children.get(label_key(level)) or children.setdefault(label_key(safe), [safe])
        return level if level in names else names[0]


def numbered(name: str, number: int, *, keep_suffix: bool = True) -> str:
    """`scan (2).pdf` for `scan.pdf`, cut to the length that disks allow."""
    path = Path(name)
    stem, suffix = path.stem, path.suffix
    if len(os.fsencode(suffix)) > MAX_NAME_BYTES // 2:
        stem, suffix = name, ""
    ending = (f" ({number})" if number > 1 else "") + (suffix if keep_suffix else "")
    return _shortened(stem, MAX_NAME_BYTES - len(os.fsencode(ending))) + ending


def places(
    folder: Path, name: str, page: str | None = None, companions: Sequence[str] = ()
) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Paths for a file, best first, each with the names that it takes up in the folder.

    A page links to its companions by name, so none of them is ever renamed. If they cannot have
    their own names, they get a folder to themselves.
    """
    if not companions:
        for number in count(1):
            candidate = numbered(name, number)
            yield folder / candidate, (candidate,)
    page = page or name
    if name == page:
        yield folder / name, (name, *companions)
    for number in count(2 if name == page else 1):
        candidate = numbered(name, number, keep_suffix=False)
        yield folder / candidate / page, (candidate,)


class FreeNames:
    """Hands out names that nothing in a folder has, and that were not handed out before."""

    def __init__(self) -> None:
        self._taken: dict[Path, set[str]] = {}
        self._searches: dict[tuple[object, ...], Iterator[tuple[Path, tuple[str, ...]]]] = {}

    def claim(self, folder: Path, names: Sequence[str]) -> bool:
        """Take all of the names, or none if one is taken."""
        taken = self._taken.get(folder)
        if taken is None:
            _, folders, files = next(os.walk(folder), ("", [], []))
            present = (*folders, *files, *filter(None, map(evicted_name, files)))
            taken = self._taken[folder] = set(map(name_key, present))
        keys = [name_key(name) for name in names]
        if not taken.isdisjoint(keys):
            return False
        taken.update(keys)
        return True

    def claim_place(self, folder: Path, name: str, page: str, companions: Sequence[str]) -> Path:
        # A search resumes where the last one for this name ended, or 10,000 files called
        # scan.pdf would take quadratic time.
        key = (folder, name, page if companions else None, *companions)
        search = self._searches.setdefault(key, places(folder, name, page, companions))
        return next(path for path, names in search if self.claim(folder, names))
