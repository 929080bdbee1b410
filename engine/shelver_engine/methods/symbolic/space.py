"""A fitted symbolic classifier: a projection to m axes, and each class's interval on each.

Shapes: n items, d terms, K classes, m axes.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shelver_engine.analysis.terms import Counts, Sparse
from shelver_engine.analysis.weighting import tf_idf, unit_rows
from shelver_engine.arrays import Arrays, Flags, Floats, Integers
from shelver_engine.methods import storage
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.profiles import ClassProfiles
from shelver_engine.methods.symbolic.intervals import Intervals


def as_stored(weights: Floats) -> Floats:
    """Rounds in place to half precision, so that saving the weights loses nothing."""
    for start in range(0, len(weights), 10_000):
        weights[start : start + 10_000] = weights[start : start + 10_000].astype(np.float16)
    return weights


@dataclass(frozen=True)
class Grading:
    """What the default form has beyond the paper's."""

    idf: Floats  # (d,)
    unit: float  # The pooled half-width.


@dataclass(frozen=True)
class Space:
    weights: Floats  # (d, m) float32
    axis_names: tuple[str, ...]
    kept: Flags  # (m,)
    intervals: Intervals
    placed: Flags  # (K,) the classes that have intervals, which takes an example
    grading: Grading | None  # None as published.

    def vectors(self, counts: Sparse) -> Sparse:
        return tf_idf(counts, self.grading.idf) if self.grading else unit_rows(counts)

    def project(self, counts: Sparse) -> Floats:
        """(n, m)"""
        points: Floats = self.vectors(counts) @ self.weights
        return points

    def belongingness(self, points: Floats, axes: Integers) -> Floats:
        """(n, K) over these axes, whether or not a class is placed."""
        if self.grading:
            return self.intervals.graded_belongingness(points, axes, self.grading.unit)
        return self.intervals.belongingness(points, axes)

    def score(self, points: Floats) -> Floats:
        """(n, K) over the kept axes."""
        return self.unplaced_last(self.belongingness(points, np.flatnonzero(self.kept)))

    def unplaced_last(self, values: Floats) -> Floats:
        if self.placed.all():
            return values
        lowest = values.min(axis=1, keepdims=True, initial=0, where=self.placed)
        return np.where(self.placed, values, lowest - 1)

    def appraise(self, values: Floats, items: Counts, profiles: ClassProfiles) -> Appraisal:
        # Models fitted on different folds keep different numbers of axes to count on.
        logits = values if self.grading else values / max(int(self.kept.sum()), 1)
        return Appraisal(values, logits, profiles.knows_any(items.known), items, profiles)

    def corrected(self, counts: Sparse, labels: Integers, profiles: ClassProfiles) -> "Space":
        """With each of these examples in its class. They may bring new terms and classes.

        A class without intervals gets them at its example's point, as step 2 would have it.
        Otherwise the weights of the example's own terms make the least change that takes it to
        its class's centre.
        """
        new_terms = counts.shape[1] - len(self.weights)
        new_classes = ((0, len(profiles.sizes) - len(self.placed)), (0, 0))
        grading = self.grading
        if grading:
            idf = np.concatenate([grading.idf, profiles.idf[len(grading.idf) :]])
            grading = Grading(idf, grading.unit)
        centres = np.pad(self.intervals.centres, new_classes)
        space = replace(
            self,
            weights=np.pad(self.weights, ((0, new_terms), (0, 0))),
            intervals=Intervals(centres, np.pad(self.intervals.half_widths, new_classes)),
            placed=np.pad(self.placed, new_classes[0]) & (profiles.sizes > 0),
            grading=grading,
        )
        # The arrays of `space` are fresh copies, which nobody else has seen yet.
        vectors = space.vectors(counts)
        for row, label in enumerate(labels):
            vector = vectors[row : row + 1]
            point = vector @ space.weights
            if not space.placed[label]:
                centres[label], space.placed[label] = point[0], True
                space.intervals.half_widths[label] = 0
            elif space.score(point).argmax() != label:
                shift = np.outer(vector.data, centres[label] - point[0])
                space.weights[vector.indices] = as_stored(space.weights[vector.indices] + shift)
        return space

    def to_arrays(self) -> Arrays:
        arrays: dict[str, NDArray[Any]] = {
            "space.weights": self.weights.astype(np.float16),
            "space.axis_names": storage.names_to_array(self.axis_names),
            "space.kept": self.kept.astype(np.uint8),
            "space.centres": self.intervals.centres,
            "space.half_widths": self.intervals.half_widths,
            "space.placed": self.placed.astype(np.uint8),
        }
        if self.grading:
            arrays |= {"space.idf": self.grading.idf, "space.unit": np.array([self.grading.unit])}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Space":
        graded = "space.unit" in arrays
        return cls(
            arrays["space.weights"].astype(np.float32),
            storage.names_from_array(arrays["space.axis_names"]),
            arrays["space.kept"].astype(np.bool_),
            Intervals(arrays["space.centres"], arrays["space.half_widths"]),
            arrays["space.placed"].astype(np.bool_),
            Grading(arrays["space.idf"], float(arrays["space.unit"][0])) if graded else None,
        )
