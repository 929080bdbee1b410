"""The system's Tesseract, for scripts that the built-in networks lack."""

import functools
import io
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from shelver_engine.documents.reading import Unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

# Tesseract's names of scripts, and of the languages written in each.
_SCRIPTS = {
    "Cyrillic": "rus ukr bul srp bel mkd kaz kir mon tgk tat uzb_cyrl aze_cyrl",
    "Arabic": "ara fas urd pus snd uig",
    "Greek": "ell grc",
    "Hebrew": "heb yid",
    "Devanagari": "hin mar nep san",
    "Bengali": "ben asm",
    "Korean": "kor",
    "Hangul": "kor",
    "Thai": "tha",
    "Tamil": "tam",
    "Telugu": "tel",
    "Kannada": "kan",
    "Malayalam": "mal",
    "Gujarati": "guj",
    "Gurmukhi": "pan",
    "Armenian": "hye",
    "Georgian": "kat",
    "Ethiopic": "amh tir",
}
_PROJECT_LANGUAGES = {"russian": "rus", "arabic": "ara", "vietnamese": "vie"}
_MAX_LANGUAGES = 3
# Tesseract rates each word from 0 to 100. It finds "words" in any photograph or foreign script,
# and they would decide the file's class, so a page is kept only if its words are good on average.
_LEGIBLE = 65

# A program started from the Dock or the Start menu does not have these on its PATH.
_USUAL_FOLDERS = {
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"),
    "win32": (r"%ProgramFiles%\Tesseract-OCR", r"%LocalAppData%\Programs\Tesseract-OCR"),
}
PACKAGE = {
    "darwin": "brew install tesseract tesseract-lang",
    "win32": "winget install UB-Mannheim.TesseractOCR",
}.get(sys.platform, "a package such as tesseract-ocr-rus")


@dataclass(frozen=True)
class Tesseract:
    program: str
    languages: tuple[str, ...]  # All that are installed.
    preferred: str | None

    def read(self, page: "Image") -> str:
        """The page's text, which is empty if it is illegible."""
        picture = io.BytesIO()
        page.convert("L").save(picture, "PPM")
        languages = self._languages_for(picture.getvalue())
        if not languages:
            return ""
        turning = "1" if "osd" in self.languages else "3"
        options = ["-l", "+".join(languages), "--psm", turning, "-c", "tessedit_create_tsv=1"]
        table = _run([self.program, "stdin", "stdout", *options], picture.getvalue())
        if not table:
            raise Unreadable("Tesseract failed to read the page.", retry=True)
        # Columns: level, page, block, paragraph, line, word, the box (4), confidence, text.
        rows = [line.split("\t") for line in table.splitlines()[1:]]
        words = [row for row in rows if len(row) == 12 and row[11].strip()]
        if sum((float(word[10]) - _LEGIBLE) * len(word[11]) for word in words) <= 0:
            return ""
        lines = groupby(words, key=lambda word: word[2:5])
        return "\n".join(" ".join(word[11] for word in line) for _, line in lines)

    def _languages_for(self, picture: bytes) -> list[str]:
        installed = [name for name in self.languages if name != "osd"]
        # A few packs were chosen by the user, so all are tried. A full set says nothing.
        if len(installed) <= _MAX_LANGUAGES:
            return installed
        report = _run([self.program, "stdin", "stdout", "--psm", "0"], picture)
        script = re.search(r"Script: (\w+)", report)
        named = _SCRIPTS.get(script[1], "").split() if script else []
        others = [name for names in _SCRIPTS.values() for name in names.split()]
        wanted = dict.fromkeys([*named, self.preferred, *([] if named else others)])
        chosen = [name for name in wanted if name and name in installed][:_MAX_LANGUAGES]
        # Letterheads, addresses and names of products are often in Latin letters.
        return [*chosen, "eng"] if chosen and "eng" in installed else chosen


@functools.cache
def find(language: str) -> Tesseract | None:
    program = _program()
    if program is None:
        return None
    listed = _run([program, "--list-langs"]).splitlines()[1:]
    installed = tuple(name for name in listed if name not in ("equ", "snum"))
    # English alone adds nothing to the built-in networks but guesses at other scripts.
    if set(installed) <= {"eng", "osd"}:
        return None
    return Tesseract(program, installed, _PROJECT_LANGUAGES.get(language))


def _program() -> str | None:
    """Never one from the current folder, which may hold downloads and which Windows tries first."""
    usual = map(os.path.expandvars, _USUAL_FOLDERS.get(sys.platform, ()))
    name = "tesseract.exe" if sys.platform == "win32" else "tesseract"
    places = (Path(folder, name) for folder in (*os.get_exec_path(), *usual))
    return next((str(path) for path in places if path.is_absolute() and shutil.which(path)), None)


def _run(command: list[str], picture: bytes = b"") -> str:
    """What the program printed, or nothing if it failed."""
    # There is one worker a core already, and Tesseract's own threads would fight them.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        run = subprocess.run(
            command,
            input=picture,
            capture_output=True,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except OSError as error:
        raise Unreadable(f"Tesseract could not be run: {error.strerror}.", retry=True) from error
    return "" if run.returncode else run.stdout.decode("utf-8", "replace")
