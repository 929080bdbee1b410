"""Which encoder suits a collection. Light to import."""

from collections.abc import Iterator

from shelver_engine.analysis import language as languages
from shelver_engine.encoders.encoder import Encoder
from shelver_engine.encoders.install import installed_encoder
from shelver_engine.encoders.table import ENCODERS, ENGLISH, MULTILINGUAL, EncoderKind


def suited_kind(language: str) -> EncoderKind:
    """Installed or not. The large one is never taken unasked: it is slow."""
    return ENGLISH if language == languages.ENGLISH else MULTILINGUAL


def all_installed(first: EncoderKind = ENGLISH) -> Iterator[Encoder]:
    return filter(None, map(installed_encoder, dict.fromkeys([first.name, *ENCODERS])))


def nearest_installed(suited: EncoderKind) -> Encoder | None:
    """That encoder, or else one that stands in for it."""
    found = (installed_encoder(kind.name) for kind in (suited, ENGLISH, MULTILINGUAL))
    return next(filter(None, found), None)
