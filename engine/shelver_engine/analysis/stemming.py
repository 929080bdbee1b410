"""Word stems, by the Snowball algorithms."""

from collections.abc import Sequence

from Stemmer import Stemmer

from shelver_engine.analysis.language import OTHER


def stems_of(words: Sequence[str], language: str) -> list[str]:
    """The stem of each case-folded word. None is empty, and a word with digits stays whole."""
    if language == OTHER:
        return list(words)
    stems = Stemmer(language, 0).stemWords(words)  # A new one, since threads cannot share it.
    return [
        stem if stem and word.isalpha() else word for word, stem in zip(words, stems, strict=True)
    ]
