"""When two spellings name the same class."""

import unicodedata


def tidy_label(written: str) -> str:
    """The label as it is shown: composed, trimmed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", written).split())


def label_key(written: str) -> str:
    """Equal for labels that differ only in letter case, spacing or Unicode form."""
    return unicodedata.normalize("NFC", tidy_label(written).casefold())
