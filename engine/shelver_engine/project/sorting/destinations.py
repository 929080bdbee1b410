"""Where each class's documents belong, and which documents are filed already."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import Found
from shelver_engine.filing.names import ClassFolders
from shelver_engine.filing.periods import path_periods
from shelver_engine.filing.plan import Request
from shelver_engine.project.overview import load_overview
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored
from shelver_engine.vocabulary.tree import ClassTree


@dataclass(frozen=True)
class Destinations:
    folders: Mapping[str, Path]  # The example folder of each class that has one.
    others: ClassFolders | None  # Where the folder of any other class would join these.
    piles: frozenset[Path]  # Folders such as Money/Unsorted, which may lie inside a class folder.
    tree: ClassTree  # Of every class that the project knows.
    examples: frozenset[Path]  # Class folders and catalogues: what lies there is never filed.
    # The last names in the path, and the stamp, of each example of a corpus that has gone missing.
    strays: frozenset[tuple[tuple[str, ...], str]]

    def request(self, item_id: int, source: Path, label: str) -> Request:
        folder = self.folders.get(label)
        if folder is None and self.others:
            folder = self.others.find(label, self._levels(label))
        return Request(item_id, source, label, folder, self._levels(label))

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
    for corpus_id, class_id, below in store.corpora.class_folders():
        folder = corpora[corpus_id].path / from_stored(below)
        examples.add(folder.resolve())
        is_dated = corpora[corpus_id].folder_layout.depth is None and any(
            path_periods(from_stored(below).parts)
        )
        if corpus_id in usable and not is_dated:
            folders.setdefault(names[class_id], folder)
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
    return Destinations(folders, others, piles, tree, frozenset(examples), strays)
