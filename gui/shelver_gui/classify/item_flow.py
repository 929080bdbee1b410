"""Putting items on the list, and taking them off."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal

from shelver_engine import Choice, Drop, Item, Layout, State, items_drop
from shelver_engine.stored_paths import shown
from shelver_gui.dialogs.import_preview import ImportPreview
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.widgets.questions import choose_files, choose_folder, confirm, present


class ItemFlow(Flow):
    listed = Signal(object)  # The ids of the items that were added.

    def choose_files(self) -> None:
        choose_files(self.window, self.tr("Documents or a catalogue to classify"), self.add)

    def choose_folder(self) -> None:
        choose_folder(self.window, self.tr("A folder to classify"), lambda it: self.add([it]))

    def add(self, paths: Sequence[Path]) -> None:
        def sorted_out(drop: Drop) -> None:
            self._preview(drop.catalogues)
            if drop.documents:
                self.add_documents(drop.documents)

        self.session.bridge.run("", "drop", lambda _: items_drop(paths), sorted_out)

    def add_documents(self, paths: Sequence[Path], choice: Choice | None = None) -> None:
        self.session.work(
            self.tr("Reading the documents"),
            lambda progress: self.project.items.add_documents(paths, progress),
            lambda ids: self._show(ids, choice),
        )

    def add_as(self, label: str, paths: Sequence[Path]) -> None:
        """Files dropped straight onto a class."""
        self.add_documents(paths, Choice(label))

    def add_lines(self, text: str, choice: Choice | None = None) -> None:
        if text.strip():
            self.session.work(
                self.tr("Listing the titles"),
                lambda progress: self.project.items.add_titles(text.splitlines(), progress),
                lambda ids: self._show(ids, choice),
            )

    def add_list(self, path: Path, layout: Layout, only_unclassed: bool = False) -> None:
        def done(result: tuple[list[int], tuple[str, ...]]) -> None:
            ids, warnings = result
            self._show(ids)
            if warnings:
                self.window.tell(" ".join(warnings), "warn")

        self.session.work(
            self.tr("Reading {}").format(shown(path.name)),
            lambda it: self.project.items.add_catalogue(
                path, layout, it, only_unclassed=only_unclassed
            ),
            done,
        )

    def read_as_list(self, item: Item) -> None:
        """The other reading of a document: its records, or its lines."""
        file = item.file
        if file:
            self.session.bridge.run(
                "",
                "drop",
                lambda _: Layout(lines=not items_drop([file]).catalogues),
                lambda layout: self._preview([file], layout, replacing=item.id),
            )

    def accept_sure(self) -> None:
        self.session.when_settled(self._accept_sure)

    def _accept_sure(self) -> None:
        review, name = self.session.review, self.tr("accepting all sure")
        if review.state_counts[State.SURE]:
            self.session.edit(name, lambda: self.project.decisions.accept_sure(review))

    def remove(self, ids: Sequence[int]) -> None:
        listed = self.session.snapshot.pile
        if len(ids) > 1 or any(
            each in listed.decisions and each not in listed.filed for each in ids
        ):
            question = (
                self.tr("Remove this item from the list?")
                if len(ids) == 1
                else self.tr("Remove these {:,} items from the list?")
            )
            confirm(
                self.window,
                question.format(len(ids)),
                self.tr("No file is touched. What you confirmed stays among the examples."),
                self.tr("Remove"),
                lambda: self._remove(ids),
            )
        elif ids:
            self._remove(ids)

    def tidy(self) -> None:
        self._remove(list(self.session.snapshot.pile.filed))

    def clear(self) -> None:
        self.remove(list(self.session.snapshot.pile.rows))

    def _remove(self, ids: Sequence[int]) -> None:
        self.session.work("", lambda _: self.project.items.remove(ids), lane="edit")

    def _preview(
        self, paths: Sequence[Path], layout: Layout | None = None, replacing: int | None = None
    ) -> None:
        if not paths:
            return

        def chosen(layout: Layout) -> None:
            self.add_list(paths[0], layout)
            if replacing:
                self._remove([replacing])

        dialog = ImportPreview(
            self.session.bridge, self.project, paths[0], False, layout, self.window
        )
        dialog.chosen.connect(chosen)
        dialog.as_document.connect(lambda: self.add_documents(paths[:1]))
        dialog.finished.connect(lambda: self._preview(paths[1:]))
        present(dialog)

    def _show(self, ids: list[int], choice: Choice | None = None) -> None:
        if not ids:
            self.window.tell(self.tr("There was nothing in it to classify."), "warn")
            return
        if choice:
            self.session.edit(
                self.tr("decision"),
                lambda: self.project.decisions.choose(ids, choice.label, choice.call_number),
            )
        else:
            self.window.show_page(Page.CLASSIFY)
        self.listed.emit(ids)
