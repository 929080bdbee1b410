"""The one rule from scores to confidence."""

import random
from dataclasses import replace

import numpy as np
import pytest

from shelver_engine import Options, Status
from shelver_engine.methods import table
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.certainty.fitting import fit_sharpness, softmax
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.certainty.strangers import (
    WEIGHTS,
    Strangers,
    expected_shares,
    measures,
    stranger_inputs,
    stranger_log_odds,
)
from shelver_engine.methods.options import sure_bar
from shelver_engine.methods.ranking import rank
from shelver_engine.progress import Progress
from tests.engine.methods.corpora import TOPICS, documents, examples_of, folders, suggested, trained

WORDS = Options(words_only=True)
SENDERS = {"Bank/Ashby": "Ashby", "Bank/Corley": "Corley", "Health/Dunford": "Dunford"}


def letters(topic, sender, count, seed=0):
    heading = f"{sender} Limited, {sender}gate, {sender}ton."
    return [f"{heading} {text}" for text in documents(topic, count, f"{sender}{seed}")]


def archive(sizes=(10, 10, 10), options=WORDS, nested=True):
    corpus = {
        label: letters(label.partition("/")[0], sender, size)
        for (label, sender), size in zip(SENDERS.items(), sizes, strict=True)
    }
    above = tuple((label.partition("/")[0],) * nested for label in corpus)
    return table.train(replace(examples_of(corpus), above=above), options, None, Progress())


@pytest.fixture(scope="module", params=table.METHODS)
def model(request):
    return archive(options=Options(request.param, words_only=True))


def test_a_known_sender_is_sure_and_a_new_one_is_a_stranger_under_its_kind(model):
    texts = [
        *letters("Bank", "Ashby", 1, 1),
        *letters("Bank", "Elmstead", 1),
        "eggs flour bake week",
    ]
    known, new, odd = suggested(model, texts)
    assert (known.status, known.ranking[0].label) == (Status.SURE, "Bank/Ashby")
    assert (new.status, new.stranger.under) == (Status.UNSURE, "Bank")
    assert new.reason == "It is like your “Bank” examples, but fits no class among them."
    assert new.ranking[0].confidence < 0.1 and new.stranger.chance > 0.8
    assert odd.status != Status.SURE


def test_the_deepest_sure_node_is_the_answer():
    both = f"Ashby Ashbygate Ashbyton Corley Corleygate Corleyton {documents('Bank', 1)[0]}"
    rankings = rank(archive(), [both, "violin sonata please"], None, Progress())
    assert not rankings.sure(0.95).any()
    assert rankings.broader(0, 0.95).label == "Bank"
    assert rankings.broader(1, 0.95) is None
    assert "fits no class: nothing like it" in rankings.suggestion(1, False).reason


def test_a_leaf_with_one_example_borrows_from_its_parent():
    corpus = {"A/many": documents("Bank", 12), "A/one": ["zebra"], "B/some": documents("Health", 4)}
    flat = examples_of(corpus | {"B/few": documents("Garden", 4)})
    nested = replace(flat, above=tuple((label[0],) for label in flat.classes))

    def lead(examples):
        model = table.train(examples, WORDS, None, Progress())
        values = model.score(documents("Bank", 1, 5), None, Progress()).values[0]
        return values[1] - values[2]

    assert lead(nested) > lead(flat) + 1


def test_two_examples_can_be_sure_and_one_cannot():
    for size, status in ((2, Status.SURE), (1, Status.UNSURE)):
        model = archive((10, 10, size))
        assert suggested(model, letters("Health", "Dunford", 1))[0].status == status


def test_scores_on_any_scale_become_the_true_probabilities():
    chance = np.random.default_rng(0)
    logits = 2 * chance.normal(size=(5_000, 4))
    labels = (logits + chance.gumbel(size=logits.shape)).argmax(axis=1)
    assert 500 * fit_sharpness(500 * logits, labels) == pytest.approx(1, abs=0.05)


def test_a_short_clean_record_is_not_certainty():
    labels = np.arange(6) % 2
    logits = np.eye(2)[labels]
    assert 0.8 < softmax(fit_sharpness(logits, labels) * logits).max() < 0.97


