import json
from dataclasses import replace

import pytest

from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.evaluation.axes_curve import axes_curve
from shelver_engine.evaluation.comparison import compare_methods
from shelver_engine.evaluation.learning_curve import LearningCurve, learning_curve
from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.reports.printing import report_json, report_text
from shelver_engine.evaluation.study import Splitting
from shelver_engine.evaluation.trials import NO_SUGGESTION
from shelver_engine.methods.options import METHOD_TITLES
from shelver_engine.progress import Progress
from tests.engine.evaluation.studies import (
    FIRST_ID,
    report_of,
    shelves,
    study_of,
    texts_about,
    with_slips,
    with_twins,
)

every_method = pytest.mark.parametrize("method", METHOD_TITLES)


@every_method
def test_classes_that_mean_nothing_score_by_chance_even_with_duplicates(method):
    texts = texts_about("any", 120, vocabulary=300)
    report = report_of({name: texts[at::3] * 2 for at, name in enumerate("ABC")}, method)
    assert report.accuracy < 0.5
    assert report.sure.share < 0.05
    assert len(report.likely_misfiled) < 8


def test_the_sentence_holds_the_three_figures_and_the_uncertainty():
    report = report_of(with_slips())
    assert report.accuracy == 160 / 162
    assert "right 99% of the time (probably between 96% and 99%)" in report.sentence
    assert "among the first three" in report.sentence
    assert f"{report.sure.share:.0%} of items alone" in report.sentence


def test_copies_and_repeats_do_not_narrow_the_interval():
    texts = shelves("cats", "ships")
    once = report_of(texts).figures.interval
    copied = study_of({name: shelf * 5 for name, shelf in texts.items()})
    assert evaluate(copied, Splitting("repeated", 8), Progress()).figures.interval[0] <= once[0]


def test_a_higher_sure_rate_covers_no_more_without_measuring_again():
    report = report_of(with_twins())
    shares = [point.share for point in report.figures.coverage.curve()]
    assert shares == sorted(shares, reverse=True)
    assert report.at_sure_rate(0.5).sure.share == shares[0] > shares[-1]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({}, "the project has 0"),
        ({"Cats": [], "Ships": []}, "the project has 0"),
        (shelves("cats"), "Only one class"),
        (shelves("cats", "ships", each=2), "the project has 4"),
        ({"Cats": ["a cat"] * 20, "Ships": ["a ship"] * 20}, "the project has 2"),
        (shelves("cats") | {"Ships": ["a ship"]}, "two classes with at least two"),
    ],
)
def test_too_few_examples_give_a_reason_and_no_figure(texts, cause):
    report = report_of(texts)
    assert cause in report.sentence
    assert cause in report_text(report)
    printed = json.loads(json.dumps(report_json(report), allow_nan=False))
    assert (printed["accuracy"], printed["suspects"]) == (None, [])
    assert {one["label"]: one["examples"] for one in printed["classes"]} == {
        name: len(shelf) for name, shelf in texts.items()
    }
    assert not compare_methods(report, Progress())
    assert learning_curve(report, Progress()) is None
    assert axes_curve(report, Progress()) is None


@every_method
def test_classes_that_cannot_be_learnt_or_measured_are_named(method):
    sizes = {"cats": 50, "ships": 2, "stars": 1, "trees": 0}
    report = report_of({name: texts_about(name, size) for name, size in sizes.items()}, method)
    assert 50 / 53 <= report.accuracy <= 52 / 53
    assert [(one.label, one.examples) for one in report.tiny_classes] == [
        ("trees", 0),
        ("stars", 1),
        ("ships", 2),
    ]
    assert "neither learnt nor measured: “trees”" in " ".join(report.notes)
    assert "too few to measure: “stars”" in " ".join(report.notes)
    assert [one.recall is None for one in report.classes] == [False, False, True, True]
    assert not report.likely_misfiled
    json.dumps(report_json(report), allow_nan=False)
    assert learning_curve(report, Progress()).sizes


def test_no_evidence_counts_as_wrong():
    texts = shelves("cats", "ships")
    texts["Cats"].append("!!!")
    report = report_of(texts)
    assert report.accuracy == 40 / 41
    assert report.confusion.cells[0, NO_SUGGESTION].rows.tolist() == [20]
    assert report.suspects[-1].suggested is None


