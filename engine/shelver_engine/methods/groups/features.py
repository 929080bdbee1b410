"""What the items of a pile are compared by. Shapes: n items, d terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Sparse, read_terms
from shelver_engine.analysis.weighting import document_frequency, tf_idf, unit_rows
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Floats, Integers
from shelver_engine.documents.dates.spellings import mentions_in
from shelver_engine.progress import Progress

CHARACTERS = 5_000  # Of each text.
_FADING = 2.0  # After so many rare words of an opening, a word counts 1/e as much.
_SHORT_NUMBER = 4  # Figures. An amount or a year says nothing, but an account's number does.


@dataclass(frozen=True)
class Features:
    analysis: Analysis
    terms: Sequence[str]
    rarity: Floats  # (d,)
    words: Sparse  # (n, d) unit rows, of the whole text
    heads: Sparse  # (n, d) unit rows, of the opening
    meanings: Floats | None  # (n, width) unit rows

    def of(self, rows: Integers) -> "Features":
        meanings = None if self.meanings is None else self.meanings[rows]
        return replace(self, words=self.words[rows], heads=self.heads[rows], meanings=meanings)


def read_features(
    texts: Sequence[str],
    openings: Sequence[str],
    background: Sequence[str],
    meanings: Floats | None,
    language: str,
    progress: Progress,
) -> Features:
    """`background` holds other texts of the same person, which show what words are common."""
    undated = []
    for text in (*openings, *texts, *background):
        progress.check()
        undated.append(without_dates(text[:CHARACTERS]))
    count, analysis = len(texts), Analysis.of(language, stemming=True)
    sequences = read_terms(undated, analysis, progress)
    counts = sequences.counts()[count:]
    frequency = np.maximum(document_frequency(counts), 1)
    rarity = np.log((counts.shape[0] + 1) / frequency).astype(np.float32)
    rarity[[term.isdigit() and len(term) <= _SHORT_NUMBER for term in sequences.terms]] = 1e-6
    starts = sequences.starts[: count + 1]
    numbers = sequences.numbers[: starts[-1]]
    # The sender comes first among the words that are not on every letter, as the reader's are.
    spent = np.concatenate([[0], np.cumsum(rarity[numbers] / rarity.max(initial=1), dtype=float)])
    earlier = spent[:-1] - np.repeat(spent[starts[:-1]], np.diff(starts))
    weights = np.sqrt(rarity[numbers]) * (np.exp(-earlier / _FADING) + 1e-6)
    heads = sparse.csr_array((weights.astype(np.float32), numbers, starts), (count, len(rarity)))
    heads.sum_duplicates()
    words = tf_idf(counts[:count], rarity)
    return Features(analysis, sequences.terms, rarity, words, unit_rows(heads), meanings)


def without_dates(text: str) -> str:
    """Letters of one month have nothing else in common."""
    parts, at = [], 0
    for mention in mentions_in(text):
        parts.append(text[at : mention.start])
        at = mention.end
    return " ".join([*parts, text[at:]])
