"""Which encoder suits a collection. Light to import."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import regex

from shelver_engine.encoders.encoder import Encoder
from shelver_engine.encoders.install import installed_encoder
from shelver_engine.encoders.table import ENGLISH, MULTILINGUAL, EncoderKind

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE_TEXTS = 300
_SAMPLE_CHARACTERS = 1_000
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_NO_LANGUAGE = "zxx"
_CLEAR_ODDS = 5  # A short English title often looks a little more like another language.
_MOST_FOREIGN_SHARE = 0.5  # A collection that is mostly English keeps the quicker encoder.


def suited_kind(texts: Sequence[str]) -> EncoderKind:
    """English or multilingual, installed or not. It takes about a second, so keep the answer."""
    sample = texts[:: len(texts) // _SAMPLE_TEXTS + 1]
    worded = [" ".join(_WORD.findall(text[:_SAMPLE_CHARACTERS].lower())) for text in sample]
    worded = [text for text in worded if text]
    if not worded:
        return ENGLISH
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    rest = [text for text in worded if not _is_foreign(text, identifier)]
    # Titles that are too short to tell by themselves do tell together.
    if 1 - len(rest) / len(worded) > _MOST_FOREIGN_SHARE or _is_foreign(" ".join(rest), identifier):
        return MULTILINGUAL
    return ENGLISH


def nearest_installed(suited: EncoderKind) -> Encoder | None:
    """That encoder, or else one that stands in for it. The large one never does: it is slow."""
    found = (installed_encoder(kind.name) for kind in (suited, ENGLISH, MULTILINGUAL))
    return next(filter(None, found), None)


def _is_foreign(text: str, identifier: "LanguageIdentifier") -> bool:
    chances: dict[str, float] = dict(identifier.rank(text))
    english = chances.pop("en")
    del chances[_NO_LANGUAGE]
    return max(chances.values()) > _CLEAR_ODDS * english
