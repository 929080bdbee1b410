"""Recognising what a person renamed in the example folders between two scans."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from shelver_engine.project.entries import Entry, Standing, Stored
from shelver_engine.stored_paths import from_stored


def renamed_folders(
    root: Path, stored: Sequence[Stored], files: Collection[bytes]
) -> dict[Path, Path]:
    """Each folder that is gone, and the one new folder that has most of its files' names."""
    before, now = (
        _names_by_folder([old.path for old in stored if old.path]),
        _names_by_folder(files),
    )
    homes = defaultdict(list)
    for folder in now.keys() - before.keys():
        for name in now[folder]:
            homes[name].append(folder)
    renamed = {}
    for folder in before.keys() - now.keys():
        shared = Counter(home for name in before[folder] for home in homes.get(name, ()))
        likely = [home for home, count in shared.items() if 2 * count > len(before[folder])]
        if len(likely) == 1 and not os.path.lexists(root / from_stored(folder)):
            renamed[root / from_stored(folder)] = root / from_stored(likely[0])
    return renamed


def with_disguised_guesses(entries: list[Entry], stored: Sequence[Stored]) -> list[Entry]:
    """Where a guess has vanished, an unknown file may be that guess, renamed and edited."""
    guesses = [old for old in stored if old.standing == Standing.UNCONFIRMED]
    if not guesses:
        return entries
    present = {key for entry in entries for key in (entry.path, entry.digest)}
    known = {key for old in stored for key in (old.path, old.digest)}
    folders = {_folder(old.path) for old in guesses if present.isdisjoint((old.path, old.digest))}
    return [
        entry._replace(standing=Standing.UNCONFIRMED)
        if entry.standing == Standing.EXAMPLE
        and _folder(entry.path) in folders
        and known.isdisjoint((entry.path, entry.digest))
        else entry
        for entry in entries
    ]


def _names_by_folder(paths: Collection[bytes]) -> dict[bytes, list[bytes]]:
    names = defaultdict(list)
    for path in paths:
        folder, _, name = path.rpartition(b"/")
        names[folder].append(name)
    return names


def _folder(path: bytes | None) -> bytes:
    return (path or b"").rpartition(b"/")[0]
