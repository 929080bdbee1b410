"""The Blend's confidence, and its bars for "sure" and "familiar", from held-out examples.

Its usual weights give honest confidence even from a few examples. So it asks less of a short
held-out record than the other methods do, whose scores have no scale until one is measured.
"""

from dataclasses import replace

import numpy as np

from shelver_engine.arrays import Arrays, Integers
from shelver_engine.methods.calibration import NEVER, Calibration, HeldOutReliability
from shelver_engine.methods.contract import Doubt
from shelver_engine.methods.familiarity import Bars
from shelver_engine.methods.judge import SMALLEST_SURE_CLASS, Appraisal, Judge

# An item at an unproven bar may be wrong this many times as often as the asked rate allows.
_ALLOWANCE, _CAUTIOUS_ALLOWANCE = 2.0, 0.5
_LOWEST_UNPROVEN_BAR = 0.7
_LEAST_CLEARED = 0.2  # Of the held-out examples. If fewer are confident, those few are flukes.
_LEAST_AT_THE_RATE = 20  # Held-out examples, for the asked rate itself to serve as the bar.
_LEAST_UNDOUBTED = 0.75  # Of the held-out examples, for the classes to count as plainly different.
_LEAST_MISTAKES = 8  # Calibrating on fewer adds more noise than it corrects.
_LEAST_FOR_LOW_BAR = 10  # Held-out examples, for a class to be more welcoming than the average.
# A closeness. Where all receipts come from one shop, another shop's is still a receipt.
_ALWAYS_FAMILIAR = 0.75


class Record(HeldOutReliability):
    """Also accepts a bar that the record cannot prove, so long as it does not contradict it."""

    def threshold(self, sure_rate: float) -> float:
        plain = self.right.all() and len(self.right) >= _LEAST_UNDOUBTED * self.total
        allowance = _CAUTIOUS_ALLOWANCE if self.cautious and not plain else _ALLOWANCE
        bar = max(1 - allowance * (1 - sure_rate), min(sure_rate, _LOWEST_UNPROVEN_BAR))
        cleared = self.right[self.confidence >= bar]
        supported = len(cleared) > _LEAST_CLEARED * self.total and cleared.mean() >= sure_rate
        proven = NEVER if self.cautious else self._measured_bar(sure_rate)
        return min(bar, proven) if supported else proven

    def _measured_bar(self, sure_rate: float) -> float:
        """Among hard classes few items are confident, but those few may have earned it."""
        cleared = self.right[self.confidence >= sure_rate]
        met = len(cleared) >= _LEAST_AT_THE_RATE and cleared.mean() >= sure_rate
        return min(super().threshold(sure_rate), sure_rate if met else NEVER)


def fit_judge(held_out: Appraisal, labels: Integers, by_meaning: bool) -> Judge:
    """`by_meaning` says that the appraisal's resemblance is a squared closeness in meaning."""
    judge = Judge.fit(held_out, labels)
    calibration, hints = judge.calibration, held_out.hints
    if calibration is None:
        return judge
    if judge.reliability.cautious or np.sum(held_out.best != labels) < _LEAST_MISTAKES:
        calibration = Calibration.unchanged(hints.shape[1])
    sizes = np.bincount(labels, minlength=len(judge.bars.resemblance))
    bars = _closeness_bars(judge.bars, sizes) if by_meaning else judge.bars
    doubts = held_out.all_doubts(bars)
    # A class that is just large enough looks too small while one of its examples is held out.
    excused = (doubts == Doubt.SMALL_CLASS) & (sizes[held_out.best] >= SMALLEST_SURE_CLASS)
    confidence = calibration.probabilities(held_out.logits, hints).max(axis=1)
    record = Record.measure(confidence, held_out.best == labels, (doubts == Doubt.NONE) | excused)
    return Judge(calibration, record, bars)


def load_judge(arrays: Arrays) -> Judge:
    return replace(Judge.from_arrays(arrays), reliability=Record.from_arrays(arrays))


def _closeness_bars(bars: Bars, sizes: Integers) -> Bars:
    """The last of the `bars` is that of all the classes together."""
    own = bars.resemblance
    raised = np.where(sizes < _LEAST_FOR_LOW_BAR, np.maximum(own, own[-1]), own)
    return replace(bars, resemblance=np.minimum(raised, _ALWAYS_FAMILIAR**2))
