"""Fits the constants that the Blend starts from, on seeded small collections.

    python -m tests.benchmarks.priors DATA_FOLDER [--vectors FOLDER] [--repeats N] [--seed N]

Only training items are used. Prints the usual weights of `blend/signals.py`, and the constants of
`blend/mixing.py` for a class that has only a name, and the weights of `certainty/strangers.py`.
"""

import argparse
from pathlib import Path

import numpy as np

from shelver_engine.methods.blend.features import Reading
from shelver_engine.methods.blend.mixing import total, untaught_rarity
from shelver_engine.methods.blend.neighbours import pack
from shelver_engine.methods.blend.signals import (
    NAME_MATCH,
    PERCEPTRON,
    USUAL_ON_WORDS,
    USUAL_WITH_ENCODER,
)
from shelver_engine.methods.blend.training import train
from shelver_engine.methods.blend.weights import fit_weights
from shelver_engine.methods.certainty.fitting import fit_logistic, log_odds_of
from shelver_engine.methods.certainty.strangers import WEIGHTS, stranger_inputs
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from tests.benchmarks.open_piles import design_piles
from tests.benchmarks.small_collections import small_collections, training_items
from tests.benchmarks.vectors import kept_encoder

_NEWTON_STEPS = 25


def evidence_on_others(collection, examples, encoder):
    """What the sources, learnt from `examples`, find about the collection's other items."""
    model = train(examples, Options(language=collection.language), encoder, Progress())
    texts = collection.others.texts
    reading = Reading.of(texts, model.words.analysis, Progress())
    return model.evidence(reading, pack(encoder.encode(texts, Progress())), Progress())


def fitted_weights(cases, signals):
    """Each case is a collection and its evidence. The fit starts from zero, not today's weights."""
    width = max(len(collection.examples.classes) for collection, _ in cases)

    def stacked(blocks):
        return np.vstack([np.pad(block, ((0, 0), (0, width - block.shape[1]))) for block in blocks])

    values = [stacked(evidence.centred(signal) for _, evidence in cases) for signal in signals]
    taught = stacked(np.ones_like(evidence.signals[NAME_MATCH], bool) for _, evidence in cases)
    labels = np.concatenate([collection.others.labels for collection, _ in cases])
    return fit_weights(np.stack(values), labels, taught, dict.fromkeys(signals, 0.0), Progress())


def untaught_constants(collections, weights, encoder):
    """A logistic regression of whether an item is of the first class, whose examples are gone."""
    inputs, offsets, wanted = [], [], []
    for collection in collections:
        examples = collection.examples.subset(np.flatnonzero(collection.examples.labels > 0))
        evidence = evidence_on_others(collection, examples, encoder)
        if not evidence.named[0]:
            continue
        rival = 1 + total(evidence.parts(weights))[:, 1:].argmax(axis=1)
        match = evidence.signals[NAME_MATCH]
        rival_match = match[np.arange(len(rival)), rival]
        inputs += zip(match[:, 0], rival_match, evidence.neighbours.closeness(rival), strict=True)
        offsets += [untaught_rarity(len(examples.texts))] * len(rival)
        wanted += list(collection.others.labels == 0)
    inputs, constants = np.array(inputs), np.zeros(3)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(offsets - inputs @ constants))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs
        constants += np.linalg.solve(curvature, inputs.T @ (wanted - chances))
    return dict(zip(("own name", "rival name", "closeness"), constants, strict=True))


def stranger_cases(pile, encoder):
    """For each column of the weights: the steps' inputs, and whether the item was a stranger."""
    model = train(pile.examples, Options(), encoder, Progress())
    reading = Reading.of(pile.texts, model.words.analysis, Progress())
    found = model.evidence(reading, pack(encoder.encode(pile.texts, Progress())), Progress())
    names = ["", *model.classes, *model.lineages.holders, ""]
    depth = model.lineages.paths.shape[1]
    truth = np.array([("", *place, *[""] * depth)[:depth] for place in pile.places])
    is_stranger = ~np.isin(truth[:, 1:], names)
    for evidence, tuning in ((found.on_words(), model.on_words), (found, model.in_full)):
        appraisal = evidence.appraise(total(evidence.parts(tuning.weights)))
        descent = tuning.certainty.descend(appraisal, model.lineages)
        reached = (np.array(names)[descent.nodes] == truth)[:, :-1] & (descent.nodes[:, 1:] > 0)
        inputs = stranger_inputs(descent.signs, descent.leads)
        for steps in (reached & descent.is_class, reached & ~descent.is_class):
            yield inputs[steps], is_stranger[steps]


def stranger_weights(piles, encoder):
    """Each pile counts alike, and its own share of strangers is taken out."""
    columns = []
    for cases in zip(*(stranger_cases(pile, encoder) for pile in piles), strict=True):
        mixed = [
            (
                inputs,
                wanted,
                np.full(len(wanted), log_odds_of(wanted.mean())),
                np.full(len(wanted), 100 / len(wanted)),
            )
            for inputs, wanted in cases
            if wanted.any() and not wanted.all()
        ]
        inputs, wanted, offsets, counts = map(np.concatenate, zip(*mixed, strict=True))
        columns.append(fit_logistic(inputs, wanted, np.zeros(len(WEIGHTS)), 0.3, offsets, counts))
    return dict(zip(WEIGHTS, map(tuple, np.transpose(columns).round(2).tolist()), strict=True))


def show(title, figures):
    cells = (f"{getattr(key, 'name', key)} {value:.2f}" for key, value in figures.items())
    print(f"{title}: {', '.join(cells)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--repeats", type=int, default=12, help="each draws 30 collections")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--strangers", action="store_true", help="fit only those weights")
    arguments = parser.parse_args()
    encoder, kinds = kept_encoder(arguments.vectors), training_items(arguments.data_folder)
    if arguments.strangers:
        print(stranger_weights(design_piles(arguments.data_folder, 9, arguments.seed), encoder))
        return
    cases = [
        (collection, evidence_on_others(collection, collection.examples, encoder))
        for collection in small_collections(kinds, arguments.repeats, arguments.seed)
    ]
    english = [case for case in cases if case[0].language == "english"]
    german = [case for case in cases if case[0].language == "german"]
    signals = [signal for signal in USUAL_WITH_ENCODER if signal in cases[0][1].signals]
    signals.remove(PERCEPTRON)  # No collection is so large.
    with_encoder = fitted_weights(english, signals)
    show("On words", fitted_weights(cases, [each for each in USUAL_ON_WORDS if each in signals]))
    show("With the encoder", with_encoder)
    show("In other languages", fitted_weights(german, signals))
    multilingual = kept_encoder(arguments.vectors, "multilingual")
    reread = [(each, evidence_on_others(each, each.examples, multilingual)) for each, _ in german]
    show("Multilingual", fitted_weights(reread, signals))
    show("Untaught class", untaught_constants([each for each, _ in english], with_encoder, encoder))


if __name__ == "__main__":
    main()
