"""The ridge projection onto thousands of classes, through the products of a few features.

Conjugate gradients pass over every example many times for every class, which would take hours.
Shapes: n examples, d features, K classes.
"""

from collections.abc import Sequence

import numpy as np

from shelver_engine.analysis.terms import Sparse
from shelver_engine.arrays import Floats, Integers
from shelver_engine.methods.profiles import by_class
from shelver_engine.methods.ridge import RidgeFit
from shelver_engine.progress import Progress

HUGE = 200_000_000  # Examples times classes.
MOST_FEATURES = 12_000  # Their products take 576 MB.
_STRIPE = 500  # Features or classes at a time.
_STEP = "Learning from the words"


def fit_huge_ridge(
    features: Sparse,
    labels: Integers,
    shares: Floats,
    alpha: float,
    folds: Sequence[Integers],
    progress: Progress,
) -> RidgeFit:
    """As `fit_ridge` onto `Targets.indicators`. `shares` is (K,) of the examples."""
    held_out = [np.empty((0, len(shares)), np.float32)]
    for done, fold in enumerate(folds):
        rest = np.delete(np.arange(len(labels)), fold)
        inner = progress.within(_STEP, done, len(folds) + 1)
        held_out.append(features[fold] @ _solve(features[rest], labels[rest], shares, alpha, inner))
    inner = progress.within(_STEP, len(folds), len(folds) + 1)
    return RidgeFit(_solve(features, labels, shares, alpha, inner), np.vstack(held_out))


def _solve(
    features: Sparse, labels: Integers, shares: Floats, alpha: float, progress: Progress
) -> Floats:
    from scipy.linalg import cho_factor, cho_solve

    width, by_feature = features.shape[1], features.T.tocsr()
    products = np.empty((width, width), np.float32, order="F")
    for start in range(0, width, _STRIPE):
        progress.check()
        stripe = slice(start, start + _STRIPE)
        products[:, stripe] = (by_feature[stripe] @ features).toarray().T
    del by_feature
    products[np.diag_indices(width)] += alpha
    factor = cho_factor(products, overwrite_a=True, check_finite=False)
    weights: Floats = by_class(features, labels, len(shares)).toarray()
    totals = weights.sum(axis=1, keepdims=True)
    for start in range(0, len(shares), _STRIPE):
        progress.check()
        stripe = slice(start, start + _STRIPE)
        wanted = weights[:, stripe] - totals * shares[stripe]
        weights[:, stripe] = cho_solve(factor, wanted, check_finite=False)
    return weights
