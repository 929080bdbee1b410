"""What every method takes and gives.

Shapes: n items, K classes, d encoder dimensions.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Protocol

from shelver_engine.arrays import Arrays, Floats, Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.explanation import Explanation
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class Examples:
    """A snapshot of what to learn from. A class may have no examples."""

    ids: Sequence[int]
    texts: Sequence[str]
    labels: Integers  # (n,) positions in `classes`
    classes: tuple[str, ...]
    descriptions: tuple[str, ...]  # One for each class; empty where it has none.
    above: tuple[tuple[str, ...], ...] = ()  # The nodes that hold each class, if any is nested.

    def subset(self, rows: Integers) -> "Examples":
        picked = rows.tolist()
        ids, texts = [self.ids[row] for row in picked], [self.texts[row] for row in picked]
        return replace(self, ids=ids, texts=texts, labels=self.labels[rows])


@dataclass(frozen=True)
class Example:
    id: int
    text: str
    label: str
    above: tuple[str, ...] = ()


class Doubt(IntEnum):
    """What forbids "sure" whatever the confidence."""

    NONE = 0
    NO_WORDS = 1  # No evidence: the text holds no word.
    UNKNOWN_WORDS = 2  # No evidence: none of its words tells the classes apart.
    TIE = 3
    UNFAMILIAR = 4  # Nothing like it is among the examples.
    SMALL_CLASS = 5  # The best class has too few examples to judge by, or none.
    ONE_CLASS = 6  # There is no other class to weigh it against.
    SHARED_WORDS = 7  # Its words are as common in the next best class, as those of a footer are.


@dataclass(frozen=True)
class Scores:
    values: Floats  # (n, K) the method's own scores; higher is better
    confidence: Floats | None  # (n, K) calibrated probabilities, if they can be known
    doubts: Integers  # (n,) `Doubt` values


class Reliability(Protocol):
    """What held-out examples showed about a model's confidence."""

    @property
    def cautious(self) -> bool:
        """True where the examples were too few to measure it, so the bar is set high."""

    def threshold(self, sure_rate: float) -> float:
        """The least confidence that is sure, if sure must be right at this rate. Above 1: never."""

    def coverage(self, sure_rate: float) -> float:
        """The share of held-out examples that were sure at this rate."""


class Model(Protocol):
    """Immutable. An item's scores never depend on its batch, except in the incremental mode."""

    @property
    def options(self) -> Options: ...

    @property
    def classes(self) -> tuple[str, ...]: ...

    def uses(self, encoder: TextEncoder | None) -> bool:
        """Whether it learnt with this encoder. If not, it answers on words alone."""

    def reliability(self, encoder: TextEncoder | None) -> Reliability: ...

    def score(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Scores: ...

    def explain(
        self,
        text: str,
        label: str | None,
        encoder: TextEncoder | None,
        earlier: Sequence[str] = (),
    ) -> Explanation:
        """Why the text scores as it does, with the words for and against `label`, or the best.

        `earlier` is what came before it in its batch, which only the incremental mode reads.
        """

    def corrected(
        self, added: Sequence[Example], removed: Sequence[Example], encoder: TextEncoder | None
    ) -> "Model":
        """A model that reflects these changes at once, as far as is cheap. Labels may be new."""

    def to_arrays(self) -> Arrays: ...


@dataclass(frozen=True)
class Method:
    train: Callable[[Examples, Options, TextEncoder | None, Progress], Model]
    load: Callable[[Arrays, Options], Model]
