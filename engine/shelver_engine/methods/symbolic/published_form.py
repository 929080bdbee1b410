"""The symbolic method's five steps as the paper gives them."""

import numpy as np

from shelver_engine.analysis.terms import Sparse
from shelver_engine.analysis.weighting import unit_rows
from shelver_engine.arrays import Integers
from shelver_engine.errors import ShelverError
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.example_words import ExampleWords
from shelver_engine.methods.folds import held_out_folds
from shelver_engine.methods.options import Options
from shelver_engine.methods.ridge import Targets, check_size, fit_ridge
from shelver_engine.methods.symbolic import rlpi
from shelver_engine.methods.symbolic.intervals import Intervals
from shelver_engine.methods.symbolic.space import Space, as_stored
from shelver_engine.progress import Progress

MAX_NEIGHBOUR_EXAMPLES = 100_000  # Finding neighbours compares every pair.
MAX_NEIGHBOURS = 200
MAX_AXES = 1_000
_FOLDS = 5
_ENOUGH_HELD_OUT = 200  # Each fold repeats all five steps, so no more are used than give this.
# A fold's model has other axes than the final one. Where it is mostly wrong, the few things that it
# gets right are luck in its axes, and say nothing about when the final model may be sure.
_LEAST_SURE_ACCURACY = 0.5


def fit_space(
    counts: Sparse, labels: Integers, class_count: int, options: Options, progress: Progress
) -> Space:
    _check(options, *counts.shape)
    vectors = unit_rows(counts)
    if options.graph == "class":
        responses = rlpi.class_responses(labels, options.axes)
    else:
        graph = rlpi.neighbour_graph(vectors, options.neighbours, progress)
        responses = rlpi.graph_responses(graph, options.axes, progress)
    weights = as_stored(fit_ridge(vectors, Targets.of(responses), options.alpha, progress).weights)
    intervals = Intervals.of(vectors @ weights, labels, class_count)
    placed = np.bincount(labels, minlength=class_count) > 0
    names = tuple(f"Axis {number + 1}" for number in range(weights.shape[1]))
    kept = intervals.of_classes(placed).selection(progress)
    return Space(weights, names, kept, intervals, placed, None)


def _check(options: Options, size: int, term_count: int) -> None:
    if not 1 <= options.axes <= MAX_AXES:
        raise ShelverError(f"The number of axes must be from 1 to {MAX_AXES:,}.")
    if not 1 <= options.neighbours <= MAX_NEIGHBOURS:
        raise ShelverError(f"The number of neighbours must be from 1 to {MAX_NEIGHBOURS}.")
    if not options.alpha > 0:
        raise ShelverError("Alpha must be above 0.")
    if options.graph != "class" and size > MAX_NEIGHBOUR_EXAMPLES:
        raise ShelverError(
            f"The neighbour graph takes at most {MAX_NEIGHBOUR_EXAMPLES:,} examples, and there are "
            f"{size:,}. Use the class graph, or switch off “As published”."
        )
    check_size(term_count, min(options.axes, size))


def fit(
    words: ExampleWords, groups: Integers, options: Options, progress: Progress
) -> tuple[Space, Certainty]:
    class_count = len(words.classes)
    space = fit_space(words.counts, words.labels, class_count, options, progress)
    folds = held_out_folds(words.labels, groups, _FOLDS)
    unmeasured = Certainty.fit([], words.labels[:0], words.lineages)
    if len(folds) < 2:
        return space, unmeasured
    folds = folds[: -(-_ENOUGH_HELD_OUT // len(folds[0]))]
    appraisals = []
    for done, fold in enumerate(folds):
        inner = progress.within("Checking on held-out examples", done, len(folds))
        rest = np.delete(np.arange(len(words.labels)), fold)
        partial = fit_space(words.counts[rest], words.labels[rest], class_count, options, inner)
        items, others = words.held_out(fold)
        # A new item's unknown terms are no part of its vector, nor are those of a held-out one.
        known = items.known.multiply(others.frequency > 0).tocsr()
        known.eliminate_zeros()
        appraisals.append(partial.appraise(partial.score(partial.project(known)), items, others))
    labels = words.labels[np.concatenate(folds)]
    best = np.concatenate([each.values.argmax(axis=1) for each in appraisals])
    if (best == labels).mean() < _LEAST_SURE_ACCURACY:
        return space, unmeasured
    return space, Certainty.fit(appraisals, labels, words.lineages)
