"""Groups of items that are each other's neighbours, however many there are. Shapes: n items."""

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Sparse
from shelver_engine.arrays import Floats, Integers
from shelver_engine.progress import Progress

_SWEEPS = 20  # At most. A handful is usual.
_BLOCK = 250  # Rows between two checks for a cancel.


def communities(likeness: Floats, progress: Progress) -> Integers:
    """(n,) numbers from an (n, n) likeness, by Louvain's method (Blondel and others, 2008)."""
    groups: Integers = np.arange(len(likeness))
    graph = _neighbour_graph(likeness, progress)
    while True:
        groups = _improved(graph, groups, progress)
        members = membership(groups)
        joined = _improved(members @ graph @ members.T, np.arange(members.shape[0]), progress)
        if joined.max() == groups.max():
            return groups
        groups = joined[groups]


def membership(groups: Integers) -> Sparse:
    """(groups, n) ones. An item whose number is negative is in none."""
    rows = np.flatnonzero(groups >= 0)
    shape = (groups.max(initial=-1) + 1, len(groups))
    return sparse.csr_array((np.ones(len(rows), np.float32), (groups[rows], rows)), shape=shape)


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return scaled


def _neighbour_graph(likeness: Floats, progress: Progress) -> Sparse:
    """Two items are near if they are like the same others, which is steadier than one pair."""
    count = len(likeness)
    profiles = np.maximum(likeness, 0)
    np.fill_diagonal(profiles, 0)
    np.fill_diagonal(profiles, profiles.max(axis=1))
    profiles = unit(profiles)
    profiles = unit(profiles - profiles.mean(axis=0))
    kept, blocks = max(int(count**0.5), 2), []
    for start in range(0, count, _BLOCK):
        progress.check()
        near = profiles[start : start + _BLOCK] @ profiles.T
        np.fill_diagonal(near[:, start:], 0)
        least = np.partition(near, -kept, axis=1)[:, -kept, None]
        blocks.append(sparse.csr_array(np.where((near >= least) & (near > 0), near, 0)))
    graph = sparse.vstack(blocks, format="csr")
    return (graph + graph.T).astype(np.float64)


def _improved(graph: Sparse, groups: Integers, progress: Progress) -> Integers:
    """Move each node to the group where it adds most modularity, until none gains."""
    graph, groups, count = graph.tocsr(), groups.copy(), len(groups)
    degrees, loops = graph.sum(axis=1), graph.diagonal()
    shares = degrees / max(degrees.sum(), 1e-9)
    totals, chance = np.bincount(groups, degrees, count), np.random.default_rng(0)
    for _ in range(_SWEEPS):
        before = groups.copy()
        for node in chance.permutation(count).tolist():
            progress.check()
            edges, own = slice(*graph.indptr[node : node + 2]), groups[node]
            totals[own] -= degrees[node]
            links = np.bincount(groups[graph.indices[edges]], graph.data[edges], count)
            gains = links - shares[node] * totals
            gains[own] += 1e-9 - loops[node]
            groups[node] = gains.argmax()
            totals[groups[node]] += degrees[node]
        if (groups == before).all():
            break
    return np.unique(groups, return_inverse=True)[1]