def test_scores_without_a_scale_have_no_confidence_from_three_examples():
    model = trained({"Bank": documents("Bank", 3), "Health": ["dose"]}, Options("wf-icf"))
    assert suggested(model, documents("Bank", 1, 1))[0].ranking[0].confidence is None


@pytest.mark.parametrize(("method", "size", "kept"), [("blend", 15, 0.8), ("wf-icf", 10, 0.5)])
def test_one_wrong_example_does_not_swing_the_list(method, size, kept):
    corpus, pile = folders(size), [text for topic in TOPICS for text in documents(topic, 20, 1)]
    counts = []
    for slip in ([], documents("Health", 1, 2)):
        model = trained(corpus | {"Bank": corpus["Bank"] + slip}, Options(method, words_only=True))
        counts.append(sum(each.status == Status.SURE for each in suggested(model, pile)))
    assert counts[0] > 50 and counts[1] > kept * counts[0]


def test_odds_that_no_held_out_example_has_tried_are_discounted():
    model = trained(folders(10), WORDS)
    appraisal = model.appraise(["account doctor balance"], None, Progress())
    untried = Certainty.fit([], np.empty(0, int), model.lineages, are_log_odds=True)
    scores = untried.judge(appraisal, model.lineages)
    if_known = scores.first_confidence[0] / (1 - scores.strays.sum())
    assert 0.5 < if_known < softmax(appraisal.logits).max() - 0.01


def test_in_a_whole_scheme_no_step_is_certain_unless_the_text_is_an_example():
    model = archive()
    plain = model.appraise(letters("Bank", "Ashby", 2, 1), None, Progress())
    clear = replace(plain, logits=100 * plain.logits, is_copy=np.array([False, True]))
    scores = model.on_words.certainty.judge(replace(clear, is_complete=True), model.lineages)
    assert scores.first_confidence[0] < 0.97 and scores.first_confidence[1] > 0.99


def shares_of(corpus):
    model = trained(corpus, WORDS)
    return expected_shares(model.words.profiles, model.lineages)[0]


def test_a_pile_of_documents_expects_more_strangers_than_a_catalogue_with_as_many_titles():
    chance = random.Random(0)
    padding = [f"word{number}" for number in range(200)]
    titles = folders(30)
    papers = {
        topic: [" ".join([text, *chance.sample(padding, 30)]) for text in texts]
        for topic, texts in titles.items()
    }
    assert 0.15 < shares_of(papers) < 0.25 and 0.03 < shares_of(titles) < 0.08


def test_classes_with_one_example_promise_more_new_ones():
    assert shares_of(folders(10) | {f"Odd {n}": [f"odd{n}"] for n in range(30)}) > 0.4


def test_only_words_that_nearly_every_example_holds_are_missed():
    corpus = folders(20)
    corpus["Bank"][:12] = [f"{text} Ashby Ashbygate Ashbyton" for text in corpus["Bank"][:12]]
    model, text = trained(corpus, WORDS), documents("Bank", 1, 1)[0]
    items = model.words.count([text, f"{text} Ashby Ashbygate Ashbyton"], Progress())
    appraisal = Appraisal(None, None, None, items, model.words.profiles)
    without, with_them = measures(appraisal, np.zeros(2, int))[
        :, list(WEIGHTS).index("signature") - 2
    ]
    assert 0 < with_them - without < 0.05


def test_what_is_usual_in_a_small_class_leans_on_the_others():
    usual = Strangers.fit(np.array([[0.0], *[[1.0]] * 9]), np.array([0, *[1] * 9]), 3).usual
    assert 0.4 < usual[0, 0] < usual[2, 0] == usual[3, 0] < usual[1, 0]


def test_a_great_lead_does_not_outweigh_missing_words():
    inputs = stranger_inputs(np.zeros((1, len(WEIGHTS) - 2)), np.array([[7.0, 20.0]]))
    clear, huge = stranger_log_odds(inputs, np.ones((1, 2), bool), by_meaning=False)[0]
    assert clear == huge


def test_the_bar_follows_the_rate_but_never_takes_the_less_likely_answer():
    assert [sure_bar(rate) for rate in (0.99, 0.95, 0.5)] == pytest.approx([0.98, 0.9, 0.5])
