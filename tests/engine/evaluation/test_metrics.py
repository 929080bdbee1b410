import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from shelver_engine.evaluation.confusion import Confusion
from shelver_engine.evaluation.metrics import class_scores, wilson_interval
from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.study import Splitting
from shelver_engine.evaluation.trials import NO_SUGGESTION, Outcomes
from shelver_engine.evaluation.wording import percent
from shelver_engine.methods.ranking import rank
from shelver_engine.methods.table import train
from shelver_engine.progress import Progress
from tests.engine.evaluation.studies import shelves, study_of, texts_about

CLASSES = tuple("abcde")
pairs = st.lists(st.tuples(st.integers(0, 4), st.integers(NO_SUGGESTION, 4)), min_size=1)


def confusion_of(labels, suggested, classes=CLASSES):
    unused = np.zeros(len(labels))
    rows = np.arange(len(labels))
    return Confusion.of(
        classes, Outcomes(rows, np.array(labels), np.array(suggested), *[unused] * 6)
    )


@given(pairs)
def test_class_scores_agree_with_scikit_learn(tests):
    labels, suggested = np.array(tests).T
    scores, tested = class_scores(labels, suggested, len(CLASSES)), np.unique(labels)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        labels, suggested, labels=range(len(CLASSES)), zero_division=np.nan
    )
    np.testing.assert_allclose(scores.precision, precision)
    np.testing.assert_allclose(scores.recall, recall)
    np.testing.assert_allclose(scores.f1[tested], f1[tested])
    macro = metrics.f1_score(labels, suggested, labels=tested, average="macro")
    assert scores.macro_f1 == pytest.approx(macro)


@given(pairs)
def test_confusion_agrees_with_scikit_learn(tests):
    labels, suggested = np.array(tests).T
    dense = np.zeros((6, 6), int)
    for place, cell in confusion_of(labels, suggested).cells.items():
        dense[place] = cell.count
        assert cell.rows.tolist() == [row for row, test in enumerate(tests) if test == place]
    expected = metrics.confusion_matrix(labels, suggested, labels=[0, 1, 2, 3, 4, NO_SUGGESTION])
    np.testing.assert_array_equal(dense, expected)


@pytest.mark.parametrize(("right", "count"), [(0, 10), (7, 10), (10, 10), (1_234, 2_000)])
def test_the_interval_agrees_with_scipy(right, count):
    expected = binomtest(right, count).proportion_ci(method="wilson")
    assert wilson_interval(right / count, count) == pytest.approx(expected, abs=1e-6)


def test_a_report_agrees_with_scikit_learn_on_the_same_splits():
    alike = texts_about("ships", 100)
    study = study_of(
        {f"Ships {n}": alike[n::5] for n in range(5)} | shelves("cats", each=60), sure_rate=0.8
    )
    report = evaluate(study, Splitting(count=3), Progress())
    labels, values, sure = [], [], []
    for split in report.plan.splits:
        model = train(study.examples.subset(split.train), study.options, None, Progress())
        test = study.examples.subset(split.test)
        labels += test.labels.tolist()
        values += list(model.score(test.texts, None, Progress()).values)
        sure += rank(model, test.texts, None, Progress()).sure(0.8).tolist()
    suggested, figures = np.argmax(values, axis=1), report.figures
    assert figures.accuracy == pytest.approx(metrics.accuracy_score(labels, suggested))
    assert figures.top_three == pytest.approx(metrics.top_k_accuracy_score(labels, values, k=3))
    assert figures.macro_f1 == pytest.approx(metrics.f1_score(labels, suggested, average="macro"))
    assert 0 < report.sure.share == np.mean(sure) < 1
    assert report.sure.precision == pytest.approx(
        metrics.accuracy_score(labels, suggested, sample_weight=sure)
    )


def test_a_matrix_narrows_to_the_commonest_mistakes_or_to_one_class():
    confusion = confusion_of([0, 0, 0, 2, 2, 3], [4, 4, 4, 1, 1, 2])
    assert confusion.most_confused(2) == [0, 4]
    assert confusion.most_confused(5, around=[2]) == [1, 2, 3]
    assert [cell.count for cell in confusion.mistakes_among([1, 2, 3])] == [2, 1]


def test_a_whole_name_finds_only_its_class():
    confusion = confusion_of([0], [0], ("Art", "Earth", "Parts"))
    assert (confusion.find(" ART"), confusion.find("rt"), confusion.find("")) == (
        [0],
        [0, 1, 2],
        [],
    )


def test_a_share_is_never_rounded_up_to_perfect():
    assert (percent(0.999), percent(0.99999, 1), percent(1)) == ("99%", "99.9%", "100%")
