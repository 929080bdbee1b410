"""What a record says about its book, as far as a call number depends on it."""

import json
import re
import unicodedata
from typing import NamedTuple

_ARTICLE = re.compile(
    r"\W*(?:(?:the|an?|der|die|das|eine?|les?|la|une?|el|los|las|una|il|lo|gli|het|een|uma?) +"
    r"|l['’])(?=\W*\w)",
    re.IGNORECASE,
)
_SUBTITLE = re.compile(r" ?[:;(] | \(| [/=–-] ")
_LATIN_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f\ufe20-\ufe2f]+")
_PLAIN_LETTERS = str.maketrans(
    {"Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH", "Æ": "AE", "Œ": "OE"}
    | dict.fromkeys("'’ʻʼʹʺʾʿ", "")
)
_ISBN = re.compile(r"(?<![\dX])(?:97[89]\d{10}|\d{9}[\dX])(?![\dX])")
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")


class Book(NamedTuple):
    author: str = ""  # The main entry, surname first.
    title: str = ""  # As it files, where the record says how.
    person: str = ""  # Whom it is about, surname first.
    year: str = ""
    isbns: tuple[str, ...] = ()  # With 13 digits.
    barcodes: tuple[str, ...] = ()
    is_juvenile: bool = False
    is_shelved: bool = False  # The library has given it a call number.
    given: str = ""  # If not: the number that came with the record, as in 082 or 050.

    def packed(self) -> str | None:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":")) if any(self) else None

    @classmethod
    def unpacked(cls, packed: str | None, title: str = "") -> "Book":
        """`title` is the record's, and serves where that does not say how it files."""
        book = cls(*json.loads(packed)) if packed else cls()
        return book._replace(
            title=book.title or filing_title(title),
            isbns=tuple(book.isbns),
            barcodes=tuple(book.barcodes),
        )

    @property
    def main_entry(self) -> str:
        return self.author or self.title

    @property
    def work(self) -> tuple[str, str]:
        """Equal for the editions of one work, if that has an author."""
        return filing_form(surname(self.author)), filing_form(self.title)


def filing_title(title: str) -> str:
    """The title proper, without its article."""
    article = _ARTICLE.match(title)
    return _SUBTITLE.split(title[article.end() if article else 0 :][:200], maxsplit=1)[0]


def filing_form(words: str) -> str:
    """In capitals, without signs, and without the accents of Latin letters."""
    words = words.upper().translate(_PLAIN_LETTERS)
    if not words.isascii():
        bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", words))
        words = unicodedata.normalize("NFC", bare)
    return " ".join(re.findall(r"[^\W_]+", words))


def surname(name: str) -> str:
    return name.partition(",")[0]


def isbns_in(written: str) -> list[str]:
    """Those whose check digit is right, each with 13 digits."""
    found = []
    for isbn in _ISBN.findall(re.sub(r"(?<=\d)[-–](?=[\dX])", "", written.upper())):
        is_long = len(isbn) == 13
        stem = isbn[:12] if is_long else f"978{isbn[:9]}"
        check = -sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(stem)) % 10
        old_check = sum(int(digit) * at for at, digit in enumerate(isbn[:9], 1)) % 11
        if isbn[-1] == (str(check) if is_long else "0123456789X"[old_check]) and int(stem[3:]):
            found.append(f"{stem}{check}")
    return found


def year_in(written: str) -> str:
    found = _YEAR.search(written)
    return found[0] if found else ""
