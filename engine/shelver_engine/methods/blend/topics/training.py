"""Weighing the topics against a Blend, on the examples that it held out."""

from collections.abc import Sequence

import numpy as np

from shelver_engine.arrays import Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.blend.mixing import total
from shelver_engine.methods.blend.reach import encoder_for_texts
from shelver_engine.methods.blend.topics.finding import find_topics_in
from shelver_engine.methods.blend.topics.mixing import USUAL, Reckoning
from shelver_engine.methods.blend.topics.model import TopicalModel
from shelver_engine.methods.blend.topics.places import Places
from shelver_engine.methods.blend.training import learn_blend
from shelver_engine.methods.blend.tuning import Tuning
from shelver_engine.methods.blend.weights import fit_weights
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress

_MOST_CELLS = 2_000_000  # Held-out examples times classes, for each signal.
# Examples. A few novels, whose titles name no topic, must not discredit the usual weights.
_HALF_TRUSTED = 15


def train_topical(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> TopicalModel:
    choice = examples.topics
    assert choice
    encoder = encoder_for_texts(examples.texts, options, encoder)
    blend, sources = (
        learn_blend(examples, options, encoder, progress) if examples.texts else (None, None)
    )
    places = Places.of(choice, *((blend.classes, blend.lineages.above) if blend else ((), ())))
    on_words: list[Reckoning] = []
    in_full: list[Reckoning] = []
    labels = [np.empty(0, np.int64)]
    if blend and sources:
        room = max(_MOST_CELLS // len(places.classes) // len(sources.folds), 1)
        for done, (rows, evidence) in enumerate(zip(sources.folds, sources.held_out, strict=True)):
            inner = progress.within("Weighing the built-in topics", done, len(sources.folds))
            some = np.arange(0, len(rows), -(-len(rows) // room))
            found = find_topics_in(choice.scheme, examples.subset(rows[some]).texts, encoder, inner)
            for tuning, seen, topics, reckonings in (
                (blend.on_words, evidence.on_words(), found.on_words(), on_words),
                (blend.in_full, evidence, found, in_full),
            ):
                if tuning:
                    learnt = tuning.appraise(seen).of_rows(some)
                    strangeness = tuning.strangeness(learnt, blend.lineages)
                    reckonings.append(topics.reckoning(places, learnt, strangeness))
            # Where no other example has its number, the topic around it is the best answer.
            own = examples.labels[rows[some]]
            is_new = (evidence.profiles.sizes[own] == 0) & (places.homes[own] >= 0)
            labels.append(np.where(is_new, places.homes[own], own))
    elif encoder:
        find_topics_in(
            choice.scheme, [""], encoder, progress
        )  # So that the phrases are encoded now.
    tunings = (
        _tuned(folds, np.concatenate(labels), places, progress) for folds in (on_words, in_full)
    )
    return TopicalModel(options, choice, encoder.fingerprint if encoder else "", blend, *tunings)


def _tuned(
    folds: Sequence[Reckoning], labels: Integers, places: Places, progress: Progress
) -> Tuning:
    weights = USUAL
    if folds and all(len(fold.signals) == len(USUAL) for fold in folds):
        signals = np.stack([np.vstack([fold.signals[each] for fold in folds]) for each in USUAL])
        fitted = fit_weights(signals, labels, np.ones((1, 1), np.bool_), USUAL, progress)
        trust = 1 / (1 + (_HALF_TRUSTED / len(labels)) ** 2)
        weights = {each: usual + trust * (fitted[each] - usual) for each, usual in USUAL.items()}
    held_out = [fold.appraise(total(fold.parts(weights))) for fold in folds]
    return Tuning(weights, Certainty.fit(held_out, labels, places.lineages, are_log_odds=True))
