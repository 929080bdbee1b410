import shutil
import unicodedata

import pytest

from shelver_engine import FolderLayout, Standing
from shelver_engine.catalogue.records import Layout
from shelver_engine.documents import extraction
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.learning.classifier import load_examples
from tests.engine.project.steps import classes, examples, rescan
from tests.papers import paper, write, write_table

TWELVE_EACH = {"Bank": 12, "Health": 12, "Travel": 12}


def test_a_rescan_reads_only_what_changed(project, folders, monkeypatch):
    read, reader = [], extraction.read_documents
    monkeypatch.setattr(
        extraction,
        "read_documents",
        lambda paths, *rest: read.extend(paths) or reader(paths, *rest),
    )
    before = project.overview().revision
    rescan(project)
    assert (read, project.overview().revision) == ([], before)
    edited = write(folders / "Bank/bank-1.txt", "A new text.")
    (folders / "Bank/bank-2.txt").rename(folders / "Health/bank-2.txt")
    (folders / "Bank/bank-3.txt").unlink()
    rescan(project)
    assert read == [edited]
    assert classes(project) == {"Bank": 10, "Health": 13, "Travel": 12}
    assert "A new text." in load_examples(project._store).texts


def test_the_depth_picks_the_classes_and_an_inbox_is_none(blank, tmp_path):
    root = tmp_path / "Home"
    for name in ("Tax/2024/a", "Tax/2025/b", "Health/c", "Inbox/d", "_Unsorted/e", "loose"):
        write(root / f"{name}.txt", f"About {name}")
    blank.sources.read(root)
    assert classes(blank) == {"Health": 1, "Tax": 2}
    assert set(blank._store.corpora.load()[0].findings.piles) == {"Inbox", "_Unsorted"}
    assert "class folder" in examples(blank, standing=Standing.UNUSABLE)["loose.txt"].reason
    blank.sources.read(root, FolderLayout(2))
    assert classes(blank) == {"Health": 1, "Tax/2024": 1, "Tax/2025": 1}
    blank.sources.read(root, FolderLayout(1, inbox_is_class=True))
    assert classes(blank)["Inbox"] == 1


def test_the_whole_tree_is_taken_however_uneven_and_periods_are_no_classes(blank, tmp_path):
    homes = {
        "Money": ["Money"],
        "Money/Bank/Joint": ["Money/Bank/Joint/2023/11", "Money/Bank/Joint/2024/03 March"],
        "Money/Tax": ["Money/Tax 2023", "Money/Tax 2024"],
        "School": ["School/2023-24", "School/School year 2024-2025"],
        "Car": ["2023/Car", "2024/Car/Q1"],
        "Cases/2019-114": ["Cases/2019-114"],
        "People/May": ["People/May"],
    }
    for folder in ("Money/To sort", *(one for some in homes.values() for one in some)):
        write(tmp_path / "Home" / folder / "a.txt", f"About {folder}")
    (part,) = blank.sources.add(tmp_path / "Home").corpora
    assert classes(blank) == {label: len(folders) for label, folders in homes.items()}
    assert blank.overview().tree.ancestors("Money/Bank/Joint") == ("Money", "Money/Bank")
    assert part.corpus.findings.piles == ("Money/To sort",)
    blank.sources.add(tmp_path / "Home", depth=2)
    assert {"Money/Tax 2023", "2023/Car", "Money/To sort"} < classes(blank).keys()


def test_a_folder_of_nothing_but_years_is_one_class(blank, tmp_path):
    for year in (2023, 2024):
        write(tmp_path / f"Payslips/{year}/a.txt", f"Pay in {year}")
    blank.sources.add(tmp_path / "Payslips", hold_classes=True)
    assert classes(blank) == {"Payslips": 2}


def test_class_folders_dropped_together_are_each_a_class(blank, folders):
    write(folders / "Bank/2024/old.txt", "An old statement")
    write(folders / "Bank/Loans/car.txt", "A loan")
    blank.sources.add(*list(folders.iterdir()))
    assert classes(blank) == {**TWELVE_EACH, "Bank": 13, "Bank/Loans": 1}


def test_spellings_of_a_label_are_one_class(blank, tmp_path):
    labels = [
        "Physics",
        "physics ",
        "PHYSICS",
        "Förmlich",
        unicodedata.normalize("NFD", "Förmlich"),
    ]
    rows = "".join(f"Title {at},{label}\n" for at, label in enumerate(labels))
    blank.sources.read(write(tmp_path / "a.csv", f"title,class\n{rows}"))
    assert classes(blank) == {"Förmlich": 2, "Physics": 3}


