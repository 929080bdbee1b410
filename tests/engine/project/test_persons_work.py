"""What a person decided outlasts edits, sync clients, retraining and a second project."""

import pytest

from shelver_engine import Project, Standing
from tests.engine.project.steps import (
    classes,
    examples,
    file_ready,
    fileable,
    listed,
    rescan,
    review,
)
from tests.papers import paper, write


def test_a_removed_example_stays_removed_when_its_file_is_edited(project, folders):
    project.examples.remove([examples(project)["bank-0.txt"].id])
    write(folders / "Bank/bank-0.txt", "quokkazebra")
    rescan(project)
    assert classes(project)["Bank"] == 11
    assert b"quokkazebra" not in project.path.read_bytes()


def test_a_removed_record_stays_removed_when_its_row_is_edited(blank, tmp_path):
    table = "title,class\nWaves,Physics\n{},Physics\nCells,Biology\n"
    path = write(tmp_path / "books.csv", table.format("Qarks"))
    blank.sources.read(path)
    blank.examples.remove([examples(blank)["Qarks"].id])
    write(path, table.format("Quarks"))
    rescan(blank)
    assert set(examples(blank)) == {"Waves", "Cells"}


@pytest.mark.parametrize("stub", [".{}.icloud", "{}.nextcloud"])
def test_an_evicted_file_keeps_its_example_and_its_correction(project, folders, stub):
    project.examples.relabel([examples(project)["bank-0.txt"].id], "Travel")
    before = examples(project)
    for path in list((folders / "Bank").iterdir()):
        path.unlink()
        write(path.with_name(stub.format(path.name)), " ")
    rescan(project)
    assert examples(project) == before


def test_a_document_that_waited_in_the_inbox_is_not_filed_after_retraining(project, folders, pile):
    def filed_unasked(project):
        return {each.item.title for each in project.inbox.ready(review(project))}

    project.configure(inbox=str(pile), file_automatically=True)
    write(pile / "garden.txt", "roses tulips compost seedlings mulch")
    listed(project, pile)
    assert "new-bank.txt" in filed_unasked(project)
    for number in range(12):
        write(folders / f"Garden/{number}.txt", f"roses tulips compost seedlings mulch bed{number}")
    rescan(project)
    project.close()
    with Project.open(project.path) as again:
        listed(again, write(pile / "later.txt", paper("Travel", 101)))
        assert "garden.txt" in {each.item.title for each in fileable(again)}
        assert filed_unasked(again) & {"garden.txt", "later.txt"} == {"later.txt"}


def test_the_project_of_a_folder_is_found_again(project, folders, pile):
    assert Project.having([folders]) == Project.having([folders / "Bank"]) == project.path
    assert Project.having([pile]) is None
    project.close()
    project.path.write_text("damaged")
    assert Project.having([folders]) is None


@pytest.mark.parametrize("moved", [False, True])
def test_a_second_project_does_not_learn_the_guesses_of_the_first(project, folders, pile, moved):
    listed(project, pile)
    assert len(file_ready(project).done) == 3
    (folders / "Bank/new-bank.txt").rename(folders / "Travel/new-bank.txt")  # A person's choice.
    root = folders.rename(folders.with_name("Archive")) if moved else folders
    with Project.open(pile.with_name("second.shelver"), create=True) as second:
        second.sources.read(root)
        guesses = examples(second, standing=Standing.UNCONFIRMED)
        assert set(guesses) == {"new-health.txt", "new-travel.txt"}
        second.examples.relabel([guesses["new-health.txt"].id], None)
        write(root / "Bank/more.txt", paper("Bank", 102))
        rescan(second)
        assert set(examples(second, standing=Standing.UNCONFIRMED)) == {"new-travel.txt"}
