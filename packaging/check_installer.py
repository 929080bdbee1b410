"""On Windows or Wine: installs Shelver-setup.exe silently, tries it, and uninstalls it."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import winreg
from collections.abc import Callable
from pathlib import Path

from PyInstaller.utils.win32.versioninfo import read_version_info_from_executable
from PyInstaller.utils.win32.winresource import get_resources

from check_main_job import expect
from check_window import has_window
from shelver_engine.version import VERSION

_HERE = Path(__file__).resolve().parent
_APP = Path(os.environ["LOCALAPPDATA"], "Programs", "Shelver")
_PROGRAM = _APP / "shelver.exe"
_SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Shelver.lnk")
_LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Shelver"
_ENDING = r"Software\Classes\.shelver"
_OPENING = r"Software\Classes\Shelver.Project\shell\open\command"
_GROUP_ICON = 14


def _value(key: str, name: str = "") -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def _await(condition: Callable[[], object], failure: str) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, failure
        time.sleep(0.25)


def check_installed(setup: Path) -> None:
    expect(_value(_LISTING, "DisplayVersion"), VERSION)
    expect(_value(_ENDING), "Shelver.Project")
    assert os.fsencode(_PROGRAM) in _SHORTCUT.read_bytes()
    for program in (setup, _PROGRAM, _APP / "shelver-cli.exe"):
        details = str(read_version_info_from_executable(str(program)))
        assert f"'ProductVersion', '{VERSION}'" in details
        assert get_resources(str(program), [_GROUP_ICON]), f"{program} has no icon"
    notices = (_APP / "licences" / "README.txt").read_text("utf-8")
    for name in ("OpenSSL", "libffi", "Microsoft Visual C++ Runtime"):
        assert f"\n{name}" in notices, f"the notices lack {name}"


def check_opening(setup: Path, project: Path) -> None:
    """As a double click does it. Meanwhile the installer must leave the running program alone."""
    window = subprocess.Popen(_value(_OPENING).replace("%1", str(project)))
    try:
        _await(lambda: has_window(project), "the project did not open")
        expect(subprocess.call([setup, "/S"]), 2)
    finally:
        window.terminate()
        window.wait()


def check_removal(project: Path) -> None:
    subprocess.run(_value(_LISTING, "QuietUninstallString"), check=True)
    _await(lambda: not _value(_LISTING, "DisplayName"), "still listed")
    expect([_value(_ENDING), _value(_OPENING), _SHORTCUT.exists()], [None, None, False])
    expect([path for path in _APP.rglob("*") if path.is_file()], [project])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", type=Path, metavar="FILE")
    setup = parser.parse_args().setup.resolve()
    if _APP.exists():
        sys.exit(f"{_APP} exists, and this check would replace and remove it.")
    # The installed programs must find nothing of this Python.
    bare = os.environ | {"PATH": os.path.expandvars(r"%SystemRoot%\system32")}
    subprocess.run([setup, "/S"], check=True)
    check_installed(setup)
    job = [sys.executable, _HERE / "check_main_job.py", _APP, "--has-encoder"]
    subprocess.run(job, env=bare, check=True)

    project = _APP / "_internal" / "My books.shelver"  # The worst place to have saved one.
    samples = _APP / "_internal" / "shelver_resources" / "samples"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["SHELVER_HOME"] = home
        books = samples / "science-books" / "Science books.csv"
        subprocess.run([_APP / "shelver-cli.exe", "train", project, books], check=True)
        check_opening(setup, project)
    project.with_name(f"{project.name}-journal").unlink(missing_ok=True)
    subprocess.run([setup, "/S"], check=True)  # As an upgrade does.
    check_installed(setup)
    check_removal(project)
    project.unlink()
    project.parent.rmdir()
    _APP.rmdir()
    print(f"{setup} installs, works and uninstalls.")


if __name__ == "__main__":
    main()
