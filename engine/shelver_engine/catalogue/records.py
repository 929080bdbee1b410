"""A catalogue file, how to read it, and the records that it holds."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import IntEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from shelver_engine.errors import ShelverError
from shelver_engine.limits import MAX_LIST_ITEMS
from shelver_engine.vocabulary.call_numbers.book import Book
from shelver_engine.vocabulary.headings import Heading
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import SCHEMES, scheme_named

MAX_FILE_BYTES = 900_000_000  # A project keeps the bytes, and SQLite holds 1 GB in a value.
MAX_RECORDS = MAX_LIST_ITEMS
MAX_DEPTH = 12


@dataclass(frozen=True)
class CatalogueFile:
    path: Path
    data: bytes = field(repr=False)

    @classmethod
    def load(cls, path: Path) -> "CatalogueFile":
        try:
            size = path.stat().st_size
            if not path.is_file():
                raise ShelverError(f"{path} is not a file.")
            if size > MAX_FILE_BYTES:
                raise ShelverError(
                    f"{path.name} is larger than {MAX_FILE_BYTES // 1_000_000} MB, the most that "
                    "a catalogue file may be. Split it into several files."
                )
            return cls(path, path.read_bytes())
        except OSError as error:
            raise ShelverError(f"{path} cannot be read: {error.strerror}.") from error


class Role(IntEnum):
    """What a field says of its work. In the order of reading: the encoder heeds the start most."""

    TITLE = auto()
    SUBJECTS = auto()
    SERIES = auto()
    AUTHOR = auto()
    SUMMARY = auto()
    CONTENTS = auto()


@dataclass(frozen=True)
class Layout:
    """Which columns or fields to read, and how. What is left empty is picked."""

    text: tuple[str, ...] = ()
    label: str | None = None
    scheme: str | None = None
    depth: int = 3
    encoding: str | None = None
    sheet: str | None = None
    lines: bool = False  # Each line is a title, whatever the file's extension.
    keep_marks: bool = True  # Fiction, Easy and Biography are classes of their own.
    descriptive: bool = True  # Picked text takes in subjects, authors and the like.
    subjects: str | None = None  # Where the headings are. None: the usual place. Empty: nowhere.
    # Which of `text` and `label` Shelver filled in, and so may pick anew when something changes.
    picked: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.scheme is not None and self.scheme not in SCHEMES:
            raise ShelverError(
                f"The scheme must be one of {', '.join(SCHEMES)}, not “{self.scheme}”."
            )
        if not 1 <= self.depth <= MAX_DEPTH:
            raise ShelverError(f"The depth must be from 1 to {MAX_DEPTH}, not {self.depth}.")

    @property
    def rules(self) -> Scheme:
        return scheme_named(self.scheme)

    def reads_subjects(self, are_examples: bool) -> bool:
        """A project from before there were subjects learns them only when it is told to."""
        return bool(self.subjects) or (
            self.subjects is None and (self.descriptive or not are_examples)
        )

    def choosing(self, **choices: Any) -> "Layout":
        """With the user's choices. What was picked to suit the earlier ones is open again."""
        kept = tuple(name for name in self.picked if name not in choices)
        layout = replace(self, picked=kept, **choices)
        if (layout.sheet, layout.encoding) != (self.sheet, self.encoding):
            return layout.reopened()
        if layout.scheme != self.scheme and layout.scheme:
            return layout.reopened()
        return layout.reopened("text") if layout.label != self.label else layout

    def reopened(self, *names: str) -> "Layout":
        """Without what Shelver picked for these attributes, or for both."""
        opened = set(self.picked) & set(names or self.picked)
        return replace(
            self,
            text=() if "text" in opened else self.text,
            label=None if "label" in opened else self.label,
        )

    def filled(self, text: tuple[str, ...], label: str | None, scheme: str) -> "Layout":
        """As a reader settled it."""
        left_open = {name for name in ("label", "text") if not getattr(self, name)}
        picked = tuple(sorted({*self.picked, *left_open}))
        return replace(self, text=text, label=label, scheme=scheme, picked=picked)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, written: str) -> "Layout":
        values = json.loads(written)
        return cls(**values | {name: tuple(values.get(name, ())) for name in ("text", "picked")})


class Record(NamedTuple):
    """A tuple, because a million of them are made three times faster than frozen dataclasses."""

    row: int  # Counts records from 1. Blank rows, titles and headers are not records.
    title: str
    text: str
    label: str | None
    call_number: str  # The number in full, as written. Empty for plain class names.
    problem: str | None  # Why the record cannot be read.
    unclassed: str | None  # Why a readable record has no label.
    fields: tuple[tuple[str, str], ...] = ()
    headings: tuple[Heading, ...] = ()
    bare_text: str = ""  # The text without any subject headings.
    book: Book = Book()
    awaits_number: bool = False  # Its class came with it, and the library has yet to number it.

    @classmethod
    def damaged(cls, row: int, problem: str, title: str = "") -> "Record":
        return cls(row, title, "", None, "", problem, None)


@dataclass(frozen=True)
class Catalogue:
    file: CatalogueFile
    format: str
    layout: Layout  # With everything picked, so that reading by it again gives the same records.
    fields: tuple[str, ...]  # The columns or fields on offer.
    sheets: tuple[str, ...]
    records: Sequence[Record] = field(repr=False)
    notes: tuple[str, ...]
    proposed_scheme: str  # What the values of the class column look like.
    empty_fields: tuple[str, ...] = ()  # The text fields that no record fills.
    subjects: str = ""  # The column or fields that headings were sought in.
    numbers_items: bool = False  # Its classes are read from the library's own call numbers.


class LayoutNeeded(ShelverError):
    """The file can be read, but the user has to name its text or its class."""

    def __init__(self, cause: str, fields: tuple[str, ...], sheets: tuple[str, ...] = ()) -> None:
        listed = ", ".join(f"“{name}”" for name in fields[:150]) + " and more" * (len(fields) > 150)
        super().__init__(f"{cause} The file has {listed}." if fields else cause)
        self.cause = cause
        self.fields = fields
        self.sheets = sheets


def check_count(count: int) -> None:
    if count > MAX_RECORDS:
        raise ShelverError(
            f"The file holds more than {MAX_RECORDS:,} records. Split it into several files."
        )
