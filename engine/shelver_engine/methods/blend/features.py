"""Texts as TF-IDF vectors over stems, pairs of neighbouring stems, and runs of four letters.

In scripts without spaces, the runs are single characters and pairs of them, signs included.
A feature is known by a 64-bit hash, its key. Keys are made and looked up by numpy, so a million
features cost no Python objects. Shapes: n texts, f features.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from shelver_engine.analysis.terms import Sparse, TermSequences, count_matrix, read_terms
from shelver_engine.analysis.weighting import document_frequency, inverse_frequency, tf_idf
from shelver_engine.analysis.words import Analysis, sign_grams
from shelver_engine.arrays import Arrays, Floats, Integers
from shelver_engine.progress import Progress

Keys = NDArray[np.uint64]

CHARACTERS_READ = 100_000
_RUN = 4  # Letters. Adding runs of three and five triples the work and gains nothing.
_STEMS, _RUNS, _PAIRS = range(3)  # The kinds, which are the top two bits of a key.
_KIND_SHIFT = np.uint64(62)
_SHARES = (0.27, 0.55, 0.18)  # Of a vector's squared length, for each kind.
# In a large corpus, runs such as "tion" are half of the work and tell nothing that stems do not.
_COMMON_RUN_SHARE, _COMMON_RUN_TEXTS = 0.04, 300
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SLICE = 50_000  # Terms joined in one call, during which Python's other threads wait.


@dataclass(frozen=True)
class Reading:
    """Some texts, counted by features of their own."""

    words: TermSequences  # Unstemmed.
    stems: TermSequences
    keys: tuple[Keys, ...]  # For each kind, ascending.
    counts: tuple[Sparse, ...]  # For each kind, (n, len(keys)).
    stem_columns: Integers  # The column of each distinct stem.
    runs_of_word: Sparse  # (distinct words, runs)
    pair_columns: Integers  # The column of each pair, in the order of the texts.

    @classmethod
    def of(cls, texts: Sequence[str], analysis: Analysis, progress: Progress) -> "Reading":
        openings = [text[:CHARACTERS_READ] for text in texts]
        words = read_terms(openings, replace(analysis, stemming=False), progress)
        stems = words.stemmed(analysis.language, progress)
        hashes = _term_hashes(stems.terms)
        with ThreadPoolExecutor(1, thread_name_prefix="shelver-pairs") as beside:
            pairs = beside.submit(_count_pairs, hashes[stems.numbers], stems.starts)
            stem_keys, stem_columns = _numbered(hashes, _STEMS)
            stem_counts = count_matrix(stem_columns[stems.numbers], stems.starts, len(stem_keys))
            progress.check()
            run_keys, runs_of_word, run_counts = _count_runs(texts, words, progress)
            pair_keys, pair_columns, pair_counts = pairs.result()
        progress.check()
        keys, counts = (stem_keys, run_keys, pair_keys), (stem_counts, run_counts, pair_counts)
        return cls(words, stems, keys, counts, stem_columns, runs_of_word, pair_columns)

    def credit(self, keys: Keys, effects: Floats) -> dict[str, float]:
        """For a reading of one text: each feature's effect, shared out to its stems."""
        each = []
        for own, counts in zip(self.keys, self.counts, strict=True):
            # Position -1 finds the 0 at the end.
            each.append(
                np.append(effects, np.float64(0))[_positions(keys, own)] / counts.toarray()[0]
            )
        by_place = each[_STEMS][self.stem_columns[self.stems.numbers]]
        by_place += (self.runs_of_word @ each[_RUNS])[self.words.numbers]
        halves = each[_PAIRS][self.pair_columns] / 2
        by_place[:-1] += halves
        by_place[1:] += halves
        totals = np.bincount(self.stems.numbers, by_place, len(self.stems.terms))
        return dict(zip(self.stems.terms, totals.tolist(), strict=True))


