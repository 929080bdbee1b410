"""Whole call numbers: each item's place on the shelf, and the patterns that they follow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.learning.suggestions import Suggestions
from shelver_engine.project.numbering.numberer import Numberer, call_numbers, shown_label
from shelver_engine.project.overview import load_overview
from shelver_engine.project.part import Part
from shelver_engine.project.review.choices import numbered_choice
from shelver_engine.project.review.review import Review
from shelver_engine.project.shelf.place import ShelfPlace, place_on
from shelver_engine.project.sources.examples import Examples
from shelver_engine.project.stock import book_of, load_habits, load_stock, needed_stock
from shelver_engine.vocabulary.call_numbers.book import Book
from shelver_engine.vocabulary.call_numbers.habits import Habits
from shelver_engine.vocabulary.call_numbers.parts import CallNumber, parse
from shelver_engine.vocabulary.call_numbers.patterns import NUMBERS, Pattern
from shelver_engine.vocabulary.call_numbers.proposing import Proposer
from shelver_engine.vocabulary.call_numbers.shelf import Shelf
from shelver_engine.vocabulary.schemes.contract import Scheme

_SAMPLE_BOOK = Book("Robertson, Mary", "Quiet valley", "Lincoln, Abraham", "2013")


@dataclass(frozen=True)
class Patterns:
    """By the kind of book: Numbers, Fiction, Easy and Biography."""

    scheme: Scheme
    in_use: Mapping[str, str]
    learnt: Mapping[str, str]  # From the catalogue, or the scheme's usual ones.

    def example(self, kind: str, text: str) -> str:
        """The call number of a sample book. Raises if the pattern is unfit."""
        pattern = Pattern(text, is_chosen=True)
        pattern.check(kind)
        proposer = Proposer(Shelf(self.scheme, ()), Habits({NUMBERS: pattern, kind: pattern}, {}))
        number = proposer.shortened(self.scheme.sample_number, ())
        start = CallNumber("", number, "", "" if kind == NUMBERS else kind)
        return proposer.completed(start, _SAMPLE_BOOK, ())


class Shelving(Part):
    def call_numbers(
        self, results: Suggestions | Review, progress: Progress = SILENT
    ) -> list[str | None]:
        """For each item, sure or not. None where it has no class, or the project no scheme."""
        if load_stock(self._store) is None:
            return [None] * len((results.pile if isinstance(results, Review) else results).items)
        suggestions = results.suggestions if isinstance(results, Review) else results
        return call_numbers(self._store, results, suggestions, progress)

    def place(self, review: Review, item_id: int, typed: str = "") -> ShelfPlace | None:
        """Of the number that is typed, decided or proposed. None if the item can have none."""
        stock, result = load_stock(self._store), review.result(item_id)
        if stock is None or result.item.problem:
            return None
        numberer = Numberer(self._store, stock, review.suggestions, [item_id])
        label, caveat = shown_label(result), ""
        number = typed.strip() or (result.decision.call_number if result.decision else "")
        if typed.strip():
            try:
                numbered_choice(load_overview(self._store), typed, label)
            except ShelverError as error:
                return ShelfPlace(number, warnings=(str(error),), is_refused=True)
        elif label is None:
            return ShelfPlace("")
        elif not number or number.endswith("-"):
            number, caveat = numberer.number(result, label)
        call = parse(number, stock.layout.rules)
        place = place_on(numberer.shelf, call, book_of(result.item), caveat)
        return replace(place, call_number=number)

    def correct(self, example_id: int, call_number: str) -> Change:
        """Give a book of the catalogue another call number. The catalogue's file stays as it is."""
        choice = numbered_choice(load_overview(self._store), call_number, None)
        return Examples(self._store).relabel([example_id], choice.label, choice.call_number)

    def patterns(self) -> Patterns:
        stock = needed_stock(self._store)
        both = (load_habits(self._store, stock), stock.habits)
        texts = ({kind: one.text for kind, one in habits.patterns.items()} for habits in both)
        return Patterns(stock.layout.rules, *texts)

    def choose_patterns(self, texts: Mapping[str, str]) -> Change:
        """For the numbers still to be made. A kind that is left out follows the catalogue again."""
        known, before = self.patterns(), self._store.settings.call_number_patterns()
        for kind, text in texts.items():
            if kind not in known.learnt:
                raise ShelverError(f"There are patterns for {', '.join(known.learnt)}, not {kind}.")
            Pattern(text).check(kind)
        chosen = {kind: text for kind, text in texts.items() if text != known.learnt[kind]}
        self._store.settings.set_call_number_patterns(chosen)
        return Change(lambda: self.choose_patterns(before))
