import numpy as np
import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.evaluation.splits import plan_splits
from shelver_engine.evaluation.study import Splitting
from tests.engine.evaluation.studies import shelves, study_of


def with_copies():
    texts = shelves("cats", "ships", each=25)
    copies = {name: [*shelf, *(f"{t.upper()}!" for t in shelf)] for name, shelf in texts.items()}
    return study_of(copies, corpora={"old": np.arange(10, 100), "new": np.arange(10)})


@pytest.mark.parametrize(
    "splitting", [Splitting(), Splitting("repeated"), Splitting("corpus", test_corpus="new")]
)
def test_duplicates_stay_on_one_side(splitting):
    study = with_copies()
    splits = plan_splits(study, splitting).splits
    assert splits
    for split in splits:
        learnt, tested = (
            {study.titles[row].lower().rstrip("!") for row in rows}
            for rows in (split.train, split.test)
        )
        assert learnt and tested and not learnt & tested


def test_folds_test_every_example_once():
    splits = plan_splits(with_copies(), Splitting(count=4)).splits
    assert len(splits) == 4
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(100))


def test_repeats_are_sixty_forty_and_differ():
    splits = plan_splits(with_copies(), Splitting("repeated", 3)).splits
    assert [(len(split.train), len(split.test)) for split in splits] == [(60, 40)] * 3
    assert len({frozenset(split.test) for split in splits}) == 3


def test_a_test_corpus_is_tested_whole_and_its_duplicates_are_counted():
    plan = plan_splits(with_copies(), Splitting("corpus", test_corpus="new"))
    assert sorted(plan.splits[0].test) == list(range(10))
    assert "80 other examples" in plan.description
    assert "10 duplicates" in plan.description


def test_a_test_corpus_that_leaves_nothing_to_learn_says_so():
    plan = plan_splits(with_copies(), Splitting("corpus", test_corpus="old"))
    assert not plan.splits
    assert "fewer than two classes" in plan.description


@pytest.mark.parametrize(
    ("splitting", "cause"),
    [(Splitting(count=1), "from 2 to 20"), (Splitting("corpus", test_corpus="lost"), "“lost”")],
)
def test_an_impossible_splitting_is_refused(splitting, cause):
    with pytest.raises(ShelverError, match=cause):
        plan_splits(with_copies(), splitting)
