"""MARC-8 and ISO 5426, the library character sets that write an accent before its letter.

pymarc's tables are used but not its converter, which composes accents, drops joiners and turns
what it cannot read into spaces. An export must not change text in these ways.
"""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import islice

from shelver_engine.errors import ShelverError

MARC8 = "marc-8"
ISO5426 = "iso-5426"
UNREADABLE = "\ufffd"
Characters = Mapping[int, tuple[int, int]]  # A code's character, and whether that is an accent.

_ASCII, _ANSEL, _EAST_ASIAN = 0x42, 0x45, 0x31
_CHUNK = 1 << 20
_ESCAPE = re.compile(rb"\x1b(?:(\$?[(,)-]|\$)!?([\x30-\x7e])|([gbps]))")
_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{4,5});")
_HIGH_BYTE = re.compile(rb"[\x80-\xff](?=[\x80-\xff]{0,2}(.))", re.DOTALL)
_ISO5426_RUNS = {
    0xA1: "¡„£$¥†§′‘“«♭©℗®ʻʼ‚",
    0xB6: "‡·″’”»♯ʹʺ¿",
    0xC0: "\u0309\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0308\u030a\u0315\u0313\u030b",
    0xCE: "\u031b\u030c\u0327\u031c\u0326\u0328\u0325\u032e\u0323\u0324\u0332\u0333\u0329\u032d",
    0xE1: "ÆĐ",
    0xE6: "Ĳ",
    0xE8: "ŁØŒ",
    0xEC: "Þ",
    0xF1: "æđð",
    0xF5: "ıĳ",
    0xF8: "łøœßþ",
    0x88: "\x98\x9c",  # Around words that do not count in filing.
}


@cache
def _sets() -> Mapping[int, Characters]:
    from pymarc.marc8_mapping import CODESETS

    return CODESETS


@cache
def _upper_half(charset: str) -> Characters:
    if charset == MARC8:
        return _sets()[_ANSEL]
    return {
        code: (ord(character), unicodedata.combining(character))
        for first, run in _ISO5426_RUNS.items()
        for code, character in enumerate(run, first)
    }


def charset_named(encoding: str) -> str:
    plain = encoding.lower().replace("-", "").replace(" ", "")
    if plain in ("marc8", "iso5426"):
        return MARC8 if plain == "marc8" else ISO5426
    try:
        if "\x1f1a".encode(encoding) == b"\x1f1a":
            return codecs.lookup(encoding).name
    except (LookupError, UnicodeError):
        pass
    raise ShelverError(f"“{encoding}” is not an encoding of MARC records.")


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def is_mostly_utf8(data: bytes) -> bool:
    """Whether UTF-8 characters far outnumber the bytes that are not UTF-8."""
    valid = stray = 0
    for start in range(0, len(data), _CHUNK):
        chunk = data[start : start + _CHUNK]
        if not chunk.isascii():
            text = chunk.decode(errors="ignore")
            stray += len(chunk) - len(text.encode())
            valid += len(text) - len(text.encode("ascii", "ignore"))
    return valid >= 2 * stray and valid > 0


def legacy_charset(data: bytes) -> str:
    """Which 8-bit set these bytes follow: the one whose accents land on letters that take them."""
    if b"\x1b" in data:
        return MARC8
    pairs = [(hit[0][0], hit[1][0]) for hit in islice(_HIGH_BYTE.finditer(data), 2000)]

    def fit(charset: str) -> float:
        characters = _upper_half(charset)
        good = 0.0
        for code, following in pairs:
            point, is_accent = characters.get(code, (0, 0))
            if is_accent:
                composed = unicodedata.normalize("NFC", chr(following) + chr(point))
                ligature = 0xFE20 <= point <= 0xFE23
                good += 1 if len(composed) == 1 or ligature else 0.3 * chr(following).isalpha()
            elif point:
                good += 0.8 if charset == MARC8 else 0.7
        return good / len(pairs) if pairs else 1

    best = max((MARC8, ISO5426), key=fit)
    return best if fit(best) >= 0.72 else "cp1252"


def to_text(raw: bytes, charset: str) -> str:
    """A field's text. What cannot be read becomes `UNREADABLE`."""
    if charset == "utf-8" and b"\x1b" in raw and raw.isascii():
        charset = MARC8  # Converters leave escapes behind.
    if charset not in (MARC8, ISO5426):
        return raw.decode(charset, "replace")
    if raw.isascii() and b"\x1b" not in raw:
        text = raw.decode()
    else:
        text = "\x1f".join(_subfield_text(part, charset) for part in raw.split(b"\x1f"))
    return _REFERENCE.sub(_referenced, text) if "&#x" in text else text


def _referenced(match: re.Match[str]) -> str:
    point = int(match[1], 16)
    return match[0] if point < 0x20 or 0xD800 <= point <= 0xDFFF else chr(point)


def _subfield_text(raw: bytes, charset: str) -> str:
    sets = _sets()
    lower, upper = sets[_ASCII], _upper_half(charset)
    text: list[str] = []
    accents: list[str] = []
    position = 0
    while position < len(raw):
        code = raw[position]
        if code == 0x1B and (escape := _ESCAPE.match(raw, position)):
            final = (escape[2] or escape[3])[0]
            chosen = sets.get(_ASCII if final == ord("s") else final, {})
            if escape[1] and escape[1][-1] in b")-":
                upper = chosen
            else:
                lower = chosen
            position = escape.end()
            continue
        characters = lower if code < 0x80 else upper
        if code <= 0x20:
            width, found = 1, (code, 0) if code != 0x1B else None
        elif characters is sets[_EAST_ASIAN]:
            width = 3
            found = characters.get(int.from_bytes(raw[position : position + 3]) & 0x7F7F7F)
        else:
            # A set may be put in either half.
            width, found = 1, characters.get(code) or characters.get(code ^ 0x80)
        position += width
        point, is_accent = found or (ord(UNREADABLE), 0)
        if is_accent:
            accents.append(chr(point))
        else:
            text += [chr(point), *accents]
            accents = []
    return "".join(text + accents)


def to_bytes(text: str, charset: str) -> bytes:
    """For new fields. A character that the set lacks becomes a reference such as &#x4E2D;."""
    if text.isascii() or charset == "utf-8":
        return text.encode()
    if charset not in (MARC8, ISO5426):
        return b"".join(
            letter.encode(charset, "ignore") or as_references(letter) for letter in text
        )
    codes = {chr(point): code for code, (point, _) in reversed(list(_upper_half(charset).items()))}
    written = bytearray()
    for character in unicodedata.normalize("NFC", text):
        parts = character if character in codes else unicodedata.normalize("NFD", character)
        base, accents = parts[0], parts[1:]
        if (base.isascii() or base in codes) and all(accent in codes for accent in accents):
            written += bytes(codes[accent] for accent in accents)
            written.append(ord(base) if base.isascii() else codes[base])
        else:
            written += as_references(character)
    return bytes(written)


def as_references(text: str) -> bytes:
    """ASCII, with every other character as a reference."""
    return re.sub(r"[^\0-\x7f]", lambda match: f"&#x{ord(match[0]):04X};", text).encode()
