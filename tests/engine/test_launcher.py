import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

ROOT = Path(run.__file__).parent


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What the launcher would run in a scratch checkout. Making the environment is imitated."""
    pins = tmp_path / "pins.txt"
    pins.write_text("numpy==1")
    python = tmp_path / ".venv" / "python"
    places = {"ROOT": tmp_path, "PINS": pins, "ENVIRONMENT": python.parent, "PYTHON": python}
    for name, place in places.items():
        monkeypatch.setattr(run, name, place)
    called = []

    def call(command, **_):
        called.append(command)
        python.parent.mkdir(exist_ok=True)
        python.touch()
        return 0

    monkeypatch.setattr(subprocess, "call", call)
    return called


def installs(commands):
    return [command[-1] for command in commands if "install" in command]


def test_each_extra_is_installed_once_until_the_pins_change(commands):
    for extra in ("dev", "", "dev", "bundle"):
        run.prepare(extra)
    assert installs(commands) == [".[dev]", ".[bundle]"]
    run.PINS.write_text("numpy==2")
    for extra in ("", "", "dev"):
        run.prepare(extra)
    assert installs(commands)[2:] == [".", ".[dev]"]


def test_a_failed_install_is_tried_again(commands, monkeypatch):
    succeed = subprocess.call
    with monkeypatch.context() as offline, pytest.raises(SystemExit, match="needs the network"):
        offline.setattr(subprocess, "call", lambda words, **_: succeed(words) or "install" in words)
        run.prepare("")
    run.prepare("")
    assert installs(commands) == [".", "."]


def test_without_ensurepip_the_systems_pip_installs(commands, monkeypatch):
    monkeypatch.setattr(run, "find_spec", lambda name: name != "ensurepip")
    run.prepare("")
    assert commands[-1][:5] == [sys.executable, "-m", "pip", "--python", str(run.PYTHON)]


def test_without_any_pip_the_package_is_named(commands, monkeypatch):
    monkeypatch.setattr(run, "find_spec", lambda name: name == "venv")
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        run.prepare("")
    assert commands == []


def test_a_python_that_is_too_new_is_refused_before_anything_is_made(commands, monkeypatch):
    monkeypatch.setattr(run, "NEWEST_PYTHON", (3, 10))
    with pytest.raises(SystemExit, match=r"Use 3\.10"):
        run.prepare("")
    assert commands == []


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    pins = [Requirement(line) for line in run.PINS.read_text().splitlines() if line[0] != "#"]
    for wanted in map(Requirement, project["dependencies"] + extras):
        name = canonicalize_name(wanted.name)
        versions = [one.version for pin in pins if pin.name == name for one in pin.specifier]
        assert versions, f"{name} is not pinned: run packaging/update_pins.sh"
        assert all(version in wanted.specifier for version in versions), wanted


def test_without_qts_libraries_the_engine_tests_still_run(tmp_path):
    (tmp_path / "lack_qt.py").write_text(
        "from shelver_gui.shell import system_check\n"
        "system_check.missing_for_window = lambda: 'sudo apt install libegl1'\n"
    )
    (tmp_path / "pytest.ini").write_text("[pytest]\ntestpaths = tests/engine tests/gui")
    files = {
        "engine/test_a.py": "import sys\ndef test_a(): assert 'PySide6' not in sys.modules",
        "gui/conftest.py": "raise ImportError('libEGL.so.1')",
    }
    for name, text in files.items():
        (tmp_path / "tests" / name).parent.mkdir(parents=True)
        (tmp_path / "tests" / name).write_text(text)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "lack_qt", "-p", "without_qt"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT / "tests")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 passed" in done.stdout
    assert "sudo apt install libegl1" in done.stdout
