"""Whether the examples of an item's best class hold anything like it.

Confidence only weighs classes against each other, so it cannot see that an item belongs to none.
Shapes: n items, d terms, K classes.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Counts, Sparse
from shelver_engine.analysis.weighting import inverse_frequency, row_sums, with_values
from shelver_engine.arrays import Arrays, Flags, Floats, Integers

_TELLING_RATIO = 2.0  # How much commoner a word must be in one class than in another.
_LEAST_FOR_OWN_BAR = 3
_WELL_COVERED = 0.75
# A long text shares some words with any class, which lifts its scores and its resemblance. So it
# must also come near the coverage that is usual in the class.
_LONG = 1.5  # Times the usual number of different words.
_NEVER_LONG = 30  # Different words. A title's coverage is mostly chance.
_LEAST_OF_USUAL_COVERAGE = 0.75


def by_class(counts: Sparse, labels: Integers, class_count: int) -> Sparse:
    """(d, K) the sum of each class's rows."""
    size = len(labels)
    places = (labels.astype(np.int32), np.arange(size, dtype=np.int32))
    members = sparse.csr_array((np.ones(size, np.float32), places), shape=(class_count, size))
    return (members @ counts).T.tocsr()


def widened(matrix: Sparse, shape: tuple[int, int]) -> Sparse:
    """With empty rows and columns added."""
    starts = np.pad(matrix.indptr, (0, shape[0] - matrix.shape[0]), mode="edge")
    return sparse.csr_array((matrix.data, matrix.indices, starts), shape=shape)


@dataclass(frozen=True)
class Bars:
    """Where unfamiliar begins. Each is (K + 1,): for each class, and last for any class."""

    resemblance: Floats
    length: Floats
    coverage: Floats  # Asked only of an item above that length.

    def to_arrays(self) -> Arrays:
        return {f"bars.{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Bars":
        return cls(*(arrays[f"bars.{field.name}"] for field in fields(cls)))


@dataclass(frozen=True)
class Familiarity:
    """Each is (n,), and about the item's best class. Words are weighted by their IDF."""

    resemblance: Floats  # The cosine to the class's mean example.
    coverage: Floats  # The share of the item's words that the class has seen.
    length: Integers  # How many different words the item has.
    only_shared: Flags  # It has words of the class, and all are about as common in the runner-up.

    @classmethod
    def joined(cls, parts: "list[Familiarity]") -> "Familiarity":
        columns: list[Any] = [
            np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)
        ]
        return cls(*columns)

    def bars(self, best: Integers, right: Flags, class_count: int) -> Bars:
        """From held-out examples: what is far from usual in each class."""
        bars = np.tile(self._bars_among(right), (class_count + 1, 1))
        for label in np.flatnonzero(np.bincount(best[right]) >= _LEAST_FOR_OWN_BAR):
            bars[label] = self._bars_among(right & (best == label))
        return Bars(*bars.T)

    def _bars_among(self, usual: Flags) -> Floats:
        if not usual.any():
            return np.zeros(len(fields(Bars)))
        resemblance = self.resemblance[usual]
        return np.array(
            [
                min(np.median(resemblance) / 2, np.quantile(resemblance, 0.05)),
                max(_LONG * np.median(self.length[usual]), _NEVER_LONG),
                _LEAST_OF_USUAL_COVERAGE * np.median(self.coverage[usual]),
            ]
        )

    def unfamiliar(self, bars: Bars, best: Integers) -> Flags:
        # A class that a correction added has no bars yet, and borrows the last ones.
        own = np.minimum(best, len(bars.resemblance) - 1)
        # A few typed words resemble no document, but the class knows them.
        unlike = (self.resemblance <= bars.resemblance[own]) & (self.coverage < _WELL_COVERED)
        only_long = (self.length > bars.length[own]) & (self.coverage < bars.coverage[own])
        unfamiliar: Flags = unlike | only_long
        return unfamiliar


