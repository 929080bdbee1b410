"""A project's language and encoder, as far as nobody has chosen them."""

from collections.abc import Sequence
from dataclasses import replace

from shelver_engine.analysis.language import propose_language
from shelver_engine.encoders.choice import nearest_installed
from shelver_engine.encoders.encoder import Encoder
from shelver_engine.encoders.install import installed_encoder
from shelver_engine.store.settings import Settings

_LEAST_TO_KEEP = 10  # Texts. The first title that someone classes must not decide for good.


def adapted(settings: Settings, texts: Sequence[str]) -> Settings:
    """With the texts' language, and keeping to the encoder that suits it once that is in use."""
    if texts and not settings.language_chosen:
        options = replace(settings.options, language=propose_language(texts))
        settings = replace(settings, options=options)
    name = settings.wanted_encoder.name
    if settings.options.wants_encoder and len(texts) >= _LEAST_TO_KEEP and installed_encoder(name):
        return replace(settings, encoder=name)
    return settings


def encoder_for(settings: Settings) -> Encoder | None:
    return nearest_installed(settings.wanted_encoder) if settings.options.wants_encoder else None
