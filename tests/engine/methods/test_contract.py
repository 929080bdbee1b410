"""What every method must do, in each of its forms."""

import io
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.methods import table
from shelver_engine.methods.contract import Doubt, Example
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from shelver_engine.suggestion import Status
from tests.engine.methods.corpora import (
    TOPICS,
    documents,
    examples_of,
    folders,
    scored,
    suggested,
    trained,
)

DEFAULTS = {name: Options(name, words_only=True) for name in table.METHODS}
FORMS = DEFAULTS | {
    "wf-icf, ICF off, stemmed": Options("wf-icf", use_icf=False, stemming=True),
    "wf-icf as published": Options("wf-icf", as_published=True),
    "symbolic as published": Options("symbolic", as_published=True, axes=4),
    "symbolic as published, class graph": Options("symbolic", as_published=True, graph="class"),
}
NEW = [text for topic in TOPICS for text in documents(topic, 10, seed=1)]
NEW_LABELS = [topic for topic in TOPICS for _ in range(10)]


@pytest.fixture(scope="module", params=FORMS)
def options(request):
    return FORMS[request.param]


@pytest.fixture(scope="module", params=DEFAULTS)
def default(request):
    return DEFAULTS[request.param]


@pytest.fixture(scope="module")
def model(options):
    return trained(folders(20), options)


def saved(model):
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **model.to_arrays())
    return file.getvalue()


def reopened(model):
    return table.load(dict(np.load(io.BytesIO(saved(model)))), model.options)


def assert_same(left, right):
    np.testing.assert_array_equal(left.values, right.values)
    np.testing.assert_array_equal(left.confidence, right.confidence)
    np.testing.assert_array_equal(left.doubts, right.doubts)


def firsts(model, texts):
    return [suggestion.ranking[0].label for suggestion in suggested(model, texts)]


def test_it_learns(model):
    assert model.classes == tuple(TOPICS)
    assert np.mean(np.array(firsts(model, NEW)) == NEW_LABELS) > 0.5  # Chance gives a third.


def test_confidence_is_a_probability_in_the_order_of_the_scores(model):
    scores = scored(model, NEW)
    np.testing.assert_allclose(
        scores.confidence.sum(axis=1) + scores.strays.sum(axis=1),
        1,
        atol=0.35 * model.options.as_published + 1e-6,
    )
    ranked = np.take_along_axis(scores.confidence, np.argsort(-scores.values), axis=1)
    assert (ranked >= 0).all()
    assert (np.diff(ranked) <= 1e-9).all() or model.options.learns_along_batch


def test_a_saved_model_gives_the_same_answers(model):
    again = reopened(model)
    assert_same(scored(again, NEW), scored(model, NEW))
    np.testing.assert_array_equal(again.held_out(None), model.held_out(None))
    assert again.explain(NEW[0], None, None) == model.explain(NEW[0], None, None)


