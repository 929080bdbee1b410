"""Which of an item's words speak for one class rather than for another."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.methods.blend.features import Reading
from shelver_engine.methods.blend.signals import Weights
from shelver_engine.methods.blend.word_sources import (
    Projection,
    count_signals_by_term,
    projection_signals,
)
from shelver_engine.methods.example_words import ExampleWords
from shelver_engine.methods.explaining import Focus, Spans

_LONGEST_TITLE = 300  # Characters. In a longer text, no single word moves the meaning much.
_MOST_TITLE_WORDS = 24


def lead(values: Floats, focus: Focus) -> Floats:
    """For each row, how far the class in question is ahead of its rival."""
    rival = 0 if focus.rival is None else values[:, focus.rival].astype(np.float64)
    return values[:, focus.subject] - rival


def credit_by_words(
    reading: Reading, words: ExampleWords, projection: Projection, weights: Weights, focus: Focus
) -> Counter[str]:
    """Each stem's share in the lead that the Words and WF-ICF sources give."""
    class_count = len(words.classes)
    vector = projection.space.vectors(reading)
    projected = projection.project(vector, class_count)
    # The source is not quite linear, so its features share its lead in proportion.
    source = sum(
        weights[signal] * lead(values, focus)[0]
        for signal, values in projection_signals(projected).items()
    )
    gap = lead(projected, focus)[0]
    slope = abs(source / gap) if abs(gap) > 1e-6 else 1.0
    own = np.pad(
        projection.weights[vector.indices], ((0, 0), (0, class_count - len(projection.shares)))
    )
    effects = slope * vector.data * lead(own, focus)
    credit = Counter(reading.credit(projection.space.keys[vector.indices], effects))

    positions = words.vocabulary.positions(reading.stems.terms)
    known = [reading.stems.terms[index] for index in np.argsort(positions) if positions[index] >= 0]
    counts = reading.stems.counts_in(words.vocabulary).known
    for signal, values in count_signals_by_term(counts, words.profiles).items():
        credit.update(
            dict(zip(known, (weights[signal] * lead(values, focus)).tolist(), strict=True))
        )
    return credit


def credit_by_meaning(
    text: str, spans: Mapping[str, Spans], lead_of: Callable[[Sequence[str]], Floats]
) -> dict[str, float]:
    """For a title: the mean of the encoder's lead for each word alone, and its loss without it.

    This is what credits "uranium" for chemistry when no example holds the word. The loss alone
    would count "Java" against computing wherever the other words make the point even better.
    """
    is_title = len(text) <= _LONGEST_TITLE and len(spans) <= _MOST_TITLE_WORDS
    return credit_by_blanking(text, spans, lead_of) if is_title else {}


def credit_by_blanking(
    text: str, spans: Mapping[str, Spans], lead_of: Callable[[Sequence[str]], Floats]
) -> dict[str, float]:
    """The same for the first words of any text."""
    spans = dict(islice(spans.items(), _MOST_TITLE_WORDS))
    if not spans:
        return {}
    text = text[: max(own[0][1] for own in spans.values()) + _LONGEST_TITLE // 10]
    if len(spans) == 1:
        return dict.fromkeys(spans, float(lead_of([text])[0]))
    without = lead_of([text, *(_blanked(text, own) for own in spans.values())])
    alone = lead_of([text[slice(*own[0])] for own in spans.values()])
    return dict(zip(spans, ((alone + without[0] - without[1:]) / 2).tolist(), strict=True))


def _blanked(text: str, spans: Spans) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
