"""The sources that need the encoder. Shapes: n items, N examples, d dimensions, K classes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse

from shelver_engine.arrays import Arrays, Flags, Floats, Integers
from shelver_engine.methods import storage
from shelver_engine.methods.blend.names import unit_length
from shelver_engine.methods.blend.neighbours import BLOCK, Neighbours, Packed, pack, unpack
from shelver_engine.methods.blend.perceptron import Perceptron
from shelver_engine.methods.blend.remembered import Remembered
from shelver_engine.methods.blend.signals import (
    DIRECTION,
    DISTANCE,
    FAMILY_MEANING,
    FAMILY_VOTES,
    NAME_MATCH,
    PERCEPTRON,
    VOTES,
    Signals,
)
from shelver_engine.methods.lineages import Lineages
from shelver_engine.progress import Progress

# The spread within classes is drawn towards a sphere, as if by this many more examples.
_IMAGINED_EXAMPLES = 1_000
_LEAST_SHRINKAGE = 0.2
# The centre is drawn towards zero: with one example it would otherwise be that example.
_CENTRE_DAMPING = 1
_MEAN_DAMPING = 3
_VOTE_FLOOR = 0.02
_NAME_FADING = 0.3  # A name matters less as its class gains examples.
# Matrix products differ in their last bits with the batch. Rounding hides that.
_DECIMALS = 7
_ALL = slice(None)


@dataclass(frozen=True)
class Meaning:
    """Shrinkage LDA, on vectors that are brought back to unit length once they are whitened."""

    fingerprint: str
    vectors: Packed  # (N, d)
    names: Floats  # (K, d)
    centre: Floats  # (d,)
    whitening: Floats  # (d, d)
    sums: Floats  # (K, d) of each class's whitened examples
    perceptron: Perceptron | None = None  # Only a large corpus has one.
    seen: Remembered = field(default_factory=Remembered)
    added: int = 0  # How many of the last vectors `seen` does not cover.

    @classmethod
    def learn(
        cls,
        fingerprint: str,
        vectors: Packed,
        labels: Integers,
        names: Floats,
        progress: Progress,
        rows: Integers | slice = _ALL,
    ) -> "Meaning":
        """The whitening is learnt from the `rows` alone."""
        size, dimensions = len(labels[rows]), vectors.shape[1]
        totals, scatter = np.zeros(names.shape), np.zeros((dimensions, dimensions))
        for block, members in _blocks(vectors[rows], labels[rows], len(names)):
            progress.check()
            totals += members @ block
            scatter += block.T @ block
        sizes = np.bincount(labels[rows], minlength=len(names))
        scatter -= totals.T @ (totals / np.maximum(sizes, 1)[:, None])
        shrinkage = max(_IMAGINED_EXAMPLES / (_IMAGINED_EXAMPLES + size), _LEAST_SHRINKAGE)
        spread = scatter * ((1 - shrinkage) * dimensions / max(np.trace(scatter), 1e-3))
        spread += shrinkage * np.eye(dimensions)
        whitening = np.linalg.inv(np.linalg.cholesky(spread)).T.astype(np.float32)
        centre = totals.sum(axis=0) / (size + _CENTRE_DAMPING)
        empty = cls(fingerprint, vectors, names, centre, whitening, np.zeros(names.shape))
        return replace(empty, sums=empty._class_sums(vectors, labels, len(names), progress))

    def _whitened(self, vectors: Floats) -> Floats:
        present = np.count_nonzero(vectors, axis=1, keepdims=True) > 0
        return unit_length((vectors - self.centre) @ self.whitening) * present

    def _class_sums(
        self, vectors: Packed, labels: Integers, class_count: int, progress: Progress
    ) -> Floats:
        sums = np.zeros((class_count, vectors.shape[1]))
        for block, members in _blocks(vectors, labels, class_count):
            progress.check()
            sums += members @ self._whitened(block)
        return sums

    @property
    def named(self) -> Flags:
        named: Flags = np.count_nonzero(self.names, axis=1) > 0
        return named

    def neighbours(self, items: Packed, labels: Integers, progress: Progress) -> Neighbours:
        return Neighbours.recall(items, self.vectors, labels, self.seen, self.added, progress)

    def signals(
        self, items: Packed, neighbours: Neighbours, sizes: Integers, lineages: Lineages
    ) -> Signals:
        vectors = unpack(items)
        whitened = self._whitened(vectors)
        # The mean of a few examples is mostly noise, and is drawn towards the centre.
        means = self.sums / (sizes + _MEAN_DAMPING)[:, None]
        votes = neighbours.votes(len(sizes))
        signals = {
            DIRECTION: whitened @ unit_length(self.sums).T,
            DISTANCE: whitened @ means.T - np.square(means).sum(axis=1) / 2,
            # From the centre, or a name that suits every text would win every time.
            NAME_MATCH: (vectors - self.centre) @ self.names.T * (sizes + 1) ** -_NAME_FADING,
            PERCEPTRON: self._logits(whitened, len(sizes)),
            VOTES: np.log(votes + _VOTE_FLOOR),
        }
        if lineages.holders:
            directions = unit_length(lineages.pooled(self.sums.T).T)
            signals[FAMILY_MEANING] = lineages.inherited(whitened @ directions.T)
            signals[FAMILY_VOTES] = lineages.inherited(np.log(lineages.pooled(votes) + _VOTE_FLOOR))
        return {key: values.round(_DECIMALS).astype(np.float32) for key, values in signals.items()}

    def _logits(self, whitened: Floats, class_count: int) -> Floats:
        """Classes that came after the training get the average."""
        if self.perceptron is None:
            return np.zeros((len(whitened), class_count))
        logits = self.perceptron.logits(whitened)
        logits -= logits.mean(axis=1, keepdims=True)
        return np.pad(logits, ((0, 0), (0, class_count - logits.shape[1])))

    def with_perceptron(
        self, rows: Integers, labels: Integers, passes: int, progress: Progress
    ) -> "Meaning":
        """With its perceptron trained, or trained further, on some of the examples."""
        parts = (rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK))
        inputs = np.vstack([pack(self._whitened(unpack(self.vectors[part]))) for part in parts])
        sizes = np.bincount(labels, minlength=len(self.names))
        start = self.perceptron or Perceptron.untrained(len(self.centre), sizes)
        return replace(self, perceptron=start.trained(inputs, labels[rows], passes, progress))

    def changed(
        self, labels: Integers, kept: Flags, added: Packed, added_labels: Integers, names: Floats
    ) -> "Meaning":
        """With only the `kept` examples, then those added, and with the `names` of new classes."""
        class_count = len(self.names) + len(names)
        sums = np.pad(self.sums, ((0, len(names)), (0, 0)))
        sums += self._class_sums(added, added_labels, class_count, Progress())
        sums -= self._class_sums(self.vectors[~kept], labels[~kept], class_count, Progress())
        vectors = np.vstack([self.vectors if kept.all() else self.vectors[kept], added])
        seen, later = (self.seen, self.added + len(added)) if kept.all() else (Remembered(), 0)
        names = np.vstack([self.names, names])
        return replace(self, vectors=vectors, names=names, sums=sums, seen=seen, added=later)

    def to_arrays(self) -> Arrays:
        return {
            "meaning.fingerprint": storage.names_to_array([self.fingerprint]),
            **{f"meaning.{name}": getattr(self, name) for name in _STORED},
            **(self.perceptron.to_arrays() if self.perceptron else {}),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Meaning | None":
        """None if none was stored."""
        if "meaning.fingerprint" not in arrays:
            return None
        (fingerprint,) = storage.names_from_array(arrays["meaning.fingerprint"])
        vectors, names, centre, whitening, sums = (arrays[f"meaning.{name}"] for name in _STORED)
        perceptron = Perceptron.from_arrays(arrays)
        return cls(fingerprint, vectors, names, centre, whitening, sums, perceptron)


_STORED = ("vectors", "names", "centre", "whitening", "sums")


def _blocks(vectors: Packed, labels: Integers, class_count: int) -> Iterator[tuple[Floats, Floats]]:
    """Some unit vectors at a time, with the sparse matrix that adds them up by class."""
    for start in range(0, len(vectors), BLOCK):
        own = labels[start : start + BLOCK]
        entries = (np.ones(len(own)), (own, np.arange(len(own))))
        members = sparse.csr_array(entries, shape=(class_count, len(own)))
        yield unpack(vectors[start : start + BLOCK]), members
