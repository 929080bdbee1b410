"""What counts as a word, and where each one stands in its text.

Text is first cut into pieces at ASCII spaces and punctuation, which is very fast on bytes. Each
piece is then split into words by `piece_words`. Counting (terms.py) and highlighting
(`Analysis.words`) share both steps, so they cannot disagree.
"""

import re
import string
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from shelver_engine.analysis.language import stop_words
from shelver_engine.analysis.stemming import stems_of

# Raise this when the same text would give other terms, so that older models are not misread.
RULES_VERSION = 2

_IN_PIECE = string.ascii_letters + string.digits + "+#"
_PIECE = re.compile(f"[{_IN_PIECE}\x80-\U0010ffff]+")
# For `bytes.translate`: lowers ASCII letters, and turns whatever ends a piece into a space.
PIECE_TABLE = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte) in _IN_PIECE else " ")
    for byte in range(256)
)
# Longer words are cut. That also bounds normalising, which is quadratic in a run of marks.
LONGEST_WORD = 60

# Korean has spaces, but its particles are written onto the word, so it gains from n-grams too.
_UNSPACED = (
    r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
    r"&&[\p{L}\p{Nl}]]"
)
_SPACED = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_INVISIBLE = "\u00ad\u200c\u200d\u2060"  # A soft hyphen or a joiner does not end a word.
_WORD = regex.compile(
    rf"(?P<run>{_UNSPACED}[{_UNSPACED}\p{{M}}]*)"
    rf"|[A-Za-zＡ-Ｚａ-ｚ](?:[+＋]{{2}}(?![+＋])|[#＃](?![#＃A-Za-z]))"
    rf"|{_SPACED}[{_SPACED}\p{{M}}{_INVISIBLE}]*",
    regex.VERSION1,
)
_ANY_UNSPACED = regex.compile(_UNSPACED, regex.VERSION1)
_SIGN = regex.compile(r"[^\p{L}\p{M}]")
_SIGNS_READ = 200  # Characters: a title or a headline. In a longer text the words decide.
_CHARACTER = regex.compile(r"\X")
_DROP_INVISIBLE = dict.fromkeys(map(ord, _INVISIBLE))
# Lone letters and digits are initials and list marks, but C and R are subjects.
_LONE = frozenset(string.ascii_lowercase + string.digits) - {"c", "r"}


def _fold(written: str) -> str:
    folded = unicodedata.normalize("NFKC", written[: 4 * LONGEST_WORD].translate(_DROP_INVISIBLE))
    # Folding Turkish İ leaves a second dot on the i.
    return unicodedata.normalize("NFC", folded.casefold().replace("i\u0307", "i"))[:LONGEST_WORD]


_fold_character = lru_cache(maxsize=20_000)(_fold)


def piece_words(piece: str) -> Iterator[tuple[str, int, int]]:
    """Each folded word with its slice of the piece. Unspaced scripts give 1- and 2-grams."""
    if piece.isascii() and piece.isalnum():
        yield piece[:LONGEST_WORD].lower(), 0, len(piece)
        return
    for match in _WORD.finditer(piece):
        if match.lastgroup is None:
            yield _fold(match[0]), match.start(), match.end()
            continue
        previous, previous_start = "", 0
        for found in _CHARACTER.finditer(piece, match.start(), match.end()):
            character = _fold_character(found[0][:LONGEST_WORD])
            if previous:
                yield previous + character, previous_start, found.end()
            yield character, found.start(), found.end()
            previous, previous_start = character, found.start()


def sign_grams(text: str) -> list[str]:
    """In a text with an unspaced script: each sign or digit, alone and with either neighbour.

    There they are all that shows where a word ends, or that it is a title or a quantity.
    """
    opening = text[:_SIGNS_READ]
    if opening.isascii() or not _ANY_UNSPACED.search(opening):
        return []
    printable = "".join(c if c.isprintable() else " " for c in opening)
    folded = f" {' '.join(unicodedata.normalize('NFKC', printable).casefold().split())} "
    places = [found.start() for found in _SIGN.finditer(folded)]
    firsts = sorted({first for at in places for first in (at - 1, at)} - {-1, len(folded) - 1})
    alone = [folded[at] for at in places if folded[at] != " "]
    return alone + [folded[first : first + 2] for first in firsts]


@dataclass(frozen=True, slots=True)
class Word:
    term: str
    start: int  # `text[start:end]` is the word as it was written.
    end: int


@dataclass(frozen=True)
class Analysis:
    """How text becomes terms. A model keeps its own, so a changed stop list cannot upset it."""

    language: str
    stemming: bool
    dropped: frozenset[str]

    @classmethod
    def of(cls, language: str, stemming: bool) -> "Analysis":
        return cls(language, stemming, stop_words(language) | _LONE)

    def words(self, text: str) -> list[Word]:
        """The text's terms in order, each with its place."""
        found = [
            (word, piece.start() + start, piece.start() + end)
            for piece in _PIECE.finditer(text)
            for word, start, end in piece_words(piece[0])
            if word not in self.dropped
        ]
        terms = [word for word, _, _ in found]
        if self.stemming:
            terms = stems_of(terms, self.language)
        return [Word(term, start, end) for term, (_, start, end) in zip(terms, found, strict=True)]
