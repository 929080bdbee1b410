"""Documents that consist of several files, which must stay together."""

import os
from pathlib import Path

# Folders that macOS shows as one document or program.
PACKAGE_EXTENSIONS = frozenset(
    {
        *(".pages", ".numbers", ".key", ".rtfd", ".scriv", ".textbundle", ".graffle", ".epub"),
        *(".app", ".bundle", ".framework", ".sparsebundle", ".xcodeproj"),
        *(".photoslibrary", ".musiclibrary", ".imovielibrary", ".fcpbundle", ".band", ".logicx"),
    }
)
_MAIN_FILES = {".rtfd": "TXT.rtf", ".mbox": "mbox"}  # The second is what Apple Mail exports.
WEB_PAGE_EXTENSIONS = (".html", ".htm", ".xhtml", ".shtml")

# Browsers and Word name a saved page's folder in the language of the system.
_RESOURCE_ENDINGS = (
    *("_files", ".files", "-Dateien", "_fichiers", "_archivos", "_arquivos", "_ficheiros", "_file"),
    *("_bestanden", "-filer", "_tiedostot", "_pliki", "_soubory", "_elemei", "_dosyalar"),
)


def is_package(folder: Path) -> bool:
    return folder.suffix.lower() in PACKAGE_EXTENSIONS or main_file(folder) != folder


def main_file(path: Path) -> Path:
    """The file with a package's text, if it is one of those that have such a file."""
    name = _MAIN_FILES.get(path.suffix.lower())
    return path / name if name and os.path.isfile(path / name) else path  # noqa: PTH113


def companions(path: Path) -> tuple[Path, ...]:
    """What must be moved or copied with a document: the folder of a saved web page's pictures."""
    if path.suffix.lower() not in WEB_PAGE_EXTENSIONS:
        return ()
    folders = (path.with_name(path.stem + ending) for ending in _RESOURCE_ENDINGS)
    # Unlike Path.is_dir, this says no to a name that the ending has made too long.
    return tuple(folder for folder in folders if os.path.isdir(folder))  # noqa: PTH112


def enclosing_document(folder: Path) -> Path | None:
    """The package or saved web page, if any, of which everything in `folder` is a part."""
    for path in (folder, *folder.parents):
        if is_package(path):
            return path
        if page := owning_page(path):
            return page
    return None


def owning_page(folder: Path) -> Path | None:
    """The saved web page, if any, of which `folder` is a companion."""
    for ending in _RESOURCE_ENDINGS:
        if folder.name.endswith(ending):
            for extension in (*WEB_PAGE_EXTENSIONS, *map(str.upper, WEB_PAGE_EXTENSIONS)):
                page = folder.with_name(folder.name.removesuffix(ending) + extension)
                if os.path.isfile(page):  # noqa: PTH113
                    return page
    return None
