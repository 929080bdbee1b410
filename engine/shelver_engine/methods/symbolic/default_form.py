"""The symbolic method with the changes that make it work on new items.

It uses TF-IDF vectors, one axis for each class, intervals from held-out projections, graded
belongingness, and selection only where it costs no accuracy. Shapes: h held-out examples,
K classes, m axes.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from shelver_engine.analysis.weighting import row_sums, tf_idf
from shelver_engine.arrays import Floats, Integers
from shelver_engine.errors import ShelverError
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.example_words import ExampleWords
from shelver_engine.methods.folds import calibration_folds
from shelver_engine.methods.ridge import Targets, fit_ridge
from shelver_engine.methods.symbolic.intervals import Intervals
from shelver_engine.methods.symbolic.space import Grading, Space, as_stored
from shelver_engine.progress import Progress

MAX_AXES = 2_000  # One for each class; the intervals grow with the square of their number.
_ALPHA = 0.7
# A class's own held-out points outweigh the typical interval once it has this many.
_TYPICAL_WEIGHT = 50
_LEAST_RISE = 0.05
_LEAST_UNIT = 0.01
_LEAST_TO_SELECT = 100  # Held-out examples. Fewer could not show that accuracy falls.
_MOST_TO_SELECT = 200  # Classes. Selection takes time in the fourth power of their number.


def fit(words: ExampleWords, groups: Integers, progress: Progress) -> tuple[Space, Certainty]:
    sizes = words.profiles.sizes
    # The class that each axis is named after, largest first.
    axis_classes = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    if len(axis_classes) > MAX_AXES:
        raise ShelverError(
            f"The symbolic method takes at most {MAX_AXES:,} classes, and there are "
            f"{len(axis_classes):,}. Use fewer, broader classes, or the WF-ICF method."
        )
    axis_of_class = np.zeros(len(sizes), np.int64)
    axis_of_class[axis_classes] = np.arange(len(axis_classes))

    folds = calibration_folds(words.labels, groups)
    vectors = tf_idf(words.counts, words.profiles.idf)
    targets = Targets.indicators(axis_of_class[words.labels], len(axis_classes))
    ridge = fit_ridge(vectors, targets, _ALPHA, progress, groups, folds)

    progress.report("Checking on held-out examples")
    points, labels = ridge.held_out, words.labels[np.concatenate(folds)]
    held_out = [words.held_out(fold) for fold in folds]
    # A new item's vector has unit length over its known terms, so a held-out one's must too.
    for fold, (_, others), rows in zip(folds, held_out, _slices(folds), strict=True):
        part = vectors[fold]
        known = row_sums(part, np.square(part.data) * (others.frequency[part.indices] > 0))
        points[rows] /= np.sqrt(np.where(known > 0, known, 1))[:, None]

    ideal = (np.arange(len(sizes))[:, None] == axis_classes) - sizes[axis_classes] / sizes.sum()
    intervals, unit = steadied_intervals(points, labels, ideal)
    space = Space(
        as_stored(ridge.weights),
        tuple(words.classes[position] for position in axis_classes),
        np.ones(len(axis_classes), np.bool_),
        intervals,
        sizes > 0,
        Grading(words.profiles.idf, unit),
    )
    space = selected(space, points, labels, progress)
    appraisals = [
        space.appraise(space.score(points[rows]), items, others)
        for (items, others), rows in zip(held_out, _slices(folds), strict=True)
    ]
    return space, Certainty.fit(appraisals, labels, words.lineages)


def _slices(folds: list[Integers]) -> list[slice]:
    """Where each fold's rows stand among all the held-out rows."""
    return [slice(*ends) for ends in pairwise(np.cumsum([0, *map(len, folds)]))]


def steadied_intervals(points: Floats, labels: Integers, ideal: Floats) -> tuple[Intervals, float]:
    """Step 2 on (h, m) held-out points, and the half-width pooled over all classes and axes.

    A few points place an interval badly, and one gives it no width. So each is drawn towards the
    typical one: the pooled half-width, around the class's `ideal` (K, m) regression target scaled
    to how far held-out points really rise towards theirs.
    """
    measured = Intervals.of(points, labels, len(ideal))
    sizes = np.bincount(labels, minlength=len(ideal))[:, None]
    reached, asked = (sizes * measured.centres * ideal).sum(), (sizes * np.square(ideal)).sum()
    rise = max(reached / asked, _LEAST_RISE) if asked else 0.0
    own = sizes / (sizes + _TYPICAL_WEIGHT)
    variances = np.square(measured.half_widths)
    pooled = np.maximum((sizes * variances).sum(axis=0) / len(labels), _LEAST_UNIT**2)
    intervals = Intervals(
        own * measured.centres + (1 - own) * rise * ideal,
        np.sqrt(own * variances + (1 - own) * pooled),
    )
    return intervals, float(np.sqrt(pooled.mean()))


def selected(space: Space, points: Floats, labels: Integers, progress: Progress) -> Space:
    """With step 4 applied, if the held-out points show that accuracy does not fall."""
    if len(labels) < _LEAST_TO_SELECT or len(space.kept) > _MOST_TO_SELECT:
        return space
    fewer = replace(space, kept=space.intervals.of_classes(space.placed).selection(progress))
    before, after = ((each.score(points).argmax(axis=1) == labels).sum() for each in (space, fewer))
    return fewer if after >= before else space
