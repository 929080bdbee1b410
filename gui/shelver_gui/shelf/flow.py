"""Changing call numbers and their patterns, and making labels and lists."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from shelver_engine import PAPERS, Books, ExportReport, LabelSheet, Patterns, Progress, State
from shelver_engine.counting import counted
from shelver_gui.session.flow import Flow
from shelver_gui.session.session import Session
from shelver_gui.shelf.patterns_dialog import PatternsDialog
from shelver_gui.shelf.pdf import labels_pdf, shelf_list_pdf
from shelver_gui.shelf.print_dialog import Order, PrintDialog, Product
from shelver_gui.shelf.sheet_choice import usual_paper
from shelver_gui.widgets.opening import open_file, reveal
from shelver_gui.widgets.questions import choose_new_file, present


class ShelfFlow(Flow):
    def __init__(self, session: Session, selected: Callable[[], Sequence[int]]) -> None:
        """`selected` gives the ids of the items that are selected on the list."""
        super().__init__(session)
        self._selected = selected

    def change_patterns(self) -> None:
        shelf = self.project.shelf

        def choose(texts: Mapping[str, str]) -> None:
            self.session.edit(self.tr("the patterns"), lambda: shelf.choose_patterns(texts))

        def ask(patterns: Patterns) -> None:
            dialog = PatternsDialog(patterns, self.window)
            dialog.chosen.connect(choose)
            present(dialog)

        self.session.bridge.run("", "files", lambda _: shelf.patterns(), ask)

    def renumber(self, example_id: int, number: str, then: Callable[[], object] | None) -> None:
        shelf = self.project.shelf
        self.session.edit(self.tr("renumbering"), lambda: shelf.correct(example_id, number), then)

    def print_labels(self) -> None:
        if self.session.review.state_counts[State.WAITING] and self.session.trainer.busy:
            self.window.tell(self.tr("Some items are still being classified. Try in a moment."))
            return
        project, printing, ids = self.project, self.project.printing, set(self._selected())
        suggestions = self.session.review.suggestions
        names = (
            self.tr("Those on the list"),
            self.tr("The selected ones"),
            self.tr("Those corrected in the audit"),
            self.tr("The whole shelf"),
        )

        def gather(progress: Progress) -> tuple[dict[str, Books], LabelSheet | None]:
            # The window's own review may lack the decision of a moment ago.
            review = project.review.arrange(project.items.pile(), suggestions, None, progress)
            listed = (printing.listed(review, some, progress) for some in (None, ids))
            offers = zip(
                names, (*listed, printing.corrected(), printing.whole_shelf()), strict=True
            )
            return {name: books for name, books in offers if books.holdings}, printing.sheet()

        def ask(found: tuple[dict[str, Books], LabelSheet | None]) -> None:
            if not found[0]:
                self.window.tell(self.tr("No book has a call number yet. Confirm some first."))
                return
            dialog = PrintDialog(*found, self.window)
            dialog.chosen.connect(self._choose_file)
            present(dialog)

        self.session.bridge.run(self.tr("Gathering the books"), "edit", gather, ask)

    def _choose_file(self, order: Order) -> None:
        name, suffix, kinds = {
            Product.LABELS: (self.tr("Spine labels"), ".pdf", "PDF (*.pdf)"),
            Product.SHELF_LIST: (self.tr("Shelf list"), ".pdf", "PDF (*.pdf)"),
            Product.BARCODES: (
                *(self.tr("Barcodes"), ".xlsx"),
                self.tr("Excel workbook (*.xlsx);;CSV (*.csv)"),
            ),
        }[order.product]
        folders = (path.parent for path in self.session.snapshot.pile.lists.values())
        proposed = next(folders, Path.home()) / f"{name} {date.today()}{suffix}"
        choose_new_file(self.window, name, proposed, kinds, partial(self._write, order))

    def _write(self, order: Order, target: Path) -> None:
        printing, books = self.project.printing, order.books
        headers = (self.tr("Call number"), self.tr("Author"), self.tr("Title"), self.tr("Barcode"))
        title, page = self.tr("Shelf list, {}").format(date.today()), PAPERS[usual_paper()]

        def work(progress: Progress) -> ExportReport:
            if order.product is Product.BARCODES:
                return printing.write_barcodes(books, target, replace=True)
            if order.product is Product.SHELF_LIST:
                data = shelf_list_pdf(books.shelf_list(), headers, title, page, progress)
                return printing.write_pdf(books, data, counted(len(books.holdings), "book"), target)
            printing.remember(order.sheet)
            data = labels_pdf(books.labels(), order.sheet, order.first, progress)
            return printing.write_pdf(books, data, counted(books.label_count, "label"), target)

        def done(report: ExportReport) -> None:
            lines = [report.summary, *report.notes]
            free = (order.first + books.label_count) % order.sheet.count
            if order.product is Product.LABELS and free:
                lines.append(self.tr("The last sheet is free from label {} on.").format(free + 1))
            actions = [
                (self.tr("Open"), lambda: open_file(target)),
                (self.tr("Show in folder"), lambda: reveal(target)),
            ]
            self.window.tell(" ".join(lines), "warn" if report.notes else "good", actions)
            self.session.journal_changed.emit()

        self.session.work(self.tr("Writing {}").format(target.name), work, done, lane="files")
