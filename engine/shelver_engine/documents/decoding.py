"""Bytes to text."""

import locale
import sys

from shelver_engine.errors import ShelverError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_SYSTEM_CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
_LEGACY_CODE_PAGE = "cp1252" if _SYSTEM_CODE_PAGE == "cp65001" else _SYSTEM_CODE_PAGE


def decode(data: bytes, encoding: str | None = None, *, code_page: str | None = None) -> str:
    """The text in `data`, without a byte order mark.

    Without an `encoding`, the choice is between Unicode and one legacy `code_page`, by default
    the system's. A detector that may choose among all code pages garbles short Western texts.
    """
    import chardet

    # A file that is cut off inside its last character is still detected, and still worth reading.
    errors = "strict" if encoding else "replace"
    encoding = (
        encoding
        or chardet.detect(
            data,
            include_encodings=(*_UNICODE, code_page or _LEGACY_CODE_PAGE),
            max_bytes=max(len(data), 1),
            no_match_encoding=None,
        )["encoding"]
    )
    if encoding is None:
        raise ShelverError("The file is not text in a known encoding. Save it as UTF-8.")
    try:
        return data.decode(encoding, errors).removeprefix("\ufeff")
    except LookupError:
        raise ShelverError(f"“{encoding}” is not the name of a text encoding.") from None
    except UnicodeError:
        raise ShelverError(f"The file is not valid {encoding} text. Save it as UTF-8.") from None
