"""Builds Shelver-setup.exe: the packaged app for Windows, wrapped by NSIS.

On Debian the app is built through Wine, and what is missing is installed. On Windows, install NSIS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.version import Version

import wine
from build_app import stage_encoders
from shelver_engine.errors import ShelverError
from shelver_engine.version import VERSION

_HERE = Path(__file__).resolve().parent
_ICON = _HERE.parent / "resources" / "shelver_resources" / "icons" / "shelver.ico"


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py installer", description=__doc__)
    add = parser.add_argument
    add("--encoder", type=Path, metavar="FOLDER", nargs="+", default=[], help="spares a download")
    add("--into", type=Path, metavar="FOLDER", default=_HERE.parent / "dist", help="default: dist")
    add("--quick", action="store_true", help="compress less, for a trial")
    given = parser.parse_args()
    compiler = _compiler()
    setup = given.into.resolve() / "Shelver-setup.exe"
    with tempfile.TemporaryDirectory(prefix="shelver-setup-") as scratch:
        # Any download happens here, since Wine does not share this system's network settings.
        _build_app(Path(scratch), stage_encoders(given.encoder, Path(scratch, "encoders")))
        wrap(compiler, Path(scratch, "Shelver"), setup, given.quick)
    print(f"{setup}: {setup.stat().st_size / 1e6:.0f} MB")


def _compiler() -> Path:
    if sys.platform != "win32":
        subprocess.run([_HERE / "need_packages.sh", "nsis"], check=True)
        return Path("makensis")
    compiler = Path(os.environ["PROGRAMFILES(X86)"], "NSIS", "makensis.exe")
    if not compiler.exists():
        sys.exit(f"{compiler} is missing. Install it with: winget install NSIS.NSIS")
    return compiler


def _build_app(folder: Path, encoders: list[Path]) -> None:
    arguments = [_HERE / "build_app.py", "--no-archive", "--into", folder, "--encoder", *encoders]
    if sys.platform != "win32":
        with wine.started() as windows:
            windows.python(*arguments)
    elif subprocess.call([sys.executable, *arguments]):
        sys.exit(1)


def wrap(compiler: Path, app: Path, setup: Path, quick: bool) -> None:
    removal = app.with_name("removal.nsh")
    removal.write_text("\n".join(removal_lines(app)), encoding="utf-8-sig")
    kilobytes = sum(path.stat().st_size for path in app.rglob("*")) // 1024
    names = {
        "VERSION": VERSION,
        "RELEASE": Version(VERSION).base_version,
        "FILES": app / "*",
        "KILOBYTES": kilobytes,
        "REMOVAL": removal,
        "ICON": _ICON,
        "SETUP": setup,
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    setup.parent.mkdir(parents=True, exist_ok=True)
    definitions = (f"-D{name}={value}" for name, value in names.items())
    if subprocess.call([compiler, "-V2", "-WX", *definitions, _HERE / "windows" / "shelver.nsi"]):
        sys.exit("NSIS failed; the reason is above.")


def removal_lines(app: Path) -> list[str]:
    """Each file by name and each folder only if empty, so whatever a person put there stays."""
    lines = []
    for path in sorted(app.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(app).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"')
    return lines


if __name__ == "__main__":
    try:
        main()
    except ShelverError as error:
        sys.exit(str(error))
