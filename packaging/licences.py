"""Gathers the licences of what is really in the packaged app, and refuses GPL code."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from shelver_engine.encoders.table import PACKAGED, EncoderKind

_ROOT = Path(__file__).resolve().parents[1]
_TEXTS = _ROOT / "packaging" / "licence_texts"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\.(cdx|cyclonedx)\.json", re.IGNORECASE)
_GPL = re.compile(r"(?<![A-Z])A?GPL|GNU (Affero )?General Public")
_GPL_LIBRARY = re.compile(r"readline|gdbm|virtualkeyboard", re.IGNORECASE)
# Qt's other modules are either unused, or under the GPL alone: check before adding one.
_LGPL_QT_MODULES = "Core DBus Gui OpenGL Svg WaylandClient Widgets WlShellIntegration XcbQpa"
_QT_MODULE = re.compile(r"(?:lib)?Qt6?([A-Z0-9]\w+)")
# The parts of these that enter a bundle are under the Apache licence or an explicit exception.
_FREEZER = ("pyinstaller", "pyinstaller-hooks-contrib")
# What comes with Python on Windows, by the beginnings of the DLLs' names.
_WINDOWS_LIBRARIES = {
    "libcrypto|libssl": ("OpenSSL", "Apache-2.0"),
    "(lib)?ffi": ("libffi", "MIT"),
    "vcruntime|msvcp|concrt|vcomp": ("Microsoft Visual C++ Runtime", "Microsoft's terms"),
    "sqlite": ("SQLite", "public domain"),
    "libbz2": ("bzip2", "bzip2-1.0.6"),
    "libexpat": ("Expat", "MIT"),
    "liblzma": ("XZ", "0BSD"),
    "zlib": ("zlib", "Zlib"),
}

_PREFACE = """\
Shelver is under the MIT licence. This copy also holds the components listed below. The folder
of each has its licence and notices, and texts/ has the licences that several of them refer to.

Qt and Qt for Python (PySide6, shiboken6) are copyright The Qt Company Ltd. and others, and are
used unchanged under the GNU Lesser General Public License, version 3. They are separate shared
libraries, which you may replace with your own. Their source is at https://download.qt.io.
The text of the GPL is here because the LGPL builds on it.

NumPy and SciPy carry GCC's Fortran runtime: libgfortran, under the GCC Runtime Library
Exception, and libquadmath, under the LGPL 2.1. Their source is at https://gcc.gnu.org.

pi-heif carries libheif and libde265, unchanged, as shared libraries under the LGPL 3. Their source
is at https://github.com/strukturag.

The two networks for text recognition are PaddleOCR's, copyright Baidu and the PaddleOCR rights
holders, converted to ONNX by RapidOCR, under the Apache License 2.0. See the folder rapidocr.
"""


@dataclass(frozen=True, order=True)
class Component:
    name: str
    version: str
    licence: str
    files: tuple[Path, ...]


class LicenceError(Exception):
    """Something in the bundle may not be shipped, or its licence is unknown."""


def gather(sources: Iterable[Path], target: Path) -> None:
    """Write into `target` the licences of the third-party files `sources`, and the encoders'."""
    found = {*map(_encoder, PACKAGED), _python(), *components(sources)}
    shutil.copytree(_TEXTS, target / "texts")
    for component in found:
        for number, file in enumerate(component.files):
            copy = target / component.name / file.name
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(
                file, copy.with_stem(f"{copy.stem}-{number}") if copy.exists() else copy
            )
    rows = (f"{one.name} {one.version}: {one.licence}\n" for one in found)
    listing = "".join(sorted(rows, key=str.casefold))
    (target / "README.txt").write_text(f"{_PREFACE}\n{listing}", encoding="utf-8")


def components(sources: Iterable[Path]) -> set[Component]:
    """What the files belong to, apart from Shelver and Python."""
    owners = _installed_files()
    libraries, found = set(), set()
    for source in {source.resolve() for source in sources}:
        _check_file_name(source.name)
        if owner := owners.get(str(source)):
            libraries.add(owner)
        elif "site-packages" in source.parts:
            raise LicenceError(f"{source} belongs to no installed library.")
        elif source.suffix.lower() == ".dll":
            if not source.name.startswith("python3"):
                found.add(_windows_library(source))
        elif not source.is_relative_to(_ROOT) and not _is_pythons(source):
            found.add(_system_library(source))
    return found | {library(one) for one in libraries if one.name != "shelver"}


