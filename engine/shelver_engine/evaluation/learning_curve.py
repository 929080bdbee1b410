"""Accuracy against the number of examples: would more of them help?"""

from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Integers
from shelver_engine.evaluation.report import Report
from shelver_engine.evaluation.splits import Split
from shelver_engine.evaluation.trials import run_trial
from shelver_engine.evaluation.wording import percent
from shelver_engine.progress import Progress

_FRACTIONS = (1 / 8, 1 / 4, 1 / 2)
_ENOUGH_TESTS = 2_000  # Further splits would cost time and barely move a point.
_LEAST_TRAINING = 4
_LEAST_FOR_PLATEAU = 100  # With fewer examples, a flat curve is more likely chance.
_NO_TREND = "There are too few examples to see a trend. More will probably help."


@dataclass(frozen=True)
class LearningCurve:
    sizes: tuple[int, ...]  # Examples learnt from, ascending.
    accuracies: tuple[float, ...]

    @property
    def verdict(self) -> str:
        if len(self.sizes) < 3:
            return _NO_TREND
        # Two doublings, since one alone is too noisy on a small collection.
        gain = (self.accuracies[-1] - self.accuracies[-3]) / 2
        trend = (
            f"going from {self.sizes[-3]:,} to {self.sizes[-1]:,} examples took accuracy from"
            f" {percent(self.accuracies[-3])} to {percent(self.accuracies[-1])}."
        )
        if self.accuracies[-1] >= 0.98:
            return f"There is little left to gain: {trend}"
        if gain >= 0.02:
            return f"More examples should help: {trend}"
        if self.sizes[-1] < _LEAST_FOR_PLATEAU:
            return _NO_TREND
        if gain >= 0.005:
            return f"More examples should help a little: {trend}"
        return f"More examples of the same kind are unlikely to help: {trend}"


def learning_curve(report: Report, progress: Progress) -> LearningCurve | None:
    """Every point is tested on the same examples. None where the report has no figures."""
    if report.figures is None:
        return None
    tests = np.array([len(split.test) for split in report.plan.splits])
    used = int(np.searchsorted(np.cumsum(tests), _ENOUGH_TESTS)) + 1
    splits, weights = report.plan.splits[:used], tests[:used]
    labels = report.study.examples.labels
    sizes, accuracies = [], []
    for step, fraction in enumerate(_FRACTIONS):
        smaller = [Split(_sample(split.train, labels, fraction), split.test) for split in splits]
        if min(len(split.train) for split in smaller) < _LEAST_TRAINING:
            continue
        measured = []
        for done, split in enumerate(smaller, step * len(splits)):
            inner = progress.within("Testing fewer examples", done, len(_FRACTIONS) * len(splits))
            measured.append(run_trial(report.study, split, inner).outcomes.accuracy)
        sizes.append(round(np.mean([len(split.train) for split in smaller])))
        accuracies.append(float(np.average(measured, weights=weights)))
    sizes.append(round(np.mean([len(split.train) for split in splits])))
    accuracies.append(float(np.average(report.figures.split_accuracies[:used], weights=weights)))
    return LearningCurve(tuple(sizes), tuple(accuracies))


def _sample(rows: Integers, labels: Integers, fraction: float) -> Integers:
    """That share of each class. A smaller sample lies within a larger one."""
    shuffled = np.random.default_rng(0).permutation(rows)
    by_class = shuffled[np.argsort(labels[shuffled], kind="stable")]
    _, starts, counts = np.unique(labels[by_class], return_index=True, return_counts=True)
    place = (np.arange(len(rows)) - np.repeat(starts, counts) + 0.5) / np.repeat(counts, counts)
    return np.sort(by_class[np.argsort(place, kind="stable")[: round(fraction * len(rows))]])
