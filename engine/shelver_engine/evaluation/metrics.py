"""Precision, recall and F1, from the true and the suggested classes."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from shelver_engine.arrays import Floats, Integers
from shelver_engine.evaluation.trials import NO_SUGGESTION

_Z = 1.959964  # The normal quantile of a 95% interval.


@dataclass(frozen=True)
class ClassScores:
    """(K,) each. NaN: precision if never suggested, recall and F1 if never tested."""

    precision: Floats
    recall: Floats
    f1: Floats

    @property
    def macro_f1(self) -> float:
        """Each tested class counts the same, whatever its size."""
        return float(np.nanmean(self.f1))


def class_scores(labels: Integers, suggested: Integers, class_count: int) -> ClassScores:
    tested = np.bincount(labels, minlength=class_count)
    offered = np.bincount(suggested[suggested != NO_SUGGESTION], minlength=class_count)
    right = np.bincount(labels[labels == suggested], minlength=class_count)
    with np.errstate(invalid="ignore"):
        f1 = np.where(tested > 0, 2 * right / (tested + offered), np.nan)
        return ClassScores(right / offered, right / tested, f1)


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """The 95% score interval (Wilson, 1927), which stays sensible for few items and near 100%."""
    centre = share + _Z**2 / (2 * count)
    spread = _Z * sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2))
    scale = 1 + _Z**2 / count
    low, high = (centre - spread) / scale, (centre + spread) / scale
    return (low if share > 0 else 0.0), (high if share < 1 else 1.0)
