"""A Blend's weights and its judge, both fitted on held-out examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.methods.blend.mixing import Evidence, total
from shelver_engine.methods.blend.signals import Weights
from shelver_engine.methods.blend.weights import fit_weights
from shelver_engine.methods.calibration import Calibration, HeldOutReliability
from shelver_engine.methods.contract import Arrays, Doubt, Integers
from shelver_engine.methods.judge import SMALLEST_SURE_CLASS, Appraisal, Judge
from shelver_engine.progress import Progress

# An item at an unproven bar may be wrong this many times as often as the asked rate allows.
_SHORT_RECORD_ALLOWANCE, _LONG_RECORD_ALLOWANCE = 0.7, 2.0
_LOWEST_UNPROVEN_BAR = 0.7
_LEAST_CLEARED = 0.2  # Of the held-out examples. If fewer are confident, those few are flukes.
_LEAST_MISTAKES = 8
_LEAST_FOR_LOW_BAR = 10  # Held-out examples, for a class to be more welcoming than the average.
# A cosine. Where all receipts come from one shop, another shop's is still a receipt.
_ALWAYS_FAMILIAR = 0.55


class Record(HeldOutReliability):
    """The usual weights give honest confidence even from a few examples. So the held-out record
    need not prove a bar by itself, as for the other methods; it must only not contradict it."""

    def threshold(self, sure_rate: float) -> float:
        allowance = _SHORT_RECORD_ALLOWANCE if self.cautious else _LONG_RECORD_ALLOWANCE
        bar = max(1 - allowance * (1 - sure_rate), min(sure_rate, _LOWEST_UNPROVEN_BAR))
        cleared = self.right[self.confidence >= bar]
        proven = super().threshold(sure_rate)
        supported = len(cleared) > _LEAST_CLEARED * self.total and cleared.mean() >= sure_rate
        return min(bar, proven) if supported else proven


@dataclass(frozen=True)
class Tuning:
    weights: Weights
    judge: Judge

    @classmethod
    def fit(
        cls, folds: Sequence[Evidence], labels: Integers, usual: Weights, progress: Progress
    ) -> "Tuning":
        """`labels` are those of the folds' items, one fold after the other."""
        if not folds:
            return cls(usual, Judge.unmeasured())
        taught = np.vstack(
            [np.tile(fold.profiles.sizes > 0, (len(fold.has_features), 1)) for fold in folds]
        )
        # No weights can find a class whose only example is the one held out.
        learnable = taught[np.arange(len(labels)), labels]
        signals = np.stack(
            [np.vstack([fold.centred(signal) for fold in folds])[learnable] for signal in usual]
        )
        weights = fit_weights(signals, labels[learnable], taught[learnable], usual, progress)
        held_out = Appraisal.joined([fold.appraise(total(fold.parts(weights))) for fold in folds])
        progress.check()
        return cls(weights, _judge(held_out, labels, folds[0].understood))

    def to_arrays(self, prefix: str) -> Arrays:
        arrays = {**self.judge.to_arrays(), "weights": np.array(list(self.weights.values()))}
        return {prefix + name: array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str, signals: Weights) -> "Tuning":
        own = {
            name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)
        }
        weights = dict(zip(signals, own["weights"].tolist(), strict=True))
        return cls(weights, replace(Judge.from_arrays(own), reliability=Record.from_arrays(own)))


def _judge(held_out: Appraisal, labels: Integers, by_meaning: bool) -> Judge:
    judge = Judge.fit(held_out, labels)
    calibration, hints = judge.calibration, held_out.hints
    if calibration is None:
        return judge
    if judge.reliability.cautious or np.sum(held_out.best != labels) < _LEAST_MISTAKES:
        # So little to learn from would add more noise to the plain softmax than it could correct.
        calibration = Calibration.unchanged(hints.shape[1])
    sizes, bars = np.bincount(labels, minlength=len(judge.bars)), judge.bars
    if by_meaning:
        bars = np.where(sizes < _LEAST_FOR_LOW_BAR, np.maximum(bars, bars[-1]), bars)
        bars = np.minimum(bars, _ALWAYS_FAMILIAR**2)
    doubts = held_out.all_doubts(bars)
    # A class that is just large enough looks too small while one of its examples is held out.
    excused = (doubts == Doubt.SMALL_CLASS) & (sizes[held_out.best] >= SMALLEST_SURE_CLASS)
    confidence = calibration.probabilities(held_out.logits, hints).max(axis=1)
    record = Record.measure(confidence, held_out.best == labels, (doubts == Doubt.NONE) | excused)
    return Judge(calibration, record, bars)
