"""Text recognition in scans and pictures, by the system's tesseract."""

import functools
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from shelver_engine.documents.languages import TESSERACT_NAMES
from shelver_engine.documents.reading import Content, Unreadable

MAX_SCANNED_PAGES = 5
TIFF_SIGNATURES = (b"II*\0", b"MM\0*")
PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", *TIFF_SIGNATURES)

# Two letters or four are too little to tell a format by, but enough to check an extension.
_WEAK_SIGNATURES = (b"BM", b"RIFF")
# Tesseract rates each word from 0 to 100. It finds "words" in any photograph or upturned page,
# and they would decide the file's class, so a page is kept only if its words are good on average.
_LEGIBLE = 50
_MAX_LANGUAGES = 3

# A program started from the Dock or the Start menu does not have these on its PATH.
_USUAL_FOLDERS = {
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"),
    "win32": (r"%ProgramFiles%\Tesseract-OCR", r"%LocalAppData%\Programs\Tesseract-OCR"),
}
HOW_TO_INSTALL = {
    "darwin": "Install Tesseract (brew install tesseract tesseract-lang), then rescan.",
    "win32": "Install Tesseract (winget install UB-Mannheim.TesseractOCR), then rescan.",
}.get(sys.platform, "Install Tesseract (the package tesseract-ocr or tesseract), then rescan.")


@dataclass(frozen=True)
class _Word:
    line: tuple[str, ...]
    confidence: float
    text: str


@dataclass(frozen=True)
class Recogniser:
    program: str
    languages: str
    can_turn_pages: bool
    language_note: str | None = None
    lacks_language: bool = False

    def read(self, picture: bytes, page: int = 0) -> str | None:
        """A page's text, which is empty if it is illegible, or None past the last page."""
        words = self._words(picture, page)
        if words and not _is_legible(words) and self.can_turn_pages:
            words = self._words(picture, page, "--psm", "1")
        if words is None:
            return None
        lines = groupby(words if _is_legible(words) else (), key=lambda word: word.line)
        return "\n".join(" ".join(word.text for word in line) for _, line in lines)

    def notes(self, found_text: bool) -> tuple[str, ...]:
        outcome = (
            "Read by text recognition, which can make mistakes."
            if found_text
            else "Text recognition found no legible text."
        )
        return (outcome, self.language_note) if self.language_note else (outcome,)

    def _words(self, picture: bytes, page: int, *options: str) -> list[_Word] | None:
        command = [self.program, "stdin", "stdout", "-l", self.languages, *options]
        command += ["-c", "tessedit_create_tsv=1", "-c", f"tessedit_page_number={page}"]
        run = _run(command, picture)
        # Columns: level, page, block, paragraph, line, word, the box (4), confidence, text.
        rows = [line.split("\t") for line in run.stdout.decode("utf-8", "replace").splitlines()[1:]]
        if not rows and page > 0:
            return None
        if not rows or run.returncode:
            raise Unreadable("Text recognition failed. The picture may be damaged.", retry=True)
        return [
            _Word(tuple(row[2:5]), float(row[10]), row[11])
            for row in rows
            if len(row) == 12 and row[11].strip()
        ]


@functools.cache
def find_recogniser(language: str) -> Recogniser | None:
    """Tesseract, set up for the language or the nearest that is installed. None without it."""
    folders = map(os.path.expandvars, _USUAL_FOLDERS.get(sys.platform, ()))
    program = shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(folders))
    if program is None:
        return None
    listed = _run([program, "--list-langs"]).stdout.decode("utf-8", "replace").splitlines()[1:]
    installed = [name for name in listed if name not in ("osd", "equ", "snum")]
    if not installed:
        return None
    wanted = TESSERACT_NAMES.get(language)
    if wanted is not None and wanted in installed:
        return Recogniser(program, wanted, "osd" in listed)
    # A few packs were chosen by the user, so all are tried. A full set says nothing.
    if len(installed) > _MAX_LANGUAGES:
        installed = ["eng"] if "eng" in installed else installed[:_MAX_LANGUAGES]
    languages = "+".join(installed)
    note = f"Tesseract used its language data “{languages}”."
    if wanted:
        note += f" Install “{wanted}” for better results in {language.title()}."
    return Recogniser(program, languages, "osd" in listed, note, lacks_language=bool(wanted))


def read_picture(data: bytes, language: str) -> Content:
    # Tesseract takes input that is not a picture for a list of files and addresses to fetch.
    if not data.startswith(PICTURE_SIGNATURES + _WEAK_SIGNATURES):
        raise ValueError("not a picture")
    recogniser = find_recogniser(language)
    if recogniser is None:
        raise Unreadable(f"This picture needs text recognition. {HOW_TO_INSTALL}", retry=True)
    pages = []
    for page in range(MAX_SCANNED_PAGES if data.startswith(TIFF_SIGNATURES) else 1):
        if (text := recogniser.read(data, page)) is None:
            break
        pages.append(text)
    notes = recogniser.notes(any(pages))
    if len(pages) == MAX_SCANNED_PAGES:
        notes += (f"Only the first {MAX_SCANNED_PAGES} pages were read.",)
    retry = recogniser.lacks_language and not any(pages)
    return Content("\n\n".join(pages), notes, retry, recogniser.languages)


def _is_legible(words: Sequence[_Word]) -> bool:
    return sum((word.confidence - _LEGIBLE) * len(word.text) for word in words) > 0


def _run(command: list[str], picture: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    # There is one worker a core already, and tesseract's own threads would fight them.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        return subprocess.run(
            command,
            input=picture,
            capture_output=True,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except OSError as error:
        raise Unreadable(f"Tesseract could not be run: {error.strerror}.", retry=True) from error
