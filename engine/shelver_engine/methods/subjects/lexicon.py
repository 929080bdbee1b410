"""A thesaurus made ready for search. For a large one this is the slow part, so it is kept."""

import threading
from collections.abc import Sequence

import numpy as np

from shelver_engine.analysis.language import language_named, likeliest_code
from shelver_engine.arrays import Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.subjects.labels import LabelIndex
from shelver_engine.methods.subjects.rows import matrix_of, ones
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.thesaurus import Thesaurus


def vectors_of(texts: Sequence[str], encoder: TextEncoder | None, progress: Progress) -> Floats:
    return encoder.encode(texts, progress) if encoder else np.zeros((len(texts), 0), np.float32)


class Lexicon:
    """Safe from any thread. A language's labels are indexed when the first text needs them."""

    def __init__(
        self,
        thesaurus: Thesaurus,
        language: str,
        encoder: TextEncoder | None,
    ) -> None:
        """`language` is the project's, which a text is taken to be in unless it is clearly not."""
        self.thesaurus, self.language, self._encoder = thesaurus, language, encoder
        codes = sorted(thesaurus.languages, key=lambda code: language_named(code) != language)
        self.codes = tuple(codes)
        links = [each.broader + each.related for each in thesaurus.subjects]
        relations = matrix_of(links, len(links))
        self.relations = ones(relations + relations.T)
        self._indexes: dict[str, LabelIndex] = {}
        self._codes: dict[int, str] = {}
        self._lock = threading.Lock()

    def code_of(self, text: str) -> str:
        if len(self.codes) == 1:
            return self.codes[0]
        if (key := hash(text)) not in self._codes:  # Examples come again after every decision.
            self._codes[key] = likeliest_code(text, self.codes)
        return self._codes[key]

    def by_code(self, texts: Sequence[str], progress: Progress) -> dict[str, list[int]]:
        """The positions of the texts in each of the thesaurus's languages."""
        groups: dict[str, list[int]] = {}
        for row, text in enumerate(texts):
            progress.check()
            groups.setdefault(self.code_of(text), []).append(row)
        return groups

    def index(self, code: str, progress: Progress) -> LabelIndex:
        with self._lock:
            if code not in self._indexes:
                names = [subject.names(code) for subject in self.thesaurus.subjects]
                vectors = vectors_of([each[0] for each in names], self._encoder, progress)
                language = language_named(code) if code else self.language
                self._indexes[code] = LabelIndex(names, language, vectors, progress)
            return self._indexes[code]
