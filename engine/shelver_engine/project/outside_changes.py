"""Recognising what a person renamed in the example folders between two scans."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from shelver_engine.project.classes import class_ids, load_classes, rename_class
from shelver_engine.project.entries import Entry, Standing, Stored
from shelver_engine.project.file import Project
from shelver_engine.project.folder_tree import FolderTree
from shelver_engine.project.overview import load_overview
from shelver_engine.project.settings import change_settings, load_settings
from shelver_engine.stored_paths import from_stored

_CLASS_COLUMNS = (
    ("examples", "class_id"),
    ("examples", "found_class_id"),
    ("decisions", "class_id"),
    ("filings", "class_id"),
    ("class_folders", "class_id"),
)
_LEAST_SHARED = 0.6  # Of the words of two texts, for one to be the other after an edit.


def follow_root(project: Project, old: Path, new: Path) -> None:
    """A folder has moved, and with it all that the project knows below it."""
    project.journal.follow_folder(old, new)
    settings = load_settings(project)
    for name in ("inbox", "inbox_root", "filing_root"):
        if (place := getattr(settings, name)) and Path(place).is_relative_to(old):
            change_settings(project, **{name: str(new / Path(place).relative_to(old))})


def follow_renamed_folders(
    project: Project,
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
        follow_root(project, tree.root / from_stored(old), tree.root / from_stored(new))
    labels = {tree.label(old + b"/"): tree.label(new + b"/") for old, new in renamed.items()}
    left = set(map(tree.label, files))
    for before, after in labels.items():
        if before and after and before not in left:
            _rename(project, corpus_id, before, after)


def _rename(project: Project, corpus_id: int, before: str, after: str) -> None:
    """Unlike a renaming in Shelver, this frees the old name: a new folder may take it."""
    book = load_classes(project)
    in_use = {*load_overview(project).classes, *book.excluded} - {book.present(before)}
    with project.database.transaction() as connection:
        old = class_ids(connection, [before])[before]
        query = "SELECT 1 FROM examples WHERE found_class_id = ? AND corpus_id != ? LIMIT 1"
        if book.present(after) in in_use or connection.execute(query, (old, corpus_id)).fetchall():
            return
        rename_class(project, before, after)
        new = class_ids(connection, [after])[after]
        for table, column in _CLASS_COLUMNS:
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))
        connection.execute("UPDATE classes SET same_as = NULL WHERE id = ?", [old])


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
    project: Project, entries: list[Entry], stored: Sequence[Stored]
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
            for (text,) in project.database.rows(
                "SELECT text FROM examples WHERE id = ?", [old.id]
            ):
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
