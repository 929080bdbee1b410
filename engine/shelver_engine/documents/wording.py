"""Whether a PDF's text is language, or what a broken font or bad recognition left.

A wrong "no" costs only time: the page is recognised, and its text kept if the two agree.
"""

import unicodedata
from functools import cache

import regex

from shelver_engine.analysis.language import LANGUAGES, stop_words

_SAMPLE_CHARACTERS = 1_500
_LEAST_LETTERS = 60  # Fewer say nothing by their frequencies.

_PLAIN_WORD = regex.compile(
    r"[\p{P}<]{0,2}"
    r"(?:(?:\p{Lu}?\p{Ll}{1,30}|\p{Lu}{1,20}|\d+)\p{M}*+(?:[-‐–'’./@]|(?![\p{L}\d])))++"
    r"[\p{P}>]{0,3}"
)
# Amounts, codes, links, bullets and dotted lines are no sign either way.
_NEUTRAL = regex.compile(
    r"[\p{P}\p{S}]{0,2}\p{Lu}{0,4}\d[\d\p{Lu}.,:/-]*[\p{P}\p{S}]?|.|(.)\1+|\w+://.+|.*\.{4}.*"
)
_OTHER_SCRIPT = regex.compile(r"[[\p{L}\p{M}]--[\p{Latin}\p{Inherited}]]", regex.V1)
_NO_CHARACTER = regex.compile(r"[\p{Cc}\p{Co}\p{Cn}\ufffd]")
_WRONG_CODE_PAGE = regex.compile(r"[À-ÿ]{4}")
_WORD = regex.compile(r"[\p{L}\p{M}]{2,}")
_LATIN = regex.compile(r"[a-z]")


def is_language(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    tokens = [token for token in sample.split() if not _NEUTRAL.fullmatch(token)]
    if 3 * len(_NO_CHARACTER.findall("".join(sample.split()))) > len(sample):
        return False
    if sum(len(token) for token in tokens if _is_word(token)) < 0.6 * sum(map(len, tokens)):
        return False
    letters = _LATIN.findall(unicodedata.normalize("NFKD", " ".join(tokens).lower()))
    if len(letters) < _LEAST_LETTERS or is_prose(sample):
        return True
    # Swapped letters keep the shapes of words, but not the share of the commonest letters.
    vowels = sum(letter in "aeiouy" for letter in letters)
    common = sum(letter in "aeinorstlu" for letter in letters)
    return vowels >= 0.3 * len(letters) and common >= 0.5 * len(letters)


def is_prose(text: str) -> bool:
    """Whether it has the commonest words of a known language, or is not in Latin letters."""
    words = _WORD.findall(text[:_SAMPLE_CHARACTERS].casefold())
    if 2 * sum(bool(_OTHER_SCRIPT.match(word)) for word in words) > len(words):
        return True
    # Two letters make some language's word by chance.
    longer = [word for word in words if len(word) > 2]
    found = max(sum(word in common for word in longer) for common in _common_words())
    return found >= max(3, 0.08 * len(longer))


def is_vietnamese(text: str) -> bool:
    """By two letters that no other language has."""
    return len(text) < 200 * sum(map(text.lower().count, "ơư"))


def _is_word(token: str) -> bool:
    if _NO_CHARACTER.search(token, 1) or _WRONG_CODE_PAGE.search(token):
        return False
    return bool(_PLAIN_WORD.fullmatch(token)) or 2 * len(_OTHER_SCRIPT.findall(token)) > len(token)


@cache
def _common_words() -> list[frozenset[str]]:
    return [stop_words(language) for language in LANGUAGES]
