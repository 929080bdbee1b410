"""The parts of a call number, and the order of the shelf."""

import re
from functools import lru_cache
from typing import NamedTuple

from shelver_engine.vocabulary.call_numbers.book import filing_form
from shelver_engine.vocabulary.labels import tidy_label
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.marks import mark_of, split_mark

MAX_LENGTH = 200
# A letter and a decimal fraction, with any work letters. "v2" and "C2" are a volume and a copy.
CUTTER = re.compile(r"([^\W\d_a-z][a-z]?)(\d+)([^\W\d_]*)")
YEAR = re.compile(r"((?:1[4-9]|20)\d\d)[a-z]?")
_TOKEN = re.compile(r"[^\W\d_]+\. ?\d+\b|[^\W\d_]\d+(?=[A-Z]\d)|[\w'’-]+")

ShelfKey = tuple[object, ...]


class CallNumber(NamedTuple):
    """Joined, the first three give it as it is written."""

    prefix: str  # With the space after it, if there is one.
    number: str  # Such as 598.9, QA76.73 or FIC.
    rest: str  # Cutters, the author mark, the year, the volume.
    kind: str = ""  # Fiction, Easy or Biography. Empty for a number.

    def __str__(self) -> str:
        return self.prefix + self.number + self.rest

    @property
    def tokens(self) -> list[str]:
        return _TOKEN.findall(self.rest)

    @property
    def cutters(self) -> list[str]:
        """Without their work letters."""
        found = []
        for token in self.tokens:
            if not (cutter := CUTTER.fullmatch(token)):
                break
            found.append(cutter[1] + cutter[2])
        return found


@lru_cache(maxsize=20_000)
def parse(written: str, scheme: Scheme) -> CallNumber:
    """What holds no number has its first word in that place, as a shelf of the library's own."""
    written = tidy_label(written[:MAX_LENGTH])
    if parts := scheme.split(written):
        return CallNumber(*parts)
    if kind := mark_of(written):
        return CallNumber(*split_mark(written), kind)
    word, space, rest = written.partition(" ")
    return CallNumber("", word, space + rest)


def shelf_key(call: CallNumber, scheme: Scheme) -> ShelfKey:
    """Each prefix is a shelf of its own. Cutters sort as decimals, and volumes as whole numbers."""
    number = call.number if scheme.split(call.number) else filing_form(call.number)
    marks = tuple(map(_token_key, call.tokens))
    return filing_form(call.prefix), bool(call.kind), scheme.shelf_key(number), marks


def _token_key(token: str) -> str:
    if CUTTER.fullmatch(token):
        return token.upper()
    # The space puts a year or a volume before any further mark.
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(6), filing_form(token).replace(" ", ""))
    return f" {padded}" if any(map(str.isdigit, token)) else padded


def spine_lines(call: CallNumber) -> list[str]:
    """A line for each part. LC's letters stand above its number."""
    letters = re.fullmatch(r"([A-Z]{1,3})(\d[\d.]*)", call.number)
    rest = re.sub(r"(?<=\d)(?=\.?[A-Z]\d)", " ", call.rest).replace(". ", ".")
    return [*call.prefix.split(), *(letters.groups() if letters else [call.number]), *rest.split()]
