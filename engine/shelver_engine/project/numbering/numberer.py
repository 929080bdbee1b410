"""The whole call number of each item, given its class."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.learning.suggestions import Result, Suggestions
from shelver_engine.project.numbering.likeness import Electorate
from shelver_engine.project.stock import Stock, book_of, load_habits, load_shelf, load_stock
from shelver_engine.store.decisions import Decision
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.call_numbers.book import Book
from shelver_engine.vocabulary.call_numbers.class_numbers import Voter, voted_number
from shelver_engine.vocabulary.call_numbers.parts import CallNumber, parse
from shelver_engine.vocabulary.call_numbers.proposing import Proposer
from shelver_engine.vocabulary.call_numbers.shelf import Holding, Rack, Shelf
from shelver_engine.vocabulary.labels import NONE_OF_THESE
from shelver_engine.vocabulary.schemes.marks import MARKS


class Numbered(NamedTuple):
    call_number: str
    caveat: str = ""


class Numberer:
    """For one job. The books that it numbers join its shelf, so that no two get one Cutter."""

    def __init__(
        self, store: Store, stock: Stock, suggestions: Suggestions | None, without: Collection[int]
    ) -> None:
        """`without` are the items whose earlier numbers are to be replaced."""
        self._store, self._stock, self._scheme = store, stock, stock.layout.rules
        self._encoder = suggestions.vectors if suggestions else None
        self._classes = store.classes.book()
        self._added = Rack(self._scheme)
        self.shelf = load_shelf(store, stock, without)
        self._with_added = Shelf(self._scheme, (*self.shelf.racks, self._added))
        self._proposer = Proposer(self._with_added, load_habits(store, stock))
        self._electorates: dict[tuple[str, bool], Electorate] = {}

    def number(self, result: Result, label: str, typed: str = "") -> Numbered:
        """`typed` is as much of it as a person gave."""
        book = book_of(result.item)
        numbered = self._number(result, book, label, typed)
        self._added.add(Holding(parse(numbered.call_number, self._scheme), "", book, label))
        return numbered

    def decided(self, result: Result, decision: Decision) -> Decision:
        """With its whole number. In bulk, a range stays one: nobody has seen the digits."""
        depth, label = self._stock.layout.depth, decision.label
        is_range = self._scheme.is_broad(label, depth)
        if label == NONE_OF_THESE or (is_range and not decision.by_person):
            return decision
        number = self.number(result, label, decision.call_number).call_number
        if is_range:
            label = self._classes.present(self._scheme.class_of(number, depth) or label)
        return decision._replace(label=label, call_number=number)

    def _number(self, result: Result, book: Book, label: str, typed: str) -> Numbered:
        scheme, proposer, text = self._scheme, self._proposer, result.item.text
        start = parse(typed, scheme)
        # In LC a lone Cutter may only narrow the topic, as in QA76.73.P98.
        if start.rest and (scheme.is_decimal or start.kind or start.tokens != start.cutters[:1]):
            return Numbered(typed)
        if not typed:
            for held in self._with_added.with_isbn(book):
                if held.label == label and held.call.rest and not book.is_shelved:
                    return Numbered(str(held.call))
        voters = self._voters(label, text, of_reference=False)
        caveat = ""
        if not typed:
            start, caveat = self._start(result, book, label, voters)
        return Numbered(proposer.completed(start, book, voters), caveat)

    def _start(
        self, result: Result, book: Book, label: str, voters: list[Voter]
    ) -> tuple[CallNumber, str]:
        scheme, depth = self._scheme, self._stock.layout.depth
        if kind := next((kind for kind in MARKS if self._classes.present(kind) == label), ""):
            return CallNumber("", kind, "", kind), ""
        if not (scheme.class_of(label, depth) or scheme.ranges(label, depth)):
            return CallNumber("", label, ""), ""
        known = self._stock.known_number(book, self._classes, self.shelf)
        if known and known.label == label:  # Its prefix is another library's, and so is a mark.
            call = parse(known.number, scheme)
            number = self._proposer.shortened(call.number, voters)
            return CallNumber("", number, "" if scheme.is_decimal else call.rest), ""
        editions = (one for one in self._with_added.with_work(book) if one.label == label)
        if edition := next(editions, None):
            return edition.call._replace(rest="" if scheme.is_decimal else edition.call.rest), ""
        others = voters or self._voters(label, result.item.text, of_reference=True)
        topic = result.suggestion.topic if result.suggestion else ""
        number = voted_number(label, others, topic, scheme, depth)
        caveat = ""
        if scheme.is_broad(label, depth) and not others and number != topic:
            caveat = f"{number} is only the first number of {label}."
        return parse(self._proposer.shortened(number, voters), scheme), caveat

    def _voters(self, label: str, text: str, of_reference: bool) -> list[Voter]:
        if (label, of_reference) not in self._electorates:
            shelf = Shelf(self._scheme, (self._stock.reference,)) if of_reference else self.shelf
            holdings = shelf.of_class(label, self._stock.layout.depth)
            electorate = Electorate(self._store, holdings, self._encoder)
            self._electorates[label, of_reference] = electorate
        return self._electorates[label, of_reference].voters(text)


def shown_label(result: Result) -> str | None:
    """The class that its call number is made for: the decided one, or else the likeliest."""
    if result.decision:
        return None if result.decision.label == NONE_OF_THESE else result.decision.label
    ranking = result.suggestion.ranking if result.suggestion else ()
    return next((ranked.label for ranked in ranking if ranked.label != NONE_OF_THESE), None)


def numbered_verdicts(
    store: Store, results: Sequence[Result], suggestions: Suggestions | None, progress: Progress
) -> dict[int, Decision]:
    """By position: the verdicts that had no call number, each with one. A range gets none."""
    layout = store.corpora.catalogue_layout() or Layout()
    wanted = {
        at: verdict
        for at, result in enumerate(results)
        if (verdict := result.verdict) and not verdict.call_number
        if not layout.rules.is_broad(verdict.label, layout.depth)
    }
    made = call_numbers(store, (results[at] for at in wanted), suggestions, progress)
    pairs = zip(wanted.items(), made, strict=True)
    return {at: verdict._replace(call_number=number) for (at, verdict), number in pairs if number}


def call_numbers(
    store: Store,
    results: Iterable[Result],
    suggestions: Suggestions | None,
    progress: Progress = SILENT,
) -> list[str | None]:
    """For each result: the decided number, or else a proposed one. None without a class."""
    listed, stock = list(results), load_stock(store)
    numbers: list[str | None] = [None] * len(listed)
    if stock is None:
        return numbers
    numberer = Numberer(store, stock, suggestions, ())
    # Those that will be written go first, so that their numbers do not depend on the others.
    for done, at in enumerate(sorted(range(len(listed)), key=lambda at: not listed[at].verdict)):
        progress.report("Making the call numbers", done, len(listed))
        result = listed[at]
        if label := shown_label(result):
            decided = result.decision.call_number if result.decision else ""
            is_whole = stock.layout.rules.is_classed(decided) or " " in decided
            numbers[at] = decided if is_whole else numberer.number(result, label).call_number
    return numbers
