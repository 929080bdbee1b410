"""How like a new book each of the books in its class is."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from shelver_engine.progress import SILENT
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.call_numbers.class_numbers import Voter
from shelver_engine.vocabulary.call_numbers.shelf import Holding

if TYPE_CHECKING:
    from shelver_engine.encoders.contract import TextEncoder

_MOST_COMPARED = 500  # Of a larger class, the latest.
_MOST_VOTERS = 30
_SHARPNESS = 20.0
# The cosines at which a book counts as much as the built-in topic does.
_NEAR_IN_MEANING, _NEAR_IN_WORDS = 0.5, 0.2
_CHARACTERS_READ = 2_000


class Electorate:
    """The books of one class. They are compared by meaning if there is an encoder."""

    def __init__(
        self, store: Store, holdings: Sequence[Holding], encoder: "TextEncoder | None"
    ) -> None:
        latest = holdings[-_MOST_COMPARED:]
        found = store.examples.texts(holding.example_id or 0 for holding in latest)
        self._holdings = [holding for holding in latest if holding.example_id in found]
        texts = [found[holding.example_id or 0][1] for holding in self._holdings]
        self._near = _NEAR_IN_MEANING if encoder else _NEAR_IN_WORDS
        if encoder and texts:
            self._cosines = _by_meaning(texts, encoder)
        else:
            self._cosines = _by_words(texts, store.settings.load().options.language)

    def voters(self, text: str) -> list[Voter]:
        """The most similar first."""
        if not self._holdings:
            return []
        cosines = self._cosines(text)
        return [
            Voter(self._holdings[row], math.exp(_SHARPNESS * (cosines[row] - self._near)))
            for row in heapq.nlargest(_MOST_VOTERS, range(len(cosines)), key=cosines.__getitem__)
        ]


def _by_meaning(texts: Sequence[str], encoder: "TextEncoder") -> Callable[[str], list[float]]:
    vectors = encoder.encode(texts, SILENT)
    return lambda text: list((vectors @ encoder.encode([text], SILENT)[0]).tolist())


def _by_words(texts: Sequence[str], language: str) -> Callable[[str], list[float]]:
    from shelver_engine.analysis.words import Analysis

    analysis = Analysis.of(language, stemming=True)

    def terms_of(text: str) -> list[str]:
        return sorted({word.term for word in analysis.words(text[:_CHARACTERS_READ])})

    terms = list(map(terms_of, texts))
    counts = Counter(term for own in terms for term in own)

    def square(term: str) -> float:
        return math.log(1 + (len(texts) + 1) / (counts[term] + 1)) ** 2

    postings = defaultdict(list)
    for row, own in enumerate(terms):
        length = math.sqrt(sum(map(square, own)))
        for term in own:
            postings[term].append((row, square(term) / length))

    def cosines(text: str) -> list[float]:
        own, sums = terms_of(text), [0.0] * len(texts)
        length = math.sqrt(sum(map(square, own)))
        for term in own:
            for row, weight in postings.get(term, ()):
                sums[row] += weight / length
        return sums

    return cosines
