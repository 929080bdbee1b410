"""Where Shelver keeps new projects, the encoder, the window's settings and the log."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

_PROJECT_LIST = "projects.list"  # Paths, each ended by a zero byte.


def user_folder() -> Path:
    """The system's data folder for Shelver, unless SHELVER_HOME names another."""
    chosen = os.environ.get("SHELVER_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Shelver", appauthor=False)


def projects_folder() -> Path:
    """Where a project goes unless the user chooses a place. Its names are private too."""
    folder = user_folder() / "Projects"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def append_privately(path: Path) -> BinaryIO:
    """Open a file in the user's folder that nobody else may read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)
    return path.open("ab")


def known_projects() -> list[Path]:
    """The projects that this user has worked in and that are still there, the latest first."""
    paths = {*_noted_projects(), *(user_folder() / "Projects").glob("*.shelver")}
    times = {}
    for path in paths:
        with suppress(OSError):
            times[Path(os.path.realpath(path))] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def note_project(path: Path) -> None:
    if path not in _noted_projects():
        with suppress(OSError), append_privately(user_folder() / _PROJECT_LIST) as file:
            file.write(os.fsencode(path) + b"\0")


def _noted_projects() -> list[Path]:
    try:
        noted = (user_folder() / _PROJECT_LIST).read_bytes()
    except OSError:
        return []
    return [Path(os.fsdecode(path)) for path in noted.split(b"\0")[:-1]]