@every_method
def test_misfiled_examples_come_first_with_their_reasons(method):
    report = report_of(with_slips(), method)
    assert len({one.example_id for one in report.suspects}) == len(report.suspects) == 162
    found = {one.example_id - FIRST_ID: one for one in report.likely_misfiled}
    assert {row: (one.label, one.suggested) for row, one in found.items()} == {
        40: ("Cats", "Ships"),
        121: ("Stars", "Trees"),
    }
    assert "Its words point to “Ships”: ships" in " ".join(found[40].reasons)
    printed = report_json(report)["suspects"]
    assert len(printed) == 17
    assert {one["example_id"] for one in printed[:2]} == {FIRST_ID + 40, FIRST_ID + 121}


def test_a_dismissed_example_goes_to_the_end():
    report = report_of(with_slips(), dismissed=frozenset([FIRST_ID + 40]))
    assert [one.example_id for one in report.likely_misfiled] == [FIRST_ID + 121]
    assert report.suspects[-1].example_id == FIRST_ID + 40


def test_repeated_splits_list_each_example_once():
    report = evaluate(study_of(with_slips()), Splitting("repeated", 3), Progress())
    assert sorted(one.example_id for one in report.suspects) == list(report.study.examples.ids)


def test_a_text_under_two_classes_is_reported():
    texts = shelves("cats", "ships", each=40)
    texts["Cats"] += [texts["Cats"][0], texts["Ships"][0].upper()]
    report = report_of(texts)
    assert [
        [(copy.example_id - FIRST_ID, copy.label) for copy in copies]
        for copies in report.duplicates
    ] == [[(41, "Cats"), (42, "Ships")]]
    assert "The same text is also filed under “Ships”." in report.suspects[0].reasons


def test_only_classes_confused_both_ways_might_be_merged():
    pairs = report_of(with_twins()).confused_pairs
    assert [(pair.smaller, pair.larger) for pair in pairs] == [("Boats", "Ships")]
    assert not report_of(with_slips()).confused_pairs


def test_telling_words_leave_out_what_every_class_says():
    for one in report_of(shelves("cats", "ships", "stars")).classes:
        assert one.telling_words
        assert all(word.startswith(one.label.lower()) for word in one.telling_words)


def test_each_method_gets_the_figures_of_its_own_report():
    report = report_of(with_twins())
    compared = compare_methods(report, Progress())
    assert [one.method for one in compared] == list(METHOD_TITLES)
    for one in compared:
        own = report_of(with_twins(), one.method).figures
        assert (one.accuracy, one.macro_f1) == (own.accuracy, own.macro_f1)


def test_the_learning_curve_rises_while_words_are_still_new():
    report = report_of({name: texts_about(name, 48, vocabulary=150) for name in ("cats", "ships")})
    curve = learning_curve(report, Progress())
    assert curve.sizes == (8, 16, 32, 64)
    assert curve.accuracies[-1] == pytest.approx(report.accuracy)
    assert curve.verdict.startswith("More examples should help:")


@pytest.mark.parametrize(
    ("accuracies", "verdict"),
    [
        ((0.7, 0.71, 0.72), "help a little"),
        ((0.7, 0.71, 0.7), "unlikely to help"),
        ((0.9, 0.95, 0.99), "little left to gain"),
    ],
)
def test_the_verdict_follows_the_trend(accuracies, verdict):
    assert verdict in LearningCurve((100, 200, 400), accuracies).verdict


def test_a_flat_curve_on_a_handful_does_not_discourage():
    assert "More will probably help" in LearningCurve((5, 10, 20), (0.3, 0.3, 0.3)).verdict


def test_examples_that_give_no_axis_say_so():
    study = study_of({name: [f"{name}{n}x" for n in range(6)] for name in "ab"})
    study = replace(study, options=replace(study.options, as_published=True))
    with pytest.raises(ShelverError, match="too few words"):
        axes_curve(evaluate(study, Splitting(count=2), Progress()), Progress())


def test_the_axes_are_the_symbolic_methods_whichever_is_chosen():
    curve = axes_curve(report_of(with_slips(), "wf-icf"), Progress())
    assert curve.counts == (1, 2, 3, 4)
    assert curve.accuracies[0] < 0.9 < curve.accuracies[-1]


def test_measuring_stops_when_cancelled():
    steps = []

    def listen(step, done, total):
        steps.append(done)
        if total:
            progress.cancel()

    progress = Progress(listen)
    with pytest.raises(Cancelled):
        evaluate(study_of(with_slips()), Splitting(), progress)
    assert set(steps) == {0}


def test_the_text_report_passes_no_control_character_to_the_terminal():
    report = report_of(with_slips())
    suspect = replace(report.suspects[0], title="a\x1b[2Jb\nc")
    text = report_text(replace(report, suspects=(suspect,)))
    assert text.startswith(report.sentence)
    assert "a [2Jb c" in text
