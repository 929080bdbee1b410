"""The parts of an explanation that are the same for every method."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Floats
from shelver_engine.methods.explanation import WordEvidence
from shelver_engine.methods.ranking import RANKING_LENGTH

_MOST_WORDS = 40  # For the class, and as many against it.

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Focus:
    """The classes that an explanation speaks of, as positions."""

    shown: list[int]  # Best first.
    subject: int
    rival: int | None  # The best other class. Words speak for the subject or for this one.

    @classmethod
    def of(cls, scores: Floats, classes: tuple[str, ...], label: str | None) -> "Focus":
        """A label that the model has not learnt yet gives way to the best class."""
        shown: list[int] = np.argsort(-scores, kind="stable")[:RANKING_LENGTH].tolist()
        subject = classes.index(label) if label is not None and label in classes else shown[0]
        rival = next((position for position in shown if position != subject), None)
        return cls(shown if subject in shown else [*shown, subject], subject, rival)


def term_spans(text: str, analysis: Analysis) -> dict[str, Spans]:
    """Where each term stands, in order of first appearance."""
    spans = defaultdict(list)
    for word in analysis.words(text):
        spans[word.term].append((word.start, word.end))
    return {term: tuple(places) for term, places in spans.items()}


def as_written(text: str, spans: Spans) -> str:
    start, end = spans[0]
    return text[start:end]


def word_evidence(
    text: str, spans: Mapping[str, Spans], weights: Mapping[str, float]
) -> tuple[WordEvidence, ...]:
    """The strongest terms on each side, strongest first."""
    ranked = sorted(weights, key=lambda term: -abs(weights[term]))
    chosen = {
        term
        for side in (1, -1)
        for term in [term for term in ranked if side * weights[term] > 0][:_MOST_WORDS]
    }
    return tuple(
        WordEvidence(as_written(text, spans[term]), weights[term], spans[term])
        for term in ranked
        if term in chosen
    )
