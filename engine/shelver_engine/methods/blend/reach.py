"""Which texts an English encoder can read: English, and a little of languages that look like it."""

from collections.abc import Callable, Sequence

import numpy as np
import regex

from shelver_engine.arrays import Flags
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.contract import Scores
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress

ENCODER_LANGUAGE = "english"
_OPENING = 600  # Characters.
_SAMPLE = 2_000  # Texts.
_LATIN = regex.compile(r"\p{Latin}")
_OTHER_LETTER = regex.compile(r"[^\P{L}\p{Latin}]")
_OTHER_LETTER_WEIGHT = 2  # A Chinese character says as much as several Latin letters.


def can_read(encoder: TextEncoder | None, texts: Sequence[str]) -> Flags:
    if encoder is None or encoder.multilingual:
        return np.full(len(texts), encoder is not None)
    return ~in_other_script(texts)


def encoder_for_texts(
    texts: Sequence[str], options: Options, encoder: TextEncoder | None
) -> TextEncoder | None:
    """None if it is not wanted, or cannot read most of them."""
    readable = can_read(encoder, texts[:: len(texts) // _SAMPLE + 1])
    return None if options.words_only or 2 * readable.sum() < len(readable) else encoder


def scored_in_batches(
    score: Callable[[Sequence[str], TextEncoder | None, Progress], Scores],
    texts: Sequence[str],
    encoder: TextEncoder | None,
    size: int,
    progress: Progress,
) -> Scores:
    """The texts that the encoder cannot read are scored on words alone."""
    readable = can_read(encoder, texts)
    groups = (np.flatnonzero(readable), encoder), (np.flatnonzero(~readable), None)
    batches = [
        (rows[at : at + size], used) for rows, used in groups for at in range(0, len(rows), size)
    ]
    parts = []
    for number, (rows, used) in enumerate(batches or [groups[1]]):
        inner = progress.within("Classifying", number, len(batches)) if batches[1:] else progress
        parts.append(score([texts[row] for row in rows.tolist()], used, inner))
    order = np.argsort(np.concatenate([rows for rows, _ in groups]))
    return Scores(*(np.concatenate(column)[order] for column in zip(*parts, strict=True)))


def understands(encoder: TextEncoder | None, language: str) -> bool:
    """To an English encoder, all German texts are alike."""
    return encoder is not None and (encoder.multilingual or language == ENCODER_LANGUAGE)


def in_other_script(texts: Sequence[str]) -> Flags:
    """(n,) The encoder's vectors for these are noise, which could outvote a telling word."""
    return np.array([_mostly_other(text[:_OPENING]) for text in texts], np.bool_)


def _mostly_other(text: str) -> bool:
    if text.isascii():
        return False
    return _OTHER_LETTER_WEIGHT * len(_OTHER_LETTER.findall(text)) > len(_LATIN.findall(text))
