"""Which encoder suits which texts."""

from functools import cache

import pytest
from py3langid.langid import LanguageIdentifier

from shelver_engine.encoders.choice import nearest_installed, suited_kind
from shelver_engine.encoders.table import ENCODERS, ENGLISH, MULTILINGUAL
from tests.engine.encoders.test_install import place_files

ENGLISH_TITLE, GERMAN_TITLE = "The history of the steam engine", "Die Geschichte der Dampfmaschine"


@pytest.fixture(autouse=True, scope="module")
def identifier_loaded_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            LanguageIdentifier, "from_model_file", cache(LanguageIdentifier.from_model_file)
        )
        yield


@pytest.mark.parametrize(
    "titles",
    [
        "Organische Chemie; Steuerrecht; Gartenbau",
        "CHIMIE ORGANIQUE; DROIT FISCAL; JARDINAGE",
        "Pan Tadeusz; Lalka; Chłopi; Potop",
        "Sejarah dunia; Kimia dasar; Hukum pajak",
        "Война и мир; Химия",
        "量子力学; Python 编程入门; 红楼梦",
        "吾輩は猫である",
        "تاريخ مصر; الكيمياء",
        "भारत का इतिहास; गोदान",
        "ประวัติศาสตร์ไทย",
    ],
)
def test_a_few_short_titles_in_another_language_need_the_multilingual_one(titles):
    assert suited_kind(titles.split("; ")) == MULTILINGUAL


@pytest.mark.parametrize(
    "titles",
    [
        "Uranium; Dune; Opera; Algebra; Gardening; Emma",
        "Les Misérables; Moby Dick; Great Expectations; War and Peace",
        "INVOICE 2024-03; BANK STATEMENT; \ud800\x00",
        "12345; ; 2024-03-15",
    ],
)
def test_english_and_texts_without_words_get_the_english_one(titles):
    assert suited_kind(titles.split("; ")) == ENGLISH


def test_a_mixed_collection_is_judged_from_end_to_end():
    assert suited_kind([GERMAN_TITLE] * 2_000 + [ENGLISH_TITLE] * 8_000) == ENGLISH
    long_english = " ".join([ENGLISH_TITLE] * 30)
    assert suited_kind([long_english] * 4_000 + [GERMAN_TITLE] * 6_000) == MULTILINGUAL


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
