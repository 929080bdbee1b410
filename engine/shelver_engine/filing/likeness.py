"""Whether two documents of one class are of one kind, as two statements are."""

import re

Words = frozenset[str]

_WORD = re.compile(r"[^\W\d_]{3,}")


def words_of(text: str) -> Words:
    return frozenset(_WORD.findall(text[:2_000].lower()))


def likeness(one: Words, other: Words) -> float:
    """The share of their words that they have in common."""
    return len(one & other) / (len(one | other) or 1)
