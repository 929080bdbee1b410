"""The columns of an earlier export, and which of the classes in them are a person's."""

from dataclasses import dataclass
from typing import NamedTuple

from shelver_engine.catalogue.assignments import Decider, is_machine
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.cells import LIST_SEPARATOR, plain_cell, with_decimal_point
from shelver_engine.catalogue.tables.column_names import name_key
from shelver_engine.catalogue.tables.table import SAMPLE_ROWS, Row, Table
from shelver_engine.vocabulary.labels import label_key
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, Scheme
from shelver_engine.vocabulary.schemes.table import PLAIN, likely_scheme


class Outcome(NamedTuple):
    """What a row holds in those columns."""

    label: str
    confidence: str
    alternatives: str
    decider: str
    guess: str

    @property
    def is_typed_over(self) -> bool:
        if self.guess:
            return bool(self.label) and _key(self.label) != _key(self.guess)
        # Without the guess, one sign is left: Shelver never lists its class as an alternative.
        others = filter(None, map(_key, self.alternatives.split(";")))
        return is_machine(self.decider) and _key(self.label) in others

    @property
    def is_guess(self) -> bool:
        if not self.label or self.is_typed_over or self.decider.casefold() == Decider.PERSON:
            return False
        return bool(self.guess) or is_machine(self.decider)


@dataclass(frozen=True)
class EarlierExport:
    table: Table
    positions: tuple[int | None, ...]  # As in `Outcome`. People delete columns.
    column: str  # That of the class.

    @classmethod
    def find(cls, table: Table, columns: Row = names.ADDED) -> "EarlierExport | None":
        places = {name_key(column): at for at, column in enumerate(table.header)}
        positions = tuple(places.get(name_key(column)) for column in columns)
        return None if positions[0] is None else cls(table, positions, table.header[positions[0]])

    def outcome(self, row: Row) -> Outcome:
        return Outcome(*("" if at is None else plain_cell(row[at]) for at in self.positions))

    def spine(self, row: Row, number: str, scheme: Scheme) -> str:
        """The row's whole call number, unless its class is another by now."""
        header = self.table.header
        written = (
            plain_cell(row[header.index(names.ADDED_SPINE)]) if names.ADDED_SPINE in header else ""
        )
        own, other = (
            scheme.class_of(one, USUAL_DEPTH, keep_marks=True) for one in (written, number)
        )
        return written if own == other else ""

    def has_decisions(self) -> bool:
        return any(one.label and not one.is_guess for one in map(self.outcome, self.table.rows))

    def is_about(self, column: str) -> bool:
        """Whether the export chose among classes such as that column holds."""
        at = self.table.header.index(column)
        own = _classes({plain_cell(row[at]) for row in self.table.rows})
        outcomes = map(self.outcome, self.table.rows)
        theirs = _classes({f"{one.label};{one.guess};{one.alternatives}" for one in outcomes})
        if not own or set(map(_key, own)) & set(map(_key, theirs)):
            return True
        schemes = {likely_scheme(some[:: len(some) // SAMPLE_ROWS + 1]) for some in (own, theirs)}
        return len(schemes) == 1 and PLAIN not in schemes


def _classes(cells: set[str]) -> list[str]:
    parts = {part.strip() for cell in cells for part in LIST_SEPARATOR.split(cell)}
    return sorted(map(with_decimal_point, parts - {""}))


def _key(label: str) -> str:
    """Equal also after a spreadsheet has made 4.6 or 4,6 of 004.60."""
    whole, _, decimals = with_decimal_point(label.strip()).partition(".")
    if (whole + decimals).isdecimal():
        return f"{whole.lstrip('0')}.{decimals.rstrip('0')}"
    return label_key(label)
