"""What an export is given, and what it reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from shelver_engine.vocabulary.headings import GivenHeading, Heading, heading_key
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import scheme_named


class Decider(StrEnum):
    """The values are what a table's "decided by" column says."""

    PERSON = "person"  # Accepted or chosen singly.
    BULK = "accepted in bulk"
    SURE = "Shelver"  # Sure, and not reviewed.
    NOBODY = "nobody"  # Unsure: no class is written.


def is_machine(decided_by: str) -> bool:
    """Whether a "decided by" cell marks its class as one that no person reviewed."""
    return decided_by.strip().casefold() in (Decider.SURE.casefold(), Decider.BULK.casefold())


@dataclass(frozen=True, slots=True)
class Assignment:
    label: str | None
    confidence: float | None
    alternatives: tuple[str, ...]
    decider: Decider
    call_number: str = ""  # The class number in full, as a person gave or confirmed it.
    headings: tuple[GivenHeading, ...] | None = None  # None leaves a record's subjects alone.
    headings_reviewed: bool = False
    spine: str = ""  # The whole call number, with its prefix and marks.

    def new_headings(self, existing: Iterable[Heading]) -> list[GivenHeading]:
        """None is doubled, and only a person adds a heading that is there with subdivisions."""
        present, new = set(), []
        for heading in existing:
            present.add(heading.key)
            if not self.headings_reviewed:
                present.add(heading_key(heading.label))
            if heading.uri and not heading.subdivisions:
                present.add(heading.uri)
        for given in self.headings or ():
            heading = given.heading
            if heading.key not in present and (heading.subdivisions or heading.uri not in present):
                present.add(heading.key)
                new.append(given)
        return new

    @property
    def written(self) -> str:
        """What goes into the output. Empty if nobody decided."""
        return "" if self.decider is Decider.NOBODY else self.call_number or self.label or ""

    @property
    def guess(self) -> str:
        """What is written, if no person reviewed it."""
        return "" if self.decider is Decider.PERSON else self.written


@dataclass(frozen=True)
class ExportOptions:
    scheme: str | None = None  # The project's. None stands for plain class names.
    depth: int = 3
    field: str | None = None  # A MARC tag, such as 092 or 852h. None: the scheme's usual one.
    edition: str = ""  # $2: the Dewey edition, or the code of another scheme.
    agency: str = ""
    abridged: bool = False
    utf8: bool = False
    only_classed: bool = False  # Only the records that get a class in this export.
    write_broad: bool = False  # Write classes above depth 3 to class-number fields too.
    replace: bool = False
    write_subjects: bool = False  # Likely headings that no person reviewed go out too.
    source: str = ""  # $2, for headings whose vocabulary's code is not known.
    language: str | None = None  # Of those headings' labels, if not each item's own.
    # MARC: whole call numbers, as an item gets them in any case. Usually to items, or to 092.
    call_numbers: bool = False

    @property
    def rules(self) -> Scheme:
        return scheme_named(self.scheme)

    @property
    def has_broad_classes(self) -> bool:
        return self.rules.has_broad_classes(self.depth)


@dataclass(frozen=True)
class Written:
    """What a format's writer did."""

    records: int
    classed: int
    notes: tuple[str, ...] = ()
    headings: int = 0


@dataclass(frozen=True)
class ExportReport:
    summary: str
    notes: tuple[str, ...]
    records: int
    classed: int


def rows_named(rows: list[int]) -> str:
    """Such as "records 3, 8 and 40 more"."""
    shown = ", ".join(map(str, rows[:20]))
    more = f" and {len(rows) - 20:,} more" if len(rows) > 20 else ""
    return f"record {shown}" if len(rows) == 1 else f"records {shown}{more}"


def damage_note(rows: list[int], fate: str) -> str:
    """Such as "Record 3 is damaged, and was copied unchanged."."""
    are, were = ("is", "was") if len(rows) == 1 else ("are", "were")
    return f"{rows_named(rows).capitalize()} {are} damaged, and {were} {fate}."
