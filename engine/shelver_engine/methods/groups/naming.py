"""A group's telling words, and a name that could be a folder's."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice

import numpy as np

from shelver_engine.analysis.language import LANGUAGES, stop_words
from shelver_engine.analysis.weighting import document_frequency
from shelver_engine.arrays import Integers
from shelver_engine.methods.groups.features import CHARACTERS, Features, without_dates
from shelver_engine.vocabulary.labels import label_key

_TELLING, _IN_NAME = 8, 3  # Words.
_READ = 30  # Items of a group in which its words' spellings are looked up.
_NAME_WORDS, _NAME_LETTERS = 5, 40
_BREAK = re.compile(r"[\n\t,;:|<>()\[\]\"/\\*?•·]|\s[-–—\s]\s|(?<=\w{3})\.\s")


class Naming:
    """Of one pile's groups. No name is given twice."""

    def __init__(self, texts: Sequence[str], features: Features) -> None:
        self._texts, self._features = texts, features
        self._frequency = document_frequency(features.words)
        # Texts in another language than the pile's would be named by their small words.
        self._small_words = frozenset[str]().union(*map(stop_words, LANGUAGES))
        self._taken: set[str] = set()

    def telling_words(self, rows: Integers) -> tuple[str, ...]:
        """Those that many of its items hold, and few others."""
        features = self._features
        terms, inside = np.unique(features.words[rows].indices, return_counts=True)
        outside = (self._frequency[terms] - inside + 1) / (len(self._texts) - len(rows) + 2)
        scores = (inside - 1) * np.log1p(inside / len(rows) / outside)
        scores *= np.sqrt(features.rarity[terms])
        best = (
            features.terms[terms[at]] for at in np.argsort(-scores, kind="stable") if scores[at]
        )
        spellings = defaultdict[str, Counter[str]](Counter)
        for row in rows[:_READ].tolist():
            text = self._texts[row][:CHARACTERS]
            for word in features.analysis.words(text):
                spellings[word.term][text[word.start : word.end]] += 1
        words = (spellings[term].most_common(1)[0][0] for term in best if term in spellings)
        return tuple(islice(filter(self._is_wording, words), _TELLING))

    def name(self, rows: Integers, words: Sequence[str], opening: str) -> str:
        """From a sender's `opening`, or else the words. Empty if nothing tells the group."""
        name = self._letterhead(rows, opening) or self._joined(rows, words[:_IN_NAME])
        if not name:
            return ""
        if name.split()[0].islower() and "@" not in name:
            name = name[0].upper() + name[1:]
        longer = (f"{name}, {word}" for word in words if word.casefold() not in name.casefold())
        offers = chain([name], longer, (f"{name} {number}" for number in count(2)))
        name = next(offer for offer in offers if label_key(offer) not in self._taken)
        self._taken.add(label_key(name))
        return name

    def _joined(self, rows: Integers, words: Sequence[str]) -> str:
        """As the most typical text has them, if they are one phrase there."""
        for phrase in _BREAK.split(self._texts[rows[0]][:CHARACTERS]) if words else ():
            spans = [(phrase.find(word), phrase.find(word) + len(word)) for word in words]
            whole = phrase[min(spans)[0] : max(spans)[1]]
            if min(spans)[0] >= 0 and len(whole.split()) <= len(words) + 1:
                return whole
        return ", ".join(words)

    def _is_wording(self, word: str) -> bool:
        is_small = len(word) < 2 or word.casefold() in self._small_words
        return not (is_small or any(map(str.isdigit, word)))

    def _letterhead(self, rows: Integers, opening: str) -> str:
        """The words around the opening's weightiest one, as far as most of the group has them."""
        features = self._features
        heads = features.heads[rows]
        terms, inside = np.unique(heads.indices, return_counts=True)
        shared, weights = terms[2 * inside > len(rows)], heads.sum(axis=0)
        weight = {features.terms[at]: weights[at] for at in shared.tolist()}
        best, name = 0.0, ""
        for phrase in _BREAK.split(without_dates(opening)):
            words = [word for word in features.analysis.words(phrase) if word.term in weight]
            words = [word for word in words if not word.term.isdigit()]
            if words and (heaviest := max(weight[word.term] for word in words)) > best:
                best, name = heaviest, phrase[words[0].start : words[-1].end]
        return " ".join(name.split()[:_NAME_WORDS])[:_NAME_LETTERS].strip()
