"""Where each class's documents belong, and which documents are filed already."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.filing.plan import Request, class_folder
from shelver_engine.project.classes import load_classes
from shelver_engine.project.corpora import Kind, load_corpora
from shelver_engine.project.file import Project
from shelver_engine.stored_paths import from_stored


@dataclass(frozen=True)
class Destinations:
    folders: Mapping[str, Path]  # The example folder of each class that has one.
    root: Path | None  # Where the folder of any other class would join the example folders.
    nested: bool  # Whether a "/" in a class's name separates levels of folders.
    examples: frozenset[Path]  # Class folders and catalogues: what lies there is never filed.

    def request(self, item_id: int, source: Path, label: str) -> Request:
        levels = tuple(label.split("/")) if self.nested and "/" in label else ()
        folder = self.folders.get(label)
        if folder is None and self.root:
            folder = class_folder(self.root, label, levels)
        return Request(item_id, source, label, folder, levels)

    def under(self, root: Path, labels: list[str]) -> frozenset[Path]:
        """The class folders below another root."""
        levels = (self.request(0, root, label).levels for label in labels)
        return frozenset(map(class_folder, [root.resolve()] * len(labels), labels, levels))


def lies_in(path: Path, places: frozenset[Path]) -> bool:
    real = path.parent.resolve() / path.name
    return real in places or not places.isdisjoint(real.parents)


def load_destinations(project: Project) -> Destinations:
    names = load_classes(project).names
    corpora = {corpus.id: corpus for corpus in load_corpora(project)}
    examples = {corpus.path for corpus in corpora.values() if corpus.kind is Kind.CATALOGUE}
    folders: dict[str, Path] = {}
    # A merged class has several folders; the one of its own name comes first.
    for corpus_id, class_id, below in project.database.rows(
        "SELECT corpus_id, class_id, path FROM class_folders JOIN classes ON classes.id = class_id"
        " ORDER BY same_as IS NOT NULL, corpus_id, path"
    ):
        folder = corpora[corpus_id].path / from_stored(below)
        examples.add(folder)
        if corpora[corpus_id].enabled and corpora[corpus_id].path.is_dir():
            folders.setdefault(names[class_id], folder)
    trees = [corpus for corpus in corpora.values() if corpus.kind is Kind.FOLDER]
    roots = [
        corpus.path
        for corpus in trees
        if corpus.enabled and corpus.folder_layout.depth and corpus.path.is_dir()
    ]
    nested = any(corpus.folder_layout.depth > 1 for corpus in trees)
    return Destinations(folders, next(iter(roots), None), nested, frozenset(examples))
