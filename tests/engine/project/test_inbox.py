from shelver_engine.documents.walk import walk
from shelver_engine.progress import Progress
from shelver_engine.project.decisions import decide
from shelver_engine.project.inbox import (
    drop_departed,
    give_up_class,
    lies_among_examples,
    take_off,
    to_list,
)
from shelver_engine.project.pile import Decision
from shelver_engine.project.settings import change_settings
from tests.engine.project.steps import classes, file_ready, listed, rescan, review
from tests.papers import paper, write


def wanted(project, inbox):
    return {found.path.name for found in to_list(project, walk([inbox], Progress()).documents)}


def test_an_inbox_beside_the_class_folders_is_no_class_even_afterwards(project, folders):
    write(folders / "Scans/a.txt", paper("Bank", 100))
    rescan(project)
    assert "Scans" in classes(project)
    change_settings(project, inbox=str(folders / "Scans"))
    rescan(project)
    assert "Scans" in classes(project) and lies_among_examples(project, folders / "Scans")
    give_up_class(project, folders / "Scans", Progress())
    assert wanted(project, folders / "Scans") == {"a.txt"}
    assert not lies_among_examples(project, folders / "Scans")
    assert lies_among_examples(project, folders / "Bank/New")
    change_settings(project, inbox=None)
    write(folders / "Scans/b.txt", paper("Bank", 101))
    rescan(project)
    assert "Scans" not in classes(project)


def test_a_file_that_was_taken_off_stays_off_until_it_changes(project, pile):
    change_settings(project, inbox=str(pile))
    take_off(project, [listed(project, pile)["new-bank.txt"]])
    assert wanted(project, pile) == {"new-health.txt", "new-travel.txt", "recipe.txt"}
    write(pile / "new-bank.txt", "Another letter")
    assert "new-bank.txt" in wanted(project, pile)


def test_only_undecided_documents_leave_the_list_with_their_files(project, pile):
    write(pile / "other.txt", "Zebras")
    ids = listed(project, pile)
    file_ready(project)
    decide(project, {ids["other.txt"]: Decision("Bank", by_person=True)})
    for name in ("other.txt", "recipe.txt"):
        (pile / name).unlink()
    drop_departed(project, pile)
    assert set(listed(project)) == set(ids) - {"recipe.txt"}


def test_a_subfolder_waits_for_a_plan(project, pile):
    write(pile / "Mortgage/statement.txt", paper("Bank", 101))
    listed(project, pile)
    assert len(review(project).candidates()) == 4
    assert len(review(project).inbox_candidates(pile)) == 3