@dataclass(frozen=True)
class ClassProfiles:
    presence: Sparse  # (d, K) how many of a class's examples hold a term
    sizes: Integers  # (K,) examples

    @classmethod
    def of(cls, counts: Sparse, labels: Integers, class_count: int) -> "ClassProfiles":
        held = with_values(counts, np.ones_like(counts.data))
        return cls(by_class(held, labels, class_count), np.bincount(labels, minlength=class_count))

    def with_examples(self, counts: Sparse, labels: Integers, class_count: int) -> "ClassProfiles":
        """The new examples may bring new terms and classes."""
        more = ClassProfiles.of(counts, labels, class_count)
        sizes = np.pad(self.sizes, (0, class_count - len(self.sizes))) + more.sizes
        return ClassProfiles(widened(self.presence, more.presence.shape) + more.presence, sizes)

    def without_examples(self, counts: Sparse, labels: Integers) -> "ClassProfiles":
        fewer = ClassProfiles.of(counts, labels, len(self.sizes))
        return ClassProfiles(self.presence - fewer.presence, self.sizes - fewer.sizes)

    @cached_property
    def frequency(self) -> Floats:
        """(d,) how many examples hold each term."""
        return row_sums(self.presence, self.presence.data)

    @cached_property
    def idf(self) -> Floats:
        return inverse_frequency(self.frequency, int(self.sizes.sum()))

    @cached_property
    def _lengths(self) -> Floats:
        """(K,) the length of the sum of each class's examples."""
        squares = with_values(self.presence, np.square(self.presence.data)).T @ np.square(self.idf)
        lengths: Floats = np.sqrt(squares)
        return lengths

    def knows_any(self, counts: Sparse) -> Flags:
        """(n,) whether some example holds any of the item's terms."""
        return row_sums(counts, self.frequency[counts.indices]) > 0

    def familiarity(self, items: Counts, best: Integers, runner_up: Integers) -> Familiarity:
        known = items.known
        lengths = np.diff(known.indptr)
        own, rival = np.repeat(best, lengths), np.repeat(runner_up, lengths)
        in_own, in_rival = (self._holders(known.indices, classes) for classes in (own, rival))
        squares = np.square(self.idf[known.indices])
        unknown_idf = inverse_frequency(np.zeros(1), int(self.sizes.sum()))
        total = np.maximum(row_sums(known, squares) + items.unknown * np.square(unknown_idf), 1)
        shared = row_sums(known, squares * in_own)
        telling = in_own * self.sizes[rival] >= _TELLING_RATIO * in_rival * self.sizes[own]
        return Familiarity(
            resemblance=shared / (np.sqrt(total) * np.maximum(self._lengths[best], 1)),
            coverage=row_sums(known, squares * (in_own > 0)) / total,
            length=lengths + items.unknown,
            only_shared=(shared > 0) & (row_sums(known, in_own * telling) == 0),
        )

    @cached_property
    def _boilerplate(self) -> Flags:
        """(d,) the terms that most examples of two or more classes hold."""
        usual = self.presence.data > np.maximum(self.sizes[self.presence.indices] / 2, 1)
        return row_sums(self.presence, usual.astype(np.float32)) >= 2

    def mostly_boilerplate(self, items: Counts, best: Integers) -> Flags:
        """(n,) such as a footer and a page number: no other word is well known in the class."""
        known, lengths = items.known, np.diff(items.known.indptr)
        shared = self._boilerplate[known.indices]
        attested = ~shared & (self._holders(known.indices, np.repeat(best, lengths)) >= 2)
        mostly = 2 * row_sums(known, shared.astype(np.float32)) > lengths + items.unknown
        boilerplate: Flags = mostly & (row_sums(known, attested.astype(np.float32)) == 0)
        return boilerplate

    def _holders(self, terms: Integers, classes: Integers) -> Floats:
        holders: Floats = self.presence[terms, classes] if len(terms) else np.empty(0, np.float32)
        return holders
