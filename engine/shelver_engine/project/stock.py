"""What the library holds and how it numbers that, and what the reference records hold."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shelver_engine.catalogue.records import Layout
from shelver_engine.errors import ShelverError
from shelver_engine.store.classes import ClassBook
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.holdings import HoldingRow
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.call_numbers.book import Book
from shelver_engine.vocabulary.call_numbers.habits import Habits, learn_habits
from shelver_engine.vocabulary.call_numbers.parts import parse
from shelver_engine.vocabulary.call_numbers.shelf import Holding, Rack, Shelf, kind_of
from shelver_engine.vocabulary.labels import label_key

_CLEAR_HABIT = 0.8  # The share of a kind's books that are shelved one way.


class KnownNumber(NamedTuple):
    """One that a cataloguer gave to this very book, so that no guess is needed."""

    label: str
    number: str
    reason: str
    is_sure: bool = True


@dataclass(frozen=True)
class Stock:
    """The catalogues' part, which a decision does not change."""

    layout: Layout
    own: Rack
    reference: Rack
    # If not, the numbers that came with its records are the library's own, and have no marks.
    numbers_items: bool

    @cached_property
    def habits(self) -> Habits:
        return learn_habits(self.own.holdings, self.layout.rules, self.numbers_items)

    def known_number(self, book: Book, classes: ClassBook, shelf: Shelf) -> KnownNumber | None:
        scheme = self.layout.rules
        if book.is_shelved or (book.given and not self.numbers_items):
            return None
        own = [str(held.call) for held in Shelf(scheme, (self.own,)).with_isbn(book)]
        found = [(number, "The library holds the same ISBN under {}.") for number in own]
        found.append((book.given, "The record came with the number {}."))
        for held in Shelf(scheme, (self.reference,)).with_isbn(book):
            found.append((str(held.call), "A reference record has the same ISBN under {}."))
        for number, reason in found:
            label = scheme.class_of(number, self.layout.depth, keep_marks=self.layout.keep_marks)
            # Another library's 823.914 is a novel, which this one may keep under Fiction.
            kind = "" if number in own else kind_of(number, book, scheme)
            apart = shelf.share_apart(kind) if kind and self.layout.keep_marks else 0
            if apart > 0.5:
                label, reason = kind, f"{reason} Your library keeps such books under {kind}."
            if label and classes.present(label) not in classes.excluded:
                is_sure = max(apart, 1 - apart) >= _CLEAR_HABIT
                return KnownNumber(classes.present(label), number, reason.format(number), is_sure)
        return None


# A large catalogue takes seconds to parse, and the window asks after every key.
_LATEST: WeakKeyDictionary[Store, tuple[object, Stock]] = WeakKeyDictionary()


def load_stock(store: Store) -> Stock | None:
    """None for a project whose classes are no numbers."""
    with store.reading():
        layout = store.corpora.catalogue_layout()
        if layout is None or not layout.rules.is_numbered:
            return None
        classes = store.classes.book()
        corpora = [
            corpus
            for corpus in store.corpora.load(CorpusKind.CATALOGUE)
            if corpus.enabled and corpus.catalogue_layout.scheme == layout.scheme
        ]
        renamed = {key: name for key, name in classes.successors.items() if key != label_key(name)}
        state = (layout, corpora, store.holdings.edits(), renamed)
        if store in _LATEST and _LATEST[store][0] == state:
            return _LATEST[store][1]
        rows = [(corpus, store.holdings.catalogued([corpus.id])) for corpus in corpora]
    own, reference = Rack(layout.rules), Rack(layout.rules)
    for corpus, some in rows:
        for holding in _holdings(some, layout, classes.names):
            if corpus.is_reference:
                reference.add(holding)
            elif not (corpus.findings.numbers_items and holding.book.given):  # Else it waits.
                own.add(holding)
    numbering = [one.findings.numbers_items for one in corpora if not one.is_reference]
    stock = Stock(layout, own, reference, any(numbering) or not numbering)
    _LATEST[store] = state, stock
    return stock


def needed_stock(store: Store) -> Stock:
    if stock := load_stock(store):
        return stock
    raise ShelverError("Call numbers need a project whose classes are Dewey, LC or UDC.")


def load_shelf(store: Store, stock: Stock, without: Collection[int] = ()) -> Shelf:
    """The catalogues' books and the decided ones, but for these items."""
    with store.reading():
        rows, names = store.holdings.decided(), store.classes.book().names
    others = (row for row in rows if row.item_id not in without)
    decided = Rack(stock.layout.rules, _holdings(others, stock.layout, names))
    return Shelf(stock.layout.rules, (stock.own, decided))


def load_habits(store: Store, stock: Stock) -> Habits:
    """With the patterns that a person chose."""
    chosen, learnt = store.settings.call_number_patterns(), stock.habits
    patterns = {
        kind: replace(pattern, text=chosen[kind], is_chosen=True) if kind in chosen else pattern
        for kind, pattern in learnt.patterns.items()
    }
    return replace(learnt, patterns=patterns)


def known_numbers(store: Store, items: Sequence[Item]) -> dict[int, KnownNumber]:
    """By position."""
    stock = load_stock(store) if any(item.book for item in items) else None
    if stock is None:
        return {}
    classes, shelf = store.classes.book(), load_shelf(store, stock)
    found = (
        (row, stock.known_number(book_of(item), classes, shelf))
        for row, item in enumerate(items)
        if item.book and not item.problem
    )
    return {row: known for row, known in found if known}


@noticing_damage()
def book_of(item: Item | HoldingRow) -> Book:
    return Book.unpacked(item.book, item.title)


def _holdings(
    rows: Iterable[HoldingRow], layout: Layout, names: Mapping[int, str]
) -> Iterator[Holding]:
    for row in rows:
        # A record without a class may have any words there, and a decision may hold a range.
        if layout.rules.is_classed(row.call_number) or (row.class_id and " " in row.call_number):
            call, label = parse(row.call_number, layout.rules), names.get(row.class_id or 0, "")
            yield Holding(call, row.title, book_of(row), label, row.example_id, row.item_id)
