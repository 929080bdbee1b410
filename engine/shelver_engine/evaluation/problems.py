"""Faults in the examples themselves: conflicting duplicates, tiny classes, confused pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Integers
from shelver_engine.counting import counted
from shelver_engine.evaluation.confusion import Confusion
from shelver_engine.evaluation.study import Study
from shelver_engine.evaluation.wording import percent

LEAST_CLASS_SIZE = 5
_LEAST_MIXED_UP = 5  # Examples; fewer can be chance.
_LEAST_MIXED_SHARE = 0.2  # On average over the two ways; each way must reach half of it.


@dataclass(frozen=True)
class Copy:
    """One of several examples with the same text."""

    example_id: int
    title: str
    label: str


@dataclass(frozen=True)
class TinyClass:
    label: str
    examples: int  # Counting duplicates once.

    @property
    def reason(self) -> str:
        if self.examples == 0:
            return "It has no examples, so it can be neither learnt nor measured."
        if self.examples == 1:
            return "It has one example, so it cannot be measured: held out, nothing is left of it."
        return (
            f"It has {counted(self.examples, 'different example')}, too few to learn it well."
            f" Give it at least {LEAST_CLASS_SIZE}."
        )


@dataclass(frozen=True)
class ConfusedPair:
    """`smaller` is the class that a merge would fold into `larger`."""

    smaller: str
    larger: str
    smaller_as_larger: float  # The share of the smaller's examples that were taken for the larger.
    larger_as_smaller: float

    @property
    def reason(self) -> str:
        return (
            f"{percent(self.smaller_as_larger)} of “{self.smaller}” was taken for “{self.larger}”,"
            f" and {percent(self.larger_as_smaller)} the other way round."
        )


def conflicting_duplicates(study: Study, groups: Integers) -> tuple[tuple[Copy, ...], ...]:
    """The copies of each text that is filed under more than one class."""
    examples, labels = study.examples, study.examples.labels
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    conflicted = np.isin(group, group[labels != labels[first][group]])
    copies: dict[int, list[Copy]] = {}
    for row in np.flatnonzero(conflicted).tolist():
        copy = Copy(examples.ids[row], study.titles[row], examples.classes[labels[row]])
        copies.setdefault(int(group[row]), []).append(copy)
    return tuple(map(tuple, copies.values()))


def tiny_classes(classes: Sequence[str], distinct: Integers) -> tuple[TinyClass, ...]:
    return tuple(
        TinyClass(classes[position], int(distinct[position]))
        for position in np.argsort(distinct, kind="stable")
        if distinct[position] < LEAST_CLASS_SIZE
    )


def confused_pairs(confusion: Confusion, distinct: Integers) -> tuple[ConfusedPair, ...]:
    """Classes that are taken for each other, both ways; the most confused first.

    Confusion in one direction only means a weak class, which wants examples rather than a merge.
    """
    pairs = []
    for (smaller, larger), there in confusion.cells.items():
        back = confusion.cells.get((larger, smaller))
        if back is None or distinct[smaller] < LEAST_CLASS_SIZE:
            continue
        if (distinct[smaller], smaller) >= (distinct[larger], larger):
            continue
        shares = confusion.share(there), confusion.share(back)
        mixed_up = len(there.rows) + len(back.rows)
        often = min(sum(shares) / 2, 2 * min(shares)) >= _LEAST_MIXED_SHARE
        if often and mixed_up >= _LEAST_MIXED_UP:
            pairs.append(ConfusedPair(confusion.name(smaller), confusion.name(larger), *shares))
    return tuple(sorted(pairs, key=lambda pair: -pair.smaller_as_larger - pair.larger_as_smaller))
