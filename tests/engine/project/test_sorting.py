from dataclasses import replace

import pytest

from shelver_engine.documents.walk import walk
from shelver_engine.errors import ShelverError
from shelver_engine.filing.journal import State as MoveState
from shelver_engine.filing.plan import make_plan
from shelver_engine.progress import Progress
from shelver_engine.project.classes import exclude_class, rename_class
from shelver_engine.project.corpora import load_corpora
from shelver_engine.project.decisions import decide
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import relabel_examples
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.inbox import file_unasked, to_list
from shelver_engine.project.pile import Decision
from shelver_engine.project.review import State
from shelver_engine.project.settings import change_options, change_settings, load_settings
from shelver_engine.project.sorting import (
    file_plan,
    propose,
    propose_example_moves,
    undo_filing,
)
from shelver_engine.project.sources import add_folders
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
    def file_inbox(inbox=pile):
        listed(project, inbox)
        return file_unasked(project, review(project).inbox_candidates(inbox), None, Progress())

    assert len(file_inbox().done) == 3
    undo_filing(project, Progress())
    assert file_inbox().done == ()
    write(pile / "another place/same text.txt", paper("Bank", 100))
    assert len(file_inbox(pile / "another place").done) == 1


def test_renaming_a_class_folder_confirms_no_guess(project, folders, pile):
    listed(project, pile)
    file_ready(project)
    (folders / "Bank").rename(folders / "Money")
    rescan(project)
    assert classes(project) == {"Health": 12, "Money": 12, "Travel": 12}


def test_a_guess_is_no_example_while_its_move_is_under_way(project, pile):
    listed(project, pile)
    moves = file_ready(project).done
    project.journal.update([replace(move, state=MoveState.PENDING) for move in moves])
    rescan(project)
    assert classes(project) == TWELVE_EACH


def test_a_guess_moved_by_hand_is_a_correction(project, folders, pile):
    change_options(project, method="wf-icf")
    listed(project, pile)
    file_ready(project)
    (folders / "Bank/new-bank.txt").rename(folders / "Travel/moved.txt")
    rescan(project)
    again = listed(project, write(pile / "again.txt", paper("Bank", 100)))["again.txt"]
    assert review(project).suggestion(again).ranking[0].label == "Travel"


def test_examples_stay_in_a_corpus_that_was_moved_into_the_pile(project, folders, pile, tmp_path):
    moved = folders.rename(pile / "Old papers")
    before = tree(moved)
    listed(project, pile)
    assert len(file_ready(project, tmp_path / "Out").done) == 3
    assert tree(moved) == before


@pytest.mark.parametrize("named", [True, False])
def test_a_renamed_class_keeps_its_folder(project, folders, pile, named):
    rename_class(project, "Bank", "Money")
    listed(project, pile)
    file_ready(project, folders if named else None)
    assert (folders / "Bank/new-bank.txt").exists()


def test_a_new_class_joins_class_folders_that_were_added_one_by_one(blank, folders, pile):
    add_folders(blank, sorted(folders.iterdir()), Progress())
    decide(blank, {listed(blank, pile)["recipe.txt"]: Decision("Food", True)})
    file_ready(blank)
    assert (folders / "Food/recipe.txt").exists()


def test_a_watched_folder_may_hold_the_class_folders(project, folders, pile):
    listed(project, pile)
    file_ready(project, pile)
    found = walk([folders, pile], Progress()).documents
    change_settings(project, filing_root=str(pile))
    assert [each.path.name for each in to_list(project, found)] == ["recipe.txt"]


@pytest.mark.parametrize(
    ("root", "cause"), [("Unplugged/Out", "cannot be found"), ("Out", "is not a folder")]
)
def test_the_inbox_says_why_it_cannot_be_filed(project, pile, tmp_path, root, cause):
    for name in TWELVE_EACH:
        write(tmp_path / "Out" / name, "In the way")
    listed(project, pile)
    with pytest.raises(ShelverError, match=cause):
        file_unasked(project, review(project).inbox_candidates(pile), tmp_path / root, Progress())


def test_a_filed_item_keeps_its_class_until_it_is_taken_back(project, pile):
    listed(project, pile)
    file_ready(project)
    exclude_class(project, "Bank", True)
    assert review(project).label_counts["Bank"] == 1
    undo_filing(project, Progress())
    assert review(project).label_counts["Bank"] == 0


