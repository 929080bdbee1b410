"""How near a text is to each topic's phrases. Shapes: n items, T topics, P phrases."""

from functools import cache
from typing import NamedTuple

import numpy as np

from shelver_engine.analysis.language import ENGLISH
from shelver_engine.analysis.terms import TermSequences, read_terms
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.analysis.weighting import document_frequency, tf_idf
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Floats
from shelver_engine.encoders.common import common_vectors
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.blend.names import unit_length
from shelver_engine.methods.blend.neighbours import Packed, pack
from shelver_engine.methods.blend.remembered import Remembered
from shelver_engine.methods.profiles import by_class
from shelver_engine.progress import SILENT, Progress
from shelver_engine.vocabulary.schemes.table import proposed_topics

_SHARPNESS = 13.0  # Of a phrase's cosine.
_TOWARDS_TOPIC = 0.5  # A phrase is drawn towards its topic's mean, which settles its sense.
_WORDS_BESIDE_MEANING, _WORDS_ALONE = 4.0, 16.0  # Of the cosine between TF-IDF vectors.
_BEST_PHRASE = 0.4  # Its share in that cosine, beside all of the topic's phrases as one text.
_ITEMS_AT_A_TIME = 256


class _Meanings(NamedTuple):
    centre: Floats  # (d,)
    phrases: Floats  # (d, P)
    lengths: Floats  # (P,)
    seen: Remembered


class Phrases:
    def __init__(self, scheme: str) -> None:
        self.topics = proposed_topics(scheme)
        self.analysis = Analysis.of(ENGLISH, stemming=True)
        self._sizes = np.array([len(each.phrases) for each in self.topics])
        self._starts = self._sizes.cumsum() - self._sizes
        self._owners = np.repeat(np.arange(len(self.topics)), self._sizes)
        self._texts = [phrase for each in self.topics for phrase in each.phrases]
        terms = read_terms(self._texts, self.analysis, SILENT)
        self._vocabulary, counts = Vocabulary(terms.terms), terms.counts()
        by_topic = by_class(counts, self._owners, len(self.topics)).T.tocsr()
        self._idf = np.log(len(self.topics) / document_frequency(by_topic), dtype=np.float32)
        self._topic_terms = tf_idf(by_topic, self._idf).T.tocsr()
        self._phrase_terms = tf_idf(counts, self._idf).T.tocsr()
        self._meanings: dict[str, _Meanings] = {}  # By the encoder's fingerprint.

    def by_words(self, terms: TermSequences) -> Floats:
        """(n, T) cosines."""
        vectors = tf_idf(terms.counts_in(self._vocabulary).known, self._idf)
        whole: Floats = (vectors @ self._topic_terms).toarray()
        best, matches = np.zeros_like(whole), (vectors @ self._phrase_terms).tocoo()
        np.maximum.at(best, (matches.row, self._owners[matches.col]), matches.data)
        return (1 - _BEST_PHRASE) * whole + _BEST_PHRASE * best

    def by_meaning(self, vectors: Floats, encoder: TextEncoder, progress: Progress) -> Floats:
        """(n, T) a soft maximum over each topic's phrases."""
        centre, phrases, lengths, seen = self._meaning(encoder, progress)
        return seen.answers(
            pack(vectors - centre), lambda new: self._nearness(new, phrases, lengths, progress)
        )

    def _nearness(
        self, packed: Packed, phrases: Floats, lengths: Floats, progress: Progress
    ) -> Floats:
        items = packed.astype(np.float32)
        scales = _SHARPNESS / np.maximum(np.linalg.norm(items, axis=1, keepdims=True), 1)
        sums = np.empty((len(items), len(self.topics)))
        for start in range(0, len(items), _ITEMS_AT_A_TIME):
            progress.check()
            rows = slice(start, start + _ITEMS_AT_A_TIME)
            powers = items[rows] @ phrases  # Whole numbers, so no batch changes their last bits.
            powers *= scales[rows]
            powers /= lengths
            sums[rows] = np.add.reduceat(np.exp(powers, out=powers), self._starts, axis=1)
        return np.log(sums)

    def logits(self, by_words: Floats, by_meaning: Floats | None) -> Floats:
        if by_meaning is None:
            return _WORDS_ALONE * by_words
        return by_meaning + _WORDS_BESIDE_MEANING * by_words

    def _meaning(self, encoder: TextEncoder, progress: Progress) -> _Meanings:
        if encoder.fingerprint not in self._meanings:
            vectors = common_vectors(encoder, self._texts, progress).astype(np.float32)
            centre = vectors.mean(axis=0)
            phrases = unit_length(vectors - centre)
            means = unit_length(np.add.reduceat(phrases, self._starts))
            phrases += _TOWARDS_TOPIC * np.repeat(means, self._sizes, axis=0)
            packed = pack(phrases).T.astype(np.float32)
            lengths = np.linalg.norm(packed, axis=0)
            self._meanings[encoder.fingerprint] = _Meanings(centre, packed, lengths, Remembered())
        return self._meanings[encoder.fingerprint]


phrases_of = cache(Phrases)
