import pytest

from shelver_engine.catalogue.records import Layout
from shelver_engine.methods.options import METHOD_TITLES
from shelver_engine.progress import Progress
from shelver_engine.project.catalogue_corpus import scan_catalogue
from shelver_engine.project.decisions import decide
from shelver_engine.project.desk import Desk
from shelver_engine.project.file import open_project
from shelver_engine.project.finding import find_classes
from shelver_engine.project.learning import corrected_classifier, refresh_classifier
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import Decision, load_pile, remove_items
from shelver_engine.project.review import NEEDS_PERSON, Order, State
from shelver_engine.project.settings import change_options, revision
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
    ids, before = listed(project, pile), revision(project)
    decide(project, review(project).sure_decisions())
    assert revision(project) == before
    decide(project, {ids["recipe.txt"]: Decision("Recipes", by_person=True)})
    assert classes(project) == {"Bank": 12, "Health": 12, "Recipes": 1, "Travel": 12}


def test_decisions_undo_and_redo(project, pile):
    item, desk = listed(project, pile)["recipe.txt"], Desk(project)
    for label in ("Bank", "Health"):
        desk.edit("it", lambda label=label: decide(project, {item: Decision(label, True)}))
    assert desk.undo().overview.classes == {"Bank": 13, "Health": 12, "Travel": 12}
    assert desk.undo().pile.decisions == {}
    assert desk.redo().pile.decisions[item].label == "Bank"


@pytest.mark.parametrize("method", METHOD_TITLES)
def test_a_corrected_document_is_known_again_under_another_name(project, pile, method):
    change_options(project, method=method)
    ids = listed(project, pile)
    decide(project, {ids["new-bank.txt"]: Decision("Travel", by_person=True)})
    remove_items(project, list(ids.values()))
    project.close()
    with open_project(project.path) as again:
        listed(again, (pile / "new-bank.txt").rename(pile / "other.txt"))
        assert outcomes(review(again)) == {"other.txt": (State.SURE, "Travel")}


def test_a_correction_acts_before_any_training(project, pile):
    change_options(project, method="wf-icf")
    classifier = refresh_classifier(project, None, Progress())
    change = decide(project, {listed(project, pile)["recipe.txt"]: Decision("Recipes", True)})
    model = corrected_classifier(project, classifier, change).model
    assert model.explain("eggs and flour", None, None).label == "Recipes"


def test_a_file_dropped_again_keeps_its_row_unless_it_changed(project, pile):
    ids = listed(project, pile)
    decide(project, dict.fromkeys(ids.values(), Decision("Bank", by_person=False)))
    write(pile / "recipe.txt", "Another file under the same name")
    again = listed(project, pile)
    assert again.keys() == ids.keys()
    assert set(load_pile(project).decisions) == set(ids.values()) - {ids["recipe.txt"]}


def test_typing_finds_classes_and_takes_new_numbers(blank, tmp_path):
    path = write_table(tmp_path / "a.csv", {"Bank": "332", "Health": "616", "Travel": "910"})
    scan_catalogue(blank, path, Layout(scheme="dewey"), Progress())

    def first(typed):
        choice = find_classes(load_overview(blank), typed)[0]
        return choice.decision.label, choice.decision.call_number, choice.is_new

    assert first("6") == ("616", "", False)
    assert first("616.07 SMI") == ("616", "616.07 SMI", False)
    assert first("004.6") == ("004", "004.6", True)
