"""Runs Shelver from this folder, with nothing but Python and pip.

    python3 run.py [PROJECT]         open the window
    python3 run.py cli ARGUMENTS     run shelver-cli
    python3 run.py test [ARGUMENTS]  run the tests; the arguments go to pytest
    python3 run.py bundle            build the packaged app
    python3 run.py installer         build Shelver-setup.exe, on Windows or through Wine
    python3 run.py wine              test the Windows side through Wine

The first use installs the libraries into .venv, which needs the network.
"""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

# An older Python must get this far, so the file keeps to syntax that it can parse.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Shelver needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

NEWEST_PYTHON = (3, 14)  # That every pinned library has a build for.
ROOT = Path(__file__).resolve().parent
PINS = ROOT / "packaging" / "pins.txt"
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each first argument: the extra that it needs from pyproject.toml, and what Python runs.
COMMANDS = {
    "cli": ("", ["-m", "shelver_engine.cli.main"]),
    "test": ("dev", ["-m", "pytest"]),
    "bundle": ("bundle", [str(ROOT / "packaging" / "build_app.py")]),
    "installer": ("bundle", [str(ROOT / "packaging" / "build_installer.py")]),
    "wine": ("dev", [str(ROOT / "packaging" / "check_wine.py")]),
}
WINDOW = ("", ["-m", "shelver_gui.main"])


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    name = arguments[0] if arguments else ""
    extra, program = COMMANDS.get(name, WINDOW)
    prepare(extra)
    if name == "test":
        os.chdir(ROOT)
    # -P: a document called random.py in the current folder must not be imported.
    safe = ["-P"] if program[0] == "-m" else []
    command = [str(PYTHON), *safe, *program, *(arguments[1:] if name in COMMANDS else arguments)]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def prepare(extra: str) -> None:
    """Install Shelver and one extra into .venv, unless they are there at the pinned versions."""
    # The install points at this folder, so a folder that was moved is installed again.
    wanted = hashlib.sha256(PINS.read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamps = {ENVIRONMENT / f"installed-{part or 'shelver'}" for part in ("", extra)}
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    if not PYTHON.exists() and sys.version_info[:2] > NEWEST_PYTHON:
        sys.exit(
            "Shelver's libraries have no builds for this Python yet. Use {}.{}.".format(
                *NEWEST_PYTHON
            )
        )
    pip = _pip()
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two.", file=sys.stderr)
    # Relative names, since pip reads brackets and spaces in a path as syntax.
    project = f".[{extra}]" if extra else "."
    _run(
        [*pip, "install", "--quiet", "-c", str(PINS.relative_to(ROOT)), "--editable", project],
        "The libraries could not be installed; pip's reason is above. This step needs the network, "
        "and one of the systems that docs/installing.md lists.",
    )
    for stamp in stamps:
        stamp.write_text(wanted)


def _pip() -> list[str]:
    """The command that installs into .venv, which is made if need be."""
    if not find_spec("venv") or not (find_spec("ensurepip") or find_spec("pip")):
        sys.exit(
            "This Python lacks venv or pip. On Debian or Ubuntu, install them with:\n"
            "    sudo apt install python3-venv"
        )
    if not PYTHON.exists():  # Also when the Python that it was made from is gone.
        _run(
            [sys.executable, "-m", "venv", "--clear", "--without-pip", str(ENVIRONMENT)],
            f"{ENVIRONMENT} could not be made. Copy Shelver to a folder that you can write to.",
        )
    if not find_spec("ensurepip"):  # Debian ships it apart from pip.
        return [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    _run(
        [str(PYTHON), "-m", "ensurepip"],
        f"pip could not be set up. Delete {ENVIRONMENT} and try again.",
        output=subprocess.DEVNULL,
    )
    return [str(PYTHON), "-m", "pip"]


def _run(command: list[str], failure: str, output: int = 2) -> None:
    """Output goes to stderr, since stdout may be carrying shelver-cli's results to a file."""
    if subprocess.call(command, cwd=ROOT, stdout=output):
        sys.exit(failure)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(1)
