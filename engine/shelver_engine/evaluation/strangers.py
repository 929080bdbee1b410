"""The risk from strangers."""

from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.evaluation.study import Study
from shelver_engine.methods.contract import Doubt
from shelver_engine.methods.options import sure_bar
from shelver_engine.methods.ranking import rank
from shelver_engine.methods.table import train
from shelver_engine.progress import Progress

_HIDDEN_IN_TURN = 4  # Each trial hides every fourth class.
_ALL_TURNS_UP_TO = 1_000  # Examples. A larger project hides only one quarter of its classes.
_MOST_STRANGERS = 2_000


@dataclass(frozen=True)
class StrangerRisk:
    confidence: Floats  # In the first suggestion for each stranger; 0 where a doubt overrules it.

    def at(self, sure_rate: float) -> float:
        """The share of strangers that were sure, and so would have been misfiled."""
        return float(np.mean(self.confidence >= sure_bar(sure_rate)))


def stranger_risk(study: Study, progress: Progress) -> StrangerRisk | None:
    """The examples of classes that a model never saw are its strangers. It takes three classes."""
    examples = study.examples
    taught = np.unique(examples.labels)
    if len(taught) < 3:
        return None
    turns = min(_HIDDEN_IN_TURN, len(taught)) if len(examples.ids) <= _ALL_TURNS_UP_TO else 1
    parts = []
    for turn in range(turns):
        inner = progress.within("Testing on strangers", turn, turns)
        hidden = taught[turn::_HIDDEN_IN_TURN]
        rows = np.flatnonzero(np.isin(examples.labels, hidden))
        texts = examples.subset(rows[:: len(rows) // _MOST_STRANGERS + 1]).texts
        model = train(examples.without_classes(hidden), study.options, study.encoder, inner)
        rankings = rank(model, texts, study.encoder, inner)
        parts.append(np.nan_to_num(rankings.confidence[:, 0]) * (rankings.doubts == Doubt.NONE))
    return StrangerRisk(np.concatenate(parts))
