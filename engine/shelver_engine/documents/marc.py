"""A binary MARC file as one document, which is what it is inside a folder or a pile."""

from collections.abc import Iterator

from shelver_engine.catalogue.marc.binary import BINARY, LEADER
from shelver_engine.documents.reading import Content, enough_of
from shelver_engine.progress import Progress


def is_marc(head: bytes) -> bool:
    return LEADER.match(head) is not None


def read_marc(data: bytes, language: str) -> Content:
    damaged = 0

    def lines() -> Iterator[str]:
        nonlocal damaged
        for record in BINARY.read(data, None, Progress()).records:
            damaged += record.problem is not None
            for field in record.fields:
                yield " ".join(value for _, value in field.subfields)

    text = enough_of(lines())
    if not text:
        raise ValueError("no MARC record")
    return Content(text, (f"Damaged records were left out: {damaged}.",) if damaged else ())
