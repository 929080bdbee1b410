import pytest
from PySide6.QtCore import Qt

from shelver_gui.shell.waking import wake_sleeper
from tests.papers import paper, write


@pytest.fixture
def inbox(app, folders, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_engine.documents.inbox.STEADY_SECONDS", 0)
    monkeypatch.setattr("shelver_gui.shell.tray.has_tray", lambda: True)
    (inbox := tmp_path / "Scans").mkdir()
    app.drop(folders)
    app.session.change_settings(inbox=str(inbox), file_automatically=True)
    app.settle()
    return inbox


@pytest.fixture
def notices(app):
    notices = []
    app.window.tray.noticed.connect(notices.append)
    return notices


def press_close_button(app):
    app.window.close()
    app.settle()


def test_the_inbox_files_from_the_tray_with_one_notice_a_batch(app, folders, inbox, notices):
    press_close_button(app)
    assert app.window.isHidden() and "goes on filing" in notices.pop()
    # The window's thread starts each look at the inbox, so none falls between these.
    for name, text in {"a": paper("Bank", 99), "b": paper("Travel", 99), "c": "Zebras"}.items():
        write(inbox / f"{name}.txt", text)
    app.wait_until(lambda: notices)
    write(inbox / "d.txt", "Whisk three eggs")
    app.wait_until(lambda: notices[1:])
    app.settle()
    assert notices == [
        "2 documents were filed. 1 document waits for you. Click to look, or to undo.",
        "2 documents wait for you.",
    ]
    assert (folders / "Bank/a.txt").exists()
    app.window.tray.undo.trigger()
    app.settle()
    assert app.window.isVisible() and len(list(inbox.iterdir())) == 4


def test_trouble_is_told_once(app, inbox, notices, tmp_path):
    app.session.change_settings(inbox_root=str(tmp_path / "Unplugged"))
    press_close_button(app)
    for number in (1, 2):
        write(inbox / f"{number}.txt", paper("Bank", 90 + number))
        app.wait_until(lambda number=number: len(app.rows()) == number)
        app.settle()
    assert notices[1:] == ["Shelver cannot go on filing. Click to see why."]
    app.window.tray.icon.messageClicked.emit()
    assert app.window.isVisible() and "cannot be found" in app.window.notice.text()


def test_starting_again_brings_the_window_back(app, inbox, tmp_path):
    assert not wake_sleeper(None)
    press_close_button(app)
    assert not wake_sleeper(write(tmp_path / "other.shelver", ""))
    assert wake_sleeper(app.session.project.path)
    app.wait_until(app.window.isVisible)
    assert not wake_sleeper(None)


@pytest.mark.parametrize("way", ["no tray", "not automatic", "Ctrl+Q", "from the tray"])
def test_closing_quits(app, inbox, monkeypatch, way):
    closed = []
    app.window.closed.connect(lambda: closed.append(True))
    if way == "no tray":
        monkeypatch.setattr("shelver_gui.shell.tray.has_tray", lambda: False)
    elif way == "not automatic":
        app.session.change_settings(file_automatically=False)
        app.settle()
    if way == "Ctrl+Q":
        app.press(Qt.Key.Key_Q, Qt.KeyboardModifier.ControlModifier)
    else:
        press_close_button(app)
    if way == "from the tray":
        assert not closed
        app.window.tray.quit.trigger()
    assert closed and app.workspace is None and not app.window.tray.icon.isVisible()
