"""Ridge regression onto many targets: for each, min |X a - y|^2 + alpha |a|^2.

Shapes: n examples, d features, m targets. Small corpora are solved exactly through their n by n
kernel. Large ones are solved by conjugate gradients, a block of targets on each core, and need
nothing larger than the weights.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from shelver_engine.analysis.terms import Sparse
from shelver_engine.analysis.weighting import document_frequency, with_values
from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

EXACT_UP_TO = 2_500  # Examples. The kernel and its inverse then take 50 MB each.
MAX_WEIGHTS = 300_000_000  # Features times targets: 1.2 GB.
_STEP = "Learning from the words"
_BLOCK_CELLS = 8_000_000  # In each of the six or so arrays that a worker holds.
_WIDEST_BLOCK = 48
_MOST_WORKERS = 4
# The residual, relative to the right-hand side. A tighter one changes no accuracy figure.
_TOLERANCE = 0.01
_MOST_ITERATIONS = 200


@dataclass(frozen=True)
class Targets:
    """An n by m matrix that is made a few columns at a time."""

    width: int
    columns: Callable[[slice], Floats]

    @classmethod
    def of(cls, values: Floats) -> "Targets":
        return cls(values.shape[1], lambda block: values[:, block].astype(np.float32))

    @classmethod
    def indicators(cls, labels: Integers, class_count: int) -> "Targets":
        """For each class: 1 for its examples and 0 for the others, minus the mean of that.

        Add each class's share of the examples back before comparing projections across classes.
        """
        shares = (np.bincount(labels, minlength=class_count) / len(labels)).astype(np.float32)
        positions = np.arange(class_count)
        return cls(class_count, lambda block: (labels[:, None] == positions[block]) - shares[block])


@dataclass(frozen=True)
class RidgeFit:
    weights: Floats  # (d, m) float32, learnt from every example
    # (h, m) for the rows `np.concatenate(folds)`, each by weights that never saw its group.
    held_out: Floats


def check_size(feature_count: int, target_count: int) -> None:
    if feature_count * target_count > MAX_WEIGHTS:
        raise ShelverError(
            f"{target_count:,} classes with {feature_count:,} different terms are more than this "
            "method can hold in memory. Use fewer, broader classes, or the WF-ICF method."
        )


def fit_ridge(
    features: Sparse,
    targets: Targets,
    alpha: float,
    progress: Progress,
    groups: Integers | None = None,
    folds: Sequence[Integers] = (),
    tolerance: float = _TOLERANCE,
) -> RidgeFit:
    """`features` is (n, d) float32. No fold may split one of the `groups`.

    Given groups, a small corpus leaves out one group at a time, which costs nothing more and is
    closer to the final model than leaving out a fold.
    """
    check_size(features.shape[1], targets.width)
    progress.report(_STEP)
    if features.shape[0] <= EXACT_UP_TO:
        return _fit_exactly(features, targets, alpha, progress, groups, folds)
    return _fit_iteratively(features, targets, alpha, progress, folds, tolerance)


def _fit_exactly(
    features: Sparse,
    targets: Targets,
    alpha: float,
    progress: Progress,
    groups: Integers | None,
    folds: Sequence[Integers],
) -> RidgeFit:
    """With H = (X X' + alpha I)^-1, rows g left out are projected to Y_g - H_gg^-1 (H Y)_g."""
    kernel = _kernel(features, progress)
    kernel[np.diag_indices_from(kernel)] += alpha
    inverse = np.linalg.inv(kernel)
    progress.check()
    wanted = targets.columns(slice(None))
    dual = inverse @ wanted
    weights = features.T @ dual.astype(np.float32)
    if not folds:
        return RidgeFit(weights, np.empty((0, targets.width), np.float32))

    held_out = wanted - dual / np.diag(inverse)[:, None]
    together = folds
    if groups is not None:
        numbers, sizes = np.unique(groups, return_counts=True)
        together = [np.flatnonzero(groups == number) for number in numbers[sizes > 1]]
    for rows in together:
        held_out[rows] = wanted[rows] - np.linalg.solve(inverse[np.ix_(rows, rows)], dual[rows])
    return RidgeFit(weights, held_out[np.concatenate(folds)].astype(np.float32))


def _kernel(features: Sparse, progress: Progress) -> Floats:
    """X X'. Common features would make the sparse product slow, so they go through a dense one."""
    size = features.shape[0]
    by_feature = features.T.tocsr()
    common = np.diff(by_feature.indptr) > max(size // 20, 50)
    rare = by_feature[np.flatnonzero(~common)]
    kernel: Floats = (rare.T.tocsr() @ rare).toarray().astype(np.float64)
    positions = np.flatnonzero(common)
    for start in range(0, len(positions), 2_000):
        progress.check()
        dense = by_feature[positions[start : start + 2_000]].toarray()
        kernel += dense.T @ dense
    return kernel


class _System:
    """The normal equations, in whichever of their two forms is smaller.

    `taught` is (n, 1), with 0 for a row that is held out and 1 for the others.
    """

    def __init__(self, features: Sparse, alpha: float, tolerance: float) -> None:
        self._features, self._tolerance = features, tolerance
        self._dual = features.shape[0] < features.shape[1]
        squares = with_values(features, np.square(features.data))
        self._scale = (1 / (squares.sum(axis=int(self._dual)) + alpha)).astype(np.float32)[:, None]
        self._diagonal: Floats = np.full((1, 1), alpha, np.float32)
        self._outer = features.T
        if self._dual:
            # A feature of one example adds only to the diagonal. The others are kept feature by
            # feature, so that a product jumps about in the smaller array, which the cache holds.
            is_lone = document_frequency(features) < 2
            self._diagonal = self._diagonal + (squares @ is_lone.astype(np.float32))[:, None]
            self._outer = features.tocsc()[:, np.flatnonzero(~is_lone)]

    def _times(self, block: Floats, taught: Floats) -> Floats:
        product = self._outer.T @ block
        if not self._dual:
            product *= taught
        product = self._outer @ product
        if self._dual:
            product *= taught
        image: Floats = np.add(product, self._diagonal * block, out=product)
        return image

    def weights(self, solution: Floats) -> Floats:
        weights: Floats = self._features.T @ solution if self._dual else solution
        return weights

    def unseen(self, solution: Floats, rows: Integers) -> Floats:
        """The projections of rows that the solution was not taught."""
        projected: Floats = self._outer.T @ solution
        if self._dual:
            projected = self._outer @ projected
        return projected[rows]

    def solve(
        self, wanted: Floats, taught: Floats, start: Floats | None, progress: Progress
    ) -> Floats:
        """Conjugate gradients with Jacobi scaling. No column depends on the others in its block."""
        residual = wanted * taught if self._dual else self._outer @ (wanted * taught)
        goal = self._tolerance**2 * _column_dots(residual, residual * self._scale)
        solution = np.zeros_like(residual) if start is None else start
        if start is not None:
            residual -= self._times(start, taught)
        direction = residual * self._scale
        error = _column_dots(residual, direction)
        scratch = np.empty_like(residual)
        for _ in range(_MOST_ITERATIONS):
            active = error > goal
            if not active.any():
                break
            progress.check()
            image = self._times(direction, taught)
            step = _ratio(error, _column_dots(direction, image), active)
            solution += np.multiply(direction, step, out=scratch)
            residual -= np.multiply(image, step, out=scratch)
            np.multiply(residual, self._scale, out=scratch)
            previous, error = error, _column_dots(residual, scratch)
            direction *= _ratio(error, previous, active)
            direction += scratch
        return solution


def _column_dots(left: Floats, right: Floats) -> Floats:
    dots: Floats = np.einsum("ij,ij->j", left, right)
    return dots


def _ratio(above: Floats, below: Floats, active: Flags) -> Floats:
    ratio: Floats = np.divide(above, below, out=np.zeros_like(above), where=active)
    return ratio


def _fit_iteratively(
    features: Sparse,
    targets: Targets,
    alpha: float,
    progress: Progress,
    folds: Sequence[Integers],
    tolerance: float,
) -> RidgeFit:
    size, feature_count = features.shape
    system = _System(features, alpha, tolerance)
    weights = np.empty((feature_count, targets.width), np.float32)
    held_out = np.empty((sum(map(len, folds)), targets.width), np.float32)

    def fit_block(block: slice) -> None:
        wanted, taught = targets.columns(block), np.ones((size, 1), np.float32)
        start, done = None, 0
        for fold in folds:
            taught[fold] = 0
            # Each fold starts from nothing: any other solution has seen its rows.
            start = system.solve(wanted, taught, None, progress)
            held_out[done : done + len(fold), block] = system.unseen(start, fold)
            taught[fold], done = 1, done + len(fold)
        weights[:, block] = system.weights(system.solve(wanted, taught, start, progress))

    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    widest = min(max(_BLOCK_CELLS // max(size, feature_count), 4), _WIDEST_BLOCK)
    block_count = workers * -(-targets.width // (widest * workers))
    width = max(-(-targets.width // max(block_count, 1)), 1)
    blocks = [slice(start, start + width) for start in range(0, targets.width, width)]
    with ThreadPoolExecutor(workers, thread_name_prefix="shelver-ridge") as pool:
        for done, _ in enumerate(pool.map(fit_block, blocks), 1):
            progress.report(_STEP, done, len(blocks))
    return RidgeFit(weights, held_out)
