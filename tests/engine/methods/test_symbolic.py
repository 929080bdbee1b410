"""Each step against figures worked out on paper, or by a plain dense calculation."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import linalg, sparse

from shelver_engine.errors import ShelverError
from shelver_engine.methods.contract import Example
from shelver_engine.methods.options import Options
from shelver_engine.methods.symbolic import default_form, published_form, rlpi
from shelver_engine.methods.symbolic.axes import accuracy_by_axes
from shelver_engine.methods.symbolic.intervals import Intervals
from shelver_engine.methods.symbolic.space import Grading, Space
from shelver_engine.progress import Progress
from tests.engine.methods.corpora import TOPICS, documents, examples_of, folders, scored, trained

DEFAULT = Options("symbolic")
PUBLISHED = Options("symbolic", as_published=True)


def intervals_between(lows, highs):
    lows, highs = np.array(lows, float), np.array(highs, float)
    return Intervals((lows + highs) / 2, (highs - lows) / 2)


# Two classes on four axes. Class 0 to 1 and back: 1/4 and 1/2; 0 and 0; 1 and 1; 1 and 1/4.
FOUR_AXES = intervals_between([[0, 0, 0, 0], [1, 2, 0, 1]], [[2, 1, 1, 4], [5, 3, 1, 2]])


def test_the_neighbour_graph():
    angles = np.radians([0, 10, 30, 80])
    vectors = np.zeros((5, 3))
    vectors[:4, 0], vectors[:4, 1], vectors[4, 2] = np.cos(angles), np.sin(angles), 1
    graph = rlpi.neighbour_graph(sparse.csr_array(vectors), 1, Progress())
    assert graph.toarray().tolist() == [
        [0, 1, 0, 0, 0],
        [1, 0, 1, 0, 0],
        [0, 1, 0, 1, 0],
        [0, 0, 1, 0, 0],
        [0, 0, 0, 0, 0],
    ]


@pytest.mark.parametrize("dense_up_to", [0, 100])
def test_the_responses_of_a_path_are_cosine_waves(monkeypatch, dense_up_to):
    monkeypatch.setattr(rlpi, "_DENSE_UP_TO", dense_up_to)
    path = sparse.csr_array(np.eye(12, k=1) + np.eye(12, k=-1))
    responses = rlpi.graph_responses(path, 3, Progress())
    waves = np.cos(np.pi * np.outer(range(12), [1, 2, 3]) / 11)
    np.testing.assert_allclose(responses / responses[0], waves, atol=1e-3)


def test_a_graph_in_parts_has_their_contrast_first():
    pair, path = [[0, 1], [1, 0]], [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    graph = sparse.csr_array(linalg.block_diag(path, pair, [[0]]).astype(float))
    responses = rlpi.graph_responses(graph, 2, Progress())
    expected = [[1, 1, 1, -2, -2, 0], [1, 0, -1, 0, 0, 0]]
    np.testing.assert_allclose((responses / responses[0]).T, expected, atol=1e-6)


def test_the_class_graph_has_one_axis_fewer_than_classes():
    labels = np.array([2, 0, 0, 0, 1, 1])
    responses = rlpi.class_responses(labels, 100)
    graph = (labels[:, None] == labels) / np.bincount(labels)[labels]
    np.testing.assert_allclose(graph @ responses, responses, atol=1e-6)
    np.testing.assert_allclose(responses.sum(axis=0), 0, atol=1e-6)
    np.testing.assert_allclose(responses.T @ responses, 6 * np.eye(2), atol=1e-5)


def test_intervals():
    intervals = Intervals.of(np.array([[1, 0], [7, 7], [3, 10]]), np.array([0, 1, 0]), 2)
    assert intervals.lows.tolist() == [[1, 0], [7, 7]]
    assert intervals.highs.tolist() == [[3, 10], [7, 7]]


def test_similarity():
    assert FOUR_AXES.similarity_from(0).tolist() == [[1, 1, 1, 1], [0.25, 0, 1, 1]]
    assert FOUR_AXES.similarity_from(1).tolist() == [[0.5, 0, 1, 0.25], [1, 1, 1, 1]]


def test_similarity_to_a_single_point():
    intervals = intervals_between([[0], [1], [5]], [[2], [1], [5]])
    assert intervals.similarity_from(0).tolist() == [[1], [1], [0]]


def test_selection():
    # The centred columns are (5, -7, -3, 5), (1, -1, -1, 1), constant, and (1, 1, -3, 1).
    first_second, first_last, second_last = 20 / 432**0.5, 12 / 1296**0.5, 4 / 48**0.5
    totals = [
        1 + first_second + first_last,
        1 + first_second + second_last,
        0,
        1 + first_last + second_last,
    ]
    assert FOUR_AXES.total_correlations(Progress()) == pytest.approx(totals)
    assert FOUR_AXES.selection(Progress()).tolist() == [True, True, False, True]


def test_selection_that_keeps_nothing_keeps_every_axis():
    mirrored = intervals_between([[0, -2], [1, -5]], [[2, 0], [5, -1]])
    assert mirrored.selection(Progress()).all()


def test_belongingness_counts_the_given_axes_with_their_ends():
    points = np.array([[1, 2.5, 0.5, 3], [9, 9, 0.5, 2]])
    assert FOUR_AXES.belongingness(points, np.array([0, 1, 3])).tolist() == [[2, 2], [1, 1]]


def test_graded_belongingness():
    values = FOUR_AXES.graded_belongingness(np.array([[2, 0.5, 9, 9]]), np.array([0, 1]), 0.5)
    assert values.tolist() == [[-4, -20]]


def test_all_five_steps_against_a_dense_calculation():
    chance = np.random.default_rng(0)
    labels = np.arange(30) % 3
    counts = chance.poisson(chance.gamma(2, size=(3, 40))[labels]).astype(np.float32)
    vectors = counts / np.linalg.norm(counts, axis=1, keepdims=True)
    graph = np.zeros((30, 30))
    for row, cosines in enumerate(vectors @ vectors.T):
        for other in np.argsort(-cosines)[1:13]:
            graph[row, other] = graph[other, row] = 1
    responses = linalg.eigh(graph, np.diag(graph.sum(axis=1)))[1][:, ::-1][:, 1:7]
    points = vectors @ linalg.solve(vectors.T @ vectors + 0.1 * np.eye(40), vectors.T @ responses)
    lows, highs = (
        np.array(
            [points[labels == k].mean(0) + side * points[labels == k].std(0) for k in range(3)]
        )
        for side in (-1, 1)
    )
    similarity = [
        (np.minimum(highs[i], highs[j]) - np.maximum(lows[i], lows[j])).clip(0) / (highs - lows)[j]
        for i in range(3)
        for j in range(3)
    ]
    totals = np.corrcoef(similarity, rowvar=False).sum(axis=0)
    kept = totals > totals.mean()
    inside = (lows <= points[:, None]) & (points[:, None] <= highs)

    options = replace(PUBLISHED, neighbours=12, axes=6)
    space = published_form.fit_space(sparse.csr_array(counts), labels, 3, options, Progress())
    assert space.kept.tolist() == kept.tolist()
    values = space.score(space.project(sparse.csr_array(counts)))
    assert values.tolist() == inside[:, :, kept].sum(axis=2).tolist()


def test_a_class_of_one_example_gets_the_typical_interval():
    points = np.array([[0.5], [0.1]] * 500 + [[-0.3]])
    ideal = np.array([[1.0], [-1.0], [-1.0]])
    intervals, unit = default_form.steadied_intervals(points, np.array([0] * 1000 + [1]), ideal)
    assert intervals.centres[:, 0] == pytest.approx([0.3, -0.3, -0.3])
    assert [*intervals.half_widths[:, 0], unit] == pytest.approx([0.2] * 4, abs=0.01)


@pytest.mark.parametrize(("third_axis", "kept"), [(0.0, [1, 1, 0, 1]), (9.0, [1, 1, 1, 1])])
def test_the_default_form_selects_only_if_accuracy_does_not_fall(third_axis, kept):
    centres = np.array([[0, 0, 0, 0], [0.1, 0.1, third_axis, 0.1]])
    half_widths = np.array([[1, 1, 1e9, 1], [2, 2, 1e9, 2]])
    space = Space(
        None, (), np.ones(4, bool), Intervals(centres, half_widths), np.ones(2, bool), None
    )
    labels = np.arange(200) % 2
    points = centres[labels] + np.random.default_rng(0).normal(size=(200, 4))
    graded = replace(space, grading=Grading(None, 1.0))
    assert default_form.selected(graded, points, labels, Progress()).kept.tolist() == kept


def test_the_plot_as_published_gives_the_counts():
    explanation = trained(folders(10), PUBLISHED).explain(documents("Bank", 1, 1)[0], None, None)
    inside = [
        [low <= axis.point <= high for low, high in zip(axis.lows, axis.highs, strict=True)]
        for axis in explanation.breakdown.axes
        if axis.kept
    ]
    assert tuple(np.sum(inside, axis=0)) == explanation.scores


def test_the_default_form_names_its_axes_after_the_classes():
    model = trained(folders(10) | {"Empty": []}, DEFAULT)
    explanation = model.explain("compost and mulch, with a loan", None, None)
    first = explanation.breakdown.axes[0]
    assert [axis.name for axis in explanation.breakdown.axes] == ["Garden", "Bank", "Health"]
    assert first.lows[0] > first.highs[1]
    assert [each.word for each in explanation.words if each.weight < 0] == ["loan"]


def test_a_correction_overrules_the_words():
    text = "loan overdraft for the greenhouse"
    model = trained(folders(10), DEFAULT)
    corrected = model.corrected([Example(1, text, "Garden")], [], None)
    assert scored(model, [text]).values.argmax() == 0
    assert scored(corrected, [text, *documents("Bank", 1)]).values.argmax(axis=1).tolist() == [2, 0]


def test_accuracy_by_axes():
    test = {topic: documents(topic, 5, seed=1) for topic in reversed(TOPICS)}
    test["Bank"].append("zzqx")
    curve = accuracy_by_axes(examples_of(folders(10)), examples_of(test), DEFAULT, Progress())
    assert (curve.counts, curve.kept) == ((1, 2, 3), (True,) * 3)
    assert curve.accuracies[0] < curve.accuracies[2] == 15 / 16


@pytest.mark.parametrize("setting", ["axes", "neighbours", "alpha"])
def test_a_setting_of_zero_is_refused(setting):
    with pytest.raises(ShelverError, match=f"(?i){setting}"):
        trained(folders(3), replace(PUBLISHED, **{setting: 0}))


@pytest.mark.parametrize(("alike_classes", "can_be_sure"), [(2, True), (20, False)])
def test_as_published_a_mostly_wrong_model_is_never_sure(alike_classes, can_be_sure):
    # One class is plain to see, and the others cannot be told apart.
    corpus = {f"Bank {seed}": documents("Bank", 15, seed) for seed in range(alike_classes)}
    corpus["Health"] = documents("Health", 100)
    model = trained(corpus, replace(PUBLISHED, axes=5))
    assert model.held_out(None).any() == can_be_sure


def test_too_many_classes_are_refused(monkeypatch):
    monkeypatch.setattr(default_form, "MAX_AXES", 2)
    with pytest.raises(ShelverError, match="at most 2 classes"):
        trained(folders(3), DEFAULT)
