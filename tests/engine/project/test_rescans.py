import os

from tests.engine.project.steps import classes, examples, rescan
from tests.papers import write


def texts(project):
    details = project.examples.details([row.id for row in examples(project).values()])
    return {each.title: each.text for each in details.values()}


def test_an_unchanged_tree_is_not_walked_and_any_change_is_seen(project, folders, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("shelver_engine.project.sources.folders.walk")
        rescan(project)
    (folders / "Cars").mkdir()
    rescan(project)
    assert classes(project)["Cars"] == 0
    write(folders / "Bank/bank-0.txt", "Rewritten")
    rescan(project)
    assert texts(project)["bank-0.txt"] == "Rewritten"


def test_moved_files_that_look_alike_keep_their_own_texts(blank, tmp_path):
    root = tmp_path / "Papers"
    for name in "AB":
        os.utime(write(root / name / "1.txt", f"About {name}"), (0, 0))
    blank.sources.read(root)
    for name in "AB":
        (root / name).rename(root / f"{name}2")
    rescan(blank)
    ids = [examples(blank, label=label)["1.txt"].id for label in ("A2", "B2")]
    assert [blank.examples.details(ids)[each].text for each in ids] == ["About A", "About B"]


def test_an_empty_folder_among_dropped_class_folders_is_a_class(blank, folders):
    (folders / "Cars").mkdir()
    blank.sources.add(*sorted(folders.iterdir()))
    rescan(blank)
    assert classes(blank) == {"Bank": 12, "Cars": 0, "Health": 12, "Travel": 12}