def test_a_new_process_gives_the_same_scores(default, tmp_path):
    model = trained(folders(6), default)
    (tmp_path / "model.npz").write_bytes(saved(model))
    script = (
        "import sys, numpy\n"
        "from shelver_engine.methods.table import Options, Progress, load\n"
        f"model = load(dict(numpy.load(sys.argv[1])), {default!r})\n"
        "print(model.score(sys.argv[2:], None, Progress()).values.tolist())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "model.npz", *NEW])
    assert printed.decode().strip() == str(scored(model, NEW).values.tolist())


def test_an_item_scores_the_same_alone_as_in_a_batch(model):
    texts = [f"{text} stranger{row}" for row, text in enumerate(NEW)]
    batch = scored(model, texts)
    for row in [0] if model.options.learns_along_batch else [0, 13, 29]:
        alone = scored(model, [texts[row]])
        np.testing.assert_array_equal(alone.values[0], batch.values[row])
        np.testing.assert_allclose(alone.confidence[0], batch.confidence[row], 1e-12)


def test_the_order_of_classes_does_not_matter(model):
    examples = examples_of(folders(20))
    turned = replace(examples, labels=2 - examples.labels, classes=examples.classes[::-1])
    other = scored(table.train(turned, model.options, None, Progress()), NEW)
    np.testing.assert_allclose(other.values[:, ::-1], scored(model, NEW).values, 1e-3, 1e-3)


def test_an_empty_batch(model):
    assert scored(model, []).values.shape == (0, 3)


def test_no_words_and_unknown_words_are_no_evidence(model):
    texts = ["", "  \n", "!!!", "zzqx wvvk"]
    assert scored(model, texts).doubts.tolist() == [Doubt.NO_WORDS] * 3 + [Doubt.UNKNOWN_WORDS]
    for text, suggestion in zip(texts, suggested(model, texts), strict=True):
        assert (suggestion.status, suggestion.ranking) == (Status.NO_EVIDENCE, ())
        assert suggestion.reason
        assert model.explain(text, None, None).label is None


def test_an_explanation_matches_the_scores_and_the_text(model):
    text = "Your MORTGAGE, the mortgage overdraft, and a loan statement. Compost!"
    explanation = model.explain(text, "Bank", None)
    values = dict(zip(model.classes, scored(model, [text]).values[0], strict=True))
    assert explanation.label == "Bank"
    assert explanation.scores == pytest.approx([values[label] for label in explanation.classes])
    assert list(explanation.scores) == sorted(explanation.scores, reverse=True)
    words = {evidence.word: evidence for evidence in explanation.words}
    assert [text[slice(*span)] for span in words["MORTGAGE"].spans] == ["MORTGAGE", "mortgage"]
    assert words["MORTGAGE"].weight > 0
    assert {similar.label for similar in explanation.similar} == {"Bank"}


def test_an_example_is_most_similar_to_itself(model):
    nearest = model.explain(documents("Health", 1)[0], None, None).similar[0]
    assert (nearest.example_id, nearest.similarity) == (120, pytest.approx(1, abs=1e-3))


def test_a_correction_acts_at_once_and_leaves_the_old_model_alone(model):
    before = scored(model, NEW)
    added = [Example(1, "violin sonata rehearsal", "Music"), Example(2, "tulip trowel", "Garden")]
    corrected = model.corrected(added, [], None)
    assert corrected.classes == (*TOPICS, "Music")
    assert firsts(corrected, [example.text for example in added]) == ["Music", "Garden"]
    assert_same(scored(reopened(corrected), NEW), scored(corrected, NEW))
    assert_same(scored(model, NEW), before)


def test_a_removed_example_is_no_longer_similar(model):
    text = documents("Health", 1)[0]
    corrected = model.corrected([], [Example(120, text, "Health")], None)
    assert 120 not in [each.example_id for each in corrected.explain(text, None, None).similar]


def test_training_can_be_cancelled(options):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        table.train(examples_of(folders(5)), options, None, progress)


def test_no_examples(options):
    with pytest.raises(ShelverError, match="no examples"):
        trained({"Bank": []}, options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "corpus",
    [
        {"Bank": ["loan"]},
        {"Bank": ["loan"], "Health": ["dose"]},
        {"Bank": ["", "!!!"], "Health": ["the"]},
        {"Bank": ["loan"] * 9, "Health": ["loan"] * 9},
        {"Empty": [], "Bank": [*documents("Bank", 4), ""], "Health": ["?"]},
    ],
)
def test_next_to_nothing_to_learn_from(options, corpus):
    model = reopened(trained(corpus, options))
    assert model.classes == tuple(corpus)
    assert np.isfinite(scored(model, ["loan", "dose", ""]).values).all()
    assert Status.SURE not in [each.status for each in suggested(model, ["dose", ""])]
    assert len(model.explain("loan dose", None, None).classes) == len(corpus)
    assert model.corrected([Example(1, "tulip", "Garden")], [], None).classes[-1] == "Garden"


@pytest.mark.filterwarnings("error")
def test_classes_of_50_2_1_and_0_examples(options):
    sizes = {"Bank": 50, "Health": 2, "Garden": 1}
    corpus = {topic: documents(topic, size) for topic, size in sizes.items()} | {"Empty": []}
    model = trained(corpus, options)
    bank, *small = suggested(model, [corpus[topic][0] for topic in sizes])
    assert bank.ranking[0].label == "Bank"
    assert len(bank.ranking) == 4
    assert small[-1].status == Status.UNSURE


def test_a_tiny_class_is_suggested_with_the_reason_for_doubt(default):
    model = trained({"Bank": documents("Bank", 50), "Health": documents("Health", 1)}, default)
    (suggestion,) = suggested(model, documents("Health", 1))
    assert suggestion.ranking[0].label == "Health"
    assert "too few examples" in suggestion.reason


def test_one_class(options):
    model = trained({"Bank": documents("Bank", 10)}, options)
    assert scored(model, NEW[:1]).doubts.tolist() == [Doubt.ONE_CLASS]


def test_two_classes(default):
    model = trained({topic: documents(topic, 10) for topic in ("Bank", "Health")}, default)
    assert firsts(model, NEW[:20]) == NEW_LABELS[:20]


@pytest.mark.parametrize("size", [5, 10, 40])
def test_obvious_items_are_sure_even_with_few_examples(default, size):
    model = trained(folders(size), default)
    assert firsts(model, NEW) == NEW_LABELS
    assert np.mean([each.status == Status.SURE for each in suggested(model, NEW)]) >= 0.6


def test_labels_given_at_random_are_never_sure(default):
    texts = documents("Bank", 90)
    model = trained({name: texts[start::3] for start, name in enumerate("XYZ")}, default)
    assert Status.SURE not in [each.status for each in suggested(model, documents("Bank", 50, 1))]


@pytest.mark.parametrize("size", [6, 40])
def test_a_recipe_is_neither_a_bank_letter_nor_a_receipt(options, size):
    goods = ["flour", "eggs", "soap", "milk", "apples", "tea", "rice", "butter"]
    receipts = [
        f"Corner Shop receipt {goods[row % 8]} {goods[row % 5]} {row}.99 total VAT cash change till"
        for row in range(size)
    ]
    model = trained({"Bank": documents("Bank", size), "Receipts": receipts}, options)
    recipe = "Pancakes: whisk flour, eggs and milk until smooth. Fry in butter and serve warm."
    assert suggested(model, [recipe])[0].status == Status.UNSURE


@pytest.mark.parametrize("bare_class", [False, True])
def test_a_shared_footer_alone_is_never_sure(options, bare_class):
    footer = "Printed on recycled paper by Example Limited, registered office Mill Lane."
    corpus = {
        topic: [f"{text} {footer}" for text in documents(topic, size)]
        for topic, size in zip(TOPICS, (60, 20, 20), strict=True)
    }
    if bare_class:
        corpus["Music"] = [f"violin sonata opus {number}" for number in range(10, 30)]
    assert suggested(trained(corpus, options), [footer])[0].status != Status.SURE


@pytest.mark.parametrize(
    ("physics", "history", "titles"),
    [
        ("量子力学导论", "中国古代历史", ["高等量子理论", "欧洲历史"]),
        ("はじめての量子力学", "日本の歴史", ["量子コンピュータ", "世界歴史地図"]),
        ("ฟิสิกส์เบื้องต้น", "ประวัติศาสตร์ไทย", ["ฟิสิกส์ควอนตัม", "ประวัติศาสตร์ยุโรป"]),
        ("भौतिकी परिचय", "भारत इतिहास", ["आधुनिक भौतिकी", "विश्व इतिहास"]),
    ],
)
def test_a_shared_word_decides_in_any_script(default, physics, history, titles):
    model = trained({"Physics": [physics], "History": [history]}, default)
    assert firsts(model, titles) == ["Physics", "History"]


def test_a_long_text_is_unfamiliar_only_if_it_is_on_another_subject(default):
    chance = random.Random(0)
    made_up = ["".join(chance.choices("bdfgklmprtvz", k=7)) for _ in range(500)]
    everyday, jargon = made_up[:200], made_up[200:]

    def letters(topic, seed):
        return [" ".join([t, *chance.sample(everyday, 20)]) for t in documents(topic, 30, seed)]

    model = trained({topic: letters(topic, 0) for topic in TOPICS}, default)
    # By its length alone it takes in enough of one class's words to resemble that class.
    handbook = " ".join([TOPICS["Bank"], *everyday, *jargon])
    correspondence = " ".join(letters("Bank", 1))
    for each in (model, reopened(model)):
        statuses = [one.status for one in suggested(each, [handbook, correspondence])]
        assert statuses == [Status.UNSURE, Status.SURE]