def test_filing_can_be_undone_after_the_example_folders_have_moved(project, folders, pile):
    before = tree(pile)
    listed(project, pile)
    file_ready(project)
    scan_folder(project, folders.rename(folders.with_name("Ablage für 2024")), None, Progress())
    assert classes(project) == TWELVE_EACH
    undo_filing(project, Progress())
    assert tree(pile) == before


def test_a_renamed_class_folder_is_not_made_again_and_history_follows_it(project, folders, pile):
    before = tree(pile)
    listed(project, pile)
    file_ready(project)
    rescan(project)
    (folders / "Bank").rename(folders / "Banking")
    late = write(pile.with_name("Later") / "late.txt", paper("Bank", 101))
    listed(project, late)
    for root in (None, folders):
        assert not file_ready(project, root).done and not (folders / "Bank").exists()
    rescan(project)
    assert "new-bank.txt" in unconfirmed(project)
    undo_filing(project, Progress())
    assert tree(pile) == before


def test_a_guess_that_is_renamed_and_edited_stays_one(project, folders, pile):
    listed(project, pile)
    file_ready(project)
    rescan(project)
    (folders / "Bank/new-bank.txt").unlink()
    write(folders / "Bank/other.txt", paper("Bank", 100) + " A note.")
    write(folders / "Bank/mine.txt", "A letter of my own about the mortgage")
    rescan(project)
    write(folders / "Bank/later.txt", "Another one")
    rescan(project)
    assert unconfirmed(project) == {"other.txt", "new-health.txt", "new-travel.txt"}


def test_undoing_a_corrective_move_keeps_the_correction(project, folders, pile):
    listed(project, pile)
    file_ready(project)
    rescan(project)
    ids = [examples(project)["new-bank.txt"].id]
    relabel_examples(project, ids, "Travel")
    proposal = propose_example_moves(project, ids)
    file_plan(project, proposal, make_plan(proposal.requests, None, False, Progress()), Progress())
    rescan(project)
    undo_filing(project, Progress())
    rescan(project)
    assert (folders / "Bank/new-bank.txt").exists()
    assert classes(project) == {**TWELVE_EACH, "Travel": 13}
    (folders / "Bank/new-bank.txt").rename(folders / "Health/new-bank.txt")
    rescan(project)
    assert classes(project) == {**TWELVE_EACH, "Health": 13}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (("2024/a", "2025/b"), {"Home", "Work"}),
        (("Bills/a", "b"), {"Home", "Work"}),
        (("Bills/a", "Letters/b"), {"Bills", "Letters"}),
    ],
)
def test_dropped_folders_with_years_or_loose_files_are_classes(blank, tmp_path, files, expected):
    dropped = [tmp_path / "Home", tmp_path / "Work"]
    for folder in dropped:
        for name in files:
            write(folder / f"{name}.txt", f"About {folder.name} {name}")
    add_folders(blank, dropped, Progress())
    assert set(classes(blank)) == expected


def test_a_class_is_renamed_with_its_folder(project, folders, pile):
    decide(project, {listed(project, pile)["recipe.txt"]: Decision("Bank", by_person=True)})
    relabel_examples(project, [examples(project)["bank-3.txt"].id], "Travel")
    exclude_class(project, "Health", True)
    (folders / "Bank").rename(folders / "Finance")
    (folders / "Health").rename(folders / "Medical")
    rescan(project)
    assert classes(project) == {"Finance": 12, "Travel": 13}
    file_ready(project)
    assert (folders / "Finance/recipe.txt").exists() and not (folders / "Bank").exists()
    (folders / "Finance").rename(folders / "Bank")
    rescan(project)
    assert classes(project) == {"Bank": 12, "Travel": 13}
    write(folders / "Finance/shares.txt", "A share certificate")
    rescan(project)
    assert set(classes(project)) == {"Bank", "Finance", "Travel"}


def test_locating_refuses_another_folder_and_takes_the_inbox_along(project, folders, tmp_path):
    change_settings(project, inbox=str(folders / "Scans"))
    (tmp_path / "Docs").mkdir()
    moved, corpus = folders.rename(tmp_path / "Docs/Papers"), load_corpora(project)[0]
    with pytest.raises(ShelverError, match="holds none of the examples"):
        scan_folder(project, moved.parent, None, Progress(), corpus)
    scan_folder(project, moved, None, Progress(), corpus)
    assert load_settings(project).inbox == str(moved / "Scans")
