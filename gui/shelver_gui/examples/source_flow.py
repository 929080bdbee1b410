"""Adding, rescanning and removing corpora."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal

from shelver_engine import (
    Corpus,
    CorpusKind,
    Drop,
    FolderLayout,
    Layout,
    Scan,
    Selection,
    Standing,
    examples_drop,
    loose_documents,
)
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown
from shelver_gui.dialogs.import_preview import ImportPreview
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.widgets.banner import Action
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.questions import choose_file, choose_files, choose_folder, confirm, present


class SourceFlow(Flow):
    documents_found = Signal(object)  # Paths to classify.
    list_found = Signal(object, object, bool)  # A path, its layout, and "only the unclassed".
    selection_requested = Signal(object)

    def choose_folder(self) -> None:
        title = self.tr("The folder that holds your class folders")
        choose_folder(self.window, title, lambda folder: self.add([folder]))

    def choose_catalogue(self) -> None:
        choose_files(self.window, self.tr("A catalogue to learn from"), self.add)

    def choose_reference(self) -> None:
        choose_files(
            self.window,
            self.tr("Another library’s records to learn from"),
            lambda paths: self._preview(paths, False, is_reference=True),
        )

    def start_from(self, paths: Sequence[Path]) -> None:
        """The first examples of a project lead on to the page where it is used."""

        def looked(loose: list[Path]) -> None:
            if loose:
                self._take_pile(paths[0], loose)
            else:
                self.add(paths, then_classify=True)

        self.window.show_page(Page.EXAMPLES)
        title = self.tr("Looking through it")
        self.session.bridge.run(title, "drop", lambda it: loose_documents(paths, it), looked)

    def start_with(self, scheme: str) -> None:
        self.window.show_page(Page.CLASSIFY)
        self.session.edit("", lambda: self.project.sources.start_with(scheme))

    def add(self, paths: Sequence[Path], *, then_classify: bool = False) -> None:
        def sorted_out(drop: Drop) -> None:
            if drop.folders:
                self.session.work(
                    self.tr("Reading the examples"),
                    lambda progress: self.project.sources.add(*drop.folders, progress=progress),
                    lambda scan: self._report(scan, then_classify),
                )
            self._preview(drop.catalogues, then_classify)
            if drop.documents:
                self.documents_found.emit(drop.documents)

        self.session.bridge.run("", "drop", lambda _: examples_drop(paths), sorted_out)

    def add_sample(self, examples: Path, pile: Path) -> None:
        def done(_: Scan) -> None:
            if pile.is_dir():
                self.documents_found.emit([pile])
            else:
                self.list_found.emit(pile, Layout(), False)

        self.window.show_page(Page.CLASSIFY)
        self.window.tell(self.tr("This sample is invented and model-labelled. Try anything on it."))
        self.session.work(
            self.tr("Reading the sample"),
            lambda it: self.project.sources.read(examples, None, it),
            done,
        )

    def rescan(self, corpus: Corpus, at: Path | None = None) -> None:
        self._scan(
            corpus, lambda it: self.project.sources.read(at or corpus.path, None, it, corpus)
        )

    def rescan_all(self) -> None:
        def work(progress: Progress) -> Scan:
            scan = self.project.sources.rescan(progress)
            return replace(scan, notes=(*scan.notes, *self.project.items.follow_all(progress)))

        def done(scan: Scan) -> None:
            if scan.notes:
                self.window.tell(" ".join(scan.notes), "warn")
            else:
                self._report(scan)

        self.session.work(self.tr("Rescanning"), work, done)

    def follow_folders(self) -> None:
        """Catch up with what happened in the example folders, saying nothing unless it fails."""
        self.session.work(
            self.tr("Checking the example folders"),
            lambda progress: self.project.sources.rescan(progress, only_folders=True).notes,
            lambda failures: self.window.tell(" ".join(failures), "warn") if failures else None,
            changes_items=False,
        )

    def locate(self, corpus: Corpus) -> None:
        choose = choose_folder if corpus.kind is CorpusKind.FOLDER else choose_file
        title = self.tr("Where is “{}” now?").format(corpus.name)
        choose(self.window, title, lambda path: self.rescan(corpus, path))

    def relay(self, corpus: Corpus, layout: FolderLayout) -> None:
        """Read the same folders as other classes."""
        self._scan(corpus, lambda it: self.project.sources.read(corpus.path, layout, it, corpus))

    def change_layout(self, corpus: Corpus) -> None:
        self._preview([corpus.path], False, corpus.catalogue_layout)

    def restore(self, corpus: Corpus) -> None:
        self._scan(corpus, lambda progress: self.project.sources.restore_removed(corpus, progress))

    def enable(self, corpus_id: int, enabled: bool) -> None:
        name = self.tr("switching on") if enabled else self.tr("switching off")
        self.session.edit(name, lambda: self.project.sources.enable(corpus_id, enabled))

    def remove(self, corpus: Corpus) -> None:
        confirm(
            self.window,
            self.tr("Remove “{}” from the project?").format(corpus.name),
            self.tr("Its text is erased from the project file. Your own files are not touched."),
            self.tr("Remove"),
            lambda: self.session.edit("", lambda: self.project.sources.remove(corpus.id)),
        )

    def _scan(self, corpus: Corpus, work: Callable[[Progress], Scan]) -> None:
        title = self.tr("Reading {}").format(corpus.name)
        self.session.work(title, work, self._report)

    def _preview(
        self,
        paths: Sequence[Path],
        then_classify: bool,
        layout: Layout | None = None,
        is_reference: bool = False,
    ) -> None:
        if not paths:
            return
        path = paths[0]

        def chosen(layout: Layout, backlog: int) -> None:
            is_lent = dialog.reference.isChecked()

            def work(progress: Progress) -> Scan:
                return self.project.sources.read(path, layout, progress, is_reference=is_lent)

            def done(scan: Scan) -> None:
                self._report(scan, then_classify, backlog=backlog)
                if backlog:
                    self.list_found.emit(path, layout, True)

            self.session.work(self.tr("Reading {}").format(shown(path.name)), work, done)

        dialog = ImportPreview(self.session.bridge, self.project, path, True, layout, self.window)
        known = (part.corpus for part in self.session.overview.corpora)
        was_lent = any(corpus.is_reference and corpus.path == path.resolve() for corpus in known)
        dialog.reference.setChecked(is_reference or was_lent)
        dialog.chosen.connect(chosen)
        dialog.finished.connect(lambda: self._preview(paths[1:], then_classify, None, is_reference))
        present(dialog)

    def _report(self, scan: Scan, then_classify: bool = False, backlog: int = 0) -> None:
        """Say what was found, and offer the choices that Shelver made for now.

        `backlog` counts the records without a class that go on to be classified.
        """
        parts = scan.corpora
        examples = sum(part.standings[Standing.EXAMPLE] for part in parts)
        unused = sum(part.standings[Standing.UNUSABLE] for part in parts) - backlog
        classes = {name for part in parts for name in part.classes}
        found = self.tr("Found {} in {}.").format(
            counted(examples, self.tr("1 example"), self.tr("{} examples")),
            counted(len(classes), self.tr("1 class"), self.tr("{} classes")),
        )
        subjects = self.session.overview.subjects
        lines = [found] if examples or not subjects.records else []
        if subjects.records and any(part.corpus.kind is CorpusKind.CATALOGUE for part in parts):
            lines.append(self.tr("Subjects come {}.").format(subjects.summary))
        actions: list[Action] = []
        if backlog:
            lines.append(self.tr("Those without a class are on the list, to be classified."))
        if unused > 0:
            one, many = self.tr("1 item cannot be used."), self.tr("{} items cannot be used.")
            lines.append(counted(unused, one, many))
            actions.append(
                (self.tr("See why"), lambda: self._show(Selection(standing=Standing.UNUSABLE)))
            )
        guesses = sum(part.standings[Standing.UNCONFIRMED] for part in parts)
        if guesses and self.window.page is not Page.EXAMPLES:  # That page says so itself.
            one = self.tr("1 file that Shelver filed is not an example until you confirm it.")
            many = self.tr("{} files that Shelver filed are not examples until you confirm them.")
            lines.append(counted(guesses, one, many))
        folders = [part.corpus for part in parts if part.corpus.kind is CorpusKind.FOLDER]
        piles = [corpus.path / pile for corpus in folders for pile in corpus.findings.piles]
        if piles and not self.session.snapshot.pile.items:
            one, many = self.tr("{} looks like a pile to sort."), self.tr("{} look like piles.")
            named = ", ".join(f"“{shown(pile.name)}”" for pile in piles)
            lines.append((many if piles[1:] else one).format(named))
            actions.append((self.tr("Classify it"), lambda: self._classify_piles(piles)))
        if len(folders) == 1 and not (
            folders[0].folder_layout.holds_classes or classes - {folders[0].name}
        ):
            lines.append(self.tr("It has no class folders inside, so it is taken as one class."))
            actions.append((self.tr("Classify it instead"), lambda: self._unlearn(folders[0])))
        elif then_classify and self.window.page is Page.EXAMPLES:
            self.window.show_page(Page.CLASSIFY)
        self.window.tell(" ".join(lines), "warn" if unused > 0 else "good", actions)

    def _take_pile(self, folder: Path, loose: Sequence[Path]) -> None:
        """A folder that is not sorted yet has nothing to teach, unless the user says so."""
        is_flat = folder in loose

        def learn(progress: Progress) -> Scan:
            if is_flat:
                pile = self.project.items.pile()
                inside = (it for it in pile.items if it.file and it.file.is_relative_to(folder))
                self.project.items.remove([item.id for item in inside])
            return self.project.sources.add(folder, progress=progress, hold_classes=not is_flat)

        def learn_instead() -> None:
            self.session.work(self.tr("Reading the examples"), learn, self._report)

        if is_flat:
            text = self.tr("“{}” has no class folders, so it is taken as a pile to sort.")
            caption = self.tr("It is one class")
        else:
            text = self.tr("The loose documents of “{}” are the pile. Its subfolders are left out.")
            caption = self.tr("Learn from them")
        self.window.show_page(Page.CLASSIFY)
        self.window.tell(text.format(shown(folder.name)), "info", [(caption, learn_instead)])
        self.documents_found.emit(loose)

    def _unlearn(self, corpus: Corpus) -> None:
        """A folder that was taken as a class is really a pile."""
        self.session.edit(
            "",
            lambda: self.project.sources.remove(corpus.id),
            lambda: self._classify_piles([corpus.path]),
        )

    def _classify_piles(self, piles: Sequence[Path]) -> None:
        self.window.notice.clear()
        self.documents_found.emit(piles)

    def _show(self, selection: Selection) -> None:
        self.window.show_page(Page.EXAMPLES)
        self.selection_requested.emit(selection)
