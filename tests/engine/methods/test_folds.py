import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shelver_engine.methods.folds import calibration_folds, duplicate_groups, held_out_folds


@pytest.mark.parametrize(
    "texts",
    [
        ["Organic Chemistry", "ORGANIC  chemistry.", "Organic chemistry (2nd revised edition)"],
        ["Rome, Vol. II", "Rome — Volume 1 (of 6)", "Rome"],
        ["Förmliche Briefe", "Fo\u0308rmliche Briefe : 3., überarbeitete Auflage"],
        ["A long letter. " * 99, "a long\nletter " * 99],
    ],
)
def test_copies_and_editions_share_a_group(texts):
    assert duplicate_groups(["other", *texts]).tolist() == [0] + [1] * len(texts)


def test_other_texts_do_not():
    texts = [
        "Invoice 17",
        "Invoice 18",
        "Volume 1",
        "Volume 2",
        "C",
        "C++",
        "量子",
        "力学",
        "कल",
        "काल",
    ]
    assert duplicate_groups(texts).tolist() == list(range(len(texts)))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 30)), min_size=1), st.integers(2, 6))
def test_folds_hold_each_row_once_with_its_group_whatever_the_order_of_classes(rows, count):
    labels, groups = np.array(rows).T
    folds = held_out_folds(labels, groups, count)
    assert sorted(np.concatenate(folds)) == list(range(len(rows)))
    assert all(map(len, folds))
    assert sum(len(set(groups[fold])) for fold in folds) == len(set(groups))
    assert list(map(list, held_out_folds(3 - labels, groups, count))) == list(map(list, folds))


def test_folds_are_stratified_and_seeded():
    labels, groups = np.repeat([0, 1, 2], [50, 10, 5]), np.arange(65)
    folds = held_out_folds(labels, groups, 5)
    assert [np.bincount(labels[fold]).tolist() for fold in folds] == [[10, 2, 1]] * 5
    assert held_out_folds(labels, groups, 5, seed=1)[0].tolist() != folds[0].tolist()


@pytest.mark.parametrize(("size", "held_out"), [(300, 300), (20_000, 4_000), (600_000, 12_000)])
def test_a_large_corpus_holds_out_a_bounded_part(size, held_out):
    assert sum(map(len, calibration_folds(np.arange(size) % 7, np.arange(size)))) == held_out
