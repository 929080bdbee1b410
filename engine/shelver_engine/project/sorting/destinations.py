"""Where each class's documents belong, and which documents are filed already."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import Found
from shelver_engine.filing.names import ClassFolders
from shelver_engine.filing.period_folders import Names, has_period
from shelver_engine.filing.periods import periods_of
from shelver_engine.filing.plan import Request
from shelver_engine.project.overview import load_overview
from shelver_engine.store.corpora import Corpus, CorpusKind
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored
from shelver_engine.vocabulary.tree import ClassTree


class Homes(NamedTuple):
    """The folders of a class that is kept by years or months."""

    base: Path
    folders: list[Names]  # Below the base.
    tops: dict[int, Names]  # From the base to each corpus that has some of them.


@dataclass(frozen=True)
class Destinations:
    folders: Mapping[str, Path]  # The example folder of each class that has one.
    bases: Mapping[str, Path]  # Where the tree that holds it begins.
    homes: Mapping[str, Homes]
    others: ClassFolders | None  # Where the folder of any other class would join these.
    piles: frozenset[Path]  # Folders such as Money/Unsorted, which may lie inside a class folder.
    tree: ClassTree  # Of every class that the project knows.
    examples: frozenset[Path]  # Class folders and catalogues: what lies there is never filed.
    # The last names in the path, and the stamp, of each example of a corpus that has gone missing.
    strays: frozenset[tuple[tuple[str, ...], str]]

    def placed(self, request: Request) -> Request:
        """With the folder of its class as a whole, whatever the date."""
        label, levels = request.label, self._levels(request.label)
        folder, base = self.folders.get(label), self.bases.get(label)
        if folder is None and self.others:
            folder, base = self.others.find(label, levels), self.others.root
        return replace(request, folder=folder, levels=levels, base=base, question=None)

    def has_vanished(self, label: str) -> bool:
        homes = self.homes.get(label)
        places = [homes.base.joinpath(*one) for one in homes.folders] if homes else []
        return label in self.folders and not any(
            map(os.path.lexists, [self.folders[label], *places])
        )

    def under(self, root: Path | None, labels: Iterable[str]) -> frozenset[Path]:
        """The folders of these classes below a root, or else beside the example folders."""
        folders = ClassFolders(root) if root else self.others
        if folders is None:
            return frozenset()
        places = (folders.find(label, self._levels(label)) for label in labels)
        return frozenset(Path(os.path.realpath(place)) for place in places)

    def is_example(self, found: Found) -> bool:
        is_stray = self.strays and (found.path.parts[-2:], stamp_of(found)) in self.strays
        return bool(is_stray) or self.is_sorted(found.path, self.examples)

    def is_sorted(self, path: Path, places: frozenset[Path]) -> bool:
        return lies_in(path, places) and not lies_in(path, self.piles)

    def _levels(self, label: str) -> tuple[str, ...]:
        return self.tree.levels(label)


def lies_in(path: Path, places: frozenset[Path]) -> bool:
    real = path.parent.resolve() / path.name
    return real in places or not places.isdisjoint(real.parents)


def load_destinations(store: Store) -> Destinations:
    overview = load_overview(store)
    names = overview.book.names
    corpora = {part.corpus.id: part.corpus for part in overview.corpora}
    trees = [corpus for corpus in corpora.values() if corpus.kind is CorpusKind.FOLDER]
    usable = {corpus.id: corpus for corpus in trees if corpus.enabled and corpus.path.is_dir()}
    examples = {corpus.path for corpus in corpora.values() if corpus.kind is CorpusKind.CATALOGUE}
    folders: dict[str, Path] = {}
    bases: dict[str, Path] = {}
    homes: dict[str, Homes] = {}
    tops = {at: _top(each, usable.values()) for at, each in usable.items()}
    for corpus_id, class_id, below in store.corpora.class_folders():
        corpus, label = corpora[corpus_id], names[class_id]
        folder = corpus.path / from_stored(below)
        examples.add(folder.resolve())
        if corpus_id in usable:
            folders.setdefault(label, folder)
        if (top := tops.get(corpus_id)) is not None:
            base = corpus.path.parent if top else corpus.path
            if folders[label] == folder:
                bases[label], homes[label] = base, Homes(base, [], {})
            if bases.get(label) == base:
                homes[label].folders.append((*top, *from_stored(below).parts))
                homes[label].tops[corpus_id] = top
    homes = {label: own for label, own in homes.items() if any(map(has_period, own.folders))}
    # Class folders that were added one by one get new siblings.
    roots = [each.path for each in usable.values() if each.folder_layout.holds_classes]
    parents = {each.path.parent for each in usable.values()}
    roots += parents if len(parents) == 1 and len(usable) > 1 else []
    strays = frozenset(
        ((corpus.path / from_stored(old.path)).parts[-2:], old.stamp)
        for corpus in trees
        if not corpus.path.is_dir()
        for old in store.examples.of_corpus(corpus.id)
        if old.path and old.stamp
    )
    others = ClassFolders(roots[0]) if roots else None
    tree = overview.tree_of(names.values())
    piles = frozenset(corpus.path / pile for corpus in trees for pile in corpus.findings.piles)
    return Destinations(folders, bases, homes, others, piles, tree, frozenset(examples), strays)


def _top(corpus: Corpus, corpora: Collection[Corpus]) -> Names | None:
    """Its own name, if that is a part of its classes' folders. None unless it is a whole tree."""
    layout, name = corpus.folder_layout, corpus.path.name
    if layout.depth is not None:
        return None
    # The folders 2023 and 2024 may have been dropped side by side.
    siblings = (each for each in corpora if each.path.parent == corpus.path.parent)
    is_period = bool(periods_of(name)) and sum(bool(periods_of(s.path.name)) for s in siblings) > 1
    return (name,) if layout.is_class or is_period else ()
