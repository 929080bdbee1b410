"""Steps 2 to 5 of the symbolic method. Shapes: n items, K classes, m axes."""

from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.progress import Progress

# Rounding must not put a point outside the zero-width interval that it made.
_SLACK = 1e-6


@dataclass(frozen=True)
class Intervals:
    centres: Floats  # (K, m)
    half_widths: Floats  # (K, m)

    @classmethod
    def of(cls, points: Floats, labels: Integers, class_count: int) -> "Intervals":
        """Step 2: each class's mean, plus or minus its standard deviation. Zeros without points."""
        centres, half_widths = np.zeros((2, class_count, points.shape[1]))
        for label in np.unique(labels):
            own = points[labels == label].astype(np.float64)
            centres[label], half_widths[label] = own.mean(axis=0), own.std(axis=0)
        return cls(centres, half_widths)

    @property
    def lows(self) -> Floats:
        return self.centres - self.half_widths

    @property
    def highs(self) -> Floats:
        return self.centres + self.half_widths

    def of_classes(self, chosen: Flags) -> "Intervals":
        return Intervals(self.centres[chosen], self.half_widths[chosen])

    def similarity_from(self, label: int) -> Floats:
        """Step 3: (K, m) from this class to each class j, their overlap over j's length.

        Where j is a single point, that ratio's limit is 1 inside the interval and 0 outside it.
        """
        lows, highs = self.lows, self.highs
        overlap = np.minimum(highs, highs[label]) - np.maximum(lows, lows[label])
        inside = (overlap >= 0).astype(np.float64)
        ratios: Floats = np.divide(np.maximum(overlap, 0), highs - lows, inside, where=highs > lows)
        return ratios

    def total_correlations(self, progress: Progress) -> Floats:
        """(m,) each column's correlations with all columns of the K*K by m similarity matrix.

        The matrix is never held whole. A constant column has correlation 0.
        """
        class_count, axis_count = self.centres.shape
        sums, products = np.zeros(axis_count), np.zeros((axis_count, axis_count))
        for label in range(class_count):
            progress.report("Selecting axes", label, class_count)
            rows = self.similarity_from(label)
            sums += rows.sum(axis=0)
            products += rows.T @ rows
        means = sums / class_count**2
        covariances = products / class_count**2 - np.outer(means, means)
        variances = np.diag(covariances)
        scale = (variances > 1e-12) / np.sqrt(np.maximum(variances, 1e-12))
        totals: Floats = scale * (covariances @ scale)
        return totals

    def selection(self, progress: Progress) -> Flags:
        """Step 4: (m,) the axes above the average total correlation, or all if none is."""
        totals = self.total_correlations(progress)
        kept: Flags = totals > totals.sum() / max(len(totals), 1) + 1e-9
        return kept if kept.any() else ~kept

    def belongingness(self, points: Floats, axes: Integers) -> Floats:
        """Step 5: (n, K) on how many of these axes each point lies inside a class's interval."""
        counts = np.zeros((len(points), len(self.centres)))
        for axis in axes:
            distances = np.abs(points[:, axis, None] - self.centres[:, axis])
            counts += distances <= self.half_widths[:, axis] + _SLACK
        return counts

    def graded_belongingness(self, points: Floats, axes: Integers, unit: float) -> Floats:
        """(n, K) minus the squared distance to each class's centre, in units of `unit`."""
        scaled = np.ascontiguousarray(points[:, axes], np.float64) / unit
        centres = np.ascontiguousarray(self.centres[:, axes]) / unit
        # Not a matrix product, whose rounding would depend on the size of the batch.
        closeness: Floats = 2 * np.einsum("il,kl->ik", scaled, centres)
        closeness -= np.square(scaled).sum(axis=1)[:, None]
        closeness -= np.square(centres).sum(axis=1)
        return closeness
