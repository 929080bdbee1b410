"""Confidence and doubts for a method that scores by words. Shapes: n items, K classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.analysis.terms import Counts
from shelver_engine.arrays import Arrays, Flags, Floats, Integers
from shelver_engine.methods.calibration import Calibration, HeldOutReliability
from shelver_engine.methods.contract import Doubt, Scores
from shelver_engine.methods.familiarity import Bars, ClassProfiles, Familiarity
from shelver_engine.methods.ranking import NO_EVIDENCE

SMALLEST_SURE_CLASS = 3  # Examples.


def best_two(values: Floats) -> tuple[Integers, Integers]:
    """Each item's best class and its runner-up, which is the same if there is only one class."""
    best = values.argmax(axis=1)
    others = values.copy()
    others[np.arange(len(values)), best] = -np.inf
    return best, others.argmax(axis=1)


@dataclass(frozen=True)
class Appraisal:
    """What can be said of some scored items before anything is calibrated."""

    best: Integers  # (n,)
    logits: Floats  # (n, K) the scores, on a scale that suits a softmax
    familiarity: Familiarity
    doubts: Integers  # (n,) all but UNFAMILIAR, which needs bars from held-out examples

    @classmethod
    def of(
        cls, values: Floats, logits: Floats, evidence: Flags, items: Counts, profiles: ClassProfiles
    ) -> "Appraisal":
        rows, (best, runner_up) = np.arange(len(values)), best_two(values)
        familiarity = profiles.familiarity(items, best, runner_up)
        one_class = np.count_nonzero(profiles.sizes) < 2
        causes = {
            Doubt.NO_WORDS: ~items.has_words,
            Doubt.ONE_CLASS: one_class & profiles.knows_any(items.known),
            Doubt.UNKNOWN_WORDS: ~evidence,
            Doubt.TIE: np.isclose(values[rows, best], values[rows, runner_up], 1e-6, 1e-9),
            Doubt.SMALL_CLASS: profiles.sizes[best] < SMALLEST_SURE_CLASS,
            Doubt.SHARED_WORDS: familiarity.only_shared,
        }
        doubts = np.select(list(causes.values()), list(causes), Doubt.NONE).astype(np.int8)
        return cls(best, logits, familiarity, doubts)

    @classmethod
    def joined(cls, parts: "Sequence[Appraisal]") -> "Appraisal":
        return cls(
            np.concatenate([part.best for part in parts]),
            np.concatenate([part.logits for part in parts]),
            Familiarity.joined([part.familiarity for part in parts]),
            np.concatenate([part.doubts for part in parts]),
        )

    @property
    def has_evidence(self) -> Flags:
        return ~np.isin(self.doubts, NO_EVIDENCE)

    @property
    def hints(self) -> Floats:
        return np.column_stack([np.sqrt(self.familiarity.resemblance), self.familiarity.coverage])

    def all_doubts(self, bars: Bars) -> Integers:
        unfamiliar = self.familiarity.unfamiliar(bars, self.best)
        return np.where((self.doubts == Doubt.NONE) & unfamiliar, Doubt.UNFAMILIAR, self.doubts)


@dataclass(frozen=True)
class Judge:
    calibration: Calibration | None
    reliability: HeldOutReliability
    bars: Bars

    @classmethod
    def unmeasured(cls) -> "Judge":
        return cls(
            None, HeldOutReliability.unmeasured(), Bars(np.zeros(1), np.zeros(1), np.zeros(1))
        )

    @classmethod
    def fit(cls, held_out: Appraisal, labels: Integers) -> "Judge":
        right = held_out.has_evidence & (held_out.best == labels)
        bars = held_out.familiarity.bars(held_out.best, right, held_out.logits.shape[1])
        usable = held_out.has_evidence & (held_out.doubts != Doubt.ONE_CLASS)
        hints = held_out.hints
        calibration = Calibration.fit(held_out.logits[usable], labels[usable], hints[usable])
        if calibration is None:
            return cls(None, HeldOutReliability.unmeasured(), bars)
        confidence = calibration.probabilities(held_out.logits, hints).max(axis=1)
        undoubted = held_out.all_doubts(bars) == Doubt.NONE
        return cls(calibration, HeldOutReliability.measure(confidence, right, undoubted), bars)

    def scores(self, values: Floats, appraisal: Appraisal) -> Scores:
        confidence = None
        if self.calibration:
            confidence = self.calibration.probabilities(appraisal.logits, appraisal.hints)
        return Scores(values, confidence, appraisal.all_doubts(self.bars))

    def to_arrays(self) -> Arrays:
        calibration = self.calibration.to_arrays() if self.calibration else {}
        return {**calibration, **self.reliability.to_arrays(), **self.bars.to_arrays()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Judge":
        reliability = HeldOutReliability.from_arrays(arrays)
        return cls(Calibration.from_arrays(arrays), reliability, Bars.from_arrays(arrays))
