"""From a model's scores to suggestions: the one place that decides sure or unsure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.contract import Doubt, Model, Reliability
from shelver_engine.progress import Progress
from shelver_engine.suggestion import Ranked, Status, Suggestion

RANKING_LENGTH = 10
_BATCH = 5_000  # Items scored at a time.
_BATCH_SCORES = 4_000_000  # Bounds the n by K arrays where there are very many classes.
NO_EVIDENCE = (Doubt.NO_WORDS, Doubt.UNKNOWN_WORDS)
_REASONS = {
    Doubt.NO_WORDS: "The text holds no words.",
    Doubt.UNKNOWN_WORDS: "None of its words tells the classes apart.",
    Doubt.TIE: "The best classes are tied.",
    Doubt.UNFAMILIAR: "Nothing like it is among the examples.",
    Doubt.SMALL_CLASS: "The best class has too few examples to be sure.",
    Doubt.ONE_CLASS: "Only one class has examples.",
    Doubt.SHARED_WORDS: "Its words are just as common in other classes.",
}


@dataclass(frozen=True)
class Rankings:
    """The best classes of n items, as arrays: a long list costs no object for each item."""

    classes: tuple[str, ...]
    best: Integers  # (n, r) positions in `classes`, best first
    scores: Floats  # (n, r)
    confidence: Floats  # (n, r); NaN where it cannot be known
    doubts: Integers  # (n,)
    reliability: Reliability

    @property
    def has_evidence(self) -> Flags:
        return ~np.isin(self.doubts, NO_EVIDENCE)

    def sure(self, sure_rate: float) -> Flags:
        confident = self.confidence[:, 0] >= self.reliability.threshold(sure_rate)
        sure: Flags = confident & (self.doubts == Doubt.NONE)
        return sure

    def suggestion(self, row: int, sure: bool) -> Suggestion:
        """`sure` is this row's entry in `sure()`."""
        doubt = Doubt(self.doubts[row])
        if doubt in NO_EVIDENCE:
            return Suggestion(Status.NO_EVIDENCE, _REASONS[doubt])
        columns = (
            self.best[row].tolist(),
            self.scores[row].tolist(),
            self.confidence[row].tolist(),
        )
        ranking = tuple(
            Ranked(self.classes[position], score, None if confidence != confidence else confidence)
            for position, score, confidence in zip(*columns, strict=True)
        )
        if sure:
            return Suggestion(Status.SURE, None, ranking)
        otherwise = (
            "There are too few examples to know when to be sure."
            if self.reliability.cautious
            else "Suggestions this confident have not proved right often enough."
        )
        return Suggestion(Status.UNSURE, _REASONS.get(doubt, otherwise), ranking)


def rank(
    model: Model, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
) -> Rankings:
    count, width = len(texts), min(RANKING_LENGTH, len(model.classes))
    best = np.zeros((count, width), np.int32)
    scores = np.zeros((count, width))
    confidence = np.full((count, width), np.nan)
    doubts = np.zeros(count, np.int8)
    # The incremental mode learns along its batch, so the batch cannot be cut.
    usual = min(_BATCH, _BATCH_SCORES // max(len(model.classes), 1))
    size = max(count, 1) if model.options.learns_along_batch else usual
    for start in range(0, count, size):
        rows = slice(start, start + size)
        inner = progress if count <= size else progress.within("Classifying", start, count)
        batch = model.score(texts[rows], encoder, inner)
        best[rows] = np.argsort(-batch.values, axis=1, kind="stable")[:, :width]
        scores[rows] = np.take_along_axis(batch.values, best[rows], axis=1)
        if batch.confidence is not None:
            confidence[rows] = np.take_along_axis(batch.confidence, best[rows], axis=1)
        doubts[rows] = batch.doubts
    return Rankings(model.classes, best, scores, confidence, doubts, model.reliability(encoder))