def test_what_cannot_be_used_or_learnt_is_named(project, folders):
    write(folders / "Bank/broken.pdf", "%PDF-1.4 and no more")
    write(folders / "Bank/empty.txt", "  ")
    write(folders / "Bank/.DS_Store", "litter")
    write(folders / "Lone/one.txt", "The only one")
    (folders / "Empty").mkdir()
    rescan(project)
    assert set(examples(project, standing=Standing.UNUSABLE)) == {"broken.pdf", "empty.txt"}
    assert classes(project) == {**TWELVE_EACH, "Lone": 1, "Empty": 0}
    without, single = project.overview().learning_notes
    assert "Empty" in without and "Lone" in single


def test_a_persons_edits_outlast_a_rescan(project, folders):
    known = examples(project)
    project.examples.relabel([known["bank-0.txt"].id], "Travel")
    project.examples.remove([known["bank-1.txt"].id])
    project.classes.rename("Health", "Medical")
    (folders / "Bank/bank-0.txt").rename(folders / "Bank/renamed.txt")
    write(folders / "Health/new.txt", paper("Health", 50))
    rescan(project)
    assert classes(project) == {"Bank": 10, "Medical": 13, "Travel": 13}
    project.sources.restore_removed(project.overview().corpora[0].corpus)
    assert classes(project)["Bank"] == 11


def test_class_edits_can_be_undone(project):
    changes = [
        project.classes.rename("Health", "travel"),
        project.classes.exclude("Bank", True),
        project.classes.add(["Recipes"]),
    ]
    assert classes(project) == {"Recipes": 0, "travel": 24}
    assert len(load_examples(project._store).texts) == 24
    for change in reversed(changes):
        change.undo()
    assert classes(project) == TWELVE_EACH


def test_a_class_can_be_renamed_back(project):
    project.classes.rename("Bank", "Money")
    project.classes.rename("Money", "Bank")
    assert classes(project) == TWELVE_EACH


def test_a_corpus_can_be_switched_off(project, tmp_path):
    (table,) = project.sources.add(write_table(tmp_path / "a.csv", each=2)).corpora
    assert classes(project)["Bank"] == 14
    project.sources.enable(table.corpus.id, False)
    assert classes(project) == TWELVE_EACH


def test_a_moved_folder_is_known_again(project, folders):
    before = examples(project)
    moved = folders.rename(folders.with_name("Elsewhere"))
    assert project.overview().corpora[0].missing
    project.sources.read(moved)
    assert examples(project) == before
    assert project._store.corpora.load()[0].path == moved


def test_an_emptied_mount_point_costs_no_example(project, folders):
    shutil.rmtree(folders)
    folders.mkdir()
    assert "holds no documents" in project.sources.rescan().notes[0]
    assert classes(project) == TWELVE_EACH


def test_a_folder_is_not_counted_twice(project, folders):
    with pytest.raises(ShelverError, match="count twice"):
        project.sources.read(folders / "Bank", FolderLayout(0))


def test_a_catalogue_follows_its_file_and_its_depth(blank, tmp_path):
    path = write_table(tmp_path / "a.csv", {"Bank": "332.1", "Health": "616", "Travel": "614.4"})
    blank.sources.read(path, Layout(scheme="dewey"))
    assert classes(blank) == {"332": 12, "614": 12, "616": 12}
    write(path, path.read_text() + "\nOne more,339\nNo number,[Fic]")
    blank.sources.read(path, Layout(scheme="dewey", depth=2, keep_marks=False))
    assert classes(blank) == {"330": 13, "610": 24}
    assert list(examples(blank, standing=Standing.UNUSABLE)) == ["No number"]
    blank.classes.load_captions(
        write(tmp_path / "c.csv", "class,caption\n330,Money\n900,Past"), Progress()
    )
    assert load_examples(blank._store).descriptions == ("Money", "")


@pytest.mark.parametrize(
    ("limit", "cause"), [("EXAMPLES", "36 examples"), ("CLASSES", "3 classes")]
)
def test_limits_are_refused_before_anything_is_read(blank, folders, monkeypatch, limit, cause):
    monkeypatch.setattr(f"shelver_engine.project.sources.entries.MAX_{limit}", 2)
    monkeypatch.delattr(extraction, "read_documents")
    with pytest.raises(ShelverError, match=cause):
        blank.sources.read(folders)


def test_search_ignores_case_and_takes_no_patterns(project, folders):
    write(folders / "Bank/odd.txt", "ÜBERWEISUNG of 100%")
    rescan(project)
    assert list(examples(project, search="überweisung")) == ["odd.txt"]
    assert list(examples(project, search="%")) == ["odd.txt"]
