"""Telling the documents that Shelver filed by itself from those that a person put there."""

import os
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from shelver_engine.documents.skipping import is_evicted
from shelver_engine.project.sources.other_projects import ask_projects
from shelver_engine.store.store import Store
from shelver_engine.user_folder import known_projects


class Sighting(NamedTuple):
    """A document in a class folder."""

    path: Path
    digest: bytes
    label: str


class _Guess(NamedTuple):
    filing_id: int
    digest: bytes
    label: str
    path: Path


@dataclass(frozen=True)
class Verdict:
    guessed: frozenset[Path]  # Filed without a person's confirmation, and left in that class.
    corrected: frozenset[int]  # The filings whose files a person has moved to another class.


def judge_guesses(
    store: Store, sightings: Collection[Sighting], labels: Collection[str]
) -> Verdict:
    """Which documents of a corpus with these classes lie where they do only by Shelver's guess.

    A guess stays one when it is edited or renamed, and when its whole folder is renamed or moved.
    Only a person's moving it out of a class that is still there makes it an example.
    """
    guesses = _standing_guesses(store)
    guessed = _guessed_by_others(store, sightings)
    if not guesses:
        return Verdict(frozenset(guessed), frozenset())
    present = cache(store.classes.book().present)
    classes = set(map(present, labels))
    paths = {guess.path for guess in guesses}
    by_text = defaultdict(list)
    for guess in guesses:
        by_text[guess.digest].append(guess)

    def was_moved_out(guess: _Guess, sighting: Sighting) -> bool:
        if guess.label == present(sighting.label) or guess.path.parent == sighting.path.parent:
            return False
        return guess.label in classes or guess.path.parent.is_dir()

    guessed_texts = set()
    for each in sightings:
        twins = by_text.get(each.digest, ())
        if each.path in paths or not all(was_moved_out(guess, each) for guess in twins):
            guessed.add(each.path)
            guessed_texts.add(each.digest)
    corrected = {
        guess.filing_id
        for each in sightings
        if each.digest not in guessed_texts
        for guess in by_text.get(each.digest, ())
        # Otherwise this is a copy, and the guess still stands.
        if not (os.path.lexists(guess.path) or is_evicted(guess.path))
    }
    return Verdict(frozenset(guessed), frozenset(corrected))


def _guessed_by_others(store: Store, sightings: Collection[Sighting]) -> set[Path]:
    """A guess is no better for having been made in another of the user's projects."""
    others = (path for path in known_projects() if path != store.path)
    guesses = [guess for _, some in ask_projects(_standing_guesses, others) for guess in some]
    places = {(guess.path, guess.digest) for guess in guesses}
    paths = {path for path, _ in places}
    # The file may have been renamed, or its whole archive moved.
    texts = {(path.parent.name, digest) for path, digest in places if not os.path.lexists(path)}
    return {
        each.path
        for each in (sightings if guesses else ())
        if each.path in paths or (each.path.parent.name, each.digest) in texts
    }


def _standing_guesses(store: Store) -> list[_Guess]:
    """Moves that are under way count: their files may have arrived before the journal says so."""
    with store.reading():
        names = store.classes.book().names
        filings = {at: one for at, one in store.filings.load().items() if not one.by_person}
        moves = store.journal.filed() + store.journal.unfinished() if filings else []
    real = cache(Path.resolve)
    return [
        _Guess(at, one.digest, names[one.class_id], real(move.target.parent) / move.target.name)
        for move in moves
        if (at := move.item_id) and (one := filings.get(at))
    ]
