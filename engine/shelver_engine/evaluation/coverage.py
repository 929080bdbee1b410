"""What share Shelver can do alone, and how often it is then right, at any sure rate."""

from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.evaluation.trials import Outcomes
from shelver_engine.methods.options import sure_bar

SURE_RATES = tuple(rate / 100 for rate in range(50, 100))


@dataclass(frozen=True)
class SurePoint:
    sure_rate: float  # What was asked for.
    share: float  # Of the tested examples, those that were sure.
    precision: float | None  # Of those, the ones that were right. None if none was sure.


@dataclass(frozen=True)
class Coverage:
    """The confidence of each first suggestion that no doubt overrules, ascending."""

    tested: int
    right: Floats
    wrong: Floats

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Coverage":
        confidence, right = outcomes.confidence, outcomes.suggested == outcomes.labels
        able = outcomes.undoubted & ~np.isnan(confidence)
        return cls(len(able), np.sort(confidence[able & right]), np.sort(confidence[able & ~right]))

    def at(self, sure_rate: float) -> SurePoint:
        right, wrong = (
            int((each >= sure_bar(sure_rate)).sum()) for each in (self.right, self.wrong)
        )
        sure = right + wrong
        return SurePoint(sure_rate, sure / self.tested, right / sure if sure else None)

    def curve(self) -> tuple[SurePoint, ...]:
        return tuple(self.at(sure_rate) for sure_rate in SURE_RATES)
