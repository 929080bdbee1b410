"""The words that set each class apart from the others."""

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import read_terms
from shelver_engine.analysis.words import Analysis
from shelver_engine.methods.contract import Examples
from shelver_engine.progress import Progress

_WORDS = 8
_SAMPLE = 50_000  # Examples; a class's commonest words show in far fewer.
_OPENING = 4_000  # Characters read of each.
_LEAST_RATIO = 2


def telling_words(examples: Examples, language: str, progress: Progress) -> list[tuple[str, ...]]:
    """For each class, the most telling first.

    A word that is in a share p of the class's examples and q of the others scores p log(p / q).
    """
    rows = np.random.default_rng(0).permutation(len(examples.ids))[:_SAMPLE]
    sample = examples.subset(rows)
    terms = read_terms(
        [text[:_OPENING] for text in sample.texts],
        Analysis.of(language, stemming=False),
        progress.within("Finding telling words"),
    )
    membership = sparse.csr_array(
        (np.ones(len(rows)), (sample.labels, np.arange(len(rows)))),
        shape=(len(examples.classes), len(rows)),
    )
    holders = membership @ terms.counts().sign()
    everywhere = holders.sum(axis=0)
    words = []
    for position, size in enumerate(membership.sum(axis=1)):
        entries = slice(holders.indptr[position], holders.indptr[position + 1])
        found, inside = holders.indices[entries], holders.data[entries]
        outside = everywhere[found] - inside
        ratio = inside / max(size, 1) / ((outside + 1) / (len(rows) - size + 1))
        telling = np.flatnonzero((inside >= 2) & (ratio >= _LEAST_RATIO))
        best = telling[np.argsort(-(inside * np.log(ratio))[telling], kind="stable")[:_WORDS]]
        words.append(tuple(terms.terms[term] for term in found[best]))
    return words
