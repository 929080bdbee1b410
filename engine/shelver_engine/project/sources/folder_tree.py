"""Reading classes off the paths below a corpus's folder."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from shelver_engine.filing.periods import class_levels
from shelver_engine.store.corpora import FolderLayout
from shelver_engine.stored_paths import shown, to_stored
from shelver_engine.vocabulary.labels import label_key

_PILE_NAMES = frozenset(
    {"inbox", "in box", "unsorted", "unfiled", "to sort", "to be sorted", "to file", "incoming"}
    | {"posteingang", "eingang", "unsortiert", "à trier", "à classer", "sin clasificar"}
)


@lru_cache(maxsize=1024)
def is_pile_name(name: str) -> bool:
    """Such as "Inbox", "_unsorted" or "00 To-Sort"."""
    spaced = label_key(shown(name).replace("_", " ").replace("-", " "))
    return spaced.lstrip("0123456789!#@. ") in _PILE_NAMES


def with_inbox(layout: FolderLayout, name: str) -> FolderLayout:
    """A watched folder beside the class folders is a pile, and stays one afterwards."""
    watched = tuple(dict.fromkeys((*layout.watched, name)))
    return replace(layout, inbox_is_class=False, watched=watched)


@lru_cache(maxsize=1024)
def _tree_label(top: str, folder: str) -> str | None:
    names = [name for name in map(str.strip, (top, *folder.split("/"))) if name]
    return "/".join(class_levels(names)) or top or None


class FolderTree:
    """`below` is a path below the root: a file's, or a folder's with a closing slash."""

    def __init__(self, root: Path, layout: FolderLayout) -> None:
        self.root = root
        self.layout = layout
        self._prefix = len(to_stored(root).rstrip(b"/")) + 1

    def below(self, path: Path) -> bytes:
        return to_stored(path)[self._prefix :]

    def is_pile(self, below: bytes) -> bool:
        layout, names = self.layout, os.fsdecode(below).split("/")[:-1]
        if layout.inbox_is_class or layout.depth == 0 or not names:
            return False
        looked_at = names if layout.depth is None else names[:1]
        return names[0] in layout.watched or any(map(is_pile_name, looked_at))

    def label(self, below: bytes) -> str | None:
        name = self._class_folder(below).decode("utf-8", "replace")
        if self.layout.depth is None:
            return _tree_label("" if self.layout.holds_classes else shown(self.root.name), name)
        return (name.strip() or None) if self.layout.depth else shown(self.root.name)

    def path_of(self, folder: bytes) -> str:
        """A class folder's path as a person would type it, with its years."""
        top = () if self.layout.holds_classes else (shown(self.root.name),)
        return "/".join(filter(None, (*top, folder.decode("utf-8", "replace"))))

    def piles(self, folders: Iterable[bytes]) -> tuple[str, ...]:
        """The outermost of the folders that are piles."""
        outermost = (each for each in folders if self.is_pile(each) and not self.is_pile(each[:-1]))
        return tuple(os.fsdecode(each[:-1]) for each in outermost)

    def class_folders(self, files: Iterable[bytes], folders: Sequence[bytes]) -> dict[bytes, str]:
        """The label of each folder that stands for a class, the empty ones included."""
        parents = {folder[:-1].rpartition(b"/")[0] + b"/" for folder in folders}
        homes = {each for each in folders if each not in parents and not self.is_pile(each)}
        homes.update(below.rpartition(b"/")[0] + b"/" for below in files)
        homes = homes or {b"/"}
        labels = {self._class_folder(home): self.label(home) for home in sorted(homes)}
        return {folder: label for folder, label in labels.items() if label}

    def _class_folder(self, below: bytes) -> bytes:
        return b"/".join(below.split(b"/")[:-1][: self.layout.depth])
