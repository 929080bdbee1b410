"""What a MARC record says about its book: its names, its year and its numbers."""

import re
from collections.abc import Sequence

from shelver_engine.catalogue.marc.numbers import shelf_numbers, written_classes
from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.tags import UNIMARC, Flavour, Selector, field_text
from shelver_engine.catalogue.records import Record
from shelver_engine.vocabulary.call_numbers.book import Book, filing_title, isbns_in, year_in
from shelver_engine.vocabulary.schemes.contract import Scheme

_MAIN_ENTRIES = ("100", "110", "111", "130")
_UNIMARC_MAIN_ENTRIES = ("700", "710", "720")
_NON_FILING = re.compile("(?:[\x88\x98]|<<)[^\x89\x9c>]*(?:[\x89\x9c]|>>)")
_FOR_CHILDREN = frozenset("abcj")  # In 008/22, and in UNIMARC's 100 $a/17 with d.
_MOST_LETTERS = 120
_LEAST_ON_ITEMS, _LEAST_LOCAL = 0.2, 0.5  # Shares of the classed records.


def book_of(fields: Sequence[Field], flavour: Flavour) -> Book:
    first = {field.tag: field for field in reversed(fields)}
    is_unimarc = flavour is UNIMARC

    def text(*tags: str, codes: str = "a") -> str:
        found = (field_text(first[tag], codes) for tag in tags if tag in first)
        return next(filter(None, found), "")[:_MOST_LETTERS]

    def name(*tags: str) -> str:
        """UNIMARC has the forename in $b."""
        parts = (text(*tags), text(*tags, codes="b") if is_unimarc else "")
        return ", ".join(filter(None, parts)).rstrip(".")

    def values(tag: str, code: str) -> list[str]:
        return [value for field in fields if field.tag == tag for value in field.values(code)]

    coded = text("100") if is_unimarc else first["008"].content if "008" in first else ""
    if is_unimarc:
        year = year_in(text("210", "214", codes="d")) or year_in(coded[9:13])
        is_juvenile = coded[17:18] in {*_FOR_CHILDREN, "d"}
    else:
        year = year_in(text("264", "260", codes="c")) or year_in(coded[7:11])
        is_juvenile = coded[22:23] in _FOR_CHILDREN or any(
            "Juvenile" in field.content for field in fields if field.tag[:1] == "6"
        )
    barcodes = (
        value.strip()
        for tag, item in flavour.items.items()
        if tag in first
        for value in values(tag, item.barcode)
    )
    return Book(
        name(*(_UNIMARC_MAIN_ENTRIES if is_unimarc else _MAIN_ENTRIES)),
        _title(first[flavour.title], is_unimarc) if flavour.title in first else "",
        name("600"),
        year,
        tuple(dict.fromkeys(isbns_in(" ".join(values("010" if is_unimarc else "020", "a"))))),
        tuple(dict.fromkeys(filter(None, barcodes))),
        is_juvenile,
    )


def with_shelving(
    records: Sequence[Record],
    classes: Sequence[Sequence[Field]],
    read: Sequence[Selector],
    flavour: Flavour,
    scheme: Scheme,
) -> tuple[tuple[Record, ...], bool]:
    """Notes which records the library has numbered itself, and returns whether that is its way.

    `classes` holds each record's class fields, and `read` those that its class is read from.
    """
    if not scheme.is_numbered:
        return tuple(records), False
    local = [Selector(tag) for tag in flavour.class_tags[scheme] if tag == scheme.local_tag]
    imported = [Selector(tag) for tag in flavour.class_tags[scheme] if tag != scheme.local_tag]

    def numbers(fields: Sequence[Field], selectors: list[Selector]) -> list[str]:
        return [number for one in selectors for number in written_classes(fields, one, True)]

    books = []
    for record, fields in zip(records, classes, strict=True):
        if any(shelf_numbers(fields, flavour)) or numbers(fields, local):
            books.append(record.book._replace(is_shelved=True))
        else:
            given = filter(scheme.is_classed, numbers(fields, imported))
            first = min(given, key=scheme.is_series_number, default="")
            books.append(record.book._replace(given=first and scheme.single_number(first)))
    # Some libraries fill a local field only where they depart from the number that came.
    least = _LEAST_ON_ITEMS if any(one.tag in flavour.items for one in read) else _LEAST_LOCAL
    shelved = [book.is_shelved for one, book in zip(records, books, strict=True) if one.label]
    numbers_items = any(one not in imported for one in read) and sum(shelved) > least * len(shelved)
    return tuple(
        record._replace(book=book, awaits_number=numbers_items and bool(book.given))
        for record, book in zip(records, books, strict=True)
    ), numbers_items


def _title(field: Field, is_unimarc: bool) -> str:
    """The record says how much of it is an article. Many say 0 whatever it starts with."""
    written = "".join(field.values("a")[:1])
    skipped = field.indicators[1:2]
    start = int(skipped) if skipped.isdecimal() and not is_unimarc else 0
    if start and written[start - 1 : start].isalnum():  # It would cut a word in two.
        start = 0
    filed = _NON_FILING.sub("", written[start:])
    tidy = field_text(Field.of(field.tag, "  ", [("a", filed)]))[:_MOST_LETTERS].rstrip(".")
    # The parts of a set are not one work.
    part = field_text(field, "hi" if is_unimarc else "np")[:_MOST_LETTERS]
    return f"{filing_title(tidy) if filed == written else tidy} {part}".strip()
