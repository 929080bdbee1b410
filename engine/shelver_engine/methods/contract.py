"""What every method takes and gives.

Shapes: n items, K classes, D levels of the class tree.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from shelver_engine.arrays import Arrays, Floats, Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.explanation import Explanation
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class TopicChoice:
    """Which built-in topics may be suggested."""

    scheme: str
    depth: int
    labels: tuple[str, ...]  # The class of each of the scheme's proposed topics; empty to bar it.


@dataclass(frozen=True)
class Examples:
    """A snapshot of what to learn from. A class may have no examples."""

    ids: Sequence[int]
    texts: Sequence[str]
    labels: Integers  # (n,) positions in `classes`
    classes: tuple[str, ...]
    descriptions: tuple[str, ...]  # One for each class; empty where it has none.
    above: tuple[tuple[str, ...], ...] = ()  # The nodes that hold each class, if any is nested.
    topics: TopicChoice | None = None  # Only the Blend takes them up.

    def subset(self, rows: Integers) -> "Examples":
        picked = rows.tolist()
        ids, texts = [self.ids[row] for row in picked], [self.texts[row] for row in picked]
        return replace(self, ids=ids, texts=texts, labels=self.labels[rows])

    def without_classes(self, positions: Integers) -> "Examples":
        kept = np.delete(np.arange(len(self.classes)), positions)
        rest = self.subset(np.flatnonzero(np.isin(self.labels, kept)))
        return replace(
            rest,
            labels=np.searchsorted(kept, rest.labels),
            classes=tuple(self.classes[at] for at in kept),
            descriptions=tuple(self.descriptions[at] for at in kept),
            above=self.above and tuple(self.above[at] for at in kept),
        )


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
    SMALL_CLASS = 3  # The best class has too few examples to judge by, or none.
    ONE_CLASS = 4  # There is no other class to weigh it against.
    SHARED_WORDS = 5  # Its words are those that several classes share, as a footer's are.
    TURNED_DOWN = 6  # The best is what a person called "none of these".


class Scores(NamedTuple):
    """The probabilities are NaN where they cannot be known."""

    values: Floats  # (n, K) the method's own scores; higher is better
    confidence: Floats  # (n, K) what is left for each class after "none of these"
    doubts: Integers  # (n,) `Doubt` values
    levels: Floats  # (n, D) the confidence in each node from the top down to the best class
    strays: Floats  # (n, D) the chance of "none of these" in place of each of those nodes
    topics: NDArray[
        np.str_
    ]  # (n,) the best built-in topic within the best class, if one stands out

    @property
    def first_confidence(self) -> Floats:
        return self.levels[:, -1]


class Model(Protocol):
    """Immutable. An item's scores never depend on its batch, except in the incremental mode."""

    @property
    def options(self) -> Options: ...

    @property
    def classes(self) -> tuple[str, ...]: ...

    @property
    def lineages(self) -> Lineages: ...

    def uses(self, encoder: TextEncoder | None) -> bool:
        """Whether it learnt with this encoder. If not, it answers on words alone."""

    def held_out(self, encoder: TextEncoder | None) -> Floats:
        """The confidence that its examples got while they were held out."""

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
