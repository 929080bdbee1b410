"""From a model's judged scores to suggestions: the one place that decides sure or unsure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.contract import Doubt, Model
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.options import sure_bar
from shelver_engine.progress import Progress
from shelver_engine.suggestion import Broader, Ranked, Status, Stranger, Suggestion
from shelver_engine.vocabulary.labels import NONE_OF_THESE

RANKING_LENGTH = 10
_BATCH = 5_000  # Items scored at a time.
_BATCH_SCORES = 4_000_000  # Bounds the n by K arrays where there are very many classes.
NO_EVIDENCE = (Doubt.NO_WORDS, Doubt.UNKNOWN_WORDS)
_REASONS = {
    Doubt.NO_WORDS: "The text holds no words.",
    Doubt.UNKNOWN_WORDS: "None of its words tells the classes apart.",
    Doubt.SMALL_CLASS: "The best class has too few examples to be sure.",
    Doubt.ONE_CLASS: "Only one class has examples.",
    Doubt.SHARED_WORDS: "Its words are just as common in other classes.",
    Doubt.TURNED_DOWN: "It fits no class, as you said of items like it.",
}


@dataclass(frozen=True)
class Rankings:
    """The best classes of n items, as arrays: a long list costs no object for each item."""

    classes: tuple[str, ...]
    lineages: Lineages
    best: Integers  # (n, r) positions in `classes`, best first
    scores: Floats  # (n, r)
    confidence: Floats  # (n, r); NaN where it cannot be known
    doubts: Integers  # (n,)
    levels: Floats  # (n, D) as in `Scores`
    strays: Floats  # (n, D)
    topics: NDArray[np.str_]  # (n,)

    @property
    def has_evidence(self) -> Flags:
        return ~np.isin(self.doubts, NO_EVIDENCE)

    def sure(self, sure_rate: float) -> Flags:
        sure: Flags = (self.confidence[:, 0] >= sure_bar(sure_rate)) & (self.doubts == Doubt.NONE)
        return sure

    def broader(self, row: int, sure_rate: float) -> Broader | None:
        """The deepest node above the best class that is sure.

        Going as deep as the bar allows would put most answers just above it, and too many would be
        wrong. So below the top a node needs the whole rate.
        """
        if self.doubts[row] not in (Doubt.NONE, Doubt.SMALL_CLASS):
            return None
        above = zip(self.lineages.above[self.best[row, 0]], self.levels[row].tolist(), strict=False)
        bars = chain([sure_bar(sure_rate)], repeat(sure_rate))
        sure = [Broader(*node) for node, bar in zip(above, bars, strict=False) if node[1] >= bar]
        return sure[-1] if sure else None

    def suggestion(self, row: int, sure: bool) -> Suggestion:
        """`sure` is this row's entry in `sure()`."""
        doubt = Doubt(self.doubts[row])
        if doubt in NO_EVIDENCE:
            return Suggestion(Status.NO_EVIDENCE, _REASONS[doubt])
        columns = (each[row].tolist() for each in (self.best, self.scores, self.confidence))
        ranking = tuple(
            Ranked(self.classes[position], score, None if confidence != confidence else confidence)
            for position, score, confidence in zip(*columns, strict=True)
        )
        first = ranking[0].confidence
        if first is None:
            reason = "There are too few examples to know when to be sure."
            return Suggestion(Status.UNSURE, _REASONS.get(doubt, reason), ranking)
        strays = self.strays[row].tolist()
        none, step = sum(strays), strays.index(max(strays))
        stranger = Stranger(
            self.lineages.above[self.best[row, 0]][step - 1] if step else None, none
        )
        if sure:
            return Suggestion(Status.SURE, None, ranking, stranger, str(self.topics[row]))
        # The greater of the two risks gives the reason.
        if doubt != Doubt.TURNED_DOWN and 2 * none > 1 - first and (none > first or not doubt):
            reason = _strange(stranger, ranking[0].label if none < first else None)
        else:
            reason = _REASONS.get(doubt) or f"It could also be “{ranking[1].label}”."
        return Suggestion(Status.UNSURE, reason, ranking, stranger, str(self.topics[row]))


def _strange(stranger: Stranger, likeliest: str | None) -> str:
    if likeliest:
        return f"It is only somewhat like your “{likeliest}” examples, so perhaps it fits no class."
    if stranger.under:
        return f"It is like your “{stranger.under}” examples, but fits no class among them."
    return "It fits no class: nothing like it is among the examples."


def rank(
    model: Model, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
) -> Rankings:
    count, parts = len(texts), []
    # The incremental mode learns along its batch, so the batch cannot be cut.
    usual = min(_BATCH, _BATCH_SCORES // max(len(model.classes), 1))
    size = max(count, 1) if model.options.learns_along_batch else usual
    for start in range(0, max(count, 1), size):
        inner = progress if count <= size else progress.within("Classifying", start, count)
        batch = model.score(texts[start : start + size], encoder, inner)
        best = np.argsort(-batch.values, axis=1, kind="stable")[:, :RANKING_LENGTH].astype(np.int32)
        ranked = (
            np.take_along_axis(each, best, axis=1) for each in (batch.values, batch.confidence)
        )
        parts.append((best, *ranked, batch.doubts, batch.levels, batch.strays, batch.topics))
    best, scores, confidence, doubts, *rest = map(np.concatenate, zip(*parts, strict=True))
    if NONE_OF_THESE in model.classes:
        is_turned_down = best[:, 0] == model.classes.index(NONE_OF_THESE)
        doubts[is_turned_down & ~np.isin(doubts, NO_EVIDENCE)] = Doubt.TURNED_DOWN
    return Rankings(model.classes, model.lineages, best, scores, confidence, doubts, *rest)
