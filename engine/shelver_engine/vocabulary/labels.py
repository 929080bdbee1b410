"""When two spellings name the same class, and in which order names stand."""

import re
import unicodedata

_DIGITS = re.compile(r"(\d{1,18})")
# What a person answers for a stranger. It is learnt as a class, but never filed or written.
NONE_OF_THESE = "(none of these)"


def tidy_label(written: str) -> str:
    """The label as it is shown: composed, trimmed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", written).split())


def label_key(written: str) -> str:
    """Equal for labels that differ only in letter case, spacing or Unicode form."""
    return unicodedata.normalize("NFC", tidy_label(written).casefold())


def name_order(label: str) -> list[int | str]:
    """Box 9 stands before Box 10, and Éclair among the Es."""
    letters = unicodedata.normalize("NFKD", label_key(label))
    parts = _DIGITS.split("".join(c for c in letters if not unicodedata.combining(c)))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]
