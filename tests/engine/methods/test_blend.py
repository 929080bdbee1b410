"""The Blend with a stand-in encoder. test_contract.py covers it on words alone."""

from dataclasses import replace

import numpy as np
import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.methods import table
from shelver_engine.methods.blend import training
from shelver_engine.methods.contract import Doubt, Example, Examples
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from shelver_engine.suggestion import Status
from tests.engine.encoders.fakes import FakeEncoder
from tests.engine.methods.corpora import (
    TOPICS,
    documents,
    examples_of,
    folders,
    scored,
    suggested,
    trained,
)

# Words that only the encoder knows.
MEANINGS = {
    "money": f"{TOPICS['Bank']} bank annuity",
    "body": f"{TOPICS['Health']} health measles",
    "plants": f"{TOPICS['Garden']} garden tulip",
    "sound": "music violin sonata opera",
}
ENCODER = FakeEncoder(MEANINGS)
NEW = [text for topic in TOPICS for text in documents(topic, 5, seed=1)]
pytestmark = pytest.mark.filterwarnings("error")
either_way = pytest.mark.parametrize("encoder", [ENCODER, None], ids=["encoder", "words"])


def blend(corpus, encoder=ENCODER):
    return trained(corpus, Options(), encoder)


def first(model, text, encoder=ENCODER):
    return suggested(model, [text], encoder)[0].ranking[0].label


def reopened(model):
    return table.load({name: a.copy() for name, a in model.to_arrays().items()}, model.options)


def assert_same(left, right):
    for name in ("values", "confidence", "doubts"):
        np.testing.assert_array_equal(getattr(left, name), getattr(right, name))


@pytest.fixture(scope="module")
def model():
    return blend(folders(8))


def test_the_encoder_knows_words_that_no_example_holds(model):
    assert [first(model, word) for word in ("annuity", "measles", "tulip")] == list(TOPICS)
    assert scored(model, ["tulip"]).doubts.tolist() == [Doubt.UNKNOWN_WORDS]
    assert scored(model, ["", "!!!"], ENCODER).doubts.tolist() == [Doubt.NO_WORDS] * 2
    assert scored(model, [], ENCODER).values.shape == (0, 3)


def test_without_its_encoder_it_answers_as_a_words_only_model_does(model):
    stranger = FakeEncoder(fingerprint="another")
    words_only = trained(folders(8), Options(words_only=True), stranger)
    assert [model.uses(each) for each in (ENCODER, stranger, None)] == [True, False, False]
    for encoder in (stranger, None):
        assert_same(scored(model, NEW, encoder), scored(words_only, NEW, encoder))
        assert model.explain(NEW[0], None, encoder).breakdown.words_only
    assert not stranger.asked


def test_scores_are_the_same_reopened_alone_and_with_the_classes_reordered(model):
    batch = scored(model, NEW, ENCODER)
    assert_same(scored(reopened(model), NEW, ENCODER), batch)
    for row, text in enumerate(NEW):
        np.testing.assert_array_equal(scored(model, [text], ENCODER).values[0], batch.values[row])
    examples = examples_of(folders(8))
    turned = replace(examples, labels=2 - examples.labels, classes=examples.classes[::-1])
    other = scored(table.train(turned, Options(), ENCODER, Progress()), NEW, ENCODER)
    np.testing.assert_allclose(other.values[:, ::-1], batch.values, atol=1e-2)


@either_way
@pytest.mark.parametrize("text", [NEW[0], documents("Garden", 1)[0], "violin loan"])
def test_the_parts_add_up_to_the_scores(encoder, text):
    model = blend(folders(4) | {"Music": []})
    explanation = model.explain(text, None, encoder)
    parts = explanation.breakdown.parts
    assert np.sum([part.values for part in parts], axis=0) == pytest.approx(explanation.scores)
    assert sorted(explanation.scores) == sorted(scored(model, [text], encoder).values[0])
    assert ("Meaning" in [part.name for part in parts]) == (encoder is not None)


