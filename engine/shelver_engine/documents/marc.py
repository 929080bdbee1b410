"""A binary MARC file as one document, which is what it is inside a folder or a pile."""

import re
from collections.abc import Iterator

from shelver_engine.documents.context import Context
from shelver_engine.documents.reading import Content, enough_of

_LEADER = re.compile(rb"\d{5}[a-zA-Z ]{2}[ -~]{3}[2 ]{2}\d{5}[ -~]{3}(?:45|  )[ -~\0]{2}\w{3}\d{9}")
_RECORD = re.compile(rb"\d[^\x1d]*\x1d?")


def is_marc(head: bytes) -> bool:
    return _LEADER.match(head) is not None


def read_marc(data: bytes, context: Context) -> Content:
    from pymarc import Record
    from pymarc.exceptions import PymarcException

    damaged = 0

    def lines() -> Iterator[str]:
        nonlocal damaged
        for found in _RECORD.finditer(data):
            raw = found[0]
            # Leaders often name the wrong character set, so the bytes decide.
            is_utf8 = b"\x1b" not in raw and raw.decode(errors="ignore").encode() == raw
            try:
                record = Record(raw[:9] + (b"a" if is_utf8 else b" ") + raw[10:])
            except (PymarcException, ValueError, IndexError):
                damaged += 1
                continue
            for field in record.fields:
                yield " ".join(subfield.value for subfield in field.subfields)

    text = enough_of(lines())
    if not text:
        raise ValueError("no MARC record")
    return Content(text, (f"Damaged records were left out: {damaged}.",) if damaged else ())
