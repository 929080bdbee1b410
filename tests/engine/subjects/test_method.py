import random

import pytest

from shelver_engine.evaluation.subjects import held_out_rankings, quality_of
from shelver_engine.methods.subjects.lexicon import Lexicon
from shelver_engine.methods.subjects.model import Ranking, SubjectExamples, SubjectModel
from shelver_engine.methods.subjects.ranker import Ranker
from shelver_engine.progress import SILENT
from shelver_engine.vocabulary.thesaurus import Label, Subject, Thesaurus

CUES = {"Birds": "warbler", "Cooking": "saucepan", "Astronomy": "quasar", "Sailing": "mainsail"}
FILLER = ("guide", "notes", "essays", "modern", "little", "complete", "northern", "early")


def model_of(labels, texts=(), subjects=(), language="english", is_published=True):
    listed = [Subject((Label(it),)) if isinstance(it, str) else Subject(it) for it in labels]
    lexicon = Lexicon(Thesaurus(listed, is_published), language, None)
    model = SubjectModel.of(lexicon, SubjectExamples(texts, subjects), Ranker(), None, SILENT)
    return model.trained(None, SILENT)


def first(model, text):
    (ranking,) = model.suggest([text], None, SILENT)
    return model.lexicon.thesaurus.subjects[ranking.subjects[0]].label(ranking.language)


@pytest.fixture(scope="module")
def taught():
    chance, cues = random.Random(0), list(CUES.values())
    subjects = [chance.sample(range(4), chance.choice((1, 2))) for _ in range(200)]
    texts = [" ".join([*chance.sample(FILLER, 3), *(cues[at] for at in it)]) for it in subjects]
    return model_of(CUES, texts, subjects)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Tales of Norse mythology", "Mythology, Norse"),
        ("Abraham Lincoln, a life", "Lincoln, Abraham, 1809-1865"),
        ("Walks in Florence", "Florence (Italy)"),
        ("中国历史概论", "历史"),
    ],
)
def test_a_vocabulary_alone_finds_its_labels(text, label):
    labels = ["Mythology, Greek", "Mythology, Norse", "Lincoln (England)", "历史", "地理"]
    assert (
        first(model_of([*labels, "Lincoln, Abraham, 1809-1865", "Florence (Italy)"]), text) == label
    )


def test_each_text_is_matched_and_answered_in_its_language():
    birds = (Label("Birds", "en"), Label("Vögel", "de"), Label("Fowl", "en", False))
    model = model_of([(Label("Bees", "en"), Label("Bienen", "de")), birds])
    assert first(model, "Die Vögel unserer Wälder und wie man sie erkennt") == "Vögel"
    (ranking,) = model.suggest(["Keeping fowl in the garden"], None, SILENT)
    reason = model.reasons("Keeping fowl in the garden", ranking, None)[0]
    assert (ranking.language, reason.words, reason.label) == ("en", ("fowl",), "Fowl")


def test_examples_teach_subjects_that_no_text_names(taught):
    text = "early northern notes on a warbler and a quasar"
    (ranking,) = taught.suggest([text], None, SILENT)
    assert set(ranking.subjects[:2]) == {0, 2}
    assert ranking.chances[1] > 0.5 > ranking.chances[2]
    similar = taught.reasons(text, ranking, None)[0].examples
    assert similar
    assert all(ranking.subjects[0] in taught.examples.subjects[row] for row in similar)


def test_a_text_is_answered_alike_alone_and_in_a_batch(taught):
    texts = ["early saucepan", "!!!", "little mainsail guide"]
    batch = taught.suggest(texts, None, SILENT)
    (alone,) = taught.suggest(texts[2:], None, SILENT)
    assert batch[1].subjects == []
    assert (batch[2].subjects, batch[2].chances) == (alone.subjects, pytest.approx(alone.chances))


def test_a_held_out_record_never_lends_its_own_heading():
    names = [f"topic{number}x" for number in range(30)]
    model = model_of(names, names, [[at] for at in range(30)], is_published=False)
    assert quality_of(*held_out_rankings(model, None, SILENT)).recall == 0


def test_the_measures():
    quality = quality_of([Ranking("", [7, 1, 8], [0.9, 0.6, 0.1])], [{1, 2}])
    assert (quality.precision, quality.recall, quality.ticked_precision) == (0.2, 0.5, 0.5)
    assert quality.ndcg == pytest.approx(0.6309 / 1.6309, abs=1e-4)
