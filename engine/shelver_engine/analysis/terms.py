"""Many texts at once, as term numbers and sparse counts.

Shapes: n texts, d terms. Python touches each word once, to number its piece; all that is slow
(Unicode, stop words, stemming) is done once for each distinct piece.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from shelver_engine.analysis.stemming import stems_of
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.analysis.words import LONGEST_WORD, PIECE_TABLE, Analysis, piece_words
from shelver_engine.progress import Progress

# A `scipy.sparse.csr_array`; scipy publishes no types.
Sparse: TypeAlias = Any

_STEP = "Reading words"
_SLICE = 200_000  # Bytes split in one call, during which Python's other threads wait.
_REPORT_EVERY = 1_000


@dataclass(frozen=True)
class Counts:
    """Texts as counts of a vocabulary's terms."""

    known: Sparse  # (n, d) float32, with sorted indices
    unknown: NDArray[np.int64]  # (n,) distinct terms that the vocabulary lacks
    has_words: NDArray[np.bool_]  # (n,) whether there is any word at all, if only a stop word


@dataclass(frozen=True)
class TermSequences:
    """Text i is `numbers[starts[i]:starts[i + 1]]`, in its order, as positions in `terms`."""

    terms: Sequence[str]
    numbers: NDArray[np.int32]
    starts: NDArray[np.int64]  # (n + 1,)
    has_words: NDArray[np.bool_]

    def stemmed(self, language: str, progress: Progress) -> "TermSequences":
        stems = defaultdict[str, int](count().__next__)
        stem_of_term = np.empty(len(self.terms), np.int32)
        for start in range(0, len(self.terms), _REPORT_EVERY):
            progress.report("Finding word stems", start, len(self.terms))
            part = slice(start, start + _REPORT_EVERY)
            stem_of_term[part] = [stems[stem] for stem in stems_of(self.terms[part], language)]
        return replace(self, terms=list(stems), numbers=stem_of_term[self.numbers])

    def counts(self) -> Sparse:
        """(n, len(terms)) float32: how often each term occurs in each text."""
        return count_matrix(self.numbers, self.starts, len(self.terms))

    def counts_in(self, vocabulary: Vocabulary) -> Counts:
        positions = vocabulary.positions(self.terms)
        unknown = np.flatnonzero(positions < 0)
        width = len(vocabulary)
        positions[unknown] = width + np.arange(len(unknown))
        counts = count_matrix(positions[self.numbers], self.starts, width + len(unknown))
        known = counts[:, :width]
        distinct_unknown = np.diff(counts.indptr) - np.diff(known.indptr)
        return Counts(known, distinct_unknown.astype(np.int64), self.has_words)


def count_matrix(numbers: NDArray[np.int32], starts: NDArray[np.int64], width: int) -> Sparse:
    """(n, width) float32 counts, where row i counts `numbers[starts[i]:starts[i + 1]]`."""
    parts = (np.ones(len(numbers), np.float32), numbers.copy(), starts.astype(np.int32))
    counts = sparse.csr_array(parts, shape=(len(starts) - 1, width))
    counts.sum_duplicates()
    return counts


def read_terms(texts: Sequence[str], analysis: Analysis, progress: Progress) -> TermSequences:
    pieces, piece_numbers, text_starts = _number_pieces(texts, progress)
    terms, term_numbers, piece_starts, is_word = _split_pieces(pieces, analysis, progress)
    pieces.clear()

    # Put each piece's terms in its place, some texts at a time to bound the index arrays.
    numbers, lengths = [np.empty(0, np.int32)], np.zeros(len(texts) + 1, np.int64)
    has_words = np.zeros(len(texts), np.bool_)
    piece_sizes = np.diff(piece_starts)
    for first in range(0, len(texts), _REPORT_EVERY):
        progress.check()
        bounds = text_starts[first : first + _REPORT_EVERY + 1]
        used = piece_numbers[bounds[0] : bounds[-1]]
        bounds = bounds - bounds[0]
        sizes = piece_sizes[used]
        offsets = _running_total(sizes)
        sources = np.repeat(piece_starts[used] - offsets[:-1], sizes) + np.arange(offsets[-1])
        numbers.append(term_numbers[sources])
        lengths[first + 1 : first + len(bounds)] = np.diff(offsets[bounds])
        has_words[first : first + _REPORT_EVERY] = np.diff(_running_total(is_word[used])[bounds])
    sequences = TermSequences(terms, np.concatenate(numbers), lengths.cumsum(), has_words)
    return sequences.stemmed(analysis.language, progress) if analysis.stemming else sequences


def _running_total(sizes: NDArray[Any]) -> NDArray[np.int64]:
    totals = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=totals[1:])
    return totals


def _number_pieces(
    texts: Sequence[str], progress: Progress
) -> tuple[dict[bytes, int], NDArray[np.int32], NDArray[np.int64]]:
    """The distinct pieces, every text's pieces as numbers, and where each text's numbers start."""
    pieces = defaultdict[bytes, int](count().__next__)
    number_of, numbers, starts = pieces.__getitem__, array("i"), array("q", [0])
    for row, text in enumerate(texts):
        if not row % _REPORT_EVERY:
            progress.report(_STEP, row, len(texts))
        spaced = text.encode("utf-8", "surrogatepass").translate(PIECE_TABLE)
        for part in (spaced,) if len(spaced) <= _SLICE else _slices(spaced, progress):
            numbers.fromlist(list(map(number_of, part.split())))
        starts.append(len(numbers))
    return pieces, np.asarray(numbers), np.asarray(starts)


def _slices(spaced: bytes, progress: Progress) -> Iterator[bytes]:
    cuts = [0]
    while (cut := spaced.find(b" ", cuts[-1] + _SLICE)) >= 0:
        cuts.append(cut)
    for start, end in pairwise([*cuts, len(spaced)]):
        progress.check()
        yield spaced[start:end]


def _split_pieces(
    pieces: dict[bytes, int], analysis: Analysis, progress: Progress
) -> tuple[list[str], NDArray[np.int32], NDArray[np.int64], NDArray[np.bool_]]:
    """The distinct terms, every piece's terms as numbers, where they start, and which are words."""
    terms = defaultdict[str, int](count().__next__)
    numbers, starts, is_word = array("i"), array("q", [0]), np.ones(len(pieces), np.bool_)
    dropped = analysis.dropped
    for position, piece in enumerate(pieces):
        if piece.isalnum():  # Nearly every piece: ASCII letters and digits, already lowered.
            word = piece[:LONGEST_WORD].decode()
            if word not in dropped:
                numbers.append(terms[word])
        else:
            progress.check()
            word = ""
            for word, _, _ in piece_words(piece.decode("utf-8", "surrogatepass")):
                if word not in dropped:
                    numbers.append(terms[word])
            is_word[position] = bool(word)
        starts.append(len(numbers))
    return list(terms), np.asarray(numbers), np.asarray(starts), is_word
