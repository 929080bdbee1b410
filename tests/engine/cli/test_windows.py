"""What a shell on Windows leaves to the program. All of it can be tried on any system."""

import os
import sqlite3
import subprocess
import sys

import pytest

from tests.papers import paper, write


@pytest.fixture
def plain_shell(monkeypatch):
    if sys.platform != "win32":
        monkeypatch.setattr("shelver_engine.cli.arguments.SHELL_EXPANDS_WILDCARDS", False)


def test_redirected_output_is_utf8_and_holds_no_warning(project, folders, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "shelver_engine.cli.main", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        done = subprocess.run(command, capture_output=True, env=environment)
        return (done.stdout + done.stderr).decode("utf-8")

    (folders / "Bank").rename(folders / "Банк")
    assert "Warning" not in run("train", project, folders)
    said = run("classify", project, write(tmp_path / "Café.txt", paper("Bank", 100)))
    assert "\tБанк\t" in said and "Café.txt" in said
    assert "Книги" in run("classify", tmp_path / "Книги.shelver", folders)


def test_wildcards_stand_for_visible_files(cli, trained, tmp_path, plain_shell):
    folder = tmp_path / "Scans [old]"
    for name in ("b.txt", "a [1].txt", ".hidden.txt", "c.md"):
        write(folder / name, paper("Bank", 100))

    def names(pattern):
        lines = cli("classify", trained, folder / pattern, "--json").lines
        return [line["source"].rpartition(os.sep)[2] for line in lines]

    assert names("*.txt") == ["a [1].txt", "b.txt"]
    assert names("?.*") == ["b.txt", "c.md"]
    assert names("a [1].txt") == ["a [1].txt"]
    run = cli("sort", trained, folder / "*.pdf", "--into", tmp_path, "--apply")
    assert run.code == 1 and "Nothing matches" in run.err


def test_wildcards_name_sources_too(cli, project, folders, plain_shell):
    assert "36 examples in 3 classes" in cli("train", project, folders / "*", "--depth", 0).out


def test_an_old_sqlite_is_named(cli, trained, folders, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for path in (trained, tmp_path / "new.shelver"):
        assert "SQLite 3.36" in cli("train", path, folders).err
    assert not (tmp_path / "new.shelver").exists()
