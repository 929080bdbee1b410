"""The sources that need no encoder. Shapes: n items, f features, K classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Sparse
from shelver_engine.analysis.weighting import row_sums, with_values
from shelver_engine.arrays import Arrays, Floats, Integers
from shelver_engine.methods.blend.features import FeatureSpace
from shelver_engine.methods.blend.signals import (
    FAMILY_WORDS,
    LOG_PROJECTION,
    PROJECTION,
    WORD_ODDS,
    WORD_SHARES,
    Signal,
    Signals,
)
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.profiles import ClassProfiles
from shelver_engine.methods.wf_icf.scoring import WordFrequencies

_PROJECTION_FLOOR = 0.05
_IMAGINED_HOLDERS = 0.3  # For each class and word, which keeps one sighting from meaning much.


@dataclass(frozen=True)
class Projection:
    """The symbolic method's ridge projection onto the classes, over richer features."""

    space: FeatureSpace
    weights: Floats  # (f, K) float16
    counted_shares: Floats  # (K,) of the examples

    @cached_property
    def shares(self) -> Floats:
        """(K,) evened out as far as chance explains their differences (James and Stein's rule).

        Otherwise a class that happens to have two more examples outweighs a telling word.
        """
        taught = self.counted_shares > 0
        count = int(taught.sum())
        gaps = np.where(taught, self.counted_shares - 1 / max(count, 1), 0)
        unevenness = self.space.text_count * count * float(gaps @ gaps)  # Pearson's chi-squared.
        by_chance = min(max(count - 1, 0) / max(unevenness, 1e-9), 1)
        shares: Floats = self.counted_shares - by_chance * gaps
        return shares

    def project(self, vectors: Sparse, class_count: int) -> Floats:
        """(n, class_count). Classes that came after the training get 0."""
        used, narrow = _used_columns(vectors)
        projected = narrow @ self.weights[used].astype(np.float32) + self.shares
        return np.pad(projected, ((0, 0), (0, class_count - len(self.shares))))

    def to_arrays(self) -> Arrays:
        own = {"projection.weights": self.weights, "projection.shares": self.counted_shares}
        return {**self.space.to_arrays(), **own}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Projection":
        space = FeatureSpace.from_arrays(arrays)
        return cls(space, arrays["projection.weights"], arrays["projection.shares"])


def projection_signals(projected: Floats) -> Signals:
    """A projection estimates a probability, so its logarithm is what adds up with the others."""
    floored = np.maximum(projected, 0) + _PROJECTION_FLOOR
    return {PROJECTION: projected, LOG_PROJECTION: np.log(floored)}


def family_signals(projected: Floats, lineages: Lineages) -> Signals:
    """Regression is linear, so a node's projection is the sum of its classes'."""
    if not lineages.holders:
        return {}
    pooled = projection_signals(lineages.pooled(projected))[LOG_PROJECTION]
    return {FAMILY_WORDS: lineages.inherited(pooled)}


def count_signals(counts: Sparse, profiles: ClassProfiles) -> Signals:
    """WF-ICF, made comparable between items and classes."""
    weighted, tables = _count_tables(counts, profiles)
    return {signal: (weighted @ table).toarray() for signal, table in tables.items()}


def count_signals_by_term(counts: Sparse, profiles: ClassProfiles) -> Signals:
    """For one item: a row for each of its known terms. The rows add up to its WF-ICF signals."""
    weighted, tables = _count_tables(counts, profiles)
    return {signal: weighted.data[:, None] * table.toarray() for signal, table in tables.items()}


def _count_tables(counts: Sparse, profiles: ClassProfiles) -> tuple[Sparse, dict[Signal, Sparse]]:
    """The items' term weights, and what each of those terms gives each class.

    WF counts a word once in an example and is divided by the size of the class. The shares are
    the paper's WF * ICF, with a word's WF adding up to 1 over the classes. The odds are the
    logarithm of smoothed WF, which tells a well-attested word from a chance one.
    """
    used, narrow = _used_columns(counts)
    damped = 1 + np.log(narrow.data)
    lengths = np.sqrt(np.maximum(row_sums(narrow, damped), 1))
    weighted = with_values(narrow, damped / np.repeat(lengths, np.diff(narrow.indptr)))

    class_count = max(int(np.count_nonzero(profiles.sizes)), 1)
    volumes = np.ones(profiles.presence.shape[0], np.float32) @ profiles.presence + 1
    frequencies = profiles.presence[used]
    holders = np.diff(frequencies.indptr)
    rates = frequencies.data * (volumes.sum() / class_count / volumes)[frequencies.indices]
    icf = WordFrequencies(frequencies, class_count, use_icf=True).icf(holders)
    totals = np.repeat(row_sums(frequencies, rates), holders)
    shares = (np.repeat(icf, holders) * rates / totals).astype(np.float32)
    odds = np.log1p(rates / _IMAGINED_HOLDERS).astype(np.float32)
    return weighted, {
        WORD_SHARES: with_values(frequencies, shares),
        WORD_ODDS: with_values(frequencies, odds),
    }


def _used_columns(matrix: Sparse) -> tuple[Integers, Sparse]:
    """The columns that hold anything, and the matrix of only those: one item needs few weights."""
    held = np.zeros(matrix.shape[1], np.bool_)
    held[matrix.indices] = True
    used = np.flatnonzero(held)
    columns = (held.cumsum(dtype=np.int32) - 1)[matrix.indices]
    shape = (matrix.shape[0], len(used))
    return used, sparse.csr_array((matrix.data, columns, matrix.indptr), shape=shape)
