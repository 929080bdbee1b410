"""What scripts do to a command line."""

import sqlite3
import sys
from contextlib import closing

import pytest

from shelver_engine import Project
from tests.papers import paper, tree, write
from tests.systems import needs_links


def alter(project, statement):
    with closing(sqlite3.connect(project)) as connection, connection:
        assert connection.execute(statement).rowcount


def test_options_may_stand_between_paths(cli, trained, pile):
    run = cli("classify", trained, pile / "recipe.txt", "--json", pile / "new-bank.txt")
    assert [line["status"] == "sure" for line in run.lines] == [False, True]
    assert cli("classify", trained, pile, "--nonsense").code == 2


def test_an_empty_argument_is_not_the_current_folder(cli, trained, pile, tmp_path, monkeypatch):
    monkeypatch.chdir(pile)
    before = tree(pile)
    assert cli("sort", trained, "", "--into", tmp_path / "Out", "--apply").code == 2
    assert tree(pile) == before


@pytest.mark.parametrize("name", ["a.txt", "a.log", "a.dat", "a.2024", "a"])
def test_lines_are_read_whatever_the_extension(cli, trained, tmp_path, name):
    titles = write(tmp_path / name, "loan, mortgage\nflight\n")
    page = write(tmp_path / "a.html", "<p>doctor\n<p>nurse")
    lines = cli("classify", trained, titles, page, "--lines", "--json").lines
    assert [line["row"] for line in lines] == [1, 2, None]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_closed_stream_is_no_error(cli, trained, pile, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert cli("classify", trained, pile).code == 0


@needs_links
def test_a_loop_of_links_gets_a_message(cli, trained, pile, tmp_path):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)
    assert cli("classify", loop, pile).code == 1
    assert cli("sort", trained, pile, "--into", loop, "--apply").code == 1


def test_an_empty_file_becomes_the_project(cli, project, folders):
    project.touch()
    assert "36 examples" in cli("train", project, folders).out


def test_an_export_needs_no_sole_use_of_the_project(cli, trained, pile, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_engine.store.lock.WAIT_SECONDS", 0)
    with Project.open(trained, read_only=True):
        run = cli("classify", trained, pile, "--output", tmp_path / "out.csv")
        assert cli("undo", trained).code == 1
    assert run.code == 0 and "history" in run.err
    assert "new-bank.txt" in (tmp_path / "out.csv").read_text("utf-8")


def test_an_altered_model_never_answers_and_is_made_again(cli, trained, folders, pile):
    before = cli("classify", trained, pile, "--json").lines
    alter(trained, "UPDATE cached_models SET piece = replace(piece, x'00000000', x'00000001')")
    assert cli("classify", trained, pile, "--json").lines == before
    assert cli("train", trained, folders).code == 0
    assert cli("classify", trained, pile, "--json").lines == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE settings SET value = '{\"opt'",
        "UPDATE corpora SET kind = 'fold3r'",
        "UPDATE examples SET class_id = 99 WHERE id = 1",
        "UPDATE examples SET text = 'other' WHERE id = 1",
        "UPDATE examples SET text = CAST(x'ff' AS TEXT) WHERE id = 1",
    ],
)
def test_altered_rows_are_named_as_damage(cli, trained, statement):
    alter(trained, statement)
    run = cli("evaluate", trained)
    assert run.code == 1 and "damaged" in run.err


def test_a_file_with_a_broken_page_is_never_written_to(cli, trained, folders):
    with closing(sqlite3.connect(trained)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'vectors'"
        start = (connection.execute(query).fetchone()[0] - 1) * 16_384
    content = trained.read_bytes()
    trained.write_bytes(content := content[:start] + b"\xff" * 64 + content[start + 64 :])
    write(folders / "Bank" / "new.txt", paper("Bank", 50))
    run = cli("train", trained, folders)
    assert run.code == 1 and "damaged" in run.err and trained.read_bytes() == content


def test_language_auto_is_kept_even_when_nothing_needs_training(cli, trained, folders):
    cli("train", trained, folders, "--method", "wf-icf", "--language", "french")
    cli("train", trained, folders, "--method", "blend", "--language", "auto")
    with Project.open(trained) as project:
        assert not project.settings.language_chosen
