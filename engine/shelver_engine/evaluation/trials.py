"""Trains on one side of each split and classifies the other.

A model fits its weights and its confidence while it trains, so neither has seen
 the examples that it is tested on.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.evaluation.splits import Split
from shelver_engine.evaluation.study import Study
from shelver_engine.methods.contract import Doubt, Model
from shelver_engine.methods.ranking import Rankings, rank
from shelver_engine.methods.table import train
from shelver_engine.progress import Progress

NO_SUGGESTION = -1


@dataclass(frozen=True)
class Outcomes:
    """What became of m tested examples. Repeated splits test an example more than once."""

    rows: Integers  # (m,) positions in the study's examples
    labels: Integers  # (m,)
    suggested: Integers  # (m,) the first suggestion, or NO_SUGGESTION if it is none of the classes
    in_top_three: Integers  # (m,) 1 or 0
    confidence: Floats  # (m,) in the first suggestion; NaN where it cannot be known
    own_confidence: Floats  # (m,) in the example's own class; NaN likewise
    own_place: Integers  # (m,) of its own class in the ranking, from 0
    undoubted: Flags  # (m,)
    levels_right: Integers  # (m, D) 1 or 0, from the top of the class tree down

    @staticmethod
    def joined(parts: Sequence["Outcomes"]) -> "Outcomes":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return Outcomes(*(np.concatenate(column) for column in columns))

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.suggested == self.labels))


@dataclass(frozen=True)
class Trial:
    model: Model
    rankings: Rankings
    outcomes: Outcomes
    seconds: float  # To train and to classify.


def encode_ahead(study: Study, progress: Progress) -> None:
    """Has the encoder keep every vector, so that no trial's time includes the encoding."""
    if study.encoder and study.uses_encoder:
        study.encoder.encode(study.examples.texts, progress)


def run_trial(study: Study, split: Split, progress: Progress) -> Trial:
    learnt, tested = study.examples.subset(split.train), study.examples.subset(split.test)
    start = time.perf_counter()
    model = train(learnt, study.options, study.encoder, progress)
    rankings = rank(model, tested.texts, study.encoder, progress)
    seconds = time.perf_counter() - start
    return Trial(model, rankings, _outcomes(rankings, split.test, study), seconds)


def _outcomes(rankings: Rankings, rows: Integers, study: Study) -> Outcomes:
    labels = study.examples.labels[rows]
    best, count = rankings.best, len(study.examples.classes)  # Any further ones are topics.
    paths = rankings.lineages.paths[:, 1:]
    agrees = (paths[best[:, 0]] == paths[labels]).cumprod(axis=1)
    is_own = (best == labels[:, None]) & rankings.has_evidence[:, None]
    ranked = is_own.any(axis=1)
    width = best.shape[1]
    place = np.where(ranked, is_own.argmax(axis=1), width)
    # The classes past the end of a ranking share what confidence is left.
    given = rankings.confidence.sum(axis=1) + rankings.strays.sum(axis=1)
    left = np.clip(1 - given, 0, 1) / max(len(rankings.classes) - width, 1)
    return Outcomes(
        rows=rows,
        labels=labels,
        suggested=np.where(rankings.has_evidence & (best[:, 0] < count), best[:, 0], NO_SUGGESTION),
        in_top_three=(ranked & (place < 3)).astype(np.int8),
        confidence=rankings.confidence[:, 0].copy(),
        own_confidence=np.where(ranked, (rankings.confidence * is_own).sum(axis=1), left),
        own_place=place,
        undoubted=rankings.doubts == Doubt.NONE,
        levels_right=(agrees * rankings.has_evidence[:, None]).astype(np.int8),
    )
