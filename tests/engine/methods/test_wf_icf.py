from math import log10

import numpy as np
import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.methods import table
from shelver_engine.methods.contract import Example
from shelver_engine.methods.options import Options
from shelver_engine.suggestion import Status
from tests.engine.methods.corpora import documents, folders, scored, suggested, trained

WF_ICF = Options("wf-icf")
INCREMENTAL = Options("wf-icf", incremental=True)
# The counts of the paper's worked example.
WORKED = {
    "Biology": ["introduction " * 8 + "java"],
    "Chemistry": ["introduction " * 3],
    "Computer Science": ["introduction java java " + "programming " * 4],
    "Mathematics": ["introduction programming " * 2],
    "Physics": ["programming"],
}
TITLE = "Introduction to Java Programming"
PETS = {"Cats": ["cat"], "Dogs": ["dog"]}


def test_the_worked_example_with_its_slip_corrected():
    values = scored(trained(WORKED, WF_ICF), [TITLE]).values[0]
    assert values == pytest.approx([1.173, 0.291, 1.780, 0.638, 0.222], abs=5e-4)


def test_the_worked_example_without_icf():
    model = trained(WORKED, Options("wf-icf", use_icf=False))
    assert scored(model, [TITLE]).values[0].tolist() == [9, 3, 7, 4, 1]


def test_the_word_table_adds_up_to_the_scores():
    explanation = trained(WORKED, WF_ICF).explain(f"{TITLE}: JAVA for Beginners", None, None)
    java = explanation.breakdown.rows[0]
    assert explanation.classes[:2] == ("Computer Science", "Biology")
    assert (java.word, java.repeats, java.counts) == ("Java", 2, (2, 1, 0, 0, 0))
    assert java.icf == pytest.approx(log10(5 / 2))
    assert explanation.breakdown.unknown == ("Beginners",)
    totals = np.sum([row.products for row in explanation.breakdown.rows], axis=0)
    assert totals == pytest.approx(explanation.scores)
    assert [each.word for each in explanation.words if each.weight < 0] == ["Introduction"]


def test_a_class_without_examples_does_not_count_towards_n():
    values = scored(trained(PETS | {"Fish": []}, WF_ICF), ["cat cat"]).values[0]
    assert values == pytest.approx([2 * log10(2), 0, 0])


def test_a_word_of_every_class_is_no_evidence_and_equal_sums_are_a_tie():
    model = trained({"Cats": ["pet cat"], "Dogs": ["pet dog"]}, WF_ICF)
    statuses = [each.status for each in suggested(model, ["pet", "cat dog"])]
    assert statuses == [Status.NO_EVIDENCE, Status.UNSURE]


@pytest.mark.parametrize(
    ("options", "found"),
    [
        (WF_ICF, False),
        (Options("wf-icf", stemming=True), True),
        (Options("wf-icf", stemming=True, as_published=True), False),
    ],
)
def test_stemming(options, found):
    assert scored(trained(PETS, options), ["cats"]).values.any() == found


def test_the_incremental_mode_learns_along_its_batch_and_keeps_nothing():
    model = trained(PETS, INCREMENTAL)
    texts = ["kitten", "cat kitten", "kitten", "dog dog dog kitten", "kitten cat"]
    # The fourth item gives "kitten" to Dogs too, which takes its ICF to 0.
    expected = np.array([[0, 0], [1, 0], [1, 0], [2, 3], [2, 0]]) * log10(2)
    np.testing.assert_allclose(scored(model, texts).values, expected)
    assert not scored(model, ["kitten"]).values.any()

    explanation = model.explain(texts[3], None, None, earlier=texts[:3])
    assert explanation.scores == pytest.approx(expected[3, ::-1])
    assert [row.counts for row in explanation.breakdown.rows] == [(1, 0), (0, 2)]


def test_the_incremental_mode_is_never_sure_on_its_own_guesses():
    model = trained(folders(30), INCREMENTAL)
    taught, guessed = suggested(model, [documents("Bank", 1)[0] + " violin", "violin"])
    assert (taught.status, guessed.status) == (Status.SURE, Status.UNSURE)
    assert guessed.ranking[0].label == "Bank"


def test_corrections_give_the_scores_of_a_new_training():
    corpus = folders(4)
    moved, dropped = corpus["Bank"][0], corpus["Garden"][3]
    model = trained(corpus, WF_ICF).corrected(
        [Example(100, moved, "Health"), Example(1, "violin loan", "Music")],
        [Example(100, moved, "Bank"), Example(111, dropped, "Garden")],
        None,
    )
    corpus["Health"].append(corpus["Bank"].pop(0))
    corpus["Garden"].pop()
    retrained = trained(corpus | {"Music": ["violin loan"]}, WF_ICF)
    texts = [moved, dropped, "violin"]
    np.testing.assert_allclose(scored(model, texts).values, scored(retrained, texts).values)


def test_a_model_keeps_its_own_analysis():
    arrays = dict(trained({"A": ["Häuser"], "B": ["die"]}, Options("wf-icf", "german")).to_arrays())
    assert table.load(arrays, WF_ICF).explain("die the", None, None).breakdown.unknown == ("the",)
    arrays["analysis.rules"] = arrays["analysis.rules"] + [1, 0]
    with pytest.raises(ShelverError, match="another version"):
        table.load(arrays, WF_ICF)
