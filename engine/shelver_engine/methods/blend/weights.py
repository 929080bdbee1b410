"""How much each signal counts. Shapes: J signals, n held-out examples, K classes."""

import numpy as np

from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.methods.blend.signals import Weights
from shelver_engine.progress import Progress

_TOGETHER = 0.4  # How far all the weights are expected to stray from the usual by one factor.
_MOST_STEPS = 20
_ENOUGH = 1e-4  # A gain in log loss for each example.


def fit_weights(
    signals: Floats, labels: Integers, taught: Flags, prior: Weights, progress: Progress
) -> Weights:
    """Weights that are not negative, with the least log loss on the (J, n, K) signals.

    A Gaussian holds them near `prior` until the examples say otherwise, so a handful of
    examples changes little and thousands decide alone. Only the `taught` (n, K) classes compete.
    The loss is convex, and is minimised by Newton's method over the weights that are free to move.
    """
    count, size, _ = signals.shape
    usual = np.array(list(prior.values()))
    apart = np.diag([signal.spread**2 for signal in prior])
    precision = np.linalg.inv(_TOGETHER**2 * np.outer(usual, usual) + apart)
    of_truth = signals[:, np.arange(size), labels].sum(axis=1, dtype=np.float64)
    barred = np.where(taught, 0, -np.inf).astype(np.float32)

    def assess(weights: Floats) -> tuple[float, Floats]:
        progress.check()
        logits = np.tensordot(weights.astype(np.float32), signals, 1) + barred
        top = logits.max(axis=1, keepdims=True)
        # The floor keeps clear of subnormal numbers, which are very slow.
        powers = np.exp(np.maximum(logits - top, -30))
        totals = powers.sum(axis=1, keepdims=True)
        loss = (np.log(totals) + top).sum(dtype=np.float64) - weights @ of_truth
        return loss + (weights - usual) @ precision @ (weights - usual) / 2, powers / totals

    weights = usual
    loss, chances = assess(weights)
    for _ in range(_MOST_STEPS):
        expected = np.einsum("jnk,nk->jn", signals, chances)
        slope = expected.sum(axis=1, dtype=np.float64) - of_truth + precision @ (weights - usual)
        deviations = signals - expected[:, :, None]
        deviations *= np.sqrt(chances)
        flat = deviations.reshape(count, -1)
        step = _bounded_step(weights, slope, flat @ flat.T + precision)
        if -slope @ step <= _ENOUGH * max(size, 1):
            break
        for _ in range(10):
            new_loss, chances = assess(weights + step)
            if new_loss <= loss:
                break
            step /= 2
        weights, loss = weights + step, new_loss
    return dict(zip(prior, weights.tolist(), strict=True))


def _bounded_step(weights: Floats, slope: Floats, curvature: Floats) -> Floats:
    """Newton's step, with those weights held at zero that it would take below."""
    held = np.zeros(len(weights), np.bool_)
    while True:
        step, free = np.where(held, -weights, 0.0), np.flatnonzero(~held)
        pull = (slope + curvature @ step)[free]
        step[free] = -np.linalg.solve(curvature[np.ix_(free, free)], pull)
        below = weights + step < 0
        if not below.any():
            return step
        # The weight that reaches zero first.
        held[np.flatnonzero(below)[np.argmin(weights[below] / -step[below])]] = True
