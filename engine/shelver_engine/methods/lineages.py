"""The class tree as arrays. Shapes: n items, K classes, D levels, G nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Sparse
from shelver_engine.arrays import Floats, Integers

ROOT = 0
BEYOND = -1  # Below a class's own level.


@dataclass(frozen=True)
class Lineages:
    """The nodes are the root, then the K classes, then those that hold classes."""

    above: Sequence[Sequence[str]]  # For each class, the nodes that hold it, from the top down.

    @cached_property
    def holders(self) -> list[str]:
        return list(dict.fromkeys(label for line in self.above for label in line))

    @cached_property
    def paths(self) -> Integers:
        """(K, D + 1) the nodes from the root down to each class."""
        count = len(self.above)
        numbers = {label: number for number, label in enumerate(self.holders, count + 1)}
        paths = np.full((count, max(map(len, self.above), default=0) + 2), BEYOND)
        for position, line in enumerate(self.above):
            paths[position, : len(line) + 2] = [ROOT, *map(numbers.__getitem__, line), position + 1]
        return paths

    @cached_property
    def members(self) -> Sparse:
        """(K, G) 1 where the node is the class or holds it."""
        classes, levels = np.nonzero(self.paths != BEYOND)
        entries = np.ones(len(classes), np.float32), (classes, self.paths[classes, levels])
        return sparse.csr_array(entries, shape=(len(self.above), self.node_count))

    @cached_property
    def parents(self) -> Integers:
        """(G,)"""
        parents, is_step = np.full(self.node_count, ROOT), self.paths[:, 1:] != BEYOND
        parents[self.paths[:, 1:][is_step]] = self.paths[:, :-1][is_step]
        return parents

    @property
    def node_count(self) -> int:
        return 1 + len(self.above) + len(self.holders)

    @cached_property
    def _families(self) -> tuple[Sparse, Sparse]:
        kin = self.paths > len(self.above)
        kin[:, 1] = True  # A class at the top is a family of its own.
        classes, levels = np.nonzero(kin)
        _, families = np.unique(self.paths[classes, levels], return_inverse=True)
        members = sparse.csr_array((np.ones(len(classes), np.float32), (classes, families)))
        return members, sparse.csr_array(members.multiply(1 / members.sum(axis=1)[:, None]))

    def pooled(self, values: Floats) -> Floats:
        """From a column for each class to the sums for each family."""
        sums: Floats = values @ self._families[0]
        return sums

    def inherited(self, pooled: Floats) -> Floats:
        """And back: each class gets the mean over the families that it belongs to."""
        means: Floats = pooled @ self._families[1].T
        return means
