"""Hands a file or its folder to the desktop, and never starts a program."""

import os
from pathlib import Path

from PySide6.QtCore import QMimeDatabase, QUrl
from PySide6.QtGui import QDesktopServices

# A desktop runs or follows whatever it is given, and each has its own list of what it runs. So
# only the endings of documents are passed on.
_DOCUMENT_ENDINGS = """
    bib bmp csv doc docx eml epub gif heic htm html jpeg jpg json key log markdown marc md mrc mrk
    msg numbers odp ods odt pages pdf png ppt pptx ris rst rtf tab tex text tif tiff tsv txt webp
    xhtml xls xlsx xml
"""
_PROGRAM_TYPES = ("application/x-executable", "application/x-sharedlib", "application/x-desktop")


def open_file(path: Path) -> bool:
    """Open a document or folder. Anything else is shown in its folder. False if it is missing."""
    target = Path(os.path.realpath(path))
    if is_missing(target):
        return False
    if _is_plain_folder(target) or _is_document(target):
        return _hand_over(target)
    return reveal(path)


def reveal(path: Path) -> bool:
    """Open the folder that holds the file. False if the file is missing."""
    if is_missing(path):
        return False
    folders = (path.parent.resolve() / path.name).parents
    return _hand_over(next(folder for folder in folders if _is_plain_folder(folder)))


def is_missing(path: Path) -> bool:
    return not os.path.exists(path)  # noqa: PTH110 - `Path.exists` raises without permission


def _is_plain_folder(path: Path) -> bool:
    """macOS programs are folders too."""
    return path.is_dir() and path.suffix.lower() not in (".app", ".workflow", ".prefpane", ".pkg")


def _is_document(path: Path) -> bool:
    if path.suffix[1:].lower() not in _DOCUMENT_ENDINGS.split():
        return False
    content = QMimeDatabase().mimeTypeForFile(str(path), QMimeDatabase.MatchMode.MatchContent)
    return not any(content.inherits(program) for program in _PROGRAM_TYPES)


def _hand_over(path: Path) -> bool:
    return QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
