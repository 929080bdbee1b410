"""What a table's row says about its book: its names, its year and its numbers."""

import re
from collections.abc import Callable

from shelver_engine.catalogue.classing import is_no_value
from shelver_engine.catalogue.records import Role
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.cells import LIST_SEPARATOR, plain_cell, with_decimal_point
from shelver_engine.catalogue.tables.column_names import column_role, kind_key
from shelver_engine.catalogue.tables.columns import sample_values
from shelver_engine.catalogue.tables.table import Row, Table
from shelver_engine.vocabulary.call_numbers.book import Book, isbns_in, year_in
from shelver_engine.vocabulary.schemes.contract import Scheme

_NEXT_AUTHOR = re.compile(r"[;|/\n]| (?:and|&|und|et|with) ")
_NOT_OF_THE_NAME = re.compile(
    r"^(?:edited )?by |\(.*|\[.*|,? \b(?:[JS]r|II+|eds?|editors?|Hrsg|Ph\.?D)\b\.?(?=,|\s*$)"
    r"|, [\d-]+\.?$"
)
_NOBODY = re.compile(r"(?:unknown|anon|anonymous|various|none|collectif|diverse)\b", re.IGNORECASE)
_BODY = re.compile(
    r"\b(?:society|association|museum|university|institute|department|council|club|committee"
    r"|geographic|digest|press|books|publishing|inc|ltd|of|the)\b",
    re.IGNORECASE,
)
# Written in lower case, van, von and de go with the forenames.
_PARTICLE = re.compile(r"[Ll][ae]|[Dd]u|D[aeio]|Del|Della|Van|Von|Der|Den|Mac|St\.?|Ten")
_INITIALS = re.compile(r"(?:[A-Z]\.? ?){1,3}")
# As a heading gives one: Lincoln, Abraham, 1809-1865.
_PERSON = re.compile(r"([^\W\d][^,;|\d]*, [^,;|\d]+?)(?:, (?=\d{3})| ?-- ?Biography)")
_JUVENILE = re.compile(r"\bjuvenile\b", re.IGNORECASE)
_MOST_LETTERS = 120
_UNKNOWN = Book()


def book_reader(table: Table, scheme: Scheme) -> Callable[[Row], Book]:
    if not scheme.is_numbered:
        return lambda _: _UNKNOWN

    def places(*kinds: frozenset[str]) -> list[int]:
        columns = list(enumerate(map(kind_key, table.header)))
        return [at for own in kinds for at, kind in columns if kind in own]

    def of_role(role: Role) -> list[int]:
        return [at for at, column in enumerate(table.header) if column_role(column) is role]

    surnames, authors = places(names.SURNAME_FIRST), of_role(Role.AUTHOR)
    subjects, years = of_role(Role.SUBJECTS), places(names.YEAR, names.DATE)
    isbns, barcodes, own = places(names.ISBN), places(names.BARCODE), places(names.CALL_NUMBER)
    given = places(names.SCHEME_COLUMNS[scheme])
    sample = sample_values(table, table.header[authors[0]]) if authors else []
    is_inverted = 2 * sum("," in cell for cell in sample) > len(sample)

    def read(row: Row) -> Book:
        def cells(positions: list[int]) -> list[str]:
            found = (plain_cell(row[at][:2_000]) for at in positions)
            return [cell for cell in found if not is_no_value(cell)]

        author = next(iter(cells(surnames)), "").partition(" & ")[0] or next(
            (main_entry(cell, is_inverted) for cell in cells(authors)), ""
        )
        headings = "; ".join(cells(subjects))
        person = _PERSON.search(headings)
        is_shelved = any(map(scheme.is_classed, cells(own)))
        numbers = (with_decimal_point(cell) for cell in ([] if is_shelved else cells(given)))
        codes = (code.strip() for cell in cells(barcodes) for code in LIST_SEPARATOR.split(cell))
        return Book(
            author[:_MOST_LETTERS],
            "",
            person[1].strip() if person else "",
            year_in(" ".join(cells(years))),
            tuple(dict.fromkeys(isbn for cell in cells(isbns) for isbn in _isbns(cell))),
            tuple(dict.fromkeys(filter(None, codes))),
            bool(_JUVENILE.search(headings)),
            is_shelved,
            next(filter(scheme.is_classed, numbers), ""),
        )

    is_any = surnames or authors or subjects or years or isbns or barcodes or own or given
    return read if is_any else lambda _: _UNKNOWN


def main_entry(cell: str, is_inverted: bool) -> str:
    """The first author, surname first. `is_inverted` says how most of the column is written."""
    name = _NOT_OF_THE_NAME.sub("", _NEXT_AUTHOR.split(" ".join(cell.split()))[0]).strip(" ,")
    if _NOBODY.match(name):
        return ""
    before, _, after = name.partition(",")
    words = before.split()
    if after and (
        is_inverted
        or len(words) == 1
        or len(after.partition(",")[0].split()) == 1
        or _PARTICLE.fullmatch(words[0])
    ):
        return name
    if len(words) < 2 or _BODY.search(before):
        return before.removeprefix("The ")
    if _INITIALS.fullmatch(words[-1]) and not (before.isupper() and len(words[-1]) > 2):
        return f"{' '.join(words[:-1])}, {words[-1]}"  # As PubMed writes it: Smith JA.
    start = len(words) - 1
    while start > 1 and _PARTICLE.fullmatch(words[start - 1]):
        start -= 1
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"


def _isbns(cell: str) -> list[str]:
    """A spreadsheet drops a short one's first zeros, and people space out a long one."""
    digits = cell.replace(" ", "")
    return isbns_in(cell) or isbns_in(digits.zfill(10) if len(digits) > 6 else "")
