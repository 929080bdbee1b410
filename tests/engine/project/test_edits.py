"""Edits that meet one another, and rescans."""

import pytest

from shelver_engine import CorpusKind, Decision, find_classes
from shelver_engine.catalogue.records import Layout
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress
from tests.engine.project.steps import classes, examples, listed, rescan
from tests.papers import write, write_table


@pytest.mark.parametrize("how", ["add", "rename"])
def test_a_former_name_takes_no_examples_away(project, how):
    project.classes.rename("Bank", "Money")
    with pytest.raises(ShelverError, match="former name of “Money”"):
        project.classes.add(["bank"]) if how == "add" else project.classes.rename("Travel", "Bank")
    assert classes(project) == {"Health": 12, "Money": 12, "Travel": 12}


def test_a_renamed_class_stays_excluded_and_a_merge_hides_no_example(project):
    project.classes.exclude("Bank", True)
    project.classes.rename("Bank", "Money")
    assert classes(project) == {"Health": 12, "Travel": 12}
    assert "excluded" in find_classes(project.overview(), "money")[0].caption
    project.classes.rename("Travel", "Money")
    assert classes(project) == {"Health": 12, "Money": 24}


def test_a_description_follows_its_class(project):
    project.classes.describe({"Bank": "first"})
    project.classes.rename("Bank", "Money")
    project.classes.describe({"Money": "second"})
    project.classes.rename("Money", "Bank")
    assert project.overview().book.description("Bank") == "second"


def test_undoing_a_rename_spares_captions_loaded_since(project):
    change = project.classes.rename("Bank", "Money")
    project.classes.describe({"Travel": "Trips"})
    change.undo()
    assert "Bank" in classes(project) and project.overview().book.description("Travel") == "Trips"


def test_a_removed_corpus_takes_its_descriptions_along(project):
    project.classes.describe({"Bank": "quokkazebra"})
    project.sources.remove(project._store.corpora.load()[0].id)
    assert b"quokkazebra" not in project.path.read_bytes()


def test_the_list_follows_a_relabelled_decision(project, pile):
    item = listed(project, pile)["recipe.txt"]
    project.decisions.choose([item], "Bank", "332.1")
    change = project.examples.relabel([examples(project)["recipe.txt"].id], "Health")
    assert project.items.pile().decisions[item] == Decision("Health", True)
    change.undo()
    assert project.items.pile().decisions[item] == Decision("Bank", True, "332.1")


def test_undo_brings_back_no_removed_example(project, pile):
    item = listed(project, pile)["recipe.txt"]
    project.decisions.choose([item], "Bank")
    project.examples.remove([examples(project)["recipe.txt"].id])
    project.decisions.choose([item], "Health").undo()
    assert "recipe.txt" not in examples(project)


def test_undo_passes_over_what_a_rescan_has_changed(project, folders):
    ids = [examples(project)[name].id for name in ("bank-0.txt", "bank-1.txt", "bank-2.txt")]
    change = project.examples.relabel(ids, "Health")
    write(folders / "Bank" / "bank-0.txt", "")
    (folders / "Bank" / "bank-1.txt").rename(folders / "Travel" / "bank-1.txt")
    rescan(project)
    change.undo()
    assert classes(project) == {"Bank": 10, "Health": 12, "Travel": 13}


def test_undo_does_not_bring_back_an_old_depth(blank, tmp_path):
    table = write_table(tmp_path / "a.csv", {"Bank": "332", "Health": "616", "Travel": "914"})
    blank.sources.read(table, Layout(scheme="dewey", depth=3))
    edits, first = blank.edits, next(iter(examples(blank).values())).id
    edits.make("relabel", lambda: blank.examples.relabel([first], "616"))
    blank.sources.read(table, Layout(scheme="dewey", depth=1))
    assert edits.snapshot().undo_name == ""


def test_a_corpus_removed_during_its_rescan_stays_removed(project, folders):
    corpus = project._store.corpora.load(CorpusKind.FOLDER)[0]
    write(folders / "Bank" / "new.txt", "loan")
    with pytest.raises(Cancelled):
        project.sources.read(folders, None, Progress(lambda *_: project.sources.remove(corpus.id)))
    assert project._store.corpora.load(CorpusKind.FOLDER) == [] and examples(project) == {}


def test_the_limit_on_classes_counts_all_corpora(project, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_engine.project.sources.entries.MAX_CLASSES", 3)
    with pytest.raises(ShelverError, match="4 classes"):
        project.sources.read(write_table(tmp_path / "a.csv", {"Bank": "Tax"}))
    assert classes(project) == {"Bank": 12, "Health": 12, "Travel": 12}
