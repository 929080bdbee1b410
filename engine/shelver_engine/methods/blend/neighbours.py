"""The encoder's vectors as bytes, and the nearest among them. Shapes: n items, d dimensions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shelver_engine.arrays import Floats, Integers
from shelver_engine.methods.blend.remembered import Remembered
from shelver_engine.progress import Progress

# (n, d) directions. Their products are whole numbers that float32 holds exactly, so a cosine does
# not depend on the batch or on the order in which the processor adds.
Packed = NDArray[np.int8]

BLOCK = 8_192  # Vectors unpacked at a time.
_ITEMS_AT_A_TIME = 512
_VOTERS = 20
_SHARPNESS = 15.0


def pack(vectors: Floats) -> Packed:
    packed = np.empty(vectors.shape, np.int8)
    for start in range(0, len(vectors), BLOCK):
        block = vectors[start : start + BLOCK]
        largest = np.maximum(np.abs(block).max(axis=1, keepdims=True), 1e-9)
        packed[start : start + BLOCK] = np.rint(block * (127 / largest))
    return packed


def unpack(packed: Packed) -> Floats:
    """Unit vectors, or zeros."""
    values = packed.astype(np.float64)
    units: Floats = values / _lengths(values)[:, None]
    return units


def _lengths(values: Floats) -> Floats:
    lengths: Floats = np.maximum(np.sqrt(np.einsum("ij,ij->i", values, values)), 1)
    return lengths


@dataclass(frozen=True)
class Neighbours:
    """Each item's nearest examples, nearest first."""

    rows: Integers  # (n, k)
    labels: Integers  # (n, k)
    cosines: Floats  # (n, k)

    @classmethod
    def find(
        cls, items: Packed, examples: Packed, labels: Integers, progress: Progress
    ) -> "Neighbours":
        count = min(_VOTERS, len(examples)) * (not len(items))
        rows = np.empty((len(items), count), np.int64)
        cosines = np.empty((len(items), count), np.float32)
        wanted = items.astype(np.float32)
        for start in range(0, len(examples) if len(items) else 0, BLOCK):
            block = examples[start : start + BLOCK].astype(np.float32)
            lengths, found = _lengths(block), []
            for first in range(0, len(items), _ITEMS_AT_A_TIME):
                progress.check()
                products = wanted[first : first + _ITEMS_AT_A_TIME] @ block.T
                products /= lengths
                found.append(_largest(products))
            rows = np.hstack([rows, np.vstack([columns for columns, _ in found]) + start])
            columns, cosines = _largest(np.hstack([cosines, np.vstack([top for _, top in found])]))
            rows = np.take_along_axis(rows, columns, axis=1)
        return cls(rows, labels[rows], cosines / _lengths(wanted)[:, None])

    @classmethod
    def recall(
        cls,
        items: Packed,
        examples: Packed,
        labels: Integers,
        seen: Remembered,
        added: int,
        progress: Progress,
    ) -> "Neighbours":
        """As `find`. `seen` keeps the nearest among all but the last `added` examples."""
        settled = len(examples) - added

        def search(items: Packed, start: int = 0, end: int = settled) -> Floats:
            found = cls.find(items, examples[start:end], labels[start:end], progress)
            return np.dstack([found.rows + start, found.cosines])

        both = np.hstack([seen.answers(items, search), search(items, settled, len(examples))])
        columns, cosines = _largest(both[..., 1])
        rows = np.take_along_axis(both[..., 0], columns, axis=1).astype(np.int64)
        return cls(rows, labels[rows], cosines.astype(np.float32))

    def votes(self, class_count: int) -> Floats:
        """(n, K) each class's share of the votes; the nearest count most."""
        weights = np.exp(_SHARPNESS * self.cosines)
        totals = np.zeros((len(weights), class_count), np.float32)
        np.add.at(totals, (np.arange(len(weights))[:, None], self.labels), weights)
        shares: Floats = totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-9)
        return shares

    def nearest(self, class_count: int) -> Floats:
        """(n, K) the cosine to each class's nearest example, or at most to the farthest found."""
        nearest = np.repeat(self.cosines.min(axis=1, keepdims=True, initial=1), class_count, axis=1)
        np.maximum.at(nearest, (np.arange(len(nearest))[:, None], self.labels), self.cosines)
        return nearest

    def closeness(self, classes: Integers) -> Floats:
        """(n,) the cosine to the nearest example of each item's class; 0 if none is near."""
        own = np.where(self.labels == classes[:, None], self.cosines, 0)
        closeness: Floats = own.max(axis=1, initial=0)
        return closeness


def _largest(values: Floats) -> tuple[Integers, Floats]:
    """The columns and values of each row's largest entries, descending."""
    count = min(_VOTERS, values.shape[1])
    if not count:
        return np.empty(values.shape, np.int64), values
    columns = np.sort(np.argpartition(values, -count, axis=1)[:, -count:], axis=1)
    order = np.argsort(-np.take_along_axis(values, columns, axis=1), axis=1, kind="stable")
    columns = np.take_along_axis(columns, order, axis=1)
    return columns, np.take_along_axis(values, columns, axis=1)
