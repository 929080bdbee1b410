"""Why an item got its scores. Every per-class tuple follows the order of `Explanation.classes`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WordRow:
    word: str  # As it was written.
    repeats: int
    icf: float
    counts: tuple[int, ...]
    products: tuple[float, ...]  # repeats * count * icf


@dataclass(frozen=True)
class WordTable:
    """WF-ICF: each class's products add up to its score."""

    rows: tuple[WordRow, ...]
    unknown: tuple[str, ...]


@dataclass(frozen=True)
class Axis:
    name: str
    kept: bool
    point: float
    lows: tuple[float, ...]
    highs: tuple[float, ...]


@dataclass(frozen=True)
class AxisPlot:
    """Symbolic: each class's interval, and the item's point, on each axis."""

    axes: tuple[Axis, ...]


@dataclass(frozen=True)
class SourcePart:
    name: str  # In the user's words, such as "Similar examples".
    values: tuple[float, ...]  # May be negative.


@dataclass(frozen=True)
class SourceSplit:
    """Blend: each class's parts add up to its score."""

    parts: tuple[SourcePart, ...]
    words_only: bool


@dataclass(frozen=True)
class WordEvidence:
    word: str  # As it was first written.
    weight: float  # Positive speaks for the class, negative against it.
    spans: tuple[tuple[int, int], ...]  # Where it stands, as slices of the original text.


@dataclass(frozen=True)
class SimilarExample:
    example_id: int
    label: str
    similarity: float  # Cosine.


@dataclass(frozen=True)
class Explanation:
    classes: tuple[str, ...]  # Best first; at most the ten best, plus `label`.
    scores: tuple[float, ...]
    label: str | None  # The class that `words` speak about; None without evidence.
    breakdown: WordTable | AxisPlot | SourceSplit
    words: tuple[WordEvidence, ...]  # Strongest first.
    similar: tuple[SimilarExample, ...]  # Most similar first.
