"""The books that a library holds, and where a call number stands among them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from heapq import merge
from typing import NamedTuple

from shelver_engine.vocabulary.call_numbers.book import Book, filing_form
from shelver_engine.vocabulary.call_numbers.parts import CallNumber, ShelfKey, shelf_key
from shelver_engine.vocabulary.schemes.contract import Scheme

_RUN = 4_000  # Keys sorted in one call, during which Python's other threads wait.


class Holding(NamedTuple):
    call: CallNumber
    title: str
    book: Book
    label: str = ""
    example_id: int | None = None  # None for a book that teaches nothing, not being confirmed.
    item_id: int | None = None  # If it is on the list.


def kind_of(number: str, book: Book, scheme: Scheme) -> str:
    """A book about a novelist has the novels' number, but is none."""
    kind = scheme.kind_of(number)
    return "" if kind == "Fiction" and book.person else kind


class Rack:
    """Some holdings, to be looked up in each way."""

    def __init__(self, scheme: Scheme, holdings: Iterable[Holding] = ()) -> None:
        self.scheme = scheme
        self.holdings: list[Holding] = []
        self.by_class: dict[str, list[Holding]] = defaultdict(list)
        # By their kind, and whether they stand under its mark or under a number.
        self.kinds = Counter[tuple[str, bool]]()
        self._index: dict[Hashable, list[Holding]] = defaultdict(list)
        for holding in holdings:
            self.add(holding)

    def add(self, holding: Holding) -> None:
        call, book = holding.call, holding.book
        self.holdings.append(holding)
        self.__dict__.pop("in_order", None)
        self.kinds[call.kind or kind_of(call.number, book, self.scheme), bool(call.kind)] += 1
        if holding.example_id:
            self.by_class[holding.label].append(holding)
        keys: list[Hashable] = [*book.isbns, ("work", book.work)] if book.author else [*book.isbns]
        cutters = call.cutters
        keys += [_row(call.number, cutters[:at], each[0]) for at, each in enumerate(cutters)]
        for key in keys:
            self._index[key].append(holding)

    def find(self, key: Hashable) -> Sequence[Holding]:
        return self._index.get(key, ())

    @cached_property
    def in_order(self) -> list[tuple[ShelfKey, str, int]]:
        """Each holding's key, filing title and position."""
        keys = [
            (shelf_key(holding.call, self.scheme), filing_form(holding.book.title), at)
            for at, holding in enumerate(self.holdings)
        ]
        return list(merge(*(sorted(keys[at : at + _RUN]) for at in range(0, len(keys), _RUN))))


class Shelf(NamedTuple):
    """Several racks as one, so that a large one is not built anew for each book that is added."""

    scheme: Scheme
    racks: tuple[Rack, ...]

    def with_isbn(self, book: Book) -> list[Holding]:
        """The volumes of a set share its ISBN, so those with the book's own title come first."""
        found = [holding for isbn in book.isbns for holding in self._find(isbn)]
        return sorted(found, key=lambda holding: holding.book.work[1] != book.work[1])

    def share_apart(self, kind: str) -> float:
        """Of the novels, or of the lives: the share that stand under a mark and not a number."""
        marked, numbered = (
            sum(rack.kinds[kind, it] for rack in self.racks) for it in (True, False)
        )
        return marked / max(marked + numbered, 1)

    def with_work(self, book: Book) -> list[Holding]:
        return self._find(("work", book.work))

    def with_cutter(self, number: str, earlier: Sequence[str], letter: str) -> list[Holding]:
        """Those under this number and these Cutters whose next Cutter has this letter."""
        return self._find(_row(number, earlier, letter))

    def of_class(self, label: str, depth: int) -> list[Holding]:
        """The confirmed ones. A range has those of all the classes in it."""
        is_range = label.endswith("-") or self.scheme.is_broad(label, depth)
        return [
            holding
            for rack in self.racks
            for name in (rack.by_class if is_range else [label])
            if name == label or label in self.scheme.ranges(name, depth)
            for holding in rack.by_class.get(name, ())
        ]

    def around(self, call: CallNumber, book: Book) -> tuple[Holding | None, Holding | None]:
        """The books to its left and right, under the same prefix."""
        place = (shelf_key(call, self.scheme), filing_form(book.title))
        left, right = [], []
        for rack in self.racks:
            at = bisect_left(rack.in_order, place)
            left += [(row, rack) for row in rack.in_order[max(at - 1, 0) : at]]
            right += [(row, rack) for row in rack.in_order[at : at + 1]]

        def holding(found: tuple[tuple[ShelfKey, str, int], Rack] | None) -> Holding | None:
            if found is None or found[0][0][0] != place[0][0]:
                return None
            return found[1].holdings[found[0][2]]

        return (
            holding(max(left, key=lambda pair: pair[0], default=None)),
            holding(min(right, key=lambda pair: pair[0], default=None)),
        )

    def _find(self, key: Hashable) -> list[Holding]:
        return [holding for rack in self.racks for holding in rack.find(key)]


def _row(number: str, earlier: Sequence[str], letter: str) -> Hashable:
    return "cutter", number, *earlier, letter
