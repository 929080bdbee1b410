"""Finding a vocabulary's labels in a text. Shapes: S subjects, L labels, d encoder dimensions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from shelver_engine.analysis.terms import Sparse, TermSequences, count_matrix, read_terms
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.analysis.weighting import (
    document_frequency,
    inverse_frequency,
    row_sums,
    with_values,
)
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Floats, Integers
from shelver_engine.methods.subjects.rows import ones, ranges, row_of, weighted_sum
from shelver_engine.progress import Progress

# What tells headings apart in a catalogue, and seldom stands in a text: qualifiers and dates.
_QUALIFIER = re.compile(r"\([^()]*\)|,[^,]*\d{3}[^,]*")
_LONGEST_PHRASE = 11  # Terms. Six characters of a script without spaces make as many.
_GRAM = 4


def bare(label: str) -> str:
    return _QUALIFIER.sub(" ", label).strip() or label


class Shares:
    """How much of each label a text holds, by IDF. The units are stems, or pieces of them."""

    def __init__(self, counts: Sparse) -> None:
        idf = inverse_frequency(document_frequency(counts), counts.shape[0])[counts.indices]
        self.weights = row_sums(counts, idf)  # (L,)
        shares = with_values(counts, idf / np.repeat(self.weights, np.diff(counts.indptr)))
        self._by_unit = sparse.csr_array(shares.T)

    def found(self, units: Integers) -> Floats:
        """(L,) for distinct units."""
        return weighted_sum(self._by_unit, units)


@dataclass(frozen=True)
class Occurrences:
    """Where labels stand in texts, ordered by text."""

    texts: Integers
    labels: Integers
    starts: Integers  # Counted in terms, from the start of the text.
    lengths: Integers

    def of(self, text: int) -> "Occurrences":
        part = slice(*np.searchsorted(self.texts, [text, text + 1]))
        return Occurrences(*(values[part] for values in vars(self).values()))


class Phrases:
    """Labels as runs of terms in any order, so that "Norse mythology" is "Mythology, Norse"."""

    def __init__(self, labels: TermSequences) -> None:
        totals, lengths = _running_hashes(labels), np.diff(labels.starts)
        usable = np.flatnonzero((lengths > 0) & (lengths <= _LONGEST_PHRASE))
        hashes = np.diff(totals[labels.starts])[usable]
        self._labels = usable[np.argsort(hashes, kind="stable")]
        self._hashes = np.sort(hashes)
        self._lengths = np.unique(lengths[usable]).tolist()

    def find(self, texts: TermSequences) -> Occurrences:
        totals = _running_hashes(texts)
        text_at = np.repeat(np.arange(len(texts.starts) - 1), np.diff(texts.starts))
        room = texts.starts[text_at + 1] - np.arange(len(text_at))
        found = [np.empty((3, 0), np.int64)]
        for length in self._lengths:
            places = np.flatnonzero(room >= length)
            hashes = totals[places + length] - totals[places]
            first = np.searchsorted(self._hashes, hashes)
            hit = self._hashes.take(first, mode="clip") == hashes
            sizes = np.searchsorted(self._hashes, hashes[hit], "right") - first[hit]
            labels = self._labels[ranges(first[hit], sizes)]
            places = np.repeat(places[hit], sizes)
            found.append(np.stack([places, labels, np.full(len(labels), length)]))
        joined = np.concatenate(found, axis=1)
        places, labels, lengths = joined[:, np.argsort(joined[0], kind="stable")]
        return Occurrences(text_at[places], labels, places - texts.starts[text_at[places]], lengths)


def _running_hashes(texts: TermSequences) -> NDArray[np.int64]:
    """The sums wrap around. They differ between processes, and are only ever compared."""
    hashes = np.fromiter(map(hash, texts.terms), np.int64, len(texts.terms))
    return np.concatenate([[0], np.cumsum(hashes[texts.numbers])])


@dataclass(frozen=True)
class Matches:
    """What one text holds of the labels."""

    stems: Floats  # (L,) the share of each label's stems, without its qualifiers
    pieces: Floats  # (L,) the same for pieces of stems, which finds compounds and derivations
    phrases: Occurrences
    exact: Integers  # The labels that occur without stemming.
    opening: int  # How many terms its first line has.
    length: int


class LabelIndex:
    """The labels of one language. A subject's preferred label comes before its others."""

    def __init__(
        self, names: Sequence[Sequence[str]], language: str, vectors: Floats, progress: Progress
    ) -> None:
        self.vectors = vectors  # (S, d), of the preferred labels
        self.analysis = Analysis.of(language, stemming=True)
        self._unstemmed = Analysis.of(language, stemming=False)
        sizes = np.fromiter(map(len, names), np.int64, len(names))
        self.subjects = np.repeat(np.arange(len(names)), sizes)  # (L,)
        self.starts = np.concatenate([[0], np.cumsum(sizes)])  # (S + 1,)
        self.texts = [name for each in names for name in each]
        words = read_terms([bare(text) for text in self.texts], self._unstemmed, progress)
        stems = words.stemmed(language, progress)
        self._exact, self._phrases = Phrases(words), Phrases(stems)
        self._stems, self._by_stem = Vocabulary(stems.terms), Shares(stems.counts())
        # (L,) and (S,): high for a long or rare label, whatever the size of the vocabulary.
        self.weights = np.log1p(self._by_stem.weights / (1 + float(np.log1p(len(self.texts)))))
        self.subject_weights = self.weights[self.starts[:-1]]
        progress.report("Indexing the labels")
        self._pieces = Vocabulary(dict.fromkeys(_all_pieces(stems.terms)))
        self._by_piece = Shares(self._piece_counts(stems))

    def matches(self, texts: Sequence[str], progress: Progress) -> Iterator[Matches]:
        words = read_terms(texts, self._unstemmed, progress)
        stems = words.stemmed(self.analysis.language, progress)
        first_lines = [text.partition("\n")[0] for text in texts]
        openings = np.diff(read_terms(first_lines, self._unstemmed, progress).starts)
        counts, pieces = stems.counts_in(self._stems).known, self._piece_counts(stems)
        phrases, exact = self._phrases.find(stems), self._exact.find(words)
        for row, length in enumerate(np.diff(stems.starts).tolist()):
            yield Matches(
                self._by_stem.found(row_of(counts, row)[0]),
                self._by_piece.found(row_of(pieces, row)[0]),
                phrases.of(row),
                exact.of(row).labels,
                int(openings[row]),
                length,
            )

    def named(self, texts: Sequence[str], progress: Progress) -> Sparse:
        """(n, S) ones where one of the subject's labels stands in the text."""
        found = self._phrases.find(read_terms(texts, self.analysis, progress))
        starts = np.searchsorted(found.texts, np.arange(len(texts) + 1))
        subjects = self.subjects[found.labels].astype(np.int32)
        return ones(count_matrix(subjects, starts, len(self.vectors)))

    def _piece_counts(self, texts: TermSequences) -> Sparse:
        positions = self._pieces.positions(list(_all_pieces(texts.terms)))
        sizes = [max(len(term) + 3 - _GRAM, 1) for term in texts.terms]
        terms, known = np.repeat(np.arange(len(sizes)), sizes), positions >= 0
        by_term = sparse.csr_array(
            (np.ones(known.sum(), np.float32), (terms[known], positions[known])),
            shape=(len(sizes), len(self._pieces)),
        )
        return texts.counts() @ by_term


def _all_pieces(terms: Sequence[str]) -> Iterator[str]:
    for term in terms:
        padded = f" {term} "
        for start in range(max(len(padded) - _GRAM + 1, 1)):
            yield padded[start : start + _GRAM]
