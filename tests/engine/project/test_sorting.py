from dataclasses import replace

import pytest

from shelver_engine import MoveState, Standing, State
from shelver_engine.documents.walk import walk
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from tests.engine.project.steps import (
    classes,
    examples,
    file_ready,
    fileable,
    listed,
    ready_in,
    rescan,
    review,
)
from tests.papers import paper, tree, write, write_archive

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
    project.examples.relabel([examples(project)["new-health.txt"].id], None)
    (folders / "Travel/new-travel.txt").rename(folders / "Bank/new-travel.txt")
    rescan(project)
    assert unconfirmed(project) == {"renamed.txt"}
    assert classes(project) == {"Bank": 13, "Health": 13, "Travel": 12}


def test_a_confirmed_document_counts_once_wherever_it_lies(project, folders, pile):
    before = tree(pile)
    project.decisions.choose([listed(project, pile)["recipe.txt"]], "Food: baking")
    file_ready(project)
    rescan(project)
    assert classes(project) == {**TWELVE_EACH, "Food: baking": 1}
    assert review(project).state_counts == {State.FILED: 4}
    project.filing.undo()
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
    proposal = project.filing.propose(review(project))
    assert [each.reason for each in proposal.held_back] == [
        "It has changed since it was read. Add it again."
    ]
    assert len(proposal.requests) == 2


def test_a_copied_file_is_not_listed_twice(project, pile):
    ids = listed(project, pile)
    file_ready(project, copy=True)
    assert listed(project, pile) == ids
    assert fileable(project) == []


def test_a_relabelled_example_can_follow_its_class(project, folders):
    ids = [examples(project)["bank-0.txt"].id]
    project.examples.relabel(ids, "Travel")
    proposal = project.filing.propose_examples(ids)
    project.filing.apply(project.filing.plan(proposal))
    rescan(project)
    assert (folders / "Travel/bank-0.txt").exists()
    assert classes(project) == {"Bank": 11, "Health": 12, "Travel": 13}
    assert project.filing.propose_examples(ids).requests == []


def test_what_was_put_back_is_not_filed_unasked_again(project, pile):
    def file_inbox(inbox=pile):
        listed(project, inbox)
        return project.inbox.file(ready_in(project, inbox))

    assert len(file_inbox().done) == 3
    project.filing.undo()
    assert file_inbox().done == ()
    write(pile / "another place/same text.txt", paper("Bank", 100) + "\n")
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
    project._store.journal.update([replace(move, state=MoveState.PENDING) for move in moves])
    rescan(project)
    assert classes(project) == TWELVE_EACH


def test_a_guess_moved_by_hand_is_a_correction(project, folders, pile):
    project.configure(method="wf-icf")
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
    project.classes.rename("Bank", "Money")
    listed(project, pile)
    file_ready(project, folders if named else None)
    assert (folders / "Bank/new-bank.txt").exists()


def test_a_new_class_joins_class_folders_that_were_added_one_by_one(blank, folders, pile):
    blank.sources.add(*sorted(folders.iterdir()))
    blank.decisions.choose([listed(blank, pile)["recipe.txt"]], "Food")
    file_ready(blank)
    assert (folders / "Food/recipe.txt").exists()


def test_a_watched_folder_may_hold_the_class_folders(project, folders, pile):
    listed(project, pile)
    file_ready(project, pile)
    found = walk([folders, pile], Progress()).documents
    project.configure(filing_root=str(pile))
    assert project.inbox.take(found) == [listed(project)["recipe.txt"]]


@pytest.mark.parametrize(
    ("root", "cause"), [("Unplugged/Out", "cannot be found"), ("Out", "is not a folder")]
)
def test_the_inbox_says_why_it_cannot_be_filed(project, pile, tmp_path, root, cause):
    for name in TWELVE_EACH:
        write(tmp_path / "Out" / name, "In the way")
    listed(project, pile)
    with pytest.raises(ShelverError, match=cause):
        project.inbox.file(ready_in(project, pile, tmp_path / root))