@dataclass(frozen=True)
class FeatureSpace:
    keys: Keys  # (f,) ascending
    frequency: Integers  # (f,) how many of the texts held each
    text_count: int

    @classmethod
    def of(cls, reading: Reading, most: int) -> "FeatureSpace":
        """The `most` commonest features. A pair that only one text holds is no phrase."""
        keys = np.concatenate(reading.keys)
        frequency = np.concatenate([document_frequency(counts) for counts in reading.counts])
        kept = np.flatnonzero((frequency > 1) | (keys >> _KIND_SHIFT != _PAIRS))
        if len(kept) > most:
            kept = np.sort(kept[np.argsort(-frequency[kept], kind="stable")[:most]])
        return cls(keys[kept], frequency[kept].astype(np.int32), len(reading.stems.has_words))

    def vectors(self, reading: Reading) -> Sparse:
        """(n, f). Unknown features count towards the length, so a strange text is a faint one."""
        blocks, commonest = [], max(_COMMON_RUN_SHARE * self.text_count, _COMMON_RUN_TEXTS)
        for kind, (keys, counts) in enumerate(zip(reading.keys, reading.counts, strict=True)):
            positions = _positions(self.keys, keys)
            frequency = np.append(self.frequency, np.int64(1))[positions]
            idf = inverse_frequency(frequency, self.text_count)
            known = np.flatnonzero((positions >= 0) & ((kind != _RUNS) | (frequency <= commonest)))
            block = tf_idf(counts, idf)[:, known]
            block.data *= np.float32(np.sqrt(_SHARES[kind]))
            parts = (block.data, positions[known].astype(np.int32)[block.indices], block.indptr)
            blocks.append(sparse.csr_array(parts, shape=(counts.shape[0], len(self.keys))))
        return blocks[_STEMS] + blocks[_PAIRS] + blocks[_RUNS]

    def to_arrays(self) -> Arrays:
        return {
            "features.keys": self.keys,
            "features.frequency": self.frequency,
            "features.text_count": np.array([self.text_count]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "FeatureSpace":
        count = int(arrays["features.text_count"][0])
        return cls(arrays["features.keys"], arrays["features.frequency"], count)


def _count_pairs(hashes: Keys, starts: Integers) -> tuple[Keys, Integers, Sparse]:
    firsts, pair_starts = _windows(starts, 2)
    keys, columns = _numbered(_mixed(hashes[firsts]) + hashes[firsts + 1], _PAIRS)
    return keys, columns, count_matrix(columns, pair_starts, len(keys))


def _count_runs(
    texts: Sequence[str], words: TermSequences, progress: Progress
) -> tuple[Keys, Sparse, Sparse]:
    """The keys, and their counts in each distinct word and in each text."""
    run_hashes, run_starts = _run_hashes(words.terms)
    sign_hashes, sign_starts = _sign_hashes(texts, progress)
    keys, columns = _numbered(np.concatenate([run_hashes, sign_hashes]), _RUNS)
    of_words, of_signs = np.split(columns, [len(run_hashes)])
    runs_of_word = count_matrix(of_words, run_starts, len(keys))
    counts = words.counts() @ runs_of_word
    if len(of_signs):
        counts += count_matrix(of_signs, sign_starts, len(keys))
    progress.check()
    counts.sort_indices()
    return keys, runs_of_word, counts


def _positions(known: Keys, keys: Keys) -> Integers:
    """Where each key stands among the ascending `known`; -1 if it does not."""
    if not len(known):
        return np.full(len(keys), -1)
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[places] == keys, places, -1)


def _mixed(hashes: Keys) -> Keys:
    product = hashes * _MIXER
    mixed: Keys = product ^ (product >> np.uint64(29))
    return mixed


def _numbered(hashes: Keys, kind: int) -> tuple[Keys, NDArray[np.int32]]:
    """The distinct keys, and each hash's position among them."""
    marked = (_mixed(hashes) >> np.uint64(2)) | (np.uint64(kind) << _KIND_SHIFT)
    keys, columns = np.unique(marked, return_inverse=True)
    return keys, columns.astype(np.int32)


def _windows(starts: Integers, width: int) -> tuple[Integers, NDArray[np.int64]]:
    """For sequences that begin at `starts`: where each window begins, and each sequence's first."""
    counts = np.maximum(np.diff(starts) - width + 1, 0)
    offsets = np.concatenate([[0], np.cumsum(counts)])
    return np.repeat(starts[:-1] - offsets[:-1], counts) + np.arange(offsets[-1]), offsets


def _letters(terms: Sequence[str]) -> tuple[Keys, Integers]:
    """The code points of the terms, each between two spaces, and where each term begins."""

    def parts() -> Iterator[bytes]:
        for start in range(0, len(terms), _SLICE):
            yield f" {'  '.join(terms[start : start + _SLICE])} ".encode("utf-32-le")

    lengths = np.array([0, *(len(term) + 2 for term in terms)])
    return np.frombuffer(b"".join(parts()), "<u4").astype(np.uint64), lengths.cumsum()


def _term_hashes(terms: Sequence[str]) -> Keys:
    letters, starts = _letters(terms)
    places = np.arange(len(letters)) - np.repeat(starts[:-1], np.diff(starts))
    placed = _mixed(_mixed(letters + (places.astype(np.uint64) << np.uint64(32))))
    return np.add.reduceat(placed, starts[:-1])


def _sign_hashes(texts: Sequence[str], progress: Progress) -> tuple[Keys, NDArray[np.int64]]:
    grams: list[str] = []
    starts = [0]
    for text in texts:
        if own := sign_grams(text):
            progress.check()
            grams += own
        starts.append(len(grams))
    return _term_hashes(grams), np.array(starts)


def _run_hashes(terms: Sequence[str]) -> tuple[Keys, NDArray[np.int64]]:
    letters, starts = _letters([term.ljust(_RUN - 2) for term in terms])  # Each has at least one.
    firsts, run_starts = _windows(starts, _RUN)
    hashes = letters[firsts]
    for step in range(1, _RUN):
        hashes = _mixed(hashes) + letters[firsts + step]
    return hashes, run_starts
