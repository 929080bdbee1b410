"""A vocabulary of subjects."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from shelver_engine.errors import ShelverError
from shelver_engine.limits import MAX_SUBJECT_LABELS

LIKELY = 0.5  # A suggested subject is ticked if it is more likely right than wrong.
# A language has labels of its own if it names this share of what the best covered one does.
_LEAST_COVERAGE = 0.2


class Label(NamedTuple):
    text: str
    language: str = ""  # Such as "de". Empty where the vocabulary does not say.
    preferred: bool = True


class Subject(NamedTuple):
    labels: tuple[Label, ...]  # The first is a preferred one.
    uri: str | None = None
    broader: tuple[int, ...] = ()  # Positions in the thesaurus.
    related: tuple[int, ...] = ()

    def label(self, language: str) -> str:
        """The preferred one in this language or, failing that, the first."""
        for label in self.labels:
            if label.preferred and label.language == language:
                return label.text
        return self.labels[0].text

    def names(self, language: str) -> list[str]:
        """The preferred label, and then the others that a text in this language may use."""
        others = (label.text for label in self.labels if label.language in (language, ""))
        return list(dict.fromkeys((self.label(language), *others)))


@dataclass(frozen=True, eq=False)
class Thesaurus:
    subjects: Sequence[Subject]
    # If not, it is the headings of the user's records, and has no subject that no record has.
    is_published: bool = True

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """Those that it is written in, the best covered first. Never empty, but may be ("",)."""
        counts = Counter(
            label.language for each in self.subjects for label in each.labels if label.preferred
        )
        least = _LEAST_COVERAGE * max(counts.values(), default=0)
        ranked = sorted(counts, key=lambda language: (-counts[language], language))
        return tuple(each for each in ranked if each and counts[each] >= least) or ("",)


def language_code(tag: str) -> str:
    """Of a tag such as "en-GB"."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return sys.intern("no" if code == "nb" else code)


def check_label_count(count: int) -> None:
    if count > MAX_SUBJECT_LABELS:
        raise ShelverError(f"A vocabulary may have {MAX_SUBJECT_LABELS:,} labels at most.")
