import numpy as np
import pytest

from shelver_engine.methods.calibration import Calibration, HeldOutReliability, softmax


def record(confidence, right):
    return HeldOutReliability.measure(
        np.array(confidence), np.array(right, bool), np.ones(len(right), bool)
    )


def test_scores_on_any_scale_become_the_true_probabilities():
    chance = np.random.default_rng(0)
    logits = 2 * chance.normal(size=(5_000, 4))
    labels = (logits + chance.gumbel(size=logits.shape)).argmax(axis=1)
    probabilities = Calibration.fit(500 * logits, labels).probabilities(500 * logits)
    assert np.abs(probabilities - softmax(logits)).mean() < 0.01


def test_a_hint_tells_when_to_trust_the_scores():
    logits, hints = np.tile([1.0, 0, 0], (400, 1)), np.repeat([[0.0], [1.0]], 200, axis=0)
    labels = np.concatenate([np.arange(200) % 2, np.zeros(200, int)])
    best = Calibration.fit(logits, labels, hints).probabilities(logits, hints)[:, 0]
    assert (best[0], best[-1]) == pytest.approx((0.5, 1), abs=0.05)


def test_a_short_clean_record_is_not_certainty():
    labels = np.arange(6) % 2
    logits = np.eye(2)[labels]
    assert 0.8 < Calibration.fit(logits, labels).probabilities(logits).max() < 0.97
    assert Calibration.fit(logits[:3], labels[:3]) is None


@pytest.mark.parametrize("rate", [0.8, 0.95, 0.99])
def test_sure_items_are_right_at_the_asked_rate(rate):
    chance = np.random.default_rng(0)
    confidence = chance.beta(2, 0.4, 5_000)
    reliability = record(confidence, chance.random(5_000) < confidence)
    sure = confidence >= reliability.threshold(rate)
    assert confidence[sure].mean() >= rate
    assert 0.3 < reliability.coverage(rate) == sure.mean()
    assert not reliability.cautious


def test_easy_items_do_not_carry_coin_flips_along():
    assert record([0.999] * 980 + [0.5] * 20, [True] * 990 + [False] * 10).threshold(0.95) > 0.5


def test_a_few_lucky_examples_prove_nothing():
    assert record([0.99] * 10 + [0.6] * 90, [True] * 60 + [False] * 40).threshold(0.95) > 1


def test_a_short_record_allows_only_what_is_likely_enough_by_itself():
    confidence = [0.99] * 10 + [0.9] * 5
    clean = record(confidence, [True] * 15)
    assert (clean.cautious, clean.threshold(0.95), clean.coverage(0.95)) == (True, 0.95, 10 / 15)
    assert record(confidence, [True] * 9 + [False] + [True] * 5).threshold(0.95) > 1


def test_without_a_record_nothing_is_sure():
    reliability = HeldOutReliability.unmeasured()
    assert reliability.threshold(0.5) > 1
    assert reliability.coverage(0.5) == 0
