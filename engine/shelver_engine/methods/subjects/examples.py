"""What the examples say about subjects. Shapes: N examples, S subjects, T terms, d dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Sparse, count_matrix
from shelver_engine.analysis.weighting import (
    document_frequency,
    inverse_frequency,
    tf_idf,
    with_values,
)
from shelver_engine.arrays import Floats, Integers
from shelver_engine.methods.subjects.rows import ranges

_OPENING = 200  # Characters.
_BUCKETS = 262_139
_RIDGE = 3.0


@dataclass(frozen=True)
class ReadExamples:
    counts: Sparse  # (N, T)
    spellings: Sparse  # (N, buckets)
    vectors: Floats  # (N, d). Without an encoder, d is 0.
    subjects: Sparse  # (N, S) ones
    named: Sparse  # (N, S) ones where a label of the subject stands in the text

    def subset(self, rows: Integers) -> "ReadExamples":
        return ReadExamples(*(part[rows] for part in vars(self).values()))


def spellings(texts: Sequence[str]) -> Sparse:
    """Counts of the runs of four characters in each text's opening, hashed.

    Unlike stems they keep a title's form and language: "A Play in Four Acts", "Tome II".
    """
    openings = [f" {text[:_OPENING].lower()} " for text in texts]
    codes = np.frombuffer("".join(openings).encode("utf-32-le", "surrogatepass"), "<u4")
    lengths = np.fromiter(map(len, openings), np.int64, len(texts))
    sizes = np.maximum(lengths - 3, 0)
    places = ranges(np.cumsum(lengths) - lengths, sizes)
    hashes = np.zeros(len(places), np.int64)
    for offset in range(4):
        hashes = (hashes * 8_191 + codes[places + offset]) % _BUCKETS
    return count_matrix(hashes.astype(np.int32), np.cumsum([0, *sizes]), _BUCKETS)


class TfIdfIndex:
    def __init__(self, counts: Sparse) -> None:
        self._idf = inverse_frequency(document_frequency(counts), counts.shape[0])
        self.rows = tf_idf(counts, self._idf)
        self._by_term = sparse.csr_array(self.rows.T)

    def cosines(self, counts: Sparse) -> Floats:
        """(n, N)"""
        cosines: Floats = (tf_idf(counts, self._idf) @ self._by_term).toarray()
        return cosines


class ExampleIndex:
    def __init__(self, examples: ReadExamples) -> None:
        self.vectors, self.subjects = vectors, subjects = examples.vectors, examples.subjects
        self.words, self.spellings = TfIdfIndex(examples.counts), TfIdfIndex(examples.spellings)
        self.uses = document_frequency(subjects)  # (S,)
        self.times_named = document_frequency(examples.named)
        self.times_right = document_frequency(sparse.csr_array(examples.named * subjects))
        self.by_subject = sparse.csr_array(subjects.T)
        together = self.by_subject @ subjects
        together = sparse.csr_array(together - sparse.diags_array(together.diagonal()))
        divisors = np.repeat(self.uses + 2, np.diff(together.indptr))
        self.companions = with_values(together, together.data / divisors)  # (S, S) chances

        self.mean = mean = vectors.sum(axis=0) / np.float32(max(len(vectors), 1))
        self.used = np.flatnonzero(self.uses)  # The subjects that have a row in the next two.
        sums = self.by_subject[self.used] @ vectors
        self.centres = unit(sums)
        spread = vectors.T @ vectors - len(vectors) * np.outer(mean, mean)
        inverse = np.linalg.inv(spread + _RIDGE * np.eye(len(mean), dtype=np.float32))
        # Ridge regression from a text's vector to each subject.
        sums -= self.uses[self.used, None].astype(np.float32) * mean
        self.directions = sums @ inverse
        self.direction_scales = 1 / np.sqrt((self.directions * sums).sum(axis=1).clip(0) + 1e-4)


def unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return units