def _check_file_name(name: str) -> None:
    if name.endswith(".py"):
        return
    if _GPL_LIBRARY.search(name):
        raise LicenceError(f"{name} is under the GPL.")
    module = _QT_MODULE.match(name)
    if module and module[1] not in _LGPL_QT_MODULES.split():
        raise LicenceError(f"{name} is not among the Qt modules known to be under the LGPL.")


def library(distribution: metadata.Distribution) -> Component:
    name, licence = distribution.name, _declared_licence(distribution)
    if name.lower() in _FREEZER:
        licence = "start-up code only, under Apache-2.0 or PyInstaller's bootloader exception"
    elif not licence:
        raise LicenceError(f"{name} declares no licence.")
    elif is_gpl(licence):
        raise LicenceError(f"{name} is under the GPL: {licence}.")
    files = tuple(
        Path(str(file.locate()))
        for file in distribution.files or ()
        if file.suffix not in (".py", ".pyc", ".pyi") and _LICENCE_FILE.search(str(file))
    )
    return Component(name, distribution.version, licence, files)


def is_gpl(licence: str) -> bool:
    """Whether some part of it leaves no choice but the GPL or the AGPL."""
    return any(
        all(_GPL.search(choice) for choice in part.split(" OR ")) for part in licence.split(" AND ")
    )


@cache
def _installed_files() -> dict[str, metadata.Distribution]:
    owners: dict[str, metadata.Distribution] = {}
    for distribution in metadata.distributions():
        folder = Path(str(distribution.locate_file(""))).resolve()
        owners |= {
            os.path.normpath(folder / file): distribution for file in distribution.files or ()
        }
    return owners


def _declared_licence(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata
    classes = [
        line.rpartition(" :: ")[2]
        for line in fields.get_all("Classifier") or ()
        if line.startswith("License ::")
    ]
    # The last field is free text, and may be a whole licence.
    stated = fields.get_all("License-Expression") or classes or fields.get_all("License") or ()
    return " AND ".join(stated).partition("\n")[0]


def _is_pythons(source: Path) -> bool:
    if sys.platform != "linux":
        return source.is_relative_to(Path(sys.base_prefix).resolve())
    # There the prefix may be /usr, which holds everything else too.
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    return source.is_relative_to(standard) or source.name.startswith("libpython")


def _python() -> Component:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    files = tuple(file for folder in folders for file in folder.glob("LICENSE*.txt"))
    if not files:
        raise LicenceError("This Python has no LICENSE.txt.")
    return Component("Python", sys.version.split()[0], "PSF-2.0", files)


def _windows_library(source: Path) -> Component:
    known = (it for start, it in _WINDOWS_LIBRARIES.items() if re.match(start, source.name.lower()))
    name, licence = next(known, ("", ""))
    if not name:
        raise LicenceError(f"The licence of {source} is unknown.")
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if source.name.lower() in (Path(file).name.lower() for file in package["files"]):
            notices = Path(package["extracted_package_dir"]).glob("info/licenses/*")
            return Component(name, package["version"], licence, tuple(notices))
    # python.org appends their licences to Python's.
    return Component(name, "(as it came with Python)", licence, _python().files)


def _encoder(kind: EncoderKind) -> Component:
    repository = kind.release.repository
    origin = f"(by the Sentence Transformers project, at 8 bits, from huggingface.co/{repository})"
    return Component(Path(repository).name, origin, "Apache-2.0", (_TEXTS / "Apache-2.0.txt",))


def _system_library(source: Path) -> Component:
    def ask(*arguments: str) -> str:
        run = subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True)
        return run.stdout

    # By folder and name, since the package may know it under /lib rather than /usr/lib.
    owner = shutil.which("dpkg-query") and ask("--search", f"*/{source.parent.name}/{source.name}")
    if not owner:
        raise LicenceError(f"The licence of {source} is unknown: no Debian package holds it.")
    package = owner.partition(": ")[0]
    name = package.partition(":")[0]
    version = ask("--show", "--showformat=${Version}", package)
    notice = Path("/usr/share/doc", name, "copyright")
    return Component(name, version, "see its copyright file", (notice,))
