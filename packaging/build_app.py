"""Builds the packaged app: a folder that runs without Python or a network, and its archive."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from shelver_engine.encoders.install import fetch_encoder, use_encoder
from shelver_engine.encoders.table import PACKAGED
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.version import VERSION

MAX_MEGABYTES = 700
_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parent
_SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py bundle", description=__doc__)
    add = parser.add_argument
    add("--encoder", type=Path, metavar="FOLDER", nargs="+", default=[], help="spares a download")
    add("--into", type=Path, metavar="FOLDER", default=_ROOT / "dist", help="default: dist")
    add("--no-archive", action="store_true", help="make only the folder")
    given = parser.parse_args()
    target = given.into.resolve() / "Shelver"
    if target.exists() and not (target / "licences" / "README.txt").exists():
        raise ShelverError(f"{target} is in the way, and is not an earlier build.")

    with tempfile.TemporaryDirectory(prefix="shelver-build-") as scratch:
        stage = Path(scratch).resolve()
        stage_encoders(given.encoder, stage)
        built = _freeze(stage)
        _add_papers(built, stage)
        size = _megabytes(built)
        if size >= MAX_MEGABYTES:
            raise ShelverError(f"The app is {size:.0f} MB, and must stay under {MAX_MEGABYTES}.")
        if target.exists():
            shutil.rmtree(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(built, target)
    print(f"{target}: {size:.0f} MB")
    if not given.no_archive:
        archive = _archive(target)
        print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


def stage_encoders(sources: list[Path], stage: Path) -> list[Path]:
    os.environ["SHELVER_HOME"] = str(stage)
    for source in sources:
        encoder = use_encoder(source)
        if encoder.fingerprint != encoder.kind.fingerprint:  # The licence notice names the models.
            raise ShelverError(f"{source} holds none of Shelver's own encoders.")
    for kind in PACKAGED:
        if not (stage / kind.folder).is_dir():
            fetch_encoder(Progress(), kind.name)
    return [stage / kind.folder for kind in PACKAGED]


def _freeze(stage: Path) -> Path:
    # -P: the folder `packaging` must not be taken for the library of that name.
    command = [sys.executable, "-P", "-m", "PyInstaller", "--log-level=WARN"]
    command += ["--workpath", str(stage / "work"), "--distpath", str(stage / "dist")]
    command += [str(_HERE / "shelver.spec"), "--", str(stage)]
    # PyInstaller imports onnxruntime to look inside it.
    if subprocess.call(command, env={**os.environ, "ORT_DISABLE_TELEMETRY": "1"}):
        raise ShelverError("PyInstaller failed; the reason is above.")
    built = stage / "dist" / "Shelver"
    if _SYSTEM == "macos":  # The .app holds its own copy of all that is in the folder.
        shutil.rmtree(built)
        built.mkdir()
        shutil.move(stage / "dist" / "Shelver.app", built)
    return built


def _add_papers(built: Path, stage: Path) -> None:
    shutil.copytree(stage / "licences", built / "licences")
    shutil.copyfile(_ROOT / "LICENSE", built / "LICENSE.txt")
    if _SYSTEM == "linux":
        shutil.copy(_HERE / "linux" / "add-to-desktop.sh", built)
        (built / "desktop").mkdir()
        icon = _ROOT / "resources" / "shelver_resources" / "icons" / "shelver.svg"
        for file in (_HERE / "linux" / "shelver.desktop", _HERE / "linux" / "shelver.xml", icon):
            shutil.copy(file, built / "desktop")


def _megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 1e6


def _archive(folder: Path) -> Path:
    name = folder.with_name(f"Shelver-{VERSION}-{_SYSTEM}-{platform.machine().lower()}")
    kind = "zip" if _SYSTEM == "windows" else "gztar"  # tar keeps links and the right to run.
    return Path(shutil.make_archive(str(name), kind, folder.parent, folder.name))


if __name__ == "__main__":
    try:
        main()
    except ShelverError as error:
        sys.exit(str(error))
