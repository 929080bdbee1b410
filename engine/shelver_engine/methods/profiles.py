"""Which words the examples of each class hold. Shapes: n items, d terms, K classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Counts, Sparse
from shelver_engine.analysis.weighting import inverse_frequency, row_sums, with_values
from shelver_engine.arrays import Flags, Floats, Integers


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
class ClassProfiles:
    presence: Sparse  # (d, K) how many of a class's examples hold a term
    sizes: Integers  # (K,) examples
    names: Sparse  # (K, d) the terms of each class's name

    @classmethod
    def of(cls, counts: Sparse, labels: Integers, names: Sparse) -> "ClassProfiles":
        held, count = with_values(counts, np.ones_like(counts.data)), names.shape[0]
        return cls(by_class(held, labels, count), np.bincount(labels, minlength=count), names)

    def with_examples(self, counts: Sparse, labels: Integers, names: Sparse) -> "ClassProfiles":
        """The new examples may bring new terms and classes."""
        more = ClassProfiles.of(counts, labels, names)
        sizes = np.pad(self.sizes, (0, len(more.sizes) - len(self.sizes))) + more.sizes
        presence = widened(self.presence, more.presence.shape) + more.presence
        return ClassProfiles(presence, sizes, names)

    def with_classes(self, count: int) -> "ClassProfiles":
        """With empty ones added, to make this many."""
        width, sizes = self.presence.shape[0], np.pad(self.sizes, (0, count - len(self.sizes)))
        return ClassProfiles(
            widened(self.presence, (width, count)), sizes, widened(self.names, (count, width))
        )

    def without_examples(self, counts: Sparse, labels: Integers) -> "ClassProfiles":
        fewer = ClassProfiles.of(counts, labels, self.names)
        return ClassProfiles(self.presence - fewer.presence, self.sizes - fewer.sizes, self.names)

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

    def holders(self, terms: Sparse, classes: Integers) -> tuple[Floats, Integers]:
        """For each entry: how many examples of its row's class hold the term, out of how many."""
        own = np.repeat(classes, np.diff(terms.indptr))
        holders = self.presence[terms.indices, own] if len(own) else np.empty(0, np.float32)
        return holders, self.sizes[own]

    def overlap(self, items: Counts, classes: Integers) -> tuple[Floats, Floats]:
        """(n,) the cosine to a class's mean example, and the share of words that it knows."""
        known, (holders, _) = items.known, self.holders(items.known, classes)
        squares = np.square(self.idf[known.indices])
        unknown_idf = inverse_frequency(np.zeros(1), int(self.sizes.sum()))
        total = np.maximum(row_sums(known, squares) + items.unknown * np.square(unknown_idf), 1)
        lengths = np.sqrt(total) * np.maximum(self._lengths[classes], 1)
        return row_sums(known, squares * holders) / lengths, row_sums(
            known, squares * (holders > 0)
        ) / total

    @cached_property
    def _boilerplate(self) -> Flags:
        """(d,) the terms that most examples of two or more classes hold."""
        usual = self.presence.data > np.maximum(self.sizes[self.presence.indices] / 2, 1)
        return row_sums(self.presence, usual.astype(np.float32)) >= 2

    def mostly_boilerplate(self, items: Counts, classes: Integers) -> Flags:
        """(n,) such as a footer and a page number: no other word is well known in the class."""
        known, shared = items.known, self._boilerplate[items.known.indices]
        attested = ~shared & (self.holders(known, classes)[0] >= 2)
        mostly = (
            2 * row_sums(known, shared.astype(np.float32)) > np.diff(known.indptr) + items.unknown
        )
        boilerplate: Flags = mostly & (row_sums(known, attested.astype(np.float32)) == 0)
        return boilerplate
