"""From scores to probabilities, and from probabilities to the bar for "sure".

Shapes: n items, K classes, h hints. Everything here is fitted on held-out examples.
"""

from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Arrays, Flags, Floats, Integers

NEVER = 2.0  # A threshold that no confidence reaches.
_LEAST_TO_CALIBRATE = 4  # Held-out examples.
_LEAST_TO_MEASURE = 60  # With fewer, even a clean record cannot show a rate of 95%.
# Without a margin, a bar is trusted only if this share of the held-out examples cleared it.
_PLAIN_SHARE = 1 / 3
_MARGIN = 1.64  # Standard errors: the rate holds with 95% confidence.
# An item may be this many times likelier to be wrong than the asked rate allows on average.
# Without that limit, easy items would carry coin flips along with them.
_WORST_ITEM = 4.0
_CORRECTION_PENALTY = 3.0
_SMALLEST = 1e-9


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    shares: Floats = powers / powers.sum(axis=1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Calibration:
    """A softmax, then a logistic correction of the best class's probability.

    The correction reads that probability and any hints, such as how familiar the item is. It never
    changes the order of the classes. Logits must be finite.
    """

    sharpness: float
    hint_means: Floats  # (h,)
    hint_spreads: Floats  # (h,)
    correction: Floats  # (2 + h,) for a constant, the best class's log odds, and the hints

    @classmethod
    def fit(
        cls, logits: Floats, labels: Integers, hints: Floats | None = None
    ) -> "Calibration | None":
        """None where there is too little to go by."""
        size, class_count = logits.shape
        if size < _LEAST_TO_CALIBRATE or class_count < 2:
            return None
        hints = np.empty((size, 0)) if hints is None else hints
        # Half an imagined mistake keeps a short clean record from being read as certainty.
        slip = 0.5 / (size + 1)
        sharpness = _fit_sharpness(logits, labels, slip)
        means, spreads = hints.mean(axis=0), np.maximum(hints.std(axis=0), 0.05)
        best = softmax(sharpness * logits).max(axis=1)
        inputs = _correction_inputs(best, (hints - means) / spreads)
        right = np.where(logits.argmax(axis=1) == labels, 1 - slip, slip)
        return cls(sharpness, means, spreads, _fit_correction(inputs, right))

    @classmethod
    def unchanged(cls, hint_count: int) -> "Calibration":
        """The plain softmax."""
        return cls(1.0, np.zeros(hint_count), np.ones(hint_count), np.eye(2 + hint_count)[1])

    def probabilities(self, logits: Floats, hints: Floats | None = None) -> Floats:
        """(n, K), each row adding up to 1."""
        hints = np.empty((len(logits), 0)) if hints is None else hints
        scaled = self.sharpness * logits.astype(np.float64)
        rows, best = np.arange(len(logits)), logits.argmax(axis=1)
        inputs = _correction_inputs(
            softmax(scaled)[rows, best], (hints - self.hint_means) / self.hint_spreads
        )
        corrected = _logistic((inputs * self.correction).sum(axis=1))
        top = scaled[rows, best]
        scaled[rows, best] = -np.inf
        others = softmax(scaled)
        runner_up = others.max(axis=1)
        level = runner_up / (1 + runner_up)  # Where the best class would equal the next.
        corrected = np.where(top > scaled.max(axis=1), np.maximum(corrected, level), level)
        probabilities: Floats = others * (1 - corrected)[:, None]
        probabilities[rows, best] = corrected
        return probabilities

    def to_arrays(self, prefix: str = "calibration") -> Arrays:
        return {
            f"{prefix}.sharpness": np.array([self.sharpness]),
            f"{prefix}.hint_means": self.hint_means,
            f"{prefix}.hint_spreads": self.hint_spreads,
            f"{prefix}.correction": self.correction,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "calibration") -> "Calibration | None":
        """None if none was stored."""
        if f"{prefix}.sharpness" not in arrays:
            return None
        rest = (arrays[f"{prefix}.{name}"] for name in ("hint_means", "hint_spreads", "correction"))
        return cls(float(arrays[f"{prefix}.sharpness"][0]), *rest)


def _fit_sharpness(logits: Floats, labels: Integers, slip: float) -> float:
    """The factor with the least log loss. The loss is convex, so its slope is bisected."""
    gaps = (logits - logits.max(axis=1, keepdims=True)).astype(np.float32)
    typical = -float(gaps.mean())
    if typical <= 0:
        return 1.0
    wanted = (1 - slip) * float(gaps[np.arange(len(labels)), labels].mean()) - slip * typical
    low, high = np.log(0.01 / typical), np.log(1000 / typical)
    for _ in range(14):
        middle = (low + high) / 2
        powers = np.exp(gaps * np.float32(np.exp(middle)))
        expected = (np.einsum("ij,ij->i", powers, gaps) / powers.sum(axis=1)).mean()
        low, high = (middle, high) if expected < wanted else (low, middle)
    return float(np.exp((low + high) / 2))


def _logistic(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chance


def _correction_inputs(best: Floats, hints: Floats) -> Floats:
    log_odds = np.log(best / np.maximum(1 - best, _SMALLEST))
    # An item far outside what was seen must not be rewarded for it without limit.
    return np.column_stack([np.ones(len(best)), log_odds, np.clip(hints, -4, 4)])


def _fit_correction(inputs: Floats, right: Floats) -> Floats:
    """Logistic regression by Newton's method, drawn towards changing nothing."""
    unchanged = np.zeros(inputs.shape[1])
    unchanged[1] = 1.0

    def loss(weights: Floats) -> float:
        log_odds = inputs @ weights
        penalty = _CORRECTION_PENALTY / 2 * np.square(weights - unchanged).sum()
        return float((np.logaddexp(0, log_odds) - right * log_odds).sum() + penalty)

    weights = unchanged
    for _ in range(25):
        chance = _logistic(inputs @ weights)
        slope = inputs.T @ (chance - right) + _CORRECTION_PENALTY * (weights - unchanged)
        curvature = (inputs.T * (chance * (1 - chance))) @ inputs
        step = np.linalg.solve(curvature + _CORRECTION_PENALTY * np.eye(len(weights)), slope)
        before = loss(weights)
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-5:
            break
    return weights


@dataclass(frozen=True)
class HeldOutReliability:
    """The record of the held-out examples that no doubt kept from being sure."""

    confidence: Floats  # Descending.
    right: Flags
    total: int  # All held-out examples, the doubted ones too.

    @classmethod
    def measure(cls, confidence: Floats, right: Flags, undoubted: Flags) -> "HeldOutReliability":
        """Each argument has one entry for each held-out example, about its best class."""
        order = np.argsort(-confidence[undoubted], kind="stable")
        return cls(confidence[undoubted][order], right[undoubted][order], len(confidence))

    @classmethod
    def unmeasured(cls) -> "HeldOutReliability":
        return cls(np.empty(0), np.empty(0, np.bool_), 0)

    @property
    def cautious(self) -> bool:
        return self.total < _LEAST_TO_MEASURE

    def threshold(self, sure_rate: float) -> float:
        """The lowest bar that the record supports, in either of two ways.

        The examples above it were right so often that the rate holds with a statistical margin.
        Or the classes are plainly different, which a short record can also show: a good share of
        the examples were each at least as likely to be right as the rate asks, and they met it.
        """
        counts = np.arange(1, len(self.right) + 1)
        rates = self.right.cumsum() / counts
        # A bar cannot fall between equal confidences.
        possible = np.diff(self.confidence, append=-1.0) < 0
        floor = max(1 - _WORST_ITEM * (1 - sure_rate), 0.5)
        shown = (_wilson_lower_bound(rates, counts) >= sure_rate) & (self.confidence >= floor)
        bars = self.confidence[shown & possible].tolist()

        likely = (self.confidence >= sure_rate) & possible
        enough = counts >= max(_PLAIN_SHARE * self.total, _LEAST_TO_CALIBRATE)
        met = np.flatnonzero(likely & enough & (rates >= sure_rate))
        if len(met):
            all_met = met[-1] == np.flatnonzero(likely)[-1]
            bars.append(sure_rate if all_met else self.confidence[met[-1]])
        return float(min(bars, default=NEVER))

    def coverage(self, sure_rate: float) -> float:
        return int((self.confidence >= self.threshold(sure_rate)).sum()) / max(self.total, 1)

    def to_arrays(self, prefix: str = "reliability") -> Arrays:
        return {
            f"{prefix}.confidence": self.confidence,
            f"{prefix}.right": self.right.astype(np.uint8),
            f"{prefix}.total": np.array([self.total]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "reliability") -> "HeldOutReliability":
        right = arrays[f"{prefix}.right"].astype(np.bool_)
        return cls(arrays[f"{prefix}.confidence"], right, int(arrays[f"{prefix}.total"][0]))


def _wilson_lower_bound(rates: Floats, counts: Integers) -> Floats:
    spread = _MARGIN**2 / counts
    radius = np.sqrt(spread * rates * (1 - rates) + spread**2 / 4)
    bound: Floats = (rates + spread / 2 - radius) / (1 + spread)
    return bound
