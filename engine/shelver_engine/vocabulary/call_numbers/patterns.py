"""A library's habit as a pattern, such as `{prefix}{number:2} {NAME:3}`."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from shelver_engine.errors import ShelverError
from shelver_engine.vocabulary.call_numbers.book import filing_form, surname
from shelver_engine.vocabulary.call_numbers.parts import MAX_LENGTH
from shelver_engine.vocabulary.schemes.contract import WHOLE

NUMBERS = "Numbers"  # The kind of book that is not Fiction, Easy or Biography.
PATTERN_FIELDS = {
    "{prefix}": "J or REF, where the most similar books have it",
    "{number:2}": "The class number, with at most 2 decimals",
    "{NAME:3}": "3 letters of the surname. Also {Name:3}, or {NAME} for all of it",
    "{title:1}": "1 letter of the title, in the case in which you write the field",
    "{cutter:2}": "A Cutter of about 2 digits, which files among its neighbours",
    "{year}": "The year of publication",
}
_NAMES = ("prefix", "number", "name", "title", "cutter", "year")
_FIELD = re.compile(r"\{([A-Za-z]+)(?::(\d\d?))?\}")


@dataclass(frozen=True)
class Pattern:
    text: str
    is_chosen: bool = False  # By a person. If not, it is learnt or is the scheme's usual one.
    keeps_accents: bool = False

    def check(self, kind: str) -> None:
        """Raise what makes it unfit for this kind of book."""
        unknown = [f[0] for f in _FIELD.finditer(self.text) if f[1].lower() not in _NAMES]
        if unknown or re.search("[{}]", _FIELD.sub("", self.text)):
            fault = f"“{unknown[0]}” is no field" if unknown else "A brace belongs to no field"
            raise ShelverError(f"{fault}. There are {', '.join(PATTERN_FIELDS)}.")
        if len(self.text) > MAX_LENGTH:
            raise ShelverError(f"A pattern has at most {MAX_LENGTH} characters.")
        if (kind == NUMBERS) != self.has("number"):
            need = "needs {number}" if kind == NUMBERS else "has a word such as FIC, and no number"
            raise ShelverError(f"The pattern for {kind} {need}.")

    def has(self, name: str) -> bool:
        return name in self._lengths

    def length(self, name: str, default: int = WHOLE) -> int:
        given = self._lengths.get(name)
        return int(given) if given else default

    @cached_property
    def _lengths(self) -> Mapping[str, str]:
        return {name.lower(): length for name, length in _FIELD.findall(self.text)}

    def filled(self, values: Mapping[str, str]) -> str:
        """`values` holds each field's, the name and the title uncut."""

        def value(field: re.Match[str]) -> str:
            name = field[1].lower()
            if name not in ("name", "title"):
                return values[name]
            letters = mark_letters(values[name], name == "name", self.keeps_accents)
            if field[2]:
                letters = letters.replace(" ", "")[: int(field[2])]
            elif name == "title" or "," not in values[name]:  # No surname: its first word serves.
                letters = letters.partition(" ")[0]
            if field[1].isupper():
                return letters
            return letters.lower() if field[1].islower() else letters.title()

        return " ".join(word for word in _FIELD.sub(value, self.text).split() if word != ".")


def mark_letters(words: str, is_name: bool, keeps_accents: bool = False) -> str:
    """In capitals. A surname ends at its comma, so that Li, Wei gives LI."""
    words = surname(words) if is_name else words
    if not keeps_accents:
        return filing_form(words)
    composed = unicodedata.normalize("NFC", re.sub("['’]", "", words.upper()))
    return " ".join(re.findall(r"[^\W_]+", composed))