def test_a_filed_item_keeps_its_class_until_it_is_taken_back(project, pile):
    listed(project, pile)
    file_ready(project)
    project.classes.exclude("Bank", True)
    assert review(project).label_counts["Bank"] == 1
    project.filing.undo()
    assert review(project).label_counts["Bank"] == 0


def test_filing_can_be_undone_after_the_example_folders_have_moved(project, folders, pile):
    before = tree(pile)
    listed(project, pile)
    file_ready(project)
    project.sources.read(folders.rename(folders.with_name("Ablage für 2024")))
    assert classes(project) == TWELVE_EACH
    project.filing.undo()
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
    project.filing.undo()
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
    project.examples.relabel(ids, "Travel")
    proposal = project.filing.propose_examples(ids)
    project.filing.apply(project.filing.plan(proposal))
    rescan(project)
    project.filing.undo()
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
        (("Bills/a", "b"), {"Home", "Home/Bills", "Work", "Work/Bills"}),
        (("Bills/a", "Letters/b"), {"Bills", "Letters"}),
    ],
)
def test_dropped_folders_with_years_or_loose_files_are_classes(blank, tmp_path, files, expected):
    dropped = [tmp_path / "Home", tmp_path / "Work"]
    for folder in dropped:
        for name in files:
            write(folder / f"{name}.txt", f"About {folder.name} {name}")
    blank.sources.add(*dropped)
    assert set(classes(blank)) == expected


def test_a_class_is_renamed_with_its_folder(project, folders, pile):
    project.decisions.choose([listed(project, pile)["recipe.txt"]], "Bank")
    project.examples.relabel([examples(project)["bank-3.txt"].id], "Travel")
    project.classes.exclude("Health", True)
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
    project.configure(inbox=str(folders / "Scans"))
    (tmp_path / "Docs").mkdir()
    moved, corpus = folders.rename(tmp_path / "Docs/Papers"), project._store.corpora.load()[0]
    with pytest.raises(ShelverError, match="holds none of the examples"):
        project.sources.read(moved.parent, None, Progress(), corpus)
    project.sources.read(moved, None, Progress(), corpus)
    assert project.settings.inbox == str(moved / "Scans")


@pytest.mark.parametrize(("label", "folder"), [("Money/Loan", "Money/Loan/2025"), ("Car", "Car")])
def test_a_new_class_is_kept_by_years_if_those_beside_it_are(blank, tmp_path, label, folder):
    blank.sources.add(root := write_archive(tmp_path / "Archive"))
    ids = listed(blank, write(tmp_path / "new.txt", "3 March 2025\nYour lender writes."))
    blank.decisions.choose(list(ids.values()), label)
    file_ready(blank)
    assert (root / folder / "new.txt").exists()


def test_a_new_class_that_is_typed_with_its_year_stays_one_class(project, folders, pile):
    project.decisions.choose([listed(project, pile)["recipe.txt"]], "Holidays/2026 Italy")
    file_ready(project)
    rescan(project)
    assert (folders / "Holidays/2026 Italy/recipe.txt").exists()
    assert classes(project) == {**TWELVE_EACH, "Holidays/Italy": 1}


def test_folders_dropped_together_give_the_classes_of_their_parent(blank, tmp_path):
    root = write_archive(tmp_path / "Archive")
    blank.sources.add(*sorted(root.iterdir()))
    assert set(classes(blank)) == {"Money/Bank", "Health", "Travel"}


def test_a_second_download_gives_way_to_the_first(project, folders, pile):
    write(pile / "new-bank (1).txt", (pile / "new-bank.txt").read_text())
    listed(project, pile)
    file_ready(project)
    assert (folders / "Bank/new-bank.txt").exists() and (pile / "new-bank (1).txt").exists()
