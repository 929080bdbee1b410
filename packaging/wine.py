"""A Windows Python under Wine, on Debian for x86-64, with Shelver and its pinned libraries.

It is kept in build/wine, or in the folder that SHELVER_WINE names, until the pins change.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

from check_window import display

_HERE = Path(__file__).resolve().parent
_PINS = _HERE / "pins.txt"
_FOLDER = Path(os.environ.get("SHELVER_WINE") or _HERE.parent / "build" / "wine").resolve()
_PYTHON = _FOLDER / "python"
_PREFIX = _FOLDER / "prefix"
_PYTHON_VERSION = "3.12"
_ICU_VERSION = "78"
_PIP = (sys.executable, "-m", "pip", "--quiet")
_WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": _PYTHON_VERSION,
    "python_full_version": f"{_PYTHON_VERSION}.0",
}


@dataclass(frozen=True)
class Wine:
    environment: dict[str, str]

    def python(self, *arguments: str | Path) -> None:
        """Run Windows Python in the checkout. It takes this system's absolute paths as they are."""
        # Pipes, since Windows Python cannot use every kind of stream that Linux may hand it.
        with subprocess.Popen(
            ["wine", _PYTHON / "python.exe", "-u", *arguments],
            cwd=_HERE.parent,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            while output := process.stdout.read1():
                os.write(sys.stdout.fileno(), output)
        if process.returncode:
            sys.exit(f"Windows Python ended with exit code {process.returncode}.")

    @property
    def programs(self) -> Path:
        """Where pip put shelver.exe and shelver-cli.exe."""
        return _PYTHON / "Scripts"


@contextmanager
def started() -> Iterator[Wine]:
    """Set up what is missing, install the checkout as it is now, and stop Wine on leaving."""
    packages = ("wine", "wine64", "binutils", "xvfb", "fonts-dejavu-core")
    _run(_HERE / "need_packages.sh", *packages)
    wanted = hashlib.sha256(_PINS.read_bytes() + Path(__file__).read_bytes()).hexdigest()
    stamp = _FOLDER / "installed"
    is_current = stamp.exists() and stamp.read_text() == wanted
    if not is_current:
        stamp.unlink(missing_ok=True)
        _install_python()
    with display() as screen:
        wine = Wine(_environment(screen))
        try:
            if not is_current:
                _make_prefix(wine)
                stamp.write_text(wanted)
            _boot(wine)
            _install_shelver(wine)
            yield wine
        finally:
            subprocess.call(["wineserver", "--kill"], env=wine.environment)


def _environment(screen: str) -> dict[str, str]:
    # Python's and pip's settings name places on this system.
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PIP_"))
    }
    return kept | {
        "DISPLAY": screen,
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(_PREFIX),
        "WINEPATH": f"Z:{_PYTHON};Z:{_PYTHON}/Library/bin",
        "WINEDEBUG": "-all",
        # No .NET, no browser, no entries in this system's menu, and no debugger's dialog.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase,mscms=n,b",
    }


def _install_python() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Windows Python comes from conda-forge, which needs micromamba on the PATH.")
    print(f"Setting up Windows Python in {_FOLDER}. This takes a few minutes.", flush=True)
    for name, version in (("python", _PYTHON_VERSION), ("icu", _ICU_VERSION)):
        shutil.rmtree(_FOLDER / name, ignore_errors=True)
        places = ("--root-prefix", _FOLDER / "conda", "--prefix", _FOLDER / name)
        source = ("--platform", "win-64", "--channel", "conda-forge")
        _run("micromamba", "create", "--yes", "--quiet", *places, *source, f"{name}={version}")
    libraries = _PYTHON / "Lib" / "site-packages"
    # micromamba puts pure Python packages where Linux has them, and there lib would hide Lib.
    for misplaced in ("lib", "bin"):
        shutil.rmtree(_PYTHON / misplaced, ignore_errors=True)
    # pip would judge the markers by this system.
    pins = [Requirement(line) for line in _PINS.read_text().splitlines() if line[0] != "#"]
    names = [
        f"{it.name}{it.specifier}" for it in pins if not it.marker or it.marker.evaluate(_WINDOWS)
    ]
    system = ("--platform=win_amd64", f"--python-version={_PYTHON_VERSION}", "--only-binary=:all:")
    _run(
        *_PIP,
        "install",
        "--no-deps",
        "--no-compile",
        "--ignore-requires-python",
        *system,
        "--target",
        libraries,
        "pip",
        *names,
    )
    # Wine 8 lacks what these two call, and Python does without them.
    (_PYTHON / "DLLs" / "_wmi.pyd").unlink()
    (libraries / "wine.pth").write_text("import _winapi; del _winapi.CopyFile2\n")


def _make_prefix(wine: Wine) -> None:
    """With stand-ins for the parts of Windows that Wine 8 lacks. None enters the packaged app."""
    shutil.rmtree(_PREFIX, ignore_errors=True)
    for command in ("wineboot --init", "wine winecfg -v win10", "wineserver --wait"):
        _run(*command.split(), env=wine.environment)
    system = _PREFIX / "drive_c" / "windows" / "system32"
    icu = (_FOLDER / "icu" / "Library" / "bin").glob(f"icu[ud][ct]{_ICU_VERSION}.dll")
    for library in (_PYTHON / "ucrtbase.dll", *icu):
        (system / library.name).unlink(missing_ok=True)
        shutil.copy(library, system)
    qt = _PYTHON / "Lib" / "site-packages" / "PySide6" / "Qt6Core.dll"
    converters = set(re.findall(r"\bucnv_\w+", _run("objdump", "-p", qt), re.IGNORECASE))
    colours = "GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW"
    stand_ins = {
        "bcryptprimitives": ["ProcessPrng=advapi32.SystemFunction036"],
        "mscms": [f"{name}=zero" for name in colours.split()],
        "icuuc": [f"{name}=icuuc{_ICU_VERSION}.{name}_{_ICU_VERSION}" for name in converters],
    }
    for name, exports in stand_ins.items():
        _link(system / f"{name}.dll", exports)


def _link(library: Path, exports: list[str]) -> None:
    """A DLL whose functions lead to another's, or to `zero`, which returns 0."""
    library.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "zero.s").write_text(".globl zero\nzero: xor %eax, %eax\nret\n")
        lines = (f"LIBRARY {library.name}", "EXPORTS", *exports, "")
        Path(scratch, "exports.def").write_text("\n".join(lines))
        _run("as", "-o", "zero.o", "zero.s", cwd=scratch)
        _run("objcopy", "-O", "pe-x86-64", "zero.o", "zero.obj", cwd=scratch)
        options = ("-m", "i386pep", "--shared", "-e", "0", "-o", library)
        _run("ld", *options, "zero.obj", "exports.def", cwd=scratch)


def _boot(wine: Wine) -> None:
    """Wine's services start now, or they would hold the first program's output open."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for command in (["wineserver", "--persistent=60"], ["wineboot"]):
        subprocess.call(command, env=wine.environment, **quiet)


def _install_shelver(wine: Wine) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _run(*_PIP, "wheel", "--no-deps", "--wheel-dir", scratch, _HERE.parent)
        options = ("--no-index", "--no-deps", "--force-reinstall", "--no-warn-script-location")
        wine.python("-P", "-m", "pip", "--quiet", "install", *options, *Path(scratch).glob("*.whl"))


def _run(*command: str | Path, **options: object) -> str:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{Path(command[0]).name} failed; the reason is above.")
    return done.stdout
