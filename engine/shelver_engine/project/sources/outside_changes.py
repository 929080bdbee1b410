"""Recognising what a person renamed in the example folders between two scans."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from shelver_engine.project.overview import load_overview
from shelver_engine.project.sources.folder_tree import FolderTree
from shelver_engine.store.examples import Entry, Standing, Stored
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored
from shelver_engine.vocabulary.labels import label_key

_LEAST_SHARED = 0.6  # Of the words of two texts, for one to be the other after an edit.


def follow_root(store: Store, old: Path, new: Path) -> None:
    """A folder has moved, and with it all that the project knows below it."""
    store.journal.follow_folder(old, new)
    settings = store.settings.load()
    for name in ("inbox", "inbox_root", "filing_root"):
        if (place := getattr(settings, name)) and Path(place).is_relative_to(old):
            store.settings.change(**{name: str(new / Path(place).relative_to(old))})


def follow_renamed_folders(
    store: Store,
    corpus_id: int,
    tree: FolderTree,
    stored: Sequence[Stored],
    files: Collection[bytes],
) -> None:
    """A class is renamed with its folder, and keeps its decisions and corrections."""
    renamed = _renamed_folders(tree.root, stored, files)
    if not renamed:
        return
    for old, new in renamed.items():
        follow_root(store, tree.root / from_stored(old), tree.root / from_stored(new))
    labels = {tree.label(old + b"/"): tree.label(new + b"/") for old, new in renamed.items()}
    left = set(map(tree.label, files))
    for before, after in labels.items():
        if before and after and before not in left:
            _rename(store, corpus_id, before, after)


def follow_typed_folders(store: Store, tree: FolderTree, labels: Mapping[bytes, str]) -> None:
    """A class that a person called Holidays/2026 Italy becomes the one that its folder is."""
    if tree.layout.depth is None:
        book = store.classes.book()
        classes = {label_key(name): name for name in load_overview(store).classes}
        for folder, label in labels.items():
            typed = classes.get(label_key(tree.path_of(folder)))
            if typed and typed != book.present(label):
                store.classes.rename(typed, book.present(label), is_path=True)


def _rename(store: Store, corpus_id: int, before: str, after: str) -> None:
    """Unlike a renaming in Shelver, this frees the old name: a new folder may take it."""
    book = store.classes.book()
    in_use = {*load_overview(store).classes, *book.excluded} - {book.present(before)}
    old = store.classes.ids([before])[before]
    if book.present(after) not in in_use and not store.examples.is_found_elsewhere(old, corpus_id):
        store.classes.rename(before, after, is_path=True)
        store.classes.free_name(before, after)


def _renamed_folders(
    root: Path, stored: Sequence[Stored], files: Collection[bytes]
) -> dict[bytes, bytes]:
    """Each folder that is gone, and the one new folder that has most of its files' names."""
    before = _names_by_folder([old.path for old in stored if old.path])
    now = _names_by_folder(files)
    homes = defaultdict(list)
    for folder in now.keys() - before.keys():
        for name in now[folder]:
            homes[name].append(folder)
    renamed = {}
    for folder in before.keys() - now.keys():
        shared = Counter(home for name in before[folder] for home in homes.get(name, ()))
        likely = [home for home, count in shared.items() if 2 * count > len(before[folder])]
        if len(likely) == 1 and likely[0] and not os.path.lexists(root / from_stored(folder)):
            renamed[folder] = likely[0]
    return renamed


def with_disguised_guesses(
    store: Store, entries: list[Entry], stored: Sequence[Stored]
) -> list[Entry]:
    """Where a guess has vanished, a new file with most of its words is that guess, edited."""
    guesses = [old for old in stored if old.standing == Standing.UNCONFIRMED]
    if not guesses:
        return entries
    present = {key for entry in entries for key in (entry.path, entry.digest)}
    known = {key for old in stored for key in (old.path, old.digest)}
    vanished = defaultdict(list)
    for old in guesses:
        if present.isdisjoint((old.path, old.digest)):
            for _, text in store.examples.texts([old.id]).values():
                vanished[_folder(old.path)].append(set(text.split()))

    def judged(entry: Entry) -> Entry:
        others = vanished.get(_folder(entry.path))
        if not others or not entry.text or not known.isdisjoint((entry.path, entry.digest)):
            return entry
        words = set(entry.text.split())
        if any(len(words & one) >= _LEAST_SHARED * len(words | one) for one in others):
            return entry._replace(standing=Standing.UNCONFIRMED)
        return entry

    return [judged(entry) if entry.standing == Standing.EXAMPLE else entry for entry in entries]


def _names_by_folder(paths: Collection[bytes]) -> dict[bytes, list[bytes]]:
    names = defaultdict(list)
    for path in paths:
        folder, _, name = path.rpartition(b"/")
        names[folder].append(name)
    return names


def _folder(path: bytes | None) -> bytes:
    return (path or b"").rpartition(b"/")[0]
