"""A MARC record that remembers its bytes, so that what is not changed is written as it was."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shelver_engine.decoding import decode
from shelver_engine.progress import Progress

SUBFIELD = "\x1f"
DEFAULT_LEADER = "00000nam a2200000 a 4500"


class Unwritable(Exception):
    """A record does not fit the output format. The message says why."""


class Field(NamedTuple):
    tag: str
    content: str  # A control field's data, or the indicators and then the delimited subfields.
    raw: bytes | None = None  # As in the source. None for a new field.

    @classmethod
    def of(cls, tag: str, indicators: str, subfields: Iterable[tuple[str, str]]) -> "Field":
        """A data field. Empty subfields are left out."""
        parts = (SUBFIELD + code + " ".join(value.split()) for code, value in subfields if value)
        return cls(tag, indicators + "".join(parts))

    @property
    def is_control(self) -> bool:
        return self.tag.startswith("00") if self.tag.isdigit() else SUBFIELD not in self.content

    @property
    def indicators(self) -> str:
        return self.content.partition(SUBFIELD)[0]

    @property
    def subfields(self) -> list[tuple[str, str]]:
        return [(part[0], part[1:]) for part in self.content.split(SUBFIELD)[1:] if part]

    def values(self, codes: str) -> list[str]:
        return [value for code, value in self.subfields if code in codes]

    def with_value(self, code: str, value: str) -> "Field":
        """With this subfield set: where it was, or else in the order of the letters."""
        indicators, *parts = self.content.split(SUBFIELD)
        same = (at for at, part in enumerate(parts) if part[:1] == code)
        later = (at for at, part in enumerate(parts) if part[:1] > code)
        at = next(same, next(later, len(parts)))
        after = [part for part in parts[at:] if part[:1] != code]
        return Field(self.tag, SUBFIELD.join([indicators, *parts[:at], code + value, *after]))


@dataclass(frozen=True, slots=True)
class MarcRecord:
    raw: bytes
    leader: str = ""
    fields: Sequence[Field] = ()
    problem: str | None = None
    charset: str = "utf-8"  # What its bytes really hold, whatever the leader declares.
    head: bytes = b""  # What comes before the first field in `raw`,
    tail: bytes = b""  # and after the last.
    before: bytes = b""  # What lies between the previous record and this one.

    @property
    def is_unimarc(self) -> bool:
        tags = {field.tag for field in self.fields}
        return "200" in tags and not tags & {"245", "008"}


@dataclass(frozen=True)
class MarcFile:
    """`records` can be run through once. `closing` is valid after that."""

    records: Iterator[MarcRecord]
    closing: Callable[[], bytes] = bytes
    encoding: str = "utf-8"  # The file's own, if its records were transcoded to be read.


@dataclass(frozen=True)
class Serialisation:
    read: Callable[[bytes, str | None, Progress], MarcFile]
    patch: Callable[[MarcRecord, Sequence[Field]], bytes]  # A record that it read, with new fields.
    write: Callable[[str, Sequence[Field]], bytes]  # Any leader and fields, in UTF-8.
    opening: bytes = b""
    closing: bytes = b""


def ascii_compatible(data: bytes, encoding: str | None) -> tuple[bytes, str | None]:
    """Text in UTF-8, and its own encoding, if that is named or is UTF-16. Else as it is."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encoding = "utf-16"
    if encoding is None or encoding.lower().replace("-", "") in ("utf8", "marc8", "iso5426"):
        return data, None
    return decode(data, encoding).encode(), encoding
