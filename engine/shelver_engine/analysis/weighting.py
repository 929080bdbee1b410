"""From counts to unit-length vectors. Shapes: n texts, d terms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from shelver_engine.analysis.terms import Sparse


def with_values(matrix: Sparse, values: NDArray[Any]) -> Sparse:
    """The same entries with other values. The index arrays are shared."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_sums(matrix: Sparse, values: NDArray[Any]) -> NDArray[np.floating[Any]]:
    """(n,) the sum over each row of `values`, which has one value for each entry of the matrix."""
    sums: NDArray[np.floating[Any]] = with_values(matrix, values) @ np.ones(
        matrix.shape[1], np.float32
    )
    return sums


def document_frequency(counts: Sparse) -> NDArray[np.int64]:
    """(d,) how many texts hold each term."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def inverse_frequency(frequency: NDArray[Any], text_count: int) -> NDArray[np.float32]:
    """Smoothed IDF: 1 + ln((1 + n) / (1 + frequency))."""
    idf: NDArray[np.float32] = (1 + np.log((1 + text_count) / (1.0 + frequency))).astype(np.float32)
    return idf


def unit_rows(matrix: Sparse) -> Sparse:
    lengths = np.sqrt(row_sums(matrix, np.square(matrix.data)))
    return with_values(matrix, matrix.data / np.repeat(lengths, np.diff(matrix.indptr)))


def tf_idf(counts: Sparse, idf: NDArray[np.floating[Any]]) -> Sparse:
    """(n, d) rows of (1 + ln count) * IDF, of unit length unless they are empty."""
    return unit_rows(with_values(counts, (1 + np.log(counts.data)) * idf[counts.indices]))
