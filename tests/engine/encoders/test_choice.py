"""Which encoder suits which language."""

import pytest

from shelver_engine.analysis.language import LANGUAGES
from shelver_engine.encoders.choice import nearest_installed, suited_kind
from shelver_engine.encoders.table import ENCODERS
from tests.engine.encoders.test_install import place_files


def test_every_language_but_english_needs_the_multilingual_one():
    assert [it for it in LANGUAGES if not suited_kind(it).multilingual] == ["english"]


@pytest.mark.parametrize(
    ("installed", "suited", "used"),
    [
        ("english multilingual large", "english", "english"),
        ("english multilingual large", "multilingual", "multilingual"),
        ("english multilingual large", "large", "large"),
        ("english multilingual", "large", "english"),
        ("english large", "multilingual", "english"),
        ("multilingual large", "english", "multilingual"),
        ("large", "english", None),
    ],
)
def test_another_stands_in_for_one_that_is_not_installed(user_folder, installed, suited, used):
    for name in installed.split():
        place_files(user_folder / ENCODERS[name].folder)
    encoder = nearest_installed(ENCODERS[suited])
    assert (encoder and encoder.kind.name) == used
