"""The one door to the engine, for the window, the command line and scripts."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.export.part import Export
from shelver_engine.project.groups.part import Groups
from shelver_engine.project.items.intake import (
    Inputs,
    existing_paths,
    read_documents_in,
    read_inputs,
    typed_items,
)
from shelver_engine.project.items.part import Items
from shelver_engine.project.learning.part import Learning
from shelver_engine.project.learning.suggestions import Suggestions
from shelver_engine.project.overview import Overview, load_overview
from shelver_engine.project.review.decisions import Decisions
from shelver_engine.project.review.edits import Edits
from shelver_engine.project.review.part import Reviewing
from shelver_engine.project.rules.part import Rules
from shelver_engine.project.shelf.part import Shelving
from shelver_engine.project.shelf.printing import Printing
from shelver_engine.project.sorting.dating import Dating
from shelver_engine.project.sorting.inbox import Inbox
from shelver_engine.project.sorting.part import Sorting
from shelver_engine.project.sources.classes import Classes
from shelver_engine.project.sources.examples import Examples
from shelver_engine.project.sources.other_projects import project_of
from shelver_engine.project.sources.part import Sources
from shelver_engine.project.subjects.part import Subjects
from shelver_engine.store.file import create_file, is_vacant, move_project, unused_project_path
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store

if TYPE_CHECKING:
    from shelver_engine.evaluation.findings import Findings
    from shelver_engine.evaluation.study import Splitting


class Project:
    """An open `.shelver` file. Long work takes a `Progress`, through which it can be cancelled."""

    def __init__(self, store: Store, is_new: bool) -> None:
        self._store = store
        self.path = store.path
        self.is_new = is_new
        self.sources = Sources(store)
        self.classes = Classes(store)
        self.examples = Examples(store)
        self.learning = Learning(store)
        self.items = Items(store)
        self.review = Reviewing(store)
        self.decisions = Decisions(store)
        self.rules = Rules(store)
        self.groups = Groups(store)
        self.edits = Edits(store)
        self.filing = Sorting(store)
        self.dates = Dating(store)
        self.inbox = Inbox(store)
        self.subjects = Subjects(store)
        self.shelf = Shelving(store)
        self.export = Export(store, self.subjects)
        self.printing = Printing(store, self.export)

    @classmethod
    def open(cls, path: Path | str, *, create: bool = False, read_only: bool = False) -> Self:
        """One writer can have a project open, or any number of readers."""
        if is_new := create and is_vacant(Path(path)):
            create_file(Path(path))
        store = Store(Path(path), writable=not read_only)
        return cls(store, is_new and store.is_blank())  # Another command may have been quicker.

    unused_path = staticmethod(unused_project_path)
    move = staticmethod(move_project)
    having = staticmethod(project_of)

    @property
    def settings(self) -> Settings:
        return self._store.settings.load()

    def configure(self, **changes: Any) -> None:
        """Change settings, by their names in `Settings` or in its `options`."""
        self._store.settings.change(**changes)

    def overview(self) -> Overview:
        return load_overview(self._store)

    def train(self, progress: Progress = SILENT, settings: Settings | None = None) -> None:
        """Unless nothing has changed. Other settings take effect with their model or not at all."""
        if not (self.has_only_subjects or self.learning.is_current(settings)):
            self.learning.train(settings, progress)
        elif settings:
            self.configure(**settings.for_learning)
        self.subjects.train(progress)

    @property
    def has_only_subjects(self) -> bool:
        """Then `classify` has nothing to say: `read` the inputs, and ask `subjects`."""
        return not self.subjects.state.is_empty and self.overview().has_only_subjects

    def read(
        self,
        inputs: Iterable[Path | str] | Path,
        layout: Layout | None = None,
        progress: Progress = SILENT,
    ) -> Inputs:
        """As `classify` does."""
        return Inputs(
            *read_inputs(self._store, existing_paths(inputs), layout or Layout(), progress)
        )

    def classify(
        self,
        inputs: Iterable[Path | str] | Path,
        layout: Layout | None = None,
        *,
        as_documents: bool = False,
        progress: Progress = SILENT,
    ) -> Suggestions:
        """Files, folders and catalogues, by the latest training. None of them joins the list."""
        paths = existing_paths(inputs)
        notes: list[str] = []
        catalogue = None
        if as_documents:
            items = read_documents_in(self._store, paths, progress)
        else:
            items, more, catalogue = read_inputs(self._store, paths, layout or Layout(), progress)
            notes += more
        classifier = self.learning.ready_for(items, progress)
        notes = self.learning.caveats(classifier) + notes
        suggestions = self.learning.suggest(classifier, items, progress)
        return replace(suggestions, notes=tuple(notes), catalogue=catalogue)

    def classify_titles(self, titles: Sequence[str], progress: Progress = SILENT) -> Suggestions:
        items = typed_items(titles)
        return self.learning.suggest(self.learning.ready_for(items, progress), items, progress)

    def evaluate(
        self, splitting: "Splitting | None" = None, progress: Progress = SILENT
    ) -> "Findings":
        """Measure the project's method on held-out examples."""
        from shelver_engine.evaluation.findings import Findings
        from shelver_engine.evaluation.report import evaluate
        from shelver_engine.evaluation.study import Splitting
        from shelver_engine.project.learning.study import load_study

        return Findings(evaluate(load_study(self._store), splitting or Splitting(), progress))

    def transaction(self) -> AbstractContextManager[object]:
        """All that the block changes in the project is saved, or nothing."""
        return self._store.transaction()

    @property
    def is_blank(self) -> bool:
        """Whether nothing was ever put into it."""
        return self._store.is_blank()

    @property
    def was_replaced(self) -> bool:
        """Whether another program has replaced the file, so that it must be opened again."""
        return self._store.was_replaced

    def close(self) -> bool:
        """A reader now saves its exports' history and any model. False if the file was not free."""
        return self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
