import os

import pytest

from shelver_engine.documents.reading import Reading
from shelver_engine.documents.recognition import Recogniser
from shelver_engine.progress import Progress
from shelver_engine.project import folder_corpus
from shelver_engine.project.examples import example_details
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.settings import change_options, change_settings
from shelver_engine.project.sources import add_folders
from tests.engine.project.steps import classes, examples, rescan
from tests.papers import write


def texts(project):
    details = example_details(project, [row.id for row in examples(project).values()])
    return {each.title: each.text for each in details.values()}


def test_an_unchanged_tree_is_not_walked_and_any_change_is_seen(project, folders, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(folder_corpus, "walk")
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
    scan_folder(blank, root, None, Progress())
    for name in "AB":
        (root / name).rename(root / f"{name}2")
    rescan(blank)
    ids = [examples(blank, label=label)["1.txt"].id for label in ("A2", "B2")]
    assert [example_details(blank, ids)[each].text for each in ids] == ["About A", "About B"]


def test_an_empty_folder_among_dropped_class_folders_is_a_class(blank, folders):
    (folders / "Cars").mkdir()
    add_folders(blank, sorted(folders.iterdir()), Progress())
    rescan(blank)
    assert classes(blank) == {"Bank": 12, "Cars": 0, "Health": 12, "Travel": 12}


@pytest.fixture
def scans(tmp_path, monkeypatch):
    """A French corpus of a typed letter and a scan. Gives the names and languages read."""
    asked = []

    def read(paths, language, progress):
        for path in paths:
            asked.append((path.name, language))
            recognised_in = language if path.suffix == ".png" else ""
            yield Reading(
                path, "Les dettes de la banque et des clients", recognised_in=recognised_in
            )

    monkeypatch.setattr("shelver_engine.documents.extraction.read_documents", read)
    monkeypatch.setattr(
        "shelver_engine.documents.recognition.find_recogniser",
        lambda language: Recogniser("", language, False),
    )
    for name in ("letter.txt", "scan.png"):
        write(tmp_path / "Papiers/Banque" / name, name)
    return asked


def test_first_scans_are_recognised_again_in_the_language_found(blank, scans, tmp_path):
    scan_folder(blank, tmp_path / "Papiers", None, Progress())
    change_options(blank, language="french")  # As training does.
    rescan(blank)
    assert scans == [("letter.txt", "english"), ("scan.png", "english"), ("scan.png", "french")]


def test_scans_follow_the_language_that_the_user_chooses(blank, scans, tmp_path):
    change_settings(blank, language_chosen=True)
    scan_folder(blank, tmp_path / "Papiers", None, Progress())
    change_options(blank, language="german")
    rescan(blank)
    assert scans[1:] == [("scan.png", "english"), ("scan.png", "german")]
