"""What share Shelver can do alone, and how often it is then right, at any sure rate."""

from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.evaluation.trials import Trial
from shelver_engine.methods.contract import Doubt, Reliability

SURE_RATES = tuple(rate / 100 for rate in range(50, 100))


@dataclass(frozen=True)
class SurePoint:
    sure_rate: float  # What was asked for.
    share: float  # Of the tested examples, those that were sure.
    precision: float | None  # Of those, the ones that were right. None if none was sure.


@dataclass(frozen=True)
class TrialCoverage:
    """One trial's candidates for "sure", with the thresholds that its own model chose."""

    reliability: Reliability
    tested: int
    right: Floats  # The confidence of each right suggestion that nothing else doubts, ascending.
    wrong: Floats

    @staticmethod
    def of(trial: Trial) -> "TrialCoverage":
        outcomes = trial.outcomes
        able = (trial.rankings.doubts == Doubt.NONE) & ~np.isnan(outcomes.confidence)
        right = outcomes.suggested == outcomes.labels
        return TrialCoverage(
            trial.rankings.reliability,
            len(able),
            np.sort(outcomes.confidence[able & right]),
            np.sort(outcomes.confidence[able & ~right]),
        )


@dataclass(frozen=True)
class Coverage:
    trials: tuple[TrialCoverage, ...]

    @property
    def cautious(self) -> bool:
        return any(trial.reliability.cautious for trial in self.trials)

    def at(self, sure_rate: float) -> SurePoint:
        right = wrong = 0
        for trial in self.trials:
            threshold = trial.reliability.threshold(sure_rate)
            right += len(trial.right) - int(np.searchsorted(trial.right, threshold))
            wrong += len(trial.wrong) - int(np.searchsorted(trial.wrong, threshold))
        sure, tested = right + wrong, sum(trial.tested for trial in self.trials)
        return SurePoint(sure_rate, sure / tested, right / sure if sure else None)

    def curve(self) -> tuple[SurePoint, ...]:
        return tuple(self.at(sure_rate) for sure_rate in SURE_RATES)
