"""Everything that the Inspector shows about one item."""

from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.key_fields import key_fields
from shelver_engine.methods.explanation import Explanation
from shelver_engine.suggestion import Suggestion


@dataclass(frozen=True)
class Neighbour:
    """A similar example."""

    example_id: int
    title: str
    label: str
    call_number: str  # In full, as catalogued; empty for documents.
    similarity: float
    class_number: str = ""  # The part of the call number that another record can take.
    is_reference: bool = False  # It is another library's.


@dataclass(frozen=True)
class Inspection:
    title: str
    text: str
    path: Path | None  # A document's file; None for a record or a typed title.
    fields: tuple[tuple[str, str], ...]  # A record's fields, by name.
    verdict: str  # One line, such as "Confirmed as Physics"; may be empty.
    suggestion: Suggestion | None  # None while there is no model, and for an example.
    explanation: Explanation | None
    neighbours: tuple[Neighbour, ...]
    captions: dict[str, str]  # Descriptions of the ranked classes that have one.
    can_decide: bool  # Whether a class or a call number can be taken for it.
    is_decided: bool = False  # Then the verdict stands in place of the suggestion's status.

    @property
    def key_fields(self) -> tuple[tuple[str, str], ...]:
        return key_fields(self.fields)