def test_runs_of_letters_are_credited_to_their_word(model):
    text = "An Overdraftfacility, zzqx"
    (evidence,) = model.explain(text, "Bank", None).words
    assert (evidence.word, evidence.spans) == ("Overdraftfacility", ((3, 20),))
    assert evidence.weight > 0 > model.explain(text, "Health", None).words[0].weight


def test_a_title_word_is_credited_for_its_meaning(model):
    explanation = model.explain("zzqx Measles", None, ENCODER)
    assert (explanation.label, explanation.words[0].word) == ("Health", "Measles")
    assert explanation.words[0].weight > 0
    assert {similar.label for similar in explanation.similar} == {"Health"}


@either_way
@pytest.mark.parametrize("size", [3, 30])
def test_obvious_items_are_sure_and_strange_ones_are_not(encoder, size):
    model = blend(folders(size))
    *obvious, strange = suggested(model, [*NEW, "violin sonata opera, please"], encoder)
    assert np.mean([each.status == Status.SURE for each in obvious]) > (0.8 if encoder else 0.5)
    assert strange.status == Status.UNSURE


def test_a_multilingual_encoder_has_a_say_on_every_script():
    encoder = FakeEncoder({"sky": "звезда комета", "food": "хлеб каша"}, multilingual=True)
    examples = Examples([0, 1], ["звезда", "хлеб"], np.arange(2), ("1", "2"), ("", ""))
    model = table.train(examples, Options(language="russian"), encoder, Progress())
    assert model.score(["каша", "комета"], encoder, Progress()).values.argmax(1).tolist() == [1, 0]
    assert not model.explain("каша", None, encoder).breakdown.words_only


def test_the_encoder_has_no_say_on_scripts_that_it_cannot_read():
    chinese = {"Physics": ["量子力学导论"], "History": ["中国古代历史"]}
    assert not blend(chinese).uses(ENCODER)
    mixed, texts = blend(folders(5) | chinese), ["高等量子理论", "tulip", "欧洲历史", "annuity"]
    firsts = [each.ranking[0].label for each in suggested(mixed, texts, ENCODER)]
    assert firsts == ["Physics", "Garden", "History", "Bank"]
    assert mixed.explain(texts[0], None, ENCODER).breakdown.words_only


def test_labels_given_at_random_are_never_sure():
    texts = documents("Bank", 90)
    model = blend({name: texts[start::3] for start, name in enumerate(("Bank", "Health", "Tax"))})
    new = suggested(model, documents("Bank", 50, seed=1), ENCODER)
    assert Status.SURE not in [each.status for each in new]


def test_a_class_with_only_a_name_is_suggested_as_unsure_and_takes_nothing_else():
    model = blend(folders(8) | {"Music": [], "123": []})
    music, *others = suggested(model, ["violin sonata", *NEW], ENCODER)
    assert (music.ranking[0].label, music.status) == ("Music", Status.UNSURE)
    assert {each.ranking[0].label for each in others} == set(TOPICS)
    assert np.mean([each.status == Status.SURE for each in others]) > 0.8


def test_names_alone_are_enough_with_the_encoder():
    model = reopened(blend({"01_Bank": [], "02_Music": []}))
    (suggestion,) = suggested(model, ["violin sonata"], ENCODER)
    assert (suggestion.ranking[0].label, suggestion.status) == ("02_Music", Status.UNSURE)
    assert model.explain("annuity", None, ENCODER).label == "01_Bank"
    assert suggested(model, ["violin"])[0].status == Status.NO_EVIDENCE
    assert first(model.corrected([Example(1, "rose", "Garden")], [], ENCODER), "rose") == "Garden"
    with pytest.raises(ShelverError, match="no examples"):
        blend({})


