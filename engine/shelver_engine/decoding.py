"""Bytes to text."""

from shelver_engine.errors import ShelverError

# Below this, the bytes read as no language in any encoding.
_LEAST_CONFIDENCE = 0.01


def _encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        no_match_encoding=None,
    )
    if found["encoding"] is None or found["confidence"] < _LEAST_CONFIDENCE:
        raise ShelverError(
            "The file is not text in a known encoding, or has stray bytes of a second one. "
            "Save it as UTF-8."
        )
    return found["encoding"]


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
    return text.removeprefix("\ufeff"), used
