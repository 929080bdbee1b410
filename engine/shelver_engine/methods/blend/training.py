"""From examples to a Blend: learn each source, then ask it about examples that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.analysis.terms import TermSequences
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Floats, Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.errors import ShelverError
from shelver_engine.methods.blend import huge_ridge
from shelver_engine.methods.blend.features import FeatureSpace, Reading
from shelver_engine.methods.blend.meaning import Meaning
from shelver_engine.methods.blend.mixing import Evidence
from shelver_engine.methods.blend.model import BlendModel
from shelver_engine.methods.blend.names import class_text, name_vectors
from shelver_engine.methods.blend.neighbours import Neighbours, pack
from shelver_engine.methods.blend.reach import ENCODER_LANGUAGE, encoder_for_texts, understands
from shelver_engine.methods.blend.same_text import SameTexts, text_keys
from shelver_engine.methods.blend.signals import (
    PROJECTION,
    USUAL_IN_OTHER_LANGUAGES,
    USUAL_MULTILINGUAL,
    USUAL_ON_WORDS,
    USUAL_WITH_ENCODER,
    Weights,
)
from shelver_engine.methods.blend.tuning import Tuning
from shelver_engine.methods.blend.word_sources import (
    Projection,
    count_signals,
    family_signals,
    projection_signals,
)
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.example_words import ExampleWords
from shelver_engine.methods.folds import calibration_folds, duplicate_groups
from shelver_engine.methods.options import Options
from shelver_engine.methods.ridge import Targets, fit_ridge
from shelver_engine.progress import Progress

# The ridge penalty that did best on small corpora, and on large ones.
_ALPHA_SMALL, _ALPHA_LARGE = 0.2, 0.6
_LARGE = 5_000  # Examples.
_TOLERANCE = 0.04  # Of the ridge solver. A tighter one only takes longer.
_LEAST_FOR_PERCEPTRON = 4_000  # Examples that are not held out.
_FIRST_PASSES, _LAST_PASSES = 12, 4
_MOST_FEATURES = 400_000
_LEAST_FEATURES = 30_000  # However many classes there are.
_MOST_WEIGHTS = 40_000_000  # Features times classes: 80 MB in the project file.
_MOST_HELD_OUT_CELLS = 3_000_000  # Examples times classes, for each signal.
_CHECKING = "Checking on held-out examples"


@dataclass(frozen=True)
class Sources:
    """The sources as learnt from every example, and what they made of the held-out ones."""

    words: ExampleWords
    projection: Projection
    meaning: Meaning | None
    folds: list[Integers]
    held_out: list[Evidence]  # For each fold.
    held_out_labels: Integers


def train(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> BlendModel:
    return learn_blend(
        examples, options, encoder_for_texts(examples.texts, options, encoder), progress
    )[0]


def learn_blend(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> tuple[BlendModel, Sources]:
    if not (len(examples.texts) or (encoder and examples.classes)):
        raise ShelverError("There are no examples to learn from.")
    sources = learn_sources(examples, options.language, encoder, progress)
    progress.report("Weighing the evidence")
    folds, labels, lineages = sources.held_out, sources.held_out_labels, sources.words.lineages
    on_words = Tuning.fit(
        [fold.on_words() for fold in folds], labels, lineages, USUAL_ON_WORDS, progress
    )
    usual = usual_weights(options.language, bool(encoder and encoder.multilingual))
    in_full = Tuning.fit(folds, labels, lineages, usual, progress) if encoder else None
    same_texts = SameTexts(text_keys(examples.texts))
    model = BlendModel(
        options,
        sources.words,
        same_texts,
        sources.projection,
        on_words,
        sources.meaning,
        in_full,
        understands(encoder, options.language),
    )
    return model, sources


def usual_weights(language: str, multilingual: bool = False) -> Weights:
    if multilingual:
        return USUAL_MULTILINGUAL
    return USUAL_WITH_ENCODER if language == ENCODER_LANGUAGE else USUAL_IN_OTHER_LANGUAGES


def learn_sources(
    examples: Examples, language: str, encoder: TextEncoder | None, progress: Progress
) -> Sources:
    progress.report("Looking for duplicates")
    folds = _folds(examples)
    everything = np.arange(len(examples.texts))
    held = np.concatenate([everything[:0], *folds])
    unheld = np.delete(everything, held)
    meaning = _learn_meaning(examples, unheld, encoder, progress) if encoder else None
    words, projection, projected = _learn_words(examples, language, folds, progress)
    held_out, done = [], 0
    for number, fold in enumerate(folds):
        progress.report(_CHECKING, number, len(folds))
        counts, profiles = words.held_out(fold)
        own = projected[done : done + len(fold)]
        done += len(fold)
        signals = projection_signals(own + projection.shares)
        signals |= family_signals(signals[PROJECTION], words.lineages)
        signals |= count_signals(counts.known, profiles)
        evidence = Evidence(signals, counts, profiles, np.abs(own).max(axis=1) > 1e-6)
        if meaning:
            evidence = _with_meaning(evidence, meaning, words, fold, progress)
            evidence = replace(evidence, understood=understands(encoder, language))
        held_out.append(evidence)
    if meaning and meaning.perceptron:
        meaning = meaning.with_perceptron(everything, words.labels, _LAST_PASSES, progress)
    return Sources(words, projection, meaning, folds, held_out, words.labels[held])


def _folds(examples: Examples) -> list[Integers]:
    """Every signal of every held-out example is in memory at once, which limits their number."""
    if not len(examples.texts):
        return []
    folds = calibration_folds(examples.labels, duplicate_groups(examples.texts))
    return folds[: max(_MOST_HELD_OUT_CELLS // (len(examples.classes) * len(folds[0])), 1)]


def _learn_meaning(
    examples: Examples, unheld: Integers, encoder: TextEncoder, progress: Progress
) -> Meaning:
    vectors = pack(encoder.encode(examples.texts, progress)) if len(examples.texts) else None
    naming = progress.within("Reading the class names")
    names = name_vectors(examples.classes, examples.descriptions, encoder, naming)
    if vectors is None:
        vectors = pack(names[:0])
    labels = np.asarray(examples.labels, np.int64)
    if len(unheld) < _LEAST_FOR_PERCEPTRON:
        return Meaning.learn(encoder.fingerprint, vectors, labels, names, progress)
    # The perceptron keeps to one whitening, which must not have seen the held-out examples.
    meaning = Meaning.learn(encoder.fingerprint, vectors, labels, names, progress, unheld)
    return meaning.with_perceptron(unheld, labels, _FIRST_PASSES, progress)


def _learn_words(
    examples: Examples, language: str, folds: list[Integers], progress: Progress
) -> tuple[ExampleWords, Projection, Floats]:
    """Also the held-out projections. What is said of a class counts as one more example of it."""
    analysis, class_count = Analysis.of(language, stemming=True), len(examples.classes)
    said = list(map(class_text, examples.classes, examples.descriptions))
    described = [position for position, text in enumerate(said) if text]
    reading = Reading.of([*examples.texts, *filter(None, said)], analysis, progress)
    labels = np.concatenate([examples.labels, described]).astype(np.int64)
    words = ExampleWords.of(examples, analysis, _first(reading.stems, len(examples.texts)))

    progress.report("Learning from the words")
    most = min(max(_MOST_WEIGHTS // class_count, _LEAST_FEATURES), _MOST_FEATURES)
    is_huge = len(labels) * class_count > huge_ridge.HUGE
    space = FeatureSpace.of(reading, huge_ridge.MOST_FEATURES if is_huge else most)
    vectors = space.vectors(reading)
    del reading
    shares = (np.bincount(labels, minlength=class_count) / max(len(labels), 1)).astype(np.float32)
    if not len(labels):
        nothing = np.empty((0, class_count), np.float16)
        return words, Projection(space, nothing, shares), nothing
    # With the commonest features side by side, their weights stay in the processor's cache.
    places = np.argsort(-space.frequency, kind="stable").argsort().astype(np.int32)
    vectors.indices = places[vectors.indices]
    vectors.has_sorted_indices = False
    alpha = _ALPHA_LARGE if len(examples.texts) > _LARGE else _ALPHA_SMALL
    if is_huge:
        fit = huge_ridge.fit_huge_ridge(vectors, labels, shares, alpha, folds, progress)
    else:
        targets = Targets.indicators(labels, class_count)
        fit = fit_ridge(vectors, targets, alpha, progress, folds=folds, tolerance=_TOLERANCE)
    return words, Projection(space, fit.weights.astype(np.float16)[places], shares), fit.held_out


def _first(terms: TermSequences, count: int) -> TermSequences:
    numbers, starts = terms.numbers[: terms.starts[count]], terms.starts[: count + 1]
    return TermSequences(terms.terms, numbers, starts, terms.has_words[:count])


def _with_meaning(
    evidence: Evidence, meaning: Meaning, words: ExampleWords, fold: Integers, progress: Progress
) -> Evidence:
    labels = words.labels
    items, others = meaning.vectors[fold], np.delete(meaning.vectors, fold, axis=0)
    if meaning.perceptron:
        kept = np.isin(np.arange(len(labels)), fold, invert=True)
        unseeing = meaning.changed(labels, kept, items[:0], labels[:0], meaning.names[:0])
        labels = labels[kept]
    else:
        labels = np.delete(labels, fold)
        unseeing = Meaning.learn(meaning.fingerprint, others, labels, meaning.names, progress)
    neighbours = Neighbours.find(items, others, labels, progress)
    signals = evidence.signals | unseeing.signals(
        items, neighbours, evidence.profiles.sizes, words.lineages
    )
    return replace(evidence, signals=signals, neighbours=neighbours, named=meaning.named)
