"""PyInstaller's description of the packaged app. build_app.py runs it."""

import sys
from pathlib import Path

from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

HERE = Path(CONF["specpath"])
ROOT = HERE.parent
ICONS = ROOT / "resources" / "shelver_resources" / "icons"
sys.path.insert(0, str(HERE))

import contents  # noqa: E402
import licences  # noqa: E402
from shelver_engine.documents.recognition import networks  # noqa: E402
from shelver_engine.encoders.table import PACKAGED  # noqa: E402
from shelver_engine.version import VERSION  # noqa: E402

STAGE = Path(sys.argv[1])  # Holds the encoders, and receives licences/.
LINUX, MACOS, WINDOWS = (sys.platform == name for name in ("linux", "darwin", "win32"))

analysis = Analysis(
    [str(HERE / "start_window.py"), str(HERE / "start_cli.py")],
    # Commands, methods and the workspace are imported by name, when they are first used.
    hiddenimports=collect_submodules("shelver_engine") + collect_submodules("shelver_gui"),
    datas=[
        *collect_data_files("shelver_resources"),
        (str(ROOT / "docs"), "shelver_resources/manual"),
        *collect_data_files("py3langid"),
        *((str(STAGE / kind.folder), f"shelver_resources/{kind.folder}") for kind in PACKAGED),
        *((str(networks.path_of(name)), "rapidocr/models") for name in networks.NAMES),
    ],
    excludes=contents.excluded_modules(),
    runtime_hooks=[str(HERE / "linux" / "restore_environment.py")] if LINUX else [],
)
files = [entry for entry in analysis.binaries + analysis.datas if contents.is_wanted(*entry)]


def program(name, left_out, console):
    scripts = [entry for entry in analysis.scripts if entry[0] not in left_out]
    icon = None if LINUX else str(ICONS / ("shelver.icns" if MACOS else "shelver.ico"))
    details = version_details(name, console) if WINDOWS else None
    return EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        version=details,
    )


def version_details(name, console):
    """What Explorer and the Task Manager show of a program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*Version(VERSION).release, 0)
    fields = {
        "ProductName": "Shelver",
        "FileDescription": "Shelver's command line" if console else "Shelver",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
        "LegalCopyright": "MIT licence",
    }
    english = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english]), languages]
    )


sources = {
    Path(source)
    for _, source, kind in (*files, *analysis.pure, *analysis.scripts)
    if kind != "SYMLINK" and source not in (None, "-")  # A namespace package has no file.
}
generated = (STAGE, Path(CONF["workpath"]))
licences.gather(
    (source for source in sources if not any(map(source.is_relative_to, generated))),
    STAGE / "licences",
)

modules = PYZ(analysis.pure)
# Qt's hook imports Qt, and sets QT_PLUGIN_PATH, which would break a KDE viewer that Shelver
# starts. On Linux, Qt finds its plugins without it.
QT_HOOK = "pyi_rth_pyside6"
window = program("shelver", ["start_cli", *([QT_HOOK] if LINUX else [])], console=False)
command_line = program("shelver-cli", ["start_window", QT_HOOK], console=True)
folder = COLLECT(window, command_line, files, name="Shelver")

if MACOS:
    PROJECT_TYPE = "app.shelver.project"
    BUNDLE(
        folder,
        name="Shelver.app",
        icon=str(ICONS / "shelver.icns"),
        bundle_identifier="app.shelver.Shelver",
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "shelver",
            "LSBackgroundOnly": False,  # PyInstaller infers True from the console program.
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Shelver project",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "shelver.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PROJECT_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PROJECT_TYPE,
                    "UTTypeDescription": "Shelver project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["shelver"]},
                }
            ],
        },
    )
