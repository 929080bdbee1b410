import subprocess
import sys
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from shelver_engine.analysis import terms as terms_module
from shelver_engine.analysis.language import LANGUAGES, OTHER, stop_words
from shelver_engine.analysis.stemming import stems_of
from shelver_engine.analysis.terms import read_terms
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.analysis.words import LONGEST_WORD, Analysis
from shelver_engine.progress import Progress

PLAIN = Analysis.of("english", stemming=False)
STEMMED = Analysis.of("english", stemming=True)


def terms_of(text, analysis=PLAIN):
    return [word.term for word in analysis.words(text)]


def read_in_bulk(texts, analysis):
    read = read_terms(texts, analysis, Progress())
    return [
        [read.terms[number] for number in read.numbers[start:end]]
        for start, end in zip(read.starts[:-1], read.starts[1:], strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The AI of C++, C# and R in 1984", ["ai", "c++", "c#", "r", "1984"]),
        ("salt+pepper #hashtag", ["salt", "pepper", "hashtag"]),
        ("Einstein's and Bohr’s", ["einstein", "bohr"]),
        ("ＡＩ ﬁnance Straße", ["ai", "finance", "strasse"]),
        ("İstanbul", ["istanbul"]),
        ("ther\u00admodynamics tax_return", ["thermodynamics", "tax", "return"]),
        ("量子力学", ["量", "量子", "子", "子力", "力", "力学", "学"]),
        ("Java入門", ["java", "入", "入門", "門"]),
        ("ｶﾞｽ", ["ガ", "ガス", "ス"]),
        ("น้ำ", [unicodedata.normalize("NFKC", "น้ำ")]),
        ("हिन्दी भाषा।", ["हिन्दी", "भाषा"]),
        ("!!! 🙂 \ud800", []),
    ],
)
def test_words(text, expected):
    assert terms_of(text) == expected


@pytest.mark.parametrize("text", ["Förmlich café", "한국어 문법", "がくせい"])
def test_both_normal_forms_give_the_same_terms(text):
    assert terms_of(unicodedata.normalize("NFD", text)) == terms_of(text)


def test_spans_point_into_the_text_as_written():
    text = "ﬁne — RUNNING Straßen, Fo\u0308rmlich"
    written = [text[word.start : word.end] for word in STEMMED.words(text)]
    assert written == ["ﬁne", "RUNNING", "Straßen", "Fo\u0308rmlich"]
    assert terms_of(text, STEMMED)[1] == "run"


@given(st.lists(st.text() | st.text("aC+#é\u0301 量ก्-\n’\u00ad"), max_size=5), st.booleans())
@example(["x" * 500, "The C++ way", "", "C++11 A#b"], True)
def test_counting_and_highlighting_agree(texts, stemming):
    analysis = Analysis.of("english", stemming)
    assert read_in_bulk(texts, analysis) == [terms_of(text, analysis) for text in texts]


def test_reading_in_slices_changes_nothing(monkeypatch):
    texts = [f"alpha béta {number}00 gamma " * number for number in range(8)]
    whole = read_in_bulk(texts, PLAIN)
    monkeypatch.setattr(terms_module, "_SLICE", 7)
    monkeypatch.setattr(terms_module, "_REPORT_EVERY", 3)
    assert read_in_bulk(texts, PLAIN) == whole


def test_an_endless_word_is_cut():
    texts = ["a" * 300_000, "a" + "\u0301\u0316" * 150_000]
    assert [[len(term) for term in terms] for terms in read_in_bulk(texts, STEMMED)] == [
        [LONGEST_WORD],
        [LONGEST_WORD],
    ]


def test_counts_in_a_vocabulary():
    texts = ["owl cat owl dog dog", "of the", "?!"]
    counts = read_terms(texts, PLAIN, Progress()).counts_in(Vocabulary(["cat", "bat", "owl"]))
    assert counts.known.toarray().tolist() == [[1, 0, 2], [0, 0, 0], [0, 0, 0]]
    assert counts.unknown.tolist() == [1, 0, 0]
    assert counts.has_words.tolist() == [True, True, False]


def test_a_vocabulary_grows_without_changing_the_original_and_survives_saving():
    original = Vocabulary(f"é{number}" for number in range(120_000))
    longer = Vocabulary.from_array(original.extended(["é7", "量"]).to_array())
    assert longer.positions(["量", "é119999", "é0", "x"]).tolist() == [120_000, 119_999, 0, -1]
    assert original.positions(["量"]).tolist() == [-1]


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("english", ["running", "runs"]),
        ("german", ["häusern", "haus"]),
        ("russian", ["книгами", "книга"]),
        ("spanish", ["bibliotecas", "biblioteca"]),
    ],
)
def test_the_forms_of_a_word_share_a_stem(language, forms):
    assert len(set(stems_of(forms, language))) == 1
    assert stems_of(forms, OTHER) == forms


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_stem_is_empty_and_a_word_with_digits_stays_whole(language):
    assert all(stems_of(["s", "ال", "ـ", "e"], language))
    assert stems_of(["1990s", "a4ing"], language) == ["1990s", "a4ing"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_stop_word_is_dropped(language):
    assert terms_of(" ".join(stop_words(language)).upper(), Analysis.of(language, True)) == []


def test_heavy_libraries_stay_unloaded():
    script = "import sys, shelver_engine.analysis.language; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False"]
