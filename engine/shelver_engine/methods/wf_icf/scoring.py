"""The paper's formula: score(c) is the sum over an item's words of WF(w, c) * log10(N / M(w)).

WF(w, c) is how often the examples of class c hold word w, N is the number of classes that have
examples, and M(w) the number of classes that hold w. Shapes: n items, d terms, K classes.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelver_engine.analysis.terms import Sparse
from shelver_engine.analysis.weighting import with_values
from shelver_engine.arrays import Floats, Integers
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

MAX_INCREMENTAL_CELLS = 300_000_000  # A batch's terms times the classes: 1.2 GB.
_SHARE_FLOOR = 0.02


@dataclass(frozen=True)
class WordFrequencies:
    table: Sparse  # (d, K) WF, without stored zeros
    class_count: int  # N
    use_icf: bool

    def icf(self, holders: Integers) -> Floats:
        """For words that this many classes hold. It is 0 for an unknown word."""
        if not self.use_icf:
            return (holders > 0).astype(np.float64)
        ratios = np.where(holders > 0, self.class_count / np.maximum(holders, 1), 1.0)
        return np.log10(ratios)

    @cached_property
    def _icf_by_term(self) -> Floats:
        return self.icf(np.diff(self.table.indptr))

    def score(self, counts: Sparse) -> Floats:
        """(n, K)"""
        weighted = with_values(counts, counts.data * self._icf_by_term[counts.indices])
        scores: Floats = (weighted @ self.table).toarray()
        return scores

    def rows(self, positions: Integers) -> Floats:
        """(len(positions), K) WF of some terms. Position -1 is an unknown term."""
        rows = np.zeros((len(positions), self.table.shape[1]), np.float32)
        known = self.table[positions[positions >= 0]].tocoo()
        rows[np.flatnonzero(positions >= 0)[known.row], known.col] = known.data
        return rows

    def score_incrementally(
        self, counts: Sparse, positions: Integers, progress: Progress
    ) -> tuple[Floats, Floats]:
        """Adds each item under its best class before the next is scored, in a table of its own.

        Column j of `counts` is the term at `positions[j]`. Returns the (n, K) scores, and WF of
        those columns as the last item found it. An item without evidence has no class to join.
        """
        size, class_count = counts.shape[0], self.table.shape[1]
        if len(positions) * class_count > MAX_INCREMENTAL_CELLS:
            raise ShelverError(
                f"The incremental mode cannot hold {len(positions):,} different words for "
                f"{class_count:,} classes. Classify fewer items at a time, or switch it off."
            )
        table, scores = self.rows(positions), np.zeros((size, class_count))
        holders = np.count_nonzero(table, axis=1)
        icf_by_holders = self.icf(np.arange(class_count + 1))
        for row in range(size):
            if not row % 500:
                progress.report("Classifying", row, size)
            entries = slice(counts.indptr[row], counts.indptr[row + 1])
            terms, repeats = counts.indices[entries], counts.data[entries]
            products = (repeats * icf_by_holders[holders[terms]])[:, None] * table[terms]
            scores[row] = products.sum(axis=0)
            best = scores[row].argmax()
            if scores[row, best] > 0 and row < size - 1:
                holders[terms] += table[terms, best] == 0
                table[terms, best] += repeats
        return scores, table


def as_logits(scores: Floats) -> Floats:
    """Raw sums grow with the text and the corpus; each class's share of their total does not."""
    totals = scores.sum(axis=1, keepdims=True)
    shares = scores / np.where(totals > 0, totals, 1)
    logits: Floats = np.log(shares + _SHARE_FLOOR / scores.shape[1])
    return logits
