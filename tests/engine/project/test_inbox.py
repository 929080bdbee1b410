from shelver_engine import State
from shelver_engine.documents.walk import walk
from shelver_engine.progress import Progress
from tests.engine.project.steps import (
    classes,
    file_ready,
    fileable,
    listed,
    ready_in,
    rescan,
    review,
)
from tests.papers import paper, write, write_archive


def wanted(project, inbox):
    ids = project.inbox.take(walk([inbox], Progress()).documents)
    return {project.items.pile().item(each).title for each in ids}


def test_an_inbox_beside_the_class_folders_is_no_class_even_afterwards(project, folders):
    write(folders / "Scans/a.txt", paper("Bank", 100))
    rescan(project)
    assert "Scans" in classes(project)
    project.configure(inbox=str(folders / "Scans"))
    rescan(project)
    assert "Scans" in classes(project) and project.inbox.lies_among_examples(folders / "Scans")
    project.inbox.give_up_class(folders / "Scans")
    assert wanted(project, folders / "Scans") == {"a.txt"}
    assert not project.inbox.lies_among_examples(folders / "Scans")
    assert project.inbox.lies_among_examples(folders / "Bank/New")
    project.configure(inbox=None)
    write(folders / "Scans/b.txt", paper("Bank", 101))
    rescan(project)
    assert "Scans" not in classes(project)


def test_a_file_that_was_taken_off_stays_off_until_it_changes(project, pile):
    project.configure(inbox=str(pile))
    project.items.remove([listed(project, pile)["new-bank.txt"]])
    assert wanted(project, pile) == {"new-health.txt", "new-travel.txt", "recipe.txt"}
    write(pile / "new-bank.txt", "Another letter")
    assert "new-bank.txt" in wanted(project, pile)


def test_only_undecided_documents_leave_the_list_with_their_files(project, pile):
    write(pile / "other.txt", "Zebras")
    ids = listed(project, pile)
    file_ready(project)
    project.decisions.choose([ids["other.txt"]], "Bank")
    for name in ("other.txt", "recipe.txt"):
        (pile / name).unlink()
    project.inbox.drop_departed(pile)
    assert set(listed(project)) == set(ids) - {"recipe.txt"}


def test_a_subfolder_waits_for_a_plan(project, pile):
    write(pile / "Mortgage/statement.txt", paper("Bank", 101))
    listed(project, pile)
    assert len(fileable(project)) == 4
    assert len(ready_in(project, pile)) == 3


def test_a_duplicate_is_one_in_the_list_the_plan_and_the_inbox(project, folders, pile):
    write(pile / "old.txt", paper("Bank", 3))
    write(pile / "twice.txt", paper("Health", 100))
    ids = listed(project, pile)
    twins = {ids["old.txt"], ids["twice.txt"]}
    assert set(review(project, states={State.DUPLICATE}).shown) == twins
    plan = project.filing.plan(review(project))
    assert [step.request.source.name for step in plan.steps if not step.included] == [
        "old.txt",
        "twice.txt",
    ]
    assert len(project.inbox.file(ready_in(project, pile)).done) == 3
    assert project.items.pile().duplicates == {
        ids["old.txt"]: folders / "Bank/bank-3.txt",
        ids["twice.txt"]: folders / "Health/new-health.txt",
    }


def test_a_sure_document_without_a_date_asks_for_its_folder_once(blank, tmp_path):
    blank.sources.add(write_archive(tmp_path / "Archive"))
    undated = write(tmp_path / "Inbox/undated.txt", paper("Bank", 100))
    listed(blank, undated)
    outcome = blank.inbox.file(ready_in(blank, undated.parent))
    assert outcome.asking == ("undated.txt",) and undated.exists()
    assert not ready_in(blank, undated.parent)
