import numpy as np
import pytest

from shelver_engine.evaluation.teaching import teaching_order
from shelver_engine.methods.ranking import rank
from shelver_engine.methods.table import train
from shelver_engine.progress import Progress
from tests.engine.evaluation.studies import shelves, study_of, texts_about


def ranked(pile, texts_by_class=None):
    study = study_of(texts_by_class or shelves("cats", "ships"))
    model = train(study.examples, study.options, None, Progress())
    return rank(model, pile, None, Progress()), study.examples.texts


def test_without_a_model_each_topic_is_asked_about_once_the_largest_first():
    sizes = {"cats": 8, "ships": 40, "stars": 20}
    pile = [text for name, size in sizes.items() for text in texts_about(name, size, vocabulary=5)]
    order = teaching_order(None, None, None, [text.rpartition(" ")[0] for text in pile])
    assert [pile[row][:4] for row in order[:3]] == ["ship", "star", "cats"]


def test_what_the_examples_cover_waits_and_what_has_no_words_comes_last():
    pile = ["!!!", *texts_about("cats", 30, seed=1), *texts_about("moss", 10)]
    rankings, examples = ranked(pile)
    order = teaching_order(rankings, None, None, pile, examples)
    assert pile[order[0]].startswith("moss")
    assert order[-1] == 0
    assert sorted(order) == list(range(len(pile)))


def test_vectors_lead_to_the_groups_without_an_example_and_past_an_outlier():
    groups = np.repeat(np.arange(5), [1, 20, 20, 20, 20])
    vectors = np.eye(16)[groups] + np.random.default_rng(0).normal(0, 0.05, (len(groups), 16))
    rankings, _ = ranked(["unknown"] * len(groups))
    order = teaching_order(rankings, vectors, np.eye(16)[[1, 3]])
    assert set(groups[order[:2]]) == {2, 4}


def test_of_two_groups_the_doubtful_one_comes_first():
    rankings, _ = ranked(["cats1 cats2"] * 5 + ["cats1 ships1"] * 5)
    order = teaching_order(rankings, np.eye(2)[[0] * 5 + [1] * 5], np.empty((0, 2)))
    assert order[0] >= 5 > order[1]


@pytest.mark.parametrize("pile", [[], ["cats1"], ["!", "?"], ["the", "of"], ["cats1"] * 2_000])
@pytest.mark.parametrize("with_vectors", [False, True])
def test_any_pile_is_ordered_whole(pile, with_vectors):
    rankings, examples = ranked(pile, shelves("cats"))
    vectors = (np.ones((len(pile), 4)), np.ones((20, 4))) if with_vectors else (None, None)
    assert sorted(teaching_order(rankings, *vectors, pile, examples)) == list(range(len(pile)))
