"""Arithmetic on a few rows of a sparse matrix. scipy's own indexing costs more than the work."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Sparse, count_matrix
from shelver_engine.arrays import Floats, Integers


def matrix_of(rows: Sequence[Sequence[int]], width: int) -> Sparse:
    """Ones in the columns that each row lists."""
    starts = np.cumsum([0, *map(len, rows)])
    return ones(count_matrix(np.fromiter(chain.from_iterable(rows), np.int32), starts, width))


def ones(matrix: Sparse) -> Sparse:
    parts = (np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr)
    return sparse.csr_array(parts, shape=matrix.shape)


def row_of(matrix: Sparse, row: int) -> tuple[Integers, Floats]:
    """Its columns and values."""
    part = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[part], matrix.data[part]


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """Each start and the numbers after it, joined."""
    ends = np.cumsum(sizes)
    joined: Integers = np.repeat(starts - ends + sizes, sizes) + np.arange(sizes.sum())
    return joined


def entries(matrix: Sparse, rows: Integers) -> tuple[Integers, Integers]:
    """The places of these rows' entries in the matrix's arrays, and how many each row has."""
    starts = matrix.indptr[rows]
    sizes = matrix.indptr[rows + 1] - starts
    return ranges(starts, sizes), sizes


def weighted_sum(matrix: Sparse, rows: Integers, weights: Floats | None = None) -> Floats:
    """The sum of these rows, as one dense row."""
    places, sizes = entries(matrix, rows)
    values = matrix.data[places]
    if weights is not None:
        values = values * np.repeat(weights, sizes)
    return np.bincount(matrix.indices[places], values, matrix.shape[1]).astype(np.float32)


def largest(values: Floats, count: int) -> Integers:
    """The positions of the largest values above zero, in no order."""
    found = np.flatnonzero(values > 0)
    if len(found) <= count:
        return found
    return found[np.argpartition(values[found], -count)[-count:]]
