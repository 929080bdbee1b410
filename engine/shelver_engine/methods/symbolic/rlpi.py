"""Step 1 of the symbolic method: the responses that RLPI regresses the term vectors onto.

They are the top non-constant solutions y of W y = l D y, for a graph W over the examples with
degrees D. Each is scaled so that y' D y is the sum of the degrees. Shapes: n examples, m axes.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, eigsh

from shelver_engine.analysis.terms import Sparse
from shelver_engine.arrays import Floats, Integers
from shelver_engine.progress import Progress

_DENSE_UP_TO = 1_500  # Examples.
_BLOCK_CELLS = 10_000_000  # Cosines held at a time.


def neighbour_graph(vectors: Sparse, neighbours: int, progress: Progress) -> Sparse:
    """(n, n) sparse: 1 where either example is among the other's nearest by cosine."""
    size, transposed = vectors.shape[0], vectors.T.tocsr()
    nearest = np.zeros((size, min(neighbours, size)), np.int32)
    weights = np.zeros(nearest.shape)
    step = max(_BLOCK_CELLS // size, 1)
    for first in range(0, size, step):
        progress.report("Finding neighbours", first, size)
        block = vectors[first : first + step] @ transposed
        for offset in range(block.shape[0]):
            row, entries = first + offset, slice(block.indptr[offset], block.indptr[offset + 1])
            others = block.indices[entries]
            cosines = np.where(others == row, 0, block.data[entries])
            count = min(nearest.shape[1], len(others))
            if count:
                top = np.argpartition(-cosines, count - 1)[:count]
                nearest[row, :count], weights[row, :count] = others[top], cosines[top] > 0
    rows = np.repeat(np.arange(size), nearest.shape[1])
    graph = sparse.csr_array((weights.ravel(), (rows, nearest.ravel())), shape=(size, size))
    graph = graph.maximum(graph.T)
    graph.eliminate_zeros()
    return graph


def class_responses(labels: Integers, count: int) -> Floats:
    """(n, m) for the class graph, which joins all pairs of a class by 1 over its size.

    Every degree is 1, and the only solutions with l > 0 are constant on each class. So there are
    at most K - 1 axes, and the graph need not be built.
    """
    return _contrasts(labels, np.ones(len(labels)), count)


def graph_responses(graph: Sparse, count: int, progress: Progress) -> Floats:
    """(n, m) for any graph, largest l first. An example without neighbours gets zeros."""
    degrees = graph.sum(axis=1)
    linked = np.flatnonzero(degrees > 0)
    count = min(count, max(len(linked) - 1, 0))
    responses = np.zeros((graph.shape[0], count), np.float32)
    if count:
        graph, degrees = graph[linked][:, linked], degrees[linked]
        # A graph in several parts has l = 1 once for each. Iterative solvers miss such repeats.
        _, parts = connected_components(graph, directed=False)
        contrasts = _contrasts(parts, degrees, count)
        found = contrasts.shape[1]
        responses[linked, :found] = contrasts
        if found < count:
            responses[linked, found:] = _within_parts(graph, parts, count - found, progress)
    return responses


def _contrasts(parts: Integers, degrees: Floats, count: int) -> Floats:
    """Solutions that are constant on each part: each, largest first, against those after it."""
    _, first_rows, parts = np.unique(parts, return_index=True, return_inverse=True)
    volumes = np.bincount(parts, degrees)
    order = np.lexsort((first_rows, -volumes))
    ranks, volumes = np.argsort(order)[parts], volumes[order]
    remaining = volumes[::-1].cumsum()[::-1]
    contrasts = np.empty((len(parts), min(count, len(volumes) - 1)), np.float32)
    for axis in range(contrasts.shape[1]):
        response = (ranks == axis) - (ranks >= axis) * (volumes[axis] / remaining[axis])
        contrasts[:, axis] = response * np.sqrt(remaining[0] / (degrees @ np.square(response)))
    return contrasts


def _within_parts(graph: Sparse, parts: Integers, count: int, progress: Progress) -> Floats:
    """The top solutions with l < 1, from the eigenvectors of D^-1/2 W D^-1/2."""
    progress.report("Finding axes")
    size, degrees = graph.shape[0], graph.sum(axis=1)
    scale = sparse.diags_array(1 / np.sqrt(degrees))
    normalised = scale @ graph @ scale
    volumes = np.bincount(parts, degrees)
    known = sparse.csr_array((np.sqrt(degrees / volumes[parts]), (np.arange(size), parts)))

    def apply(vectors: Floats) -> Floats:
        progress.check()
        # Sends the known solutions from 1 to -2, below all the others.
        product: Floats = normalised @ vectors - 3 * (known @ (known.T @ vectors))
        return product

    if size <= _DENSE_UP_TO:
        values, vectors = np.linalg.eigh(apply(np.eye(size)))
    else:
        operator = LinearOperator((size, size), apply, dtype=np.float64)
        start = np.random.default_rng(0).standard_normal(size)
        values, vectors = eigsh(operator, count, which="LA", v0=start, tol=1e-4)
    responses: Floats = scale @ vectors[:, np.argsort(-values)[:count]] * np.sqrt(degrees.sum())
    return responses
