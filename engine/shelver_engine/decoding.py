"""Bytes to text."""

import re

from shelver_engine.errors import ShelverError

# Below this, the bytes read as no language in any encoding.
_LEAST_CONFIDENCE = 0.004
_PARTS = bytes.maketrans(b'\r\t,;"', b"\n" * 5)
_WORDS = re.compile(rb"[\x80-\xff][^\r\n\t,;\x80-\xff]{0,40}[\x80-\xff]")
# A few accents fit several code pages about as well. This is by far the commonest,
_ODDS = {"Windows-1252": 2}
# and these, which Excel also writes, are so rare that it takes many to tell them.
_MAC_AND_DOS, _MANY_PARTS = ("mac-roman", "cp850", "cp866"), 10


def _encoding_of(data: bytes) -> str:
    import chardet
    from chardet.registry import REGISTRY

    sample = _sample(data)
    names = [name for name, one in REGISTRY.items() if one.era & chardet.EncodingEra.MODERN_WEB]
    if sample is not data and sample.count(b"\n") >= _MANY_PARTS:
        names += _MAC_AND_DOS
    candidates = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=names,
        max_bytes=max(len(sample), 1),
        prefer_superset=True,
        no_match_encoding=None,
    )
    found = max(candidates, key=lambda one: one["confidence"] * _ODDS.get(one["encoding"] or "", 1))
    if found["encoding"] is None or found["confidence"] < _LEAST_CONFIDENCE:
        _refuse_garbled(data, "")
        raise ShelverError("The file is not text in a known encoding. Save it as UTF-8.")
    return found["encoding"]


def _sample(data: bytes) -> bytes:
    """The cells and lines that are not ASCII, if they are words and not only a stray £ or é.

    Among tags, links and English, any other language would pass for Western accents.
    """
    if data.isascii() or b"\0" in data or not _WORDS.search(data):
        return data
    return b"\n".join(part for part in data.translate(_PARTS).split(b"\n") if not part.isascii())


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in `data`, without a byte order mark."""
    return text_and_encoding(data, encoding)[0]


def text_and_encoding(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    try:
        # A file that is cut off inside its last character is still worth reading.
        used = encoding or _encoding_of(data)
        text = data.decode(used, "strict" if encoding else "replace")
    except LookupError:
        raise ShelverError(f"“{encoding}” is not the name of a text encoding.") from None
    except UnicodeError:
        raise ShelverError(f"The file is not valid {encoding} text. Save it as UTF-8.") from None
    if not (encoding or text.isascii() or used.lower().startswith("utf")):
        from ftfy import fix_encoding

        # One stray byte makes UTF-8 pass for a code page.
        text = "\n".join(map(fix_encoding, text.split("\n")))
        _refuse_garbled(data, text)
    return text.removeprefix("\ufeff"), used


def _refuse_garbled(data: bytes, text: str) -> None:
    """If most lines with accents are sound UTF-8, `text` must have them as they are."""
    lines = [line for line in data.decode("utf-8", "replace").splitlines() if not line.isascii()]
    sound = [line for line in lines if "\ufffd" not in line]
    if len(lines) > len(sound) >= len(lines) / 2 and not set(sound) <= set(text.splitlines()):
        stray = next(line for line in lines if "\ufffd" in line)
        before, _, after = stray.partition("\ufffd")
        raise ShelverError(
            f"The file is UTF-8 with stray bytes of a second encoding, first at “{before[-30:]}?"
            f"{after[:15]}”. Retype that character, and save the file as UTF-8."
        )
