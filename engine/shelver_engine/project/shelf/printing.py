"""The books that need labels or a list, and the files that are made of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from shelver_engine.catalogue.assignments import ExportReport
from shelver_engine.catalogue.export import export_table
from shelver_engine.catalogue.output import new_file
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.export.part import Export
from shelver_engine.project.learning.suggestions import Suggestions
from shelver_engine.project.numbering.numberer import numbered_verdicts
from shelver_engine.project.part import Part
from shelver_engine.project.review.decisions import settle
from shelver_engine.project.review.review import Review
from shelver_engine.project.shelf.sheets import LabelSheet
from shelver_engine.project.stock import Stock, book_of, load_shelf, needed_stock
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.decisions import Decision
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.call_numbers.parts import parse, shelf_key, spine_lines
from shelver_engine.vocabulary.call_numbers.shelf import Holding
from shelver_engine.vocabulary.schemes.contract import Scheme


class ListLine(NamedTuple):
    call_number: str
    author: str
    title: str
    barcodes: tuple[str, ...]


@dataclass(frozen=True)
class Books:
    scheme: Scheme
    holdings: Sequence[Holding]
    waiting: int = 0  # Those that are left out, since they have no call number yet.
    unsettled: Mapping[int, Decision] = field(default_factory=dict)  # The sure ones, by item id.

    @property
    def label_count(self) -> int:
        return sum(len(holding.book.barcodes) or 1 for holding in self.holdings)

    def labels(self) -> list[list[str]]:
        """The lines of each: one label for each copy, in the order of the books."""
        return [spine_lines(one.call) for one in self.holdings for _ in one.book.barcodes or [""]]

    def shelf_list(self) -> list[ListLine]:
        ordered = sorted(
            self.holdings, key=lambda one: (shelf_key(one.call, self.scheme), one.book.work)
        )
        return [
            ListLine(str(it.call), it.book.author, it.title, it.book.barcodes) for it in ordered
        ]


class Printing(Part):
    """Once a file is written, the sure numbers in it are accepted, and change no more."""

    def __init__(self, store: Store, export: Export) -> None:
        super().__init__(store)
        self._export = export

    def listed(
        self,
        results: Suggestions | Review,
        ids: Collection[int] | None = None,
        progress: Progress = SILENT,
    ) -> Books:
        """The items that are confirmed, accepted or sure; all of them, or those among `ids`."""
        scheme = needed_stock(self._store).layout.rules
        chosen = [result for result in results if ids is None or result.item.id in ids]
        suggestions = results.suggestions if isinstance(results, Review) else results
        numbered = numbered_verdicts(self._store, chosen, suggestions, progress)
        holdings = [
            Holding(parse(verdict.call_number, scheme), result.item.title, book_of(result.item))
            for at, result in enumerate(chosen)
            if (verdict := numbered.get(at) or result.verdict)
            if verdict.call_number and not verdict.call_number.endswith("-")
        ]
        unsettled = {chosen[at].item.id: verdict for at, verdict in numbered.items()}
        return Books(scheme, holdings, len(chosen) - len(holdings), unsettled)

    def corrected(self) -> Books:
        """The catalogue's books that were given another number here."""
        stock = needed_stock(self._store)
        ids = self._store.holdings.corrected_ids()
        return _in_order(stock, [one for one in stock.own.holdings if one.example_id in ids])

    def whole_shelf(self) -> Books:
        stock = needed_stock(self._store)
        _, decided = load_shelf(self._store, stock).racks
        # A decided book is in the catalogue too, once that has been exported anew.
        known = {(one.call, one.title, one.book.barcodes) for one in stock.own.holdings}
        new = (it for it in decided.holdings if (it.call, it.title, it.book.barcodes) not in known)
        return _in_order(stock, [*stock.own.holdings, *new])

    @noticing_damage()
    def sheet(self) -> LabelSheet | None:
        """The one that was last used."""
        stored = self._store.settings.label_sheet()
        return LabelSheet(**stored) if stored else None

    def remember(self, sheet: LabelSheet) -> None:
        sheet.check()
        self._store.settings.set_label_sheet(asdict(sheet))

    def write_barcodes(self, books: Books, target: Path, replace: bool = False) -> ExportReport:
        """A table with a row for each copy."""
        self._export.check_spared(target)
        rows = [
            (barcode, str(holding.call), holding.title)
            for holding in books.holdings
            for barcode in holding.book.barcodes or [""]
        ]
        notes = export_table(("Barcode", "Call number", "Title"), rows, target, replace)
        if lacking := sum(not row[0] for row in rows):
            notes += (f"There is no barcode for {counted(lacking)}.",)
        return self._written(books, target, counted(len(rows), "call number"), notes)

    def write_pdf(self, books: Books, data: bytes, contents: str, target: Path) -> ExportReport:
        """`data` is painted by the window. `contents` is what it holds, such as "50 labels"."""
        if target.suffix.lower() != ".pdf":
            raise ShelverError(f"“{shown(target.name)}” cannot be written. End its name with .pdf.")
        self._export.check_spared(target)
        with new_file(target, replace=True) as output:
            output.write(data)
        return self._written(books, target, contents, ())

    def _written(
        self, books: Books, target: Path, contents: str, notes: tuple[str, ...]
    ) -> ExportReport:
        settle(self._store, books.unsettled)
        summary = f"Wrote {contents} to {shown(target.name)}."
        if books.waiting:
            summary += f" {counted(books.waiting)} had no sure or accepted number."
        self._export.note_written(target, summary)
        return ExportReport(summary, notes, len(books.holdings), len(books.holdings))


def _in_order(stock: Stock, holdings: Sequence[Holding]) -> Books:
    scheme = stock.layout.rules
    return Books(scheme, sorted(holdings, key=lambda holding: shelf_key(holding.call, scheme)))
