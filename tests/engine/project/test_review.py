import pytest

from shelver_engine import NEEDS_PERSON, Decision, Order, Project, State, find_classes
from shelver_engine.catalogue.records import Layout
from shelver_engine.methods.options import METHOD_TITLES
from shelver_engine.project.review.decisions import decide
from tests.engine.project.steps import classes, listed, review
from tests.papers import write, write_table


def outcomes(current):
    rows = zip(current.pile.items, current.states, current.labels, strict=True)
    return {item.title: (state, label) for item, state, label in rows}


def test_every_file_ends_with_a_status(project, pile):
    write(pile / "marks.txt", "!!!")
    write(pile / "broken.pdf", "%PDF-1.4 and no more")
    ids = listed(project, pile)
    found = outcomes(review(project))
    assert found["new-bank.txt"] == (State.SURE, "Bank")
    assert found["marks.txt"] == (State.NO_EVIDENCE, None)
    assert found["broken.pdf"] == (State.UNREADABLE, None)
    doubtful = review(project, states=NEEDS_PERSON, order=Order.TITLE, descending=True)
    assert doubtful.shown == [ids[name] for name in ("recipe.txt", "marks.txt", "broken.pdf")]


def test_only_a_persons_decision_is_learnt(project, pile):
    ids, before = listed(project, pile), project.overview().revision
    project.decisions.accept_sure(review(project))
    assert project.overview().revision == before
    project.decisions.choose([ids["recipe.txt"]], "Recipes")
    assert classes(project) == {"Bank": 12, "Health": 12, "Recipes": 1, "Travel": 12}


def test_decisions_undo_and_redo(project, pile):
    item, edits = listed(project, pile)["recipe.txt"], project.edits
    for label in ("Bank", "Health"):
        edits.make("it", lambda label=label: project.decisions.choose([item], label))
    assert edits.undo().overview.classes == {"Bank": 13, "Health": 12, "Travel": 12}
    assert edits.undo().pile.decisions == {}
    assert edits.redo().pile.decisions[item].label == "Bank"


@pytest.mark.parametrize("method", METHOD_TITLES)
def test_a_corrected_document_is_known_again_under_another_name(project, pile, method):
    project.configure(method=method)
    ids = listed(project, pile)
    project.decisions.choose([ids["new-bank.txt"]], "Travel")
    project.items.remove(list(ids.values()))
    project.close()
    with Project.open(project.path) as again:
        listed(again, (pile / "new-bank.txt").rename(pile / "other.txt"))
        assert outcomes(review(again)) == {"other.txt": (State.SURE, "Travel")}


def test_a_correction_acts_before_any_training(project, pile):
    project.configure(method="wf-icf")
    classifier = project.learning.refresh(None)
    change = project.decisions.choose([listed(project, pile)["recipe.txt"]], "Recipes")
    model = project.learning.corrected(classifier, change).model
    assert model.explain("eggs and flour", None, None).label == "Recipes"


def test_a_file_dropped_again_keeps_its_row_unless_it_changed(project, pile):
    ids = listed(project, pile)
    decide(project._store, dict.fromkeys(ids.values(), Decision("Bank", by_person=False)))
    write(pile / "recipe.txt", "Another file under the same name")
    again = listed(project, pile)
    assert again.keys() == ids.keys()
    assert set(project.items.pile().decisions) == set(ids.values()) - {ids["recipe.txt"]}


def test_typing_finds_classes_and_takes_new_numbers(blank, tmp_path):
    path = write_table(tmp_path / "a.csv", {"Bank": "332", "Health": "616", "Travel": "910"})
    blank.sources.read(path, Layout(scheme="dewey"))

    def first(typed):
        choice = find_classes(blank.overview(), typed)[0]
        return choice.label, choice.call_number, choice.is_new

    assert first("6") == ("616", "", False)
    assert first("616.07 SMI") == ("616", "616.07 SMI", False)
    assert first("004.6") == ("004", "004.6", True)
