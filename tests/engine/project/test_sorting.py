from shelver_engine.filing.plan import make_plan
from shelver_engine.progress import Progress
from shelver_engine.project.decisions import decide
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import relabel_examples
from shelver_engine.project.pile import Decision
from shelver_engine.project.review import State
from shelver_engine.project.sorting import (
    file_plan,
    file_unasked,
    propose,
    propose_example_moves,
    undo_filing,
)
from tests.engine.project.steps import classes, examples, file_ready, listed, rescan, review
from tests.papers import paper, tree, write

TWELVE_EACH = {"Bank": 12, "Health": 12, "Travel": 12}


def unconfirmed(project):
    return set(examples(project, standing=Standing.UNCONFIRMED))


def test_guesses_are_no_examples_until_a_person_acts(project, folders, pile):
    listed(project, pile)
    assert len(file_ready(project).done) == 3
    (folders / "Bank/new-bank.txt").rename(folders / "Bank/renamed.txt")
    write(folders / "Health/new-health.txt", paper("Health", 100) + " Edited.")
    rescan(project)
    assert unconfirmed(project) == {"renamed.txt", "new-health.txt", "new-travel.txt"}
    assert classes(project) == TWELVE_EACH
    relabel_examples(project, [examples(project)["new-health.txt"].id], None)
    (folders / "Travel/new-travel.txt").rename(folders / "Bank/new-travel.txt")
    rescan(project)
    assert unconfirmed(project) == {"renamed.txt"}
    assert classes(project) == {"Bank": 13, "Health": 13, "Travel": 12}


def test_a_confirmed_document_counts_once_wherever_it_lies(project, folders, pile):
    before = tree(pile)
    decide(project, {listed(project, pile)["recipe.txt"]: Decision("Food: baking", True)})
    file_ready(project)
    rescan(project)
    assert classes(project) == {**TWELVE_EACH, "Food: baking": 1}
    assert review(project).state_counts == {State.FILED: 4}
    undo_filing(project, Progress())
    rescan(project)
    assert classes(project) == {**TWELVE_EACH, "Food: baking": 1}
    assert tree(pile) == before
    assert sorted(path.name for path in folders.iterdir()) == list(TWELVE_EACH)


def test_examples_inside_the_pile_stay(project, folders, pile, tmp_path):
    before = tree(folders)
    listed(project, tmp_path)
    assert len(file_ready(project, tmp_path / "Out").done) == 3
    assert tree(folders) == before


def test_a_file_that_changed_after_it_was_read_is_not_filed(project, pile):
    listed(project, pile)
    write(pile / "new-bank.txt", "Something else entirely")
    proposal = propose(project, review(project).candidates(), None, Progress())
    assert list(proposal.held_back.values()) == ["It has changed since it was read. Add it again."]
    assert len(proposal.requests) == 2


def test_a_copied_file_is_not_listed_twice(project, pile):
    ids = listed(project, pile)
    file_ready(project, copy=True)
    assert listed(project, pile) == ids
    assert review(project).candidates() == []


def test_a_relabelled_example_can_follow_its_class(project, folders):
    ids = [examples(project)["bank-0.txt"].id]
    relabel_examples(project, ids, "Travel")
    proposal = propose_example_moves(project, ids)
    file_plan(project, proposal, make_plan(proposal.requests, None, False, Progress()), Progress())
    rescan(project)
    assert (folders / "Travel/bank-0.txt").exists()
    assert classes(project) == {"Bank": 11, "Health": 12, "Travel": 13}
    assert propose_example_moves(project, ids).requests == []


def test_what_was_put_back_is_not_filed_unasked_again(project, pile):
    def file_inbox():
        listed(project, pile)
        return file_unasked(project, review(project).inbox_candidates(pile), None, Progress())

    assert len(file_inbox().done) == 3
    undo_filing(project, Progress())
    assert file_inbox().done == ()
