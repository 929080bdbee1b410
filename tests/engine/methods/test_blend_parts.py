"""The Blend's building blocks, each against a plain calculation."""

import numpy as np
import pytest

from shelver_engine.analysis.words import Analysis, sign_grams
from shelver_engine.methods.blend import neighbours
from shelver_engine.methods.blend.features import FeatureSpace, Reading
from shelver_engine.methods.blend.names import spoken_name
from shelver_engine.methods.blend.neighbours import Neighbours, pack, unpack
from shelver_engine.methods.blend.remembered import Remembered
from shelver_engine.methods.blend.signals import Signal
from shelver_engine.methods.blend.weights import fit_weights
from shelver_engine.methods.blend.word_sources import Projection
from shelver_engine.progress import Progress

PRIOR = {Signal("", name, 1.0): 1.0 for name in ("telling", "noise", "misleading")}


def read(*texts):
    return Reading.of(texts, Analysis.of("english", stemming=True), Progress())


def test_features_are_stems_runs_and_pairs_within_one_text():
    counts = read("Black holes, black hole", "", "sun").counts
    assert [sorted(kind[[0]].data) for kind in counts] == [
        [2, 2],
        [1, 1, 1, 2, 2, 2, 2, 2, 2],  # Three that end "hole" or "holes" occur once.
        [1, 2],
    ]
    assert [kind[[1, 2]].sum(axis=1).tolist() for kind in counts] == [[0, 1], [0, 2], [0, 0]]


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("《雨》3卷", ["《", "》", "3", " 《", "《雨", "雨》", "》3", "3卷", "卷 "]),
        ("雨\n 雪？", ["?", " 雨", "雨 ", " 雪", "雪?", "? "]),
        ("雨\ud800", [" 雨", "雨 "]),
        ("Café: 3 «rains»", []),
    ],
)
def test_signs_count_only_beside_a_script_without_spaces(text, grams):
    assert sign_grams(text) == grams


def test_without_spaces_the_runs_are_characters_their_pairs_and_the_signs():
    assert read("下雨?").counts[1].sum() == len(["下", "雨", "下雨", "?", " 下", "雨?", "? "])


@pytest.mark.parametrize(
    ("sizes", "shares"),
    [([6, 4, 5, 0], [1 / 3, 1 / 3, 1 / 3, 0]), ([600, 300, 100], [0.6, 0.3, 0.1]), ([0], [0])],
)
def test_a_class_is_favoured_for_its_size_only_beyond_chance(sizes, shares):
    space = FeatureSpace(np.empty(0), np.empty(0), sum(sizes))
    projection = Projection(space, np.empty(0), np.array(sizes) / max(sum(sizes), 1))
    assert projection.shares == pytest.approx(shares, abs=0.005)


def test_a_full_space_keeps_the_commonest_features():
    reading = read("black hole", "black hole", "white dwarf")
    vectors = FeatureSpace.of(reading, most=10).vectors(reading)
    assert np.square(vectors.toarray()).sum(axis=1) == pytest.approx([1, 1, 0])


def test_credit_shares_out_every_effect():
    reading = read("black holes and blackbirds in a black hole")
    keys = np.concatenate(reading.keys)
    effects = np.random.default_rng(0).normal(size=len(keys))
    credit = reading.credit(keys, effects)
    assert list(credit) == ["black", "hole", "blackbird"]
    assert sum(credit.values()) == pytest.approx(effects.sum())


def test_neighbours_across_blocks_are_the_nearest(monkeypatch):
    monkeypatch.setattr(neighbours, "BLOCK", 64)
    chance = np.random.default_rng(0)
    items, examples = pack(chance.normal(size=(600, 16))), pack(chance.normal(size=(200, 16)))
    found = Neighbours.find(items, examples, np.zeros(200, int), Progress())
    cosines = unpack(items) @ unpack(examples).T
    np.testing.assert_allclose(found.cosines, -np.sort(-cosines)[:, :20], atol=1e-6)
    np.testing.assert_allclose(found.cosines, np.take_along_axis(cosines, found.rows, 1), atol=1e-6)


@pytest.mark.parametrize(("size", "expected"), [(0, [1, 1, 1]), (20_000, [2, 0, 0])])
def test_weights_move_from_the_prior_to_the_truth_but_never_below_zero(size, expected):
    chance = np.random.default_rng(0)
    signals = chance.normal(size=(3, size, 4)).astype(np.float32)
    labels = (2 * signals[0] - 0.1 * signals[2] + chance.gumbel(size=(size, 4))).argmax(axis=1)
    weights = fit_weights(signals, labels, np.ones((size, 4), bool), PRIOR, Progress())
    assert list(weights.values()) == pytest.approx(expected, abs=0.06)
    assert min(weights.values()) >= 0


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("03_Tax/Letters", "Tax Letters"),
        ("sci.space", "sci space"),
        ("3D printing", "3D printing"),
        ("税", "税"),
        ("823/.914", ""),
        ("Q", ""),
    ],
)
def test_names_as_words(name, spoken):
    assert spoken_name(name) == spoken


def test_recalled_neighbours_are_the_found_ones_and_cost_no_second_search(monkeypatch):
    chance, seen, searched = np.random.default_rng(0), Remembered(), []
    items, examples = (pack(chance.normal(size=(size, 16))) for size in (9, 103))
    labels, find = np.arange(103) % 4, Neighbours.find
    expected = find(items, examples, labels, Progress())

    def counted(items, examples, *rest):
        searched.append(len(items) * len(examples))
        return find(items, examples, *rest)

    Neighbours.recall(items[2:], examples[:100], labels[:100], seen, 0, Progress())
    monkeypatch.setattr(Neighbours, "find", counted)
    recalled = Neighbours.recall(items, examples, labels, seen, 3, Progress())
    assert (recalled.rows == expected.rows).all() and (recalled.cosines == expected.cosines).all()
    assert (recalled.rows >= 100).any() and sum(searched) == 2 * 100 + 9 * 3
