"""Fitting probabilities to what happened. Shapes: n cases, K classes, F inputs."""

import numpy as np

from shelver_engine.arrays import Flags, Floats, Integers

_MOST_STEPS = 25


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    shares: Floats = powers / powers.sum(axis=1, keepdims=True)
    return shares


def logistic(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chance


def log_odds_of(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-9, 1 - 1e-9)
    return np.log(chance / (1 - chance))


def fit_sharpness(logits: Floats, labels: Integers) -> float:
    """The factor with the least log loss. The loss is convex, so its slope is bisected."""
    gaps = (logits - logits.max(axis=1, keepdims=True)).astype(np.float32)
    typical = -float(gaps.mean())
    if typical <= 0:
        return 1.0
    # Half an imagined mistake keeps a short clean record from being read as certainty.
    slip = 0.5 / (len(labels) + 1)
    wanted = (1 - slip) * float(gaps[np.arange(len(labels)), labels].mean()) - slip * typical
    low, high = np.log(0.01 / typical), np.log(1000 / typical)
    for _ in range(14):
        middle = (low + high) / 2
        powers = np.exp(gaps * np.float32(np.exp(middle)))
        expected = (np.einsum("ij,ij->i", powers, gaps) / powers.sum(axis=1)).mean()
        low, high = (middle, high) if expected < wanted else (low, middle)
    return float(np.exp((low + high) / 2))


def fit_logistic(
    inputs: Floats,
    wanted: Flags,
    prior: Floats,
    pull: float,
    offsets: Floats | float = 0.0,
    counts: Floats | float = 1.0,
) -> Floats:
    """(F,) by Newton's method, drawn towards `prior`. Each case stands for `counts` of them."""

    def loss(weights: Floats) -> float:
        log_odds = inputs @ weights + offsets
        penalty = pull / 2 * np.square(weights - prior).sum()
        return float((counts * (np.logaddexp(0, log_odds) - wanted * log_odds)).sum() + penalty)

    weights = prior
    for _ in range(_MOST_STEPS):
        chance = logistic(inputs @ weights + offsets)
        slope = inputs.T @ (counts * (chance - wanted)) + pull * (weights - prior)
        curvature = (inputs.T * (counts * chance * (1 - chance))) @ inputs
        step = np.linalg.solve(curvature + pull * np.eye(len(weights)), slope)
        before = loss(weights)
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-5:
            break
    return weights
