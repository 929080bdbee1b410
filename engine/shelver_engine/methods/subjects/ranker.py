"""A small network that corrects the prior, as far as the examples bear it out.

Shapes: C candidates, F features, H hidden units.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from shelver_engine.arrays import Flags, Floats
from shelver_engine.methods.subjects.prior import sigmoid
from shelver_engine.methods.subjects.shortlist import FEATURE_COUNT, Shortlist
from shelver_engine.progress import Progress

_HIDDEN = 48
_BATCH, _RIGHT_IN_BATCH = 512, 100  # One candidate in fifty is right, so those are drawn more.
_LEAST_STEPS, _MOST_STEPS = 200, 2_500
_RATE = 0.01  # Falls to zero along the training.
_DECAY = 4.0  # Divided by the number of right candidates: with few, the prior stands.
_LEAST_SCALE = 0.1
_HALF_TRUST = 15
_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.99


@dataclass(frozen=True)
class Ranker:
    """With no layers it is the prior."""

    # The held-out examples' familiarities in order, the features' means and scales (F,), and the
    # weights: (F, H), (H,), (H,), a direct path (F,) and (1,).
    layers: tuple[Floats, ...] = ()

    def chances(self, shortlist: Shortlist) -> Floats:
        """(C,) the probability that each is right."""
        if not self.layers:
            return sigmoid(shortlist.prior)
        familiarities, mean, scale, *weights = self.layers
        # What was learnt from one shelf misleads about another. So the correction counts by the
        # number of held-out examples that were as far from the others as this text is.
        as_far = int(np.searchsorted(familiarities, np.float32(shortlist.familiarity), "right"))
        correction = _forward(weights, (shortlist.features - mean) / scale)[0]
        return sigmoid(shortlist.prior + as_far / (as_far + _HALF_TRUST) * correction)

    @classmethod
    def from_lists(cls, stored: Sequence[Any]) -> "Ranker":
        """Raises `ValueError` if they are no ranker's layers."""
        layers = tuple(np.array(layer, np.float32) for layer in stored)
        shapes = [layer.shape for layer in layers]
        wide, hidden = (FEATURE_COUNT,), (_HIDDEN,)
        if layers and shapes[1:] != [wide, wide, wide + hidden, hidden, hidden, wide, (1,)]:
            raise ValueError(shapes)
        return cls(layers)


def _forward(weights: Sequence[Floats], inputs: Floats) -> tuple[Floats, Floats]:
    inner, inner_bias, outer, direct, bias = weights
    hidden = np.maximum(inputs @ inner + inner_bias, 0)
    return hidden @ outer + inputs @ direct + bias, hidden


def fit_ranker(cases: Sequence[tuple[Shortlist, Flags]], progress: Progress) -> Ranker:
    """Each case is the shortlist of a held-out example, and which of its subjects are right."""
    is_right = np.concatenate([np.empty(0, np.bool_), *(flags for _, flags in cases)])
    right, wrong = np.flatnonzero(is_right), np.flatnonzero(~is_right)
    if not len(right) or not len(wrong):
        return Ranker()
    features = np.concatenate([shortlist.features for shortlist, _ in cases])
    sample = features[:: len(features) // 50_000 + 1]
    mean, scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), _LEAST_SCALE)
    # Most candidates are plainly wrong and teach little, so the plausible ones are drawn more.
    # The offsets make up for the uneven drawing, and keep the probabilities true.
    prior = np.concatenate([shortlist.prior for shortlist, _ in cases])
    appeal = np.sqrt(sigmoid(prior))
    bounds = np.cumsum(appeal[wrong], dtype=np.float64)
    drawn_odds = _RIGHT_IN_BATCH / (_BATCH - _RIGHT_IN_BATCH)
    offsets = prior + np.log(float(drawn_odds * bounds[-1] / len(right)) / appeal)
    targets = (np.arange(_BATCH) < _RIGHT_IN_BATCH).astype(np.float32)

    chance, width = np.random.default_rng(0), len(mean)
    weights: list[Floats] = [
        chance.standard_normal((width, _HIDDEN), np.float32) / width**0.5,
        *(np.zeros(size, np.float32) for size in (_HIDDEN, _HIDDEN, width, 1)),
    ]
    for _ in range(10):  # Where labels say little the prior is far off, and small steps are slow.
        weights[-1] += np.log(len(right) / sigmoid(prior + weights[-1]).sum())
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    steps, decay = min(_LEAST_STEPS + len(right), _MOST_STEPS), _DECAY / len(right)
    for step in range(1, steps + 1):
        progress.report("Learning to rank subjects", step, steps)
        drawn = np.searchsorted(bounds, chance.random(_BATCH - _RIGHT_IN_BATCH) * bounds[-1])
        rows = np.concatenate([chance.choice(right, _RIGHT_IN_BATCH), wrong[drawn]])
        inputs = (features[rows] - mean) / scale
        logits, hidden = _forward(weights, inputs)
        errors = (sigmoid(logits + offsets[rows]) - targets) / _BATCH
        back = errors[:, None] * weights[2] * (hidden > 0)
        slopes = inputs.T @ back, back.sum(axis=0), errors @ hidden, errors @ inputs, errors.sum()
        unbiasing = (1 - _SQUARES_MOMENTUM**step) ** 0.5 / (1 - _MOMENTUM**step)
        for layer, average, square, slope in zip(weights, means, squares, slopes, strict=True):
            slope = slope + decay * layer * (layer is not weights[-1])
            average += (1 - _MOMENTUM) * (slope - average)
            square += (1 - _SQUARES_MOMENTUM) * (slope * slope - square) + 1e-20
            layer -= _RATE * (1 - step / steps) * unbiasing * average / (np.sqrt(square) + 1e-8)
            layer[np.abs(layer) < 1e-12] = 0  # Subnormal numbers are very slow.
    familiarities = np.sort(np.array([each.familiarity for each, _ in cases], np.float32))
    return Ranker((familiarities, mean, scale, *weights))
