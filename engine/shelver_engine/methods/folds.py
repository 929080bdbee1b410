"""Which examples to hold out, so that what is measured on them does not flatter."""

import re
import unicodedata
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from shelver_engine.analysis.words import PIECE_TABLE
from shelver_engine.arrays import Integers

_LONGEST_TITLE = 400
_SLICE = 2_000  # Characters normalised at a time; normalising is quadratic in a run of marks.
_PUNCTUATION = re.compile("[\xa0-\xbf\u2000-\u206f\u3000-\u3003\u3008-\u3011]+")
# Accents are decomposed here, as they are in the keys.
_EDITION_WORDS = (
    "edition editions ed edn aufl auflage ausgabe e\u0301dition e\u0301d edicio\u0301n edizione "
    "volume volumes vol vols part band bd teil tome tomo deel"
)
_QUALIFIERS = (
    "[0-9]{1,4}(?:st|nd|rd|th|e|a)?|[ivx]{1,5}|of|and|und|one|two|three|first|second|third|fourth"
    "|fifth|sixth|seventh|eighth|ninth|tenth|new|rev|revised|updated|expanded|enlarged"
    "|international|erw|erweiterte|aktualisierte|u\u0308berarb|u\u0308berarbeitete"
)
_MARKERS = frozenset(_EDITION_WORDS.encode().split())
_QUALIFIER = re.compile(_QUALIFIERS.encode())

_MOST_HELD_OUT = 12_000
_MOST_SCORES = 8_000_000  # Held-out examples times classes.
_ALL_HELD_OUT_UP_TO = 5_000
_TEN_FOLDS_UP_TO = 2_500


def duplicate_groups(texts: Sequence[str]) -> Integers:
    """(n,) group numbers from 0, in order of first appearance.

    Texts share a group when they differ only in case, spacing or punctuation, and titles also when
    they differ only in an edition or volume statement.
    """
    groups: dict[bytes, int] = {}
    return np.array([groups.setdefault(_key(text), len(groups)) for text in texts], np.int64)


def _key(text: str) -> bytes:
    is_title = len(text) <= _LONGEST_TITLE
    if not text.isascii():
        parts = (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))
        text = "".join(
            [
                _PUNCTUATION.sub(" ", unicodedata.normalize("NFKD", part).casefold())
                for part in parts
            ]
        )
    spaced = text.encode("utf-8", "surrogatepass").translate(PIECE_TABLE)
    if is_title:
        words = spaced.split()
        key = b"".join(words if _MARKERS.isdisjoint(words) else _without_edition(words))
    else:
        key = spaced.translate(None, b" ")
    return key if len(key) <= _LONGEST_TITLE else blake2b(key, digest_size=16).digest()


def _without_edition(words: list[bytes]) -> list[bytes]:
    """Drops each edition word, with the numbers and qualifiers on both sides of it."""
    kept: list[bytes] = []
    after_marker = False
    for word in words:
        if word in _MARKERS:
            while kept and _QUALIFIER.fullmatch(kept[-1]):
                kept.pop()
            after_marker = True
        elif not (after_marker and _QUALIFIER.fullmatch(word)):
            kept.append(word)
            after_marker = False
    return kept or words


def held_out_folds(labels: Integers, groups: Integers, count: int, seed: int = 0) -> list[Integers]:
    """The held-out rows of each fold, ascending. Every row is in one fold, with all of its group.

    Each class is spread evenly. There are fewer than `count` folds only if there are fewer groups.
    """
    _, first_rows, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    # A class is known by its first row, not its number, so the order of classes does not matter.
    _, class_first_rows, class_of_row = np.unique(labels, return_index=True, return_inverse=True)
    chance = np.random.default_rng(seed).random(len(labels))[first_rows]
    dealt = np.lexsort((chance, class_first_rows[class_of_row[first_rows]]))
    fold_of_group = np.empty(len(dealt), np.int64)
    fold_of_group[dealt] = np.arange(len(dealt)) % count
    fold_of_row = fold_of_group[group_of_row]
    return [np.flatnonzero(fold_of_row == fold) for fold in range(min(count, len(dealt)))]


def calibration_folds(labels: Integers, groups: Integers) -> list[Integers]:
    """The folds on which a model measures itself: all of a small corpus, one of a large one."""
    size = len(labels)
    if size <= _ALL_HELD_OUT_UP_TO:
        return held_out_folds(labels, groups, 10 if size <= _TEN_FOLDS_UP_TO else 5)
    most = min(_MOST_HELD_OUT, _MOST_SCORES // len(np.unique(labels)))
    return held_out_folds(labels, groups, max(5, -(-size // most)))[:1]
