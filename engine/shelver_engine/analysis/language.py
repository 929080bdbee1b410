"""The languages, their stop words, and a guess at a collection's. Free of numpy and nltk."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from shelver_engine.errors import ShelverError

OTHER = "other"  # No stemming and no stop words.
LANGUAGES: tuple[str, ...] = (
    "arabic",
    "danish",
    "dutch",
    "english",
    "finnish",
    "french",
    "german",
    "hungarian",
    "italian",
    "norwegian",
    "portuguese",
    "romanian",
    "russian",
    "spanish",
    "swedish",
    OTHER,
)
_SAMPLE_TEXTS = 400
_SAMPLE_CHARACTERS = 600
_LETTERS = re.compile(r"[^\W\d_]+")
_LANGUAGE_OF_SCRIPT = {"ARABIC": "arabic", "CYRILLIC": "russian"}
# Below these, a few foreign names or a chance abbreviation could decide.
_LEAST_STOP_WORDS = 3
_LEAST_STOP_SHARE = 0.03


@cache
def stop_words(language: str) -> frozenset[str]:
    if language not in LANGUAGES:
        raise ShelverError(f"“{language}” is not one of the languages: {', '.join(LANGUAGES)}.")
    if language == OTHER:
        return frozenset()
    listed = files("shelver_resources") / "stop_words" / f"{language}.txt"
    return frozenset(listed.read_text(encoding="utf-8").split())


def propose_language(texts: Sequence[str]) -> str:
    """Judged by script and stop words, on an even sample. English where the texts do not say."""
    words: Counter[str] = Counter()
    for row in range(0, len(texts), len(texts) // _SAMPLE_TEXTS + 1):
        opening = unicodedata.normalize("NFKC", texts[row][:_SAMPLE_CHARACTERS])
        words.update(_LETTERS.findall(opening.casefold()))

    scripts: Counter[str] = Counter()
    for word, count in words.items():
        scripts[unicodedata.name(word[0], "").partition(" ")[0]] += count * len(word)
    if scripts["LATIN"] * 2 < scripts.total():
        return _LANGUAGE_OF_SCRIPT.get(scripts.most_common(1)[0][0], OTHER)

    # Single letters are as often initials as words.
    hits = {
        language: sum(words[word] for word in stop_words(language) if len(word) > 1)
        for language in LANGUAGES
    }
    best = max(hits, key=hits.__getitem__)
    enough = hits[best] >= max(_LEAST_STOP_WORDS, _LEAST_STOP_SHARE * words.total())
    return best if enough and hits[best] > hits["english"] else "english"
