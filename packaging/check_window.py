"""The part of check_main_job.py that opens the window on a project."""

import ctypes
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

_SECONDS_TO_APPEAR = 90
_SECONDS_TO_SETTLE = 6  # The model loads after the window appears.


def check_window(
    program: Path, project: Path, environment: dict[str, str], screenshot: Path | None
) -> None:
    """The window takes the project's name and stays open, and nothing reaches the log."""
    log = Path(environment["SHELVER_HOME"], "shelver.log")
    with ExitStack() as running:
        if sys.platform == "linux":
            screen = running.enter_context(display())
            environment = environment | {"DISPLAY": screen, "QT_QPA_PLATFORM": "xcb"}
        window = running.enter_context(
            _process([str(program), str(project)], cwd=project.parent, env=environment)
        )
        deadline = time.monotonic() + _SECONDS_TO_APPEAR
        while window.poll() is None and not log.exists() and not _is_shown(project, environment):
            assert time.monotonic() < deadline, f"no window is called “{project.stem}”"
            time.sleep(0.25)
        time.sleep(_SECONDS_TO_SETTLE)
        if screenshot:
            subprocess.run(["import", "-window", "root", screenshot], env=environment, check=True)
        assert window.poll() is None, f"the window ended with exit code {window.returncode}"
        assert not log.exists(), log.read_text(encoding="utf-8")


def _is_shown(project: Path, environment: dict[str, str]) -> bool:
    if sys.platform == "win32":
        return has_window(project)
    if sys.platform == "linux":
        command = ["xdotool", "search", "--onlyvisible", "--name", f"^{project.stem} .* Shelver$"]
    else:  # macOS shows titles only to a program that a person has allowed to see them.
        command = ["lsof", "-t", str(project)]
    return bool(subprocess.run(command, env=environment, capture_output=True).stdout.strip())


def has_window(project: Path) -> bool:
    """On Windows."""
    return any(re.match(f"{project.stem} .* Shelver$", title) for title in _window_titles())


def _window_titles() -> Iterator[str]:
    system, title, window = ctypes.WinDLL("user32"), ctypes.create_unicode_buffer(500), None
    while window := system.FindWindowExW(None, window, None, None):
        if system.IsWindowVisible(window) and system.GetWindowTextW(window, title, len(title)):
            yield title.value


@contextmanager
def display() -> Iterator[str]:
    reading, writing = os.pipe()
    # Without -noreset it restarts whenever xdotool leaves, and turns the window away meanwhile.
    command = ["Xvfb", "-noreset", "-displayfd", str(writing), "-screen", "0", "1400x900x24"]
    with _process(command, pass_fds=[writing]), os.fdopen(reading) as announcement:
        os.close(writing)
        number = announcement.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"


@contextmanager
def _process(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
