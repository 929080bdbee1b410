"""Where a call number stands on the shelf, and what speaks against it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from shelver_engine.vocabulary.call_numbers.book import Book
from shelver_engine.vocabulary.call_numbers.parts import CallNumber, shelf_key
from shelver_engine.vocabulary.call_numbers.proposing import is_about_a_life
from shelver_engine.vocabulary.call_numbers.shelf import Holding, Shelf

_TITLE_LENGTH = 60


class Spine(NamedTuple):
    call_number: str
    title: str


@dataclass(frozen=True)
class ShelfPlace:
    call_number: str  # Empty if the item has no class yet.
    left: Spine | None = None
    right: Spine | None = None
    warnings: tuple[str, ...] = ()
    is_refused: bool = False  # It is no call number, and the warning says why.


def place_on(shelf: Shelf, call: CallNumber, book: Book, caveat: str = "") -> ShelfPlace:
    sides = shelf.around(call, book)
    left, right = (Spine(str(one.call), one.title) if one else None for one in sides)
    warnings = (*_warnings(shelf, call, book, sides), caveat)
    return ShelfPlace(str(call), left, right, tuple(filter(None, warnings)))


def _warnings(
    shelf: Shelf, call: CallNumber, book: Book, sides: tuple[Holding | None, Holding | None]
) -> Iterator[str]:
    def is_another(holding: Holding) -> bool:
        """The book's own record may be in the catalogue too."""
        shares_a_barcode = set(book.barcodes) & set(holding.book.barcodes)
        return not shares_a_barcode and not (book.is_shelved and holding.book == book)

    copies = list(filter(is_another, shelf.with_isbn(book)))
    editions = list(filter(is_another, shelf.with_work(book)))
    if copies:
        yield f"The same ISBN is already held, as {copies[0].call}."
    elif editions:
        yield f"The same work is already held, as {editions[0].call}."
    key, told = shelf_key(call, shelf.scheme), (copies or editions)[:1]
    twins = [one for one in sides if one and shelf_key(one.call, shelf.scheme) == key]
    if (twins := list(filter(is_another, twins))) and not (told and told[0].call == twins[0].call):
        title = twins[0].title[:_TITLE_LENGTH] + "…" * (len(twins[0].title) > _TITLE_LENGTH)
        yield f"The number is taken, by “{title}”."
    if is_about_a_life(call) and not book.person:
        yield "The record does not say whose life it is, so check the mark."
