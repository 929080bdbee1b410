"""A range of numbers that is sure where no single number is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from shelver_engine.suggestion import Ranked
from shelver_engine.vocabulary.schemes.table import scheme_named


@dataclass(frozen=True)
class Broader:
    label: str  # Such as "51-", which is not the class 510.
    confidence: float


def broader(
    ranking: Sequence[Ranked], scheme: str | None, depth: int, threshold: float
) -> Broader | None:
    """The narrowest range above `depth` whose members' confidences add up to the threshold."""
    sums: defaultdict[tuple[int, str], float] = defaultdict(float)
    for ranked in ranking:
        if ranked.confidence is not None:
            for place in enumerate(scheme_named(scheme).ranges(ranked.label, depth)):
                sums[place] += ranked.confidence
    sure = [(level, total, label) for (level, label), total in sums.items() if total >= threshold]
    if not sure:
        return None
    _, total, label = max(sure)
    return Broader(label, min(total, 1.0))