@either_way
def test_a_description_speaks_for_a_class_whose_name_is_a_number(encoder):
    examples = examples_of({"330": documents("Bank", 5), "610": documents("Health", 5), "780": []})
    described = replace(examples, descriptions=("", "", "Violin, sonata and opera"))
    model = table.train(described, Options(), encoder, Progress())
    assert first(model, "an opera for violin", encoder) == "780"


def test_bare_numbers_and_letters_say_nothing():
    model = blend(dict(zip(("004", "823/.914", "Q"), folders(4).values(), strict=True)))
    parts = {
        part.name: part.values for part in model.explain("004 Q", None, ENCODER).breakdown.parts
    }
    assert parts["Class name"] == (0, 0, 0)


@either_way
def test_an_examples_own_text_follows_it_against_all_other_evidence(encoder):
    corpus, odd = folders(20), NEW[0]
    corrected = blend(corpus).corrected([Example(1, odd, "Garden")], [], encoder)
    corpus["Garden"].append(odd)
    for model in (corrected, reopened(corrected), blend(corpus)):
        assert first(model, f" {odd.upper()}\n", encoder) == "Garden"
    undone = corrected.corrected([], [Example(1, odd, "Garden")], encoder)
    assert first(undone, odd, encoder) == "Bank"


def test_where_copies_disagree_the_latest_decides_but_is_not_sure(model):
    text = documents("Bank", 1)[0]
    corrected = model.corrected([Example(1, text, "Health")], [], ENCODER)
    (suggestion,) = suggested(corrected, [text], ENCODER)
    assert (suggestion.ranking[0].label, suggestion.status) == ("Health", Status.UNSURE)


def test_a_correction_reaches_similar_items_and_can_be_taken_back(model):
    lesson = [Example(1, "violin sonata", "Concerts")]
    corrected = model.corrected(lesson, [], ENCODER)
    assert first(corrected, "opera") == "Concerts"
    assert corrected.explain("opera", None, ENCODER).similar[0].example_id == 1
    undone = corrected.corrected([], lesson, ENCODER)
    assert 1 not in [each.example_id for each in undone.explain("opera", None, ENCODER).similar]
    np.testing.assert_allclose(undone.meaning.sums[:3], model.meaning.sums)


@pytest.mark.parametrize(
    "corpus",
    [
        {"Bank": []},
        {"Bank": ["loan"]},
        {"Bank": ["loan"], "Health": ["dose"]},
        {"Bank": ["!!!"], "Health": ["the"], "Garden": [""]},
        {"Bank": ["loan"] * 9, "Health": ["loan"] * 9},
        {"Health": documents("Health", 9), "Music": []},
    ],
)
def test_next_to_nothing_to_learn_from(corpus):
    model, texts = reopened(blend(corpus)), ["loan", "dose", ""]
    assert np.isfinite(scored(model, texts, ENCODER).values).all()
    assert Status.SURE not in [each.status for each in suggested(model, texts, ENCODER)]
    assert len(model.explain("loan dose", None, ENCODER).classes) == len(corpus)


def test_a_large_corpus_gets_a_perceptron_that_is_saved_and_survives_a_new_class(monkeypatch):
    monkeypatch.setattr(training, "_LEAST_FOR_PERCEPTRON", 400)
    monkeypatch.setattr("shelver_engine.methods.folds._ALL_HELD_OUT_UP_TO", 500)
    model = blend(folders(200))
    assert_same(scored(reopened(model), NEW, ENCODER), scored(model, NEW, ENCODER))
    vectors = (ENCODER.encode(NEW, Progress()) - model.meaning.centre) @ model.meaning.whitening
    logits = model.meaning.perceptron.logits(vectors / np.linalg.norm(vectors, axis=1)[:, None])
    assert logits.argmax(axis=1).tolist() == [0] * 5 + [1] * 5 + [2] * 5
    assert first(model.corrected([Example(1, "opera", "Music")], [], ENCODER), "opera") == "Music"
