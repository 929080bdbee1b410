"""A drag from another program's window, with a real pointer on a display of its own."""

import select
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.papers import paper, tree

PATIENCE_SECONDS = 90
DRAG_SOURCE = Path(__file__).with_name("drag_source.py")

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="Needs Xvfb and xdotool"
)


@pytest.fixture
def start(monkeypatch):
    """Starts a program on a new display, and ends it after the test."""
    with ExitStack() as running:

        def run(*command):
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            running.enter_context(process)
            running.callback(process.terminate)
            return process

        server = run("Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-noreset")
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        monkeypatch.delenv("QT_SCALE_FACTOR", raising=False)
        yield run


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE_SECONDS)


def wait_for_window(title):
    xdotool("search", "--sync", "--onlyvisible", "--name", title)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "The window never got there."
        time.sleep(0.1)


def has_spoken(process):
    return bool(select.select([process.stdout], [], [], 0)[0])


def test_folders_dragged_from_another_window_are_learnt_and_stay(start, folders, user_folder):
    before = tree(folders)
    start(sys.executable, "-m", "shelver_gui.main")
    source = start(sys.executable, DRAG_SOURCE, "1400", folders)
    wait_for_window("^Shelver$")
    wait_for_window("^Drag source$")
    xdotool("mousemove", 1450, 150, "mousedown", 1)

    def is_welcome():
        xdotool("mousemove", 600, 300, "mousemove", 610, 310)
        return has_spoken(source)

    wait_until(is_welcome)
    assert source.stdout.readline() == "CopyAction\n"  # Never a move, which deletes the source.
    xdotool("mouseup", 1)
    wait_for_window("^Papers ")
    # The window holds the project's lock, so the file is searched for the last example's text.
    project = user_folder / "Projects/Papers.shelver"
    wait_until(lambda: paper("Travel", 9).encode() in project.read_bytes())
    assert tree(folders) == before
