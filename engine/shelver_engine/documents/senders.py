"""Where a document's text names its sender."""

import re
from pathlib import PurePath

_MAILS = (".eml", ".emlx", ".msg", ".mbox", ".mbx")
_ADDRESS = re.compile(r"([^\s<>@]+@[^\s<>@]+)>?$")
_LETTERHEAD_LINES, _LETTERHEAD_CHARACTERS = 6, 300
_HEADER_CHARACTERS = 1_000


def sender_lines(text: str, name: str) -> list[str]:
    """A mail's From line, or the letterhead of any other document."""
    if not _is_mail(name):
        return _lines(text[:_LETTERHEAD_CHARACTERS])[:_LETTERHEAD_LINES]
    # Its text begins with the subject, if it has one, and then the sender and the recipients.
    lines = _lines(text[:_HEADER_CHARACTERS])[:2]
    return [line for line in lines if _ADDRESS.search(line)][:1] or lines


def opening_of(text: str, name: str) -> str:
    """All in which a sender's name may stand."""
    if _is_mail(name):
        return "\n".join(sender_lines(text, name))
    return text[: 2 * _LETTERHEAD_CHARACTERS]


def likely_sender(text: str, name: str) -> str:
    """A mail's address, or else the first line that has words."""
    lines = (line.strip("#*=_- ") for line in sender_lines(text, name))
    first = next((line for line in lines if sum(map(str.isalpha, line)) > 1), "")
    return address[1] if (address := _ADDRESS.search(first)) else first


def _is_mail(name: str) -> bool:
    return PurePath(name).suffix.lower() in _MAILS


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
