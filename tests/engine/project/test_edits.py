"""Edits that meet one another, and rescans."""

import pytest

from shelver_engine.catalogue.records import Layout
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.catalogue_corpus import scan_catalogue
from shelver_engine.project.classes import (
    add_classes,
    describe_classes,
    exclude_class,
    load_classes,
    rename_class,
)
from shelver_engine.project.corpora import Kind, load_corpora, remove_corpus
from shelver_engine.project.decisions import decide
from shelver_engine.project.desk import Desk
from shelver_engine.project.examples import relabel_examples, remove_examples
from shelver_engine.project.finding import find_classes
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import Decision, load_pile
from tests.engine.project.steps import classes, examples, listed, rescan
from tests.papers import write, write_table


@pytest.mark.parametrize("how", ["add", "rename"])
def test_a_former_name_takes_no_examples_away(project, how):
    rename_class(project, "Bank", "Money")
    with pytest.raises(ShelverError, match="former name of “Money”"):
        add_classes(project, ["bank"]) if how == "add" else rename_class(project, "Travel", "Bank")
    assert classes(project) == {"Health": 12, "Money": 12, "Travel": 12}


def test_a_renamed_class_stays_excluded_and_a_merge_hides_no_example(project):
    exclude_class(project, "Bank", True)
    rename_class(project, "Bank", "Money")
    assert classes(project) == {"Health": 12, "Travel": 12}
    assert "excluded" in find_classes(load_overview(project), "money")[0].caption
    rename_class(project, "Travel", "Money")
    assert classes(project) == {"Health": 12, "Money": 24}


def test_a_description_follows_its_class(project):
    describe_classes(project, {"Bank": "first"})
    rename_class(project, "Bank", "Money")
    describe_classes(project, {"Money": "second"})
    rename_class(project, "Money", "Bank")
    assert load_classes(project).description("Bank") == "second"


def test_undoing_a_rename_spares_captions_loaded_since(project):
    change = rename_class(project, "Bank", "Money")
    describe_classes(project, {"Travel": "Trips"})
    change.undo()
    assert "Bank" in classes(project) and load_classes(project).description("Travel") == "Trips"


def test_a_removed_corpus_takes_its_descriptions_along(project):
    describe_classes(project, {"Bank": "quokkazebra"})
    remove_corpus(project, load_corpora(project)[0].id)
    assert b"quokkazebra" not in project.path.read_bytes()


def test_the_list_follows_a_relabelled_decision(project, pile):
    item = listed(project, pile)["recipe.txt"]
    decide(project, {item: Decision("Bank", True, "332.1")})
    change = relabel_examples(project, [examples(project)["recipe.txt"].id], "Health")
    assert load_pile(project).decisions[item] == Decision("Health", True)
    change.undo()
    assert load_pile(project).decisions[item] == Decision("Bank", True, "332.1")


def test_undo_brings_back_no_removed_example(project, pile):
    item = listed(project, pile)["recipe.txt"]
    decide(project, {item: Decision("Bank", True)})
    remove_examples(project, [examples(project)["recipe.txt"].id])
    decide(project, {item: Decision("Health", True)}).undo()
    assert "recipe.txt" not in examples(project)


def test_undo_passes_over_what_a_rescan_has_changed(project, folders):
    ids = [examples(project)[name].id for name in ("bank-0.txt", "bank-1.txt", "bank-2.txt")]
    change = relabel_examples(project, ids, "Health")
    write(folders / "Bank" / "bank-0.txt", "")
    (folders / "Bank" / "bank-1.txt").rename(folders / "Travel" / "bank-1.txt")
    rescan(project)
    change.undo()
    assert classes(project) == {"Bank": 10, "Health": 12, "Travel": 13}


def test_undo_does_not_bring_back_an_old_depth(blank, tmp_path):
    table = write_table(tmp_path / "a.csv", {"Bank": "332", "Health": "616", "Travel": "914"})
    scan_catalogue(blank, table, Layout(scheme="dewey", depth=3), Progress())
    desk, first = Desk(blank), next(iter(examples(blank).values())).id
    desk.edit("relabel", lambda: relabel_examples(blank, [first], "616"))
    scan_catalogue(blank, table, Layout(scheme="dewey", depth=1), Progress())
    assert desk.look().undo_name == ""


def test_a_corpus_removed_during_its_rescan_stays_removed(project, folders):
    corpus = load_corpora(project, Kind.FOLDER)[0]
    write(folders / "Bank" / "new.txt", "loan")
    with pytest.raises(Cancelled):
        scan_folder(project, folders, None, Progress(lambda *_: remove_corpus(project, corpus.id)))
    assert load_corpora(project, Kind.FOLDER) == [] and examples(project) == {}


def test_the_limit_on_classes_counts_all_corpora(project, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_engine.project.entries.MAX_CLASSES", 3)
    with pytest.raises(ShelverError, match="4 classes"):
        scan_catalogue(project, write_table(tmp_path / "a.csv", {"Bank": "Tax"}), None, Progress())
    assert classes(project) == {"Bank": 12, "Health": 12, "Travel": 12}
