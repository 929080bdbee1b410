"""Fiction, Easy and Biography: what libraries write in place of a number."""

import re

# Each class, and how field 082 spells it.
MARKS = {"Fiction": "[Fic]", "Easy": "[E]", "Biography": "B"}

_ELECTRONIC = r"[- ](?:audio|book|journal|resource|video)"
_SHELF = r"(?i)\[?(?:(?:lp|lt|cd|dvd|pbk?|spa|gn) )?(?:j ?|ya ?)?"  # Large print, discs, juvenile.
_PATTERNS = {
    "Fiction": re.compile(_SHELF + r"(?:f|fic|fict|fiction|(?!non)[a-z]+ fic)\b"),
    "Easy": re.compile(_SHELF + rf"(?:e(?!{_ELECTRONIC})|easy)\b"),
    "Biography": re.compile(_SHELF + r"(?:(?:b|bio|biog|biography)\b|92 +[a-z])"),
}
_WORD = re.compile(r"(?i)(.*?)(\[?(?:f|fic|fict|fiction|e|easy|b|bio|biog|biography|92)\b\]?)(.*)")


def split_mark(written: str) -> tuple[str, str, str]:
    """The prefix, the mark's own word and the rest, such as J, FIC and LEE."""
    found = re.match(r"(?i)([a-z]+ )(fic\b)(.*)", written) or _WORD.match(written)
    return (found[1], found[2], found[3]) if found else ("", written, "")


def mark_of(written: str) -> str | None:
    return next((name for name, mark in _PATTERNS.items() if mark.match(written)), None)
