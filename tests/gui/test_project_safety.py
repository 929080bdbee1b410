"""The window with a project that exists already, or that changes under it."""

import shutil
import sys

import pytest
from PySide6.QtCore import Qt

from shelver_gui.session.frame import Page
from shelver_gui.shell.crash_log import CrashLog
from tests.papers import paper, write

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows works otherwise.")


@pytest.mark.parametrize(("button", "is_same"), [("Open it", True), ("Start a new", False)])
def test_the_same_folders_on_welcome_offer_their_project(app, folders, button, is_same):
    app.drop(folders)
    first = app.session.project.path
    app.go_to(Page.WELCOME)
    app.drop(folders)
    assert "Papers" in app.dialog().text()
    app.click(button, app.dialog())
    assert (app.session.project.path == first) == is_same
    assert app.session.overview.example_count == 36


@posix_only
def test_a_replaced_project_is_named_and_can_be_opened_again(sorting, tmp_path):
    app, path = sorting, sorting.session.project.path
    shutil.copy(path, tmp_path / "synced").replace(path)
    app.select("recipe.txt")
    app.press(Qt.Key.Key_Delete)
    assert "Papers (conflict).shelver" in app.window.notice.text()
    app.drop(path)
    app.select("recipe.txt")
    app.press(Qt.Key.Key_Delete)
    assert "recipe.txt" not in app.rows()


def test_retraining_does_not_move_what_waits_in_the_inbox(app, folders, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_engine.documents.inbox.STEADY_SECONDS", 0)
    waiting = write(tmp_path / "Scans/garden.txt", "roses tulips compost seedlings mulch")
    app.drop(folders)
    settings = {"inbox": str(waiting.parent), "file_automatically": True}
    app.session.edit("", lambda: app.session.project.configure(**settings))
    app.wait_until(lambda: "garden.txt" in app.rows())
    app.settle()
    for number in range(12):
        write(folders / f"Garden/{number}.txt", f"{waiting.read_text()} bed{number}")
    app.workspace.sources.rescan_all()
    app.settle()
    write(waiting.with_name("later.txt"), paper("Travel", 101))
    app.wait_until((folders / "Travel/later.txt").exists)
    app.settle()
    assert "Sure" in app.rows()["garden.txt"] and waiting.exists()


@posix_only
def test_only_the_owner_can_read_the_log(app):
    log = CrashLog(app.window)
    write(log.path, "").chmod(0o644)
    log.record(ValueError("private words"))
    assert "private words" in log.path.read_text() and log.path.stat().st_mode & 0o077 == 0
