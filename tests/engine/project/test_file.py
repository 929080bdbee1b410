import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from shelver_engine import Project
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.methods.options import METHOD_TITLES
from shelver_engine.progress import Progress
from tests.engine.project.steps import classes, examples, listed, rescan
from tests.papers import paper, write


def scores(classifier):
    return classifier.model.score([paper("Bank", 100)], None, Progress()).values


def refused(path, cause):
    before = path.read_bytes()
    with pytest.raises(ShelverError, match=cause):
        Project.open(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("method", METHOD_TITLES)
def test_reopening_needs_neither_training_nor_the_corpus(project, folders, method):
    project.configure(method=method)
    trained = project.learning.refresh(None)
    project.close()
    folders.rename(folders.with_name("unplugged"))
    with Project.open(project.path) as again:
        assert again.learning.is_current()
        assert np.array_equal(scores(again.learning.saved()), scores(trained))


@pytest.mark.parametrize("kept", [0, 10, 100, 20_000, 16_384 * 4, -1, -16_384])
def test_a_truncated_file_is_refused_untouched(project, kept):
    project.close()
    project.path.write_bytes(project.path.read_bytes()[:kept])
    refused(project.path, "damaged")


def test_another_kind_of_file_is_refused_untouched(tmp_path):
    refused(write(tmp_path / "notes.shelver", "Some notes. " * 500), "not a Shelver project")


def test_a_newer_format_is_refused_untouched(project):
    project.close()
    with closing(sqlite3.connect(project.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    refused(project.path, "newer Shelver")


def test_a_project_is_open_in_one_place(project, monkeypatch):
    monkeypatch.setattr("shelver_engine.store.lock.WAIT_SECONDS", 0)
    for read_only in (True, False):
        with pytest.raises(ShelverError, match="open in another"):
            Project.open(project.path, read_only=read_only)


def test_a_read_only_folder_is_refused_for_writing_only(project, monkeypatch):
    project.close()
    monkeypatch.setattr(os, "access", lambda path, mode: not path.is_dir())
    refused(project.path, "read-only")
    with Project.open(project.path, read_only=True) as reader:
        assert classes(reader)["Bank"] == 12


def test_moving_never_overwrites(project, tmp_path):
    project.close()
    other = write(tmp_path / "other.shelver", "mine")
    with pytest.raises(ShelverError, match="exists already"):
        Project.move(project.path, other)
    assert other.read_text() == "mine"


def test_a_new_project_gets_a_safe_unused_name(user_folder):
    first = Project.unused_path("../a:b")
    write(first, "")
    assert first.parent == user_folder / "Projects"
    assert Project.unused_path("../a:b").name == f"{first.stem} 2.shelver"


@pytest.mark.parametrize("step", ["Loading the examples", "Saving the model"])
def test_cancelled_training_leaves_the_previous_model(project, step):
    before = project.learning.refresh(None)
    project.examples.relabel([examples(project)["bank-0.txt"].id], "Travel")
    progress = Progress(lambda name, *_: progress.cancel() if name == step else None)
    with pytest.raises(Cancelled):
        project.learning.refresh(before, progress)
    assert np.array_equal(scores(project.learning.saved()), scores(before))


KILLED_WHILE_SAVING = """
import os, sys
from shelver_engine.store import cache
from shelver_engine import Progress, Project

project = Project.open(sys.argv[1])
project._store._database.rows("PRAGMA cache_size = 1")  # So that half the work is on the disk.
cache._PIECE_BYTES = 500
saved = []
def listen(step, *_):
    saved.append(step)
    if saved.count("Saving the model") == 4:
        os._exit(9)
project.learning.refresh(None, Progress(listen))
"""


def test_a_process_killed_while_saving_leaves_the_previous_model(project):
    before = project.learning.refresh(None)
    project.examples.relabel([examples(project)["bank-0.txt"].id], "Travel")
    project.close()
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, project.path]).returncode == 9
    with Project.open(project.path, read_only=True) as again:
        assert np.array_equal(scores(again.learning.saved()), scores(before))


@pytest.mark.parametrize("what", ["example", "corpus", "item", "deleted file"])
def test_removed_text_leaves_no_trace(project, folders, tmp_path, what):
    secret = write((tmp_path if what == "item" else folders / "Bank") / "s.txt", "quokkazebra")
    rescan(project)
    ids = listed(project, secret) if what == "item" else {}
    project.learning.refresh(None)
    assert b"quokkazebra" in project.path.read_bytes()
    if what == "example":
        project.examples.remove([examples(project)["s.txt"].id])
        rescan(project)
    elif what == "corpus":
        project.sources.remove(project._store.corpora.load()[0].id)
    elif what == "item":
        project.items.remove([ids["s.txt"]])
    else:
        secret.unlink()
        rescan(project)
        project.learning.refresh(None)
    assert secret.exists() == (what != "deleted file")
    assert not [path for path in tmp_path.glob("test.shelver*") if b"quokka" in path.read_bytes()]
