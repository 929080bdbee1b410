"""Adding, rescanning and removing corpora of either kind."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from shelver_engine.catalogue.preview import Preview, preview_catalogue
from shelver_engine.catalogue.records import CatalogueFile, Layout, LayoutNeeded
from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.items.intake import existing_paths
from shelver_engine.project.overview import CorpusCounts, load_overview
from shelver_engine.project.part import Part
from shelver_engine.project.sources.catalogues import scan_catalogue
from shelver_engine.project.sources.dropping import single_classes
from shelver_engine.project.sources.folders import scan_folder
from shelver_engine.project.sources.layouts import Choices, catalogue_layout, meant_for
from shelver_engine.project.sources.renumbering import renumber
from shelver_engine.store.corpora import Corpus, CorpusKind, FolderLayout
from shelver_engine.stored_paths import shown


@dataclass(frozen=True)
class Scan:
    corpora: tuple[CorpusCounts, ...]  # Those that were read, as they are now.
    notes: tuple[str, ...] = ()  # What the user should know.


class Sources(Part):
    def add(
        self,
        *paths: Path | str,
        progress: Progress = SILENT,
        hold_classes: bool = False,
        **choices: Unpack[Choices],
    ) -> Scan:
        """Learn from folders and catalogue files. One that the project has is read again.

        Without a depth, folders that look like one class each are taken so, unless `hold_classes`
        says that each holds class folders.
        """
        given, notes, ids = existing_paths(paths), [], []
        known = {corpus.path: corpus for corpus in self._store.corpora.load()}
        folders = [path.resolve() for path in given if path.is_dir()]
        single: set[Path] = set()
        if choices.get("depth") is None and not hold_classes:
            new = [folder for folder in folders if folder not in known]
            single = single_classes(new, len(folders) > 1, progress)
        for path in given:
            corpus = known.get(path.resolve())
            if path.is_dir():
                is_class = path.resolve() in single
                ids.append(self._add_folder(path, corpus, choices, is_class, progress))
                continue
            file = CatalogueFile.load(path)
            try:
                ids.append(self._add_catalogue(file, corpus, choices, progress))
            except LayoutNeeded as needed:
                if len(given) == 1:
                    raise
                own, dropped = meant_for(file, needed.fields, choices)
                name = shown(path.name)
                notes += [f"{name} has no “{each}”, and is read without it." for each in dropped]
                ids.append(self._add_catalogue(file, corpus, own, progress))
        return self._scan_of(ids, notes)

    def add_reference(
        self, *paths: Path | str, progress: Progress = SILENT, **choices: Unpack[Choices]
    ) -> Scan:
        """Learn from another library's catalogue files, whose books are not on this one's shelf."""
        own = self._store.corpora.catalogue_layout()
        if own and own.rules.is_numbered:
            choices = {**choices, "scheme": own.scheme, "depth": own.depth}
        known, ids = {corpus.path: corpus for corpus in self._store.corpora.load()}, []
        for path in existing_paths(paths):
            file = CatalogueFile.load(path)
            ids.append(
                self._add_catalogue(file, known.get(path.resolve()), choices, progress, True)
            )
        return self._scan_of(ids)

    def start_with(self, scheme: str, depth: int | None = None) -> None:
        """Answer from the scheme's built-in topics, until there are examples."""
        before = self._store.corpora.catalogue_layout()
        layout = Layout(scheme=scheme, depth=depth or (before or Layout()).depth)
        if not layout.rules.has_phrases:
            raise ShelverError(f"{layout.rules.title} has no built-in topics. Give some examples.")
        if (
            before
            and self._store.corpora.load(CorpusKind.CATALOGUE)
            and (before.scheme, before.depth) != (scheme, layout.depth)
        ):
            raise ShelverError("Name the project's catalogue too, to change its scheme or depth.")
        with self._store.transaction():
            renumber(self._store, before, layout, SILENT)
            self._store.corpora.start_with(layout)

    def preview(
        self, file: CatalogueFile, layout: Layout | None, as_examples: bool, progress: Progress
    ) -> Preview:
        """What the file would give, as examples or as items. It proposes a table's scheme."""
        learnt = self._store.corpora.catalogue_layout()
        if as_examples:
            layout = layout or catalogue_layout(self._store, file, None, {})
        prefer = None if as_examples else learnt
        return preview_catalogue(file, layout or Layout(), as_examples, prefer, progress)

    def read(
        self,
        path: Path,
        layout: Layout | FolderLayout | None = None,
        progress: Progress = SILENT,
        corpus: Corpus | None = None,
        is_reference: bool | None = None,
    ) -> Scan:
        """Read a source by just this layout, or by its own. It is `corpus`, if that is given."""
        if isinstance(layout, FolderLayout):
            return self._scan_of([scan_folder(self._store, path, layout, progress, corpus)])
        if layout is None and (corpus.kind is CorpusKind.FOLDER if corpus else path.is_dir()):
            return self._scan_of([scan_folder(self._store, path, None, progress, corpus)])
        file = CatalogueFile.load(path)
        return self._scan_of(
            [scan_catalogue(self._store, file, layout, progress, corpus, is_reference)]
        )

    def rescan(self, progress: Progress = SILENT, *, only_folders: bool = False) -> Scan:
        """The corpora that are in use and in reach. The notes say why any of them failed."""
        kinds = [CorpusKind.FOLDER, *([] if only_folders else [CorpusKind.CATALOGUE])]
        ids, failures = [], []
        for corpus in self._store.corpora.load():
            if corpus.kind in kinds and corpus.enabled and corpus.path.exists():
                try:
                    self.read(corpus.path, None, progress, corpus)
                    ids.append(corpus.id)
                except ShelverError as error:
                    failures.append(str(error))
        return self._scan_of(ids, failures)

    def restore_removed(self, corpus: Corpus, progress: Progress = SILENT) -> Scan:
        """Bring back the examples that were removed from the corpus."""
        self._store.examples.forget_removed(corpus.id)
        return self.read(corpus.path, None, progress, replace(corpus, digest=None))

    def enable(self, corpus_id: int, enabled: bool = True) -> Change:
        with self._store.transaction():
            switched = self._store.corpora.enable(corpus_id, enabled)
        return Change(lambda: self.enable(corpus_id, enabled != switched))

    def remove(self, corpus_id: int) -> Change:
        """Erase the corpus from the project. Its files are not touched."""
        with self._store.transaction():
            self._store.corpora.delete(corpus_id)
            self._store.erase_learning()
        return Change()

    def _add_folder(
        self, path: Path, known: Corpus | None, choices: Choices, is_class: bool, progress: Progress
    ) -> int:
        layout = before = known.folder_layout if known else FolderLayout()
        if not known:  # A further folder follows those that the project has.
            depths = {
                each.folder_layout.depth for each in self._store.corpora.load(CorpusKind.FOLDER)
            }
            if depths and None not in depths:
                layout = FolderLayout(0 if is_class else max(filter(None, depths), default=1))
            elif is_class:
                layout = FolderLayout(is_class=True)
        if (depth := choices.get("depth")) is not None:
            layout = replace(layout, depth=depth)
        if (inbox_is_class := choices.get("inbox_is_class")) is not None:
            layout = replace(layout, inbox_is_class=inbox_is_class)
        return scan_folder(self._store, path, None if layout is before else layout, progress)

    def _add_catalogue(
        self,
        file: CatalogueFile,
        known: Corpus | None,
        choices: Choices,
        progress: Progress,
        is_reference: bool | None = None,
    ) -> int:
        layout = catalogue_layout(self._store, file, known, choices)
        try:
            return scan_catalogue(self._store, file, layout, progress, None, is_reference)
        except LayoutNeeded as needed:
            cause = f"{shown(file.path.name)}: {needed.cause}"
            raise LayoutNeeded(cause, needed.fields, needed.sheets) from None

    def _scan_of(self, ids: list[int], notes: Iterable[str] = ()) -> Scan:
        corpora = load_overview(self._store).corpora
        return Scan(tuple(part for part in corpora if part.corpus.id in ids), tuple(notes))
