"""A small neural network over the encoder's vectors.

A class of a large corpus is often several topics, which one mean cannot stand for.
Shapes: n items, d dimensions, h hidden units, K classes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from shelver_engine.arrays import Arrays, Floats, Integers
from shelver_engine.methods.blend.neighbours import Packed, unpack
from shelver_engine.progress import Progress

_HIDDEN = 512
_BATCH = 256
_MOST_STEPS = 3_000
_RATE = 3e-3  # Falls to zero along the training.
_DROPOUT = 0.4
_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.99


@dataclass(frozen=True)
class Perceptron:
    inner: Floats  # (d, h)
    inner_bias: Floats  # (h,)
    outer: Floats  # (h, K)
    outer_bias: Floats  # (K,)

    @classmethod
    def untrained(cls, dimensions: int, sizes: Integers) -> "Perceptron":
        inner = np.random.default_rng(0).standard_normal((dimensions, _HIDDEN), np.float32)
        return cls(
            inner / np.float32(np.sqrt(dimensions)),
            np.zeros(_HIDDEN, np.float32),
            np.zeros((_HIDDEN, len(sizes)), np.float32),
            np.log(sizes + 1, dtype=np.float32),
        )

    def logits(self, vectors: Floats) -> Floats:
        """(n, K) for unit vectors."""
        hidden = np.maximum(vectors * len(self.inner) ** 0.5 @ self.inner + self.inner_bias, 0)
        logits: Floats = hidden @ self.outer + self.outer_bias
        return logits

    def trained(
        self, vectors: Packed, labels: Integers, passes: int, progress: Progress
    ) -> "Perceptron":
        """After more passes of Adam on the log loss, with dropout on the inputs."""
        learner = Perceptron(*(layer.copy() for layer in self._layers))
        means = [np.zeros_like(layer) for layer in self._layers]
        squares = [np.zeros_like(layer) for layer in self._layers]
        chance = np.random.default_rng(0)
        steps = min(passes * (len(labels) // _BATCH), _MOST_STEPS)
        for step, rows in zip(range(1, steps + 1), _batches(len(labels), chance), strict=False):
            progress.report("Learning from the meaning", step, steps)
            inputs = unpack(vectors[rows]).astype(np.float32)
            inputs *= chance.random(inputs.shape, np.float32) > _DROPOUT
            inputs *= len(self.inner) ** 0.5 / (1 - _DROPOUT)
            unbiasing = (1 - _SQUARES_MOMENTUM**step) ** 0.5 / (1 - _MOMENTUM**step)
            rate = _RATE * (1 - step / steps) * unbiasing
            slopes = learner._slopes(inputs, labels[rows])
            for layer, mean, square, slope in zip(
                learner._layers, means, squares, slopes, strict=True
            ):
                mean += (1 - _MOMENTUM) * (slope - mean)
                square += (1 - _SQUARES_MOMENTUM) * (slope * slope - square)
                layer -= rate * mean / (np.sqrt(square) + 1e-6)
        return learner

    @property
    def _layers(self) -> list[Floats]:
        return [self.inner, self.inner_bias, self.outer, self.outer_bias]

    def _slopes(self, inputs: Floats, labels: Integers) -> list[Floats]:
        hidden = np.maximum(inputs @ self.inner + self.inner_bias, 0)
        logits = hidden @ self.outer + self.outer_bias
        # The floor keeps clear of subnormal numbers, which are very slow.
        errors = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -25))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(labels)), labels] -= 1
        back = (errors @ self.outer.T) * (hidden > 0)
        return [inputs.T @ back, back.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)]

    def to_arrays(self) -> Arrays:
        return {f"perceptron.{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Perceptron | None":
        """None if none was stored."""
        if "perceptron.inner" not in arrays:
            return None
        return cls(*(arrays[f"perceptron.{field.name}"] for field in fields(cls)))


def _batches(size: int, chance: np.random.Generator) -> Iterator[Integers]:
    while True:
        yield from chance.permutation(size)[: size - size % _BATCH].reshape(-1, _BATCH)
