"""Which texts an English encoder can read: English, and a little of languages that look like it."""

from collections.abc import Sequence

import numpy as np
import regex

from shelver_engine.arrays import Flags
from shelver_engine.encoders.contract import TextEncoder

ENCODER_LANGUAGE = "english"
_OPENING = 600  # Characters.
_SAMPLE = 2_000  # Texts.
_LATIN = regex.compile(r"\p{Latin}")
_OTHER_LETTER = regex.compile(r"[^\P{L}\p{Latin}]")
_OTHER_LETTER_WEIGHT = 2  # A Chinese character says as much as several Latin letters.


def understands(encoder: TextEncoder | None, language: str) -> bool:
    """To an English encoder, all German texts are alike."""
    return encoder is not None and (encoder.multilingual or language == ENCODER_LANGUAGE)


def in_other_script(texts: Sequence[str]) -> Flags:
    """(n,) The encoder's vectors for these are noise, which could outvote a telling word."""
    return np.array([_mostly_other(text[:_OPENING]) for text in texts], np.bool_)


def mostly_in_other_scripts(texts: Sequence[str]) -> bool:
    sample = texts[:: len(texts) // _SAMPLE + 1]
    return 2 * int(in_other_script(sample).sum()) > len(sample)


def _mostly_other(text: str) -> bool:
    if text.isascii():
        return False
    return _OTHER_LETTER_WEIGHT * len(_OTHER_LETTER.findall(text)) > len(_LATIN.findall(text))
