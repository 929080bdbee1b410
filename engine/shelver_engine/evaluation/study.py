"""What is measured, and how its examples are held out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from shelver_engine.arrays import Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.errors import ShelverError
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.options import DEFAULT_SURE_RATE, Options
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, Scheme
from shelver_engine.vocabulary.schemes.table import PLAIN

MAX_SPLITS = 20


class NoSuchCorpus(ShelverError):
    """The corpus to test on is not in use."""


@dataclass(frozen=True)
class Study:
    """A snapshot of a project, safe to measure on another thread."""

    examples: Examples
    titles: Sequence[str]  # What to call each example in a list.
    options: Options
    encoder: TextEncoder | None = None
    sure_rate: float = DEFAULT_SURE_RATE
    dismissed: frozenset[int] = frozenset()  # Ids of the examples that the user says are right.
    corpora: Mapping[str, Integers] = field(default_factory=dict)  # Each corpus's rows, by name.
    lent: Integers | None = None  # The rows of reference records.
    scheme: Scheme = PLAIN
    depth: int = USUAL_DEPTH
    call_numbers: Sequence[str] = ()  # Of each example, where the classes are numbers.

    @property
    def uses_encoder(self) -> bool:
        wanted = self.options.method == "blend" and not self.options.words_only
        return wanted and self.encoder is not None


@dataclass(frozen=True)
class Splitting:
    """K-fold, repeated 60/40 splits, or one corpus tested against the others."""

    kind: Literal["folds", "repeated", "corpus"] = "folds"
    count: int | None = None  # Of folds or repeats. None: to suit the number of examples.
    test_corpus: str = ""
