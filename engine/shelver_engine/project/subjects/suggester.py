"""A model of subjects with its headings, and what it says about an item."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from shelver_engine.analysis.language import language_named
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.learning.vectors import caching
from shelver_engine.project.subjects.book import FoundHeading, HeadingBook
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.store.subjects import SubjectState
from shelver_engine.vocabulary.headings import (
    GivenHeading,
    Heading,
    heading_key,
    headings_from_json,
)
from shelver_engine.vocabulary.thesaurus import LIKELY, language_code

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder
    from shelver_engine.methods.subjects.model import SubjectModel

_LONGEST_TEXT = 20_000  # Characters read from the start of a text.


class SuggestedHeading(NamedTuple):
    heading: Heading
    confidence: float
    words: tuple[str, ...] = ()  # Of the text, which match one of its labels.
    matched_label: str = ""  # If that is another one than the heading's.
    similar: tuple[str, ...] = ()  # The titles of the most similar records that have it.

    @property
    def is_likely(self) -> bool:
        return self.confidence >= LIKELY


@dataclass(frozen=True)
class SubjectSheet:
    """All that a person reviews an item's subjects by."""

    item_id: int
    existing: tuple[Heading, ...]  # What the record came with, which always stays.
    chosen: tuple[GivenHeading, ...] | None  # None until a person has reviewed them.
    suggested: tuple[SuggestedHeading, ...]  # Without the existing ones.
    language: str

    @property
    def ticked(self) -> tuple[GivenHeading, ...]:
        if self.chosen is not None:
            return self.chosen
        return tuple(GivenHeading(*each[:2]) for each in self.suggested if each.is_likely)


def subject_text(item: Item) -> str:
    """Headings must not be text for their own prediction."""
    return "" if item.problem else cut(item.text if item.bare_text is None else item.bare_text)


def cut(text: str) -> str:
    return text[:_LONGEST_TEXT]


@dataclass(frozen=True, eq=False)
class Suggester:
    model: "SubjectModel"
    book: HeadingBook
    encoder: "Encoder | None"
    state: SubjectState
    recipe: str
    chosen_language: str | None

    def find(self, typed: str, sheet: SubjectSheet) -> list[FoundHeading]:
        return self.book.find(typed, sheet.language)

    def suggest(
        self, store: Store, items: Sequence[Item], language: str | None, progress: Progress
    ) -> list[list[SuggestedHeading]]:
        code = self._code(language) if language else self._code(self.chosen_language or "", "")
        texts = list(map(subject_text, items))
        return [
            [
                SuggestedHeading(self.book.heading(at, code or ranking.language), chance)
                for at, chance in zip(ranking.subjects, ranking.chances, strict=True)
            ]
            for ranking in self.model.suggest(texts, caching(store, self.encoder), progress)
        ]

    def sheet(self, store: Store, item: Item, progress: Progress) -> SubjectSheet:
        text, vectors, book = subject_text(item), caching(store, self.encoder), self.book
        (ranking,) = self.model.suggest([text], vectors, progress)
        code = self._code(self.chosen_language or "", "") or ranking.language
        existing = headings_from_json(item.headings)
        present = {heading_key(each.label) for each in existing}
        suggested = []
        reasons = self.model.reasons(text, ranking, vectors)
        for at, chance, reason in zip(ranking.subjects, ranking.chances, reasons, strict=True):
            heading = book.heading(at, code)
            others = (book.records[row] for row in reason.examples)
            similar = tuple(
                each.title for each in others if (each.row, each.text) != (item.id, text)
            )
            is_own_label = heading_key(reason.label) == heading.key
            if heading.key not in present:
                label = "" if is_own_label or not reason.words else reason.label
                suggested.append(SuggestedHeading(heading, chance, reason.words, label, similar))
        decision = store.subjects.decisions([item.id]).get(item.id)
        chosen = decision.headings if decision else None
        return SubjectSheet(item.id, existing, chosen, tuple(suggested), code)

    def _code(self, language: str, default: str | None = None) -> str:
        """Of the vocabulary's language that has this name or code."""
        codes = self.book.thesaurus.languages
        for code in codes:
            if (
                not code
                or language_code(language) == code
                or language == language_named(code) != "other"
            ):
                return code
        if default is None:
            raise ShelverError(
                f"The vocabulary has labels in {', '.join(codes)}, not in {language}."
            )
        return default
