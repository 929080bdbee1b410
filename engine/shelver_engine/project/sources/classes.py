"""Adding, renaming, describing and excluding classes."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from shelver_engine.catalogue.reading import read_captions
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.overview import load_overview, types_paths
from shelver_engine.project.part import Part


class Classes(Part):
    def add(self, names: Iterable[str]) -> Change:
        def add() -> None:
            are_paths = types_paths(self._store)
            for name in names:
                self._store.classes.add(name, are_paths)

        return self._edit(add)

    def rename(self, old: str, new: str) -> Change:
        """Those below it go along. Renaming to the name of another class merges the two."""

        def rename() -> None:
            overview = load_overview(self._store)
            tree = overview.tree_of([*overview.classes, *overview.book.excluded])
            are_paths = types_paths(self._store)
            for before, after in tree.renamed(overview.book.present(old), new).items():
                self._store.classes.rename(before, after, are_paths)

        return self._edit(rename)

    def exclude(self, name: str, excluded: bool = True) -> Change:
        """An excluded class keeps its examples, but is neither learnt nor suggested."""
        return self._edit(lambda: self._store.classes.exclude(name, excluded))

    def delete(self, name: str) -> Change:
        """A class that was added by name then lasts only as long as it has examples."""
        return self._edit(lambda: self._store.classes.unname(name))

    def describe(self, descriptions: Mapping[str, str]) -> Change:
        present = self._store.classes.book().present
        texts = {present(name): text for name, text in descriptions.items()}
        return self._edit(lambda: self._store.classes.describe(texts))

    def load_captions(self, path: Path | str, progress: Progress = SILENT) -> int:
        """Describe classes from a table of the user's own captions. Returns how many it held."""
        layout = self._store.corpora.catalogue_layout() or Layout()
        file = CatalogueFile.load(Path(path))
        captions = read_captions(file, layout.rules, layout.depth, progress)
        self.describe(captions)
        return len(captions)

    def _edit(self, edit: Callable[[], object]) -> Change:
        table = self._store.classes
        with self._store.transaction():
            before = table.rows()
            edit()
            changed = table.changed_since(before)
        return Change(lambda: self._edit(lambda: table.restore(changed)))
