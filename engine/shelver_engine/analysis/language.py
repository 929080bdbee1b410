"""The languages, their stop words, and a guess at a collection's. Light to import."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from shelver_engine.errors import ShelverError

ENGLISH = "english"
OTHER = "other"  # No stemming and no stop words.
_BY_CODE = {
    "ar": "arabic",
    "ary": "arabic",
    "arz": "arabic",
    "da": "danish",
    "nl": "dutch",
    "en": ENGLISH,
    "fi": "finnish",
    "fr": "french",
    "de": "german",
    "hu": "hungarian",
    "it": "italian",
    "no": "norwegian",
    "nn": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "es": "spanish",
    "sv": "swedish",
}
LANGUAGES: tuple[str, ...] = (*dict.fromkeys(_BY_CODE.values()), OTHER)
_NO_LANGUAGE = "zxx"
_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 600
# So many English stop words, and of so many kinds, spare the slow loading of the identifier.
_PLAIN_SHARE, _PLAIN_VARIETY = 0.2, 3
_STRETCH = 30  # Words. Titles that are too short to tell by themselves do tell together.
_CLEAR_ODDS = 15  # A few English nouns often look a little more like another language.


@cache
def stop_words(language: str) -> frozenset[str]:
    if language not in LANGUAGES:
        raise ShelverError(f"“{language}” is not one of the languages: {', '.join(LANGUAGES)}.")
    if language == OTHER:
        return frozenset()
    listed = files("shelver_resources") / "stop_words" / f"{language}.txt"
    return frozenset(listed.read_text(encoding="utf-8").split())


def propose_language(texts: Sequence[str]) -> str:
    """That of most of an even sample. English where the texts do not say."""
    sample = texts[:: len(texts) // _SAMPLE_TEXTS + 1]
    words = [word for text in sample for word in _words(text[:_SAMPLE_CHARACTERS])]
    # Single letters are as often initials as words.
    stops = [word for word in words if len(word) > 1 and word in stop_words(ENGLISH)]
    if len(stops) >= _PLAIN_SHARE * len(words) and len(set(stops)) >= _PLAIN_VARIETY:
        return ENGLISH
    votes = Counter({ENGLISH: 0})
    for start in range(0, len(words), _STRETCH):
        stretch = " ".join(words[start : start + _STRETCH])
        votes[_language_of(stretch)] += len(stretch)
    if 2 * votes[ENGLISH] < votes.total():  # Several other languages may share the majority.
        del votes[ENGLISH]
    return max(votes, key=votes.__getitem__)


def language_named(code: str) -> str:
    """The language of a code such as "de"."""
    return _BY_CODE.get(code, OTHER)


def likeliest_code(text: str, codes: Sequence[str]) -> str:
    """Which of these languages the text is in. The first, unless it is clearly another."""
    chances = dict(_identifier().rank(" ".join(_words(text[:_SAMPLE_CHARACTERS]))))
    chances[codes[0]] = chances.get(codes[0], 1.0) * _CLEAR_ODDS
    return max(codes, key=lambda code: chances.get(code, 0.0))


def _words(text: str) -> list[str]:
    """Runs of letters, with the marks that many scripts write their vowels in."""
    folded = unicodedata.normalize("NFKC", text).lower()
    runs = groupby(folded, lambda character: unicodedata.category(character)[0] in "LM")
    return ["".join(run) for is_word, run in runs if is_word]


def _language_of(text: str) -> str:
    chances: dict[str, float] = dict(_identifier().rank(text))
    del chances[_NO_LANGUAGE]
    chances["en"] *= _CLEAR_ODDS
    return _BY_CODE.get(max(chances, key=chances.__getitem__), OTHER)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
