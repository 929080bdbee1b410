"""Recognises the pages of one file, until there is enough text to decide by."""

import hashlib
from typing import TYPE_CHECKING

import regex

from shelver_engine.documents.reading import Content, Gap
from shelver_engine.documents.recognition import tesseract
from shelver_engine.documents.recognition.sight import Sight, remembered
from shelver_engine.documents.wording import is_vietnamese
from shelver_engine.documents.workers import announce

if TYPE_CHECKING:
    from PIL.Image import Image

PAGE_PIXELS = 4_000_000  # A4 at 200 dots an inch. Larger pictures are reduced to this.
ENOUGH_CHARACTERS = 2_000
MAX_SCANNED_PAGES = 5
_MAX_PICTURES = 20  # With blank sheets and photographs, which take a tenth of the time.
_ENGINE = "PP-OCRv6 small, 2"  # Count up when a change makes pages read differently.
_LACKING = regex.compile(r"[[\p{L}--\p{Latin}]\p{Latin_Extended_Additional}]", regex.V1)
_ILLEGIBLE = (
    "It has writing that could not be recognised: blurred, handwritten, or in a language such as "
    f"Russian, Greek, Arabic or Vietnamese, which needs Tesseract ({tesseract.PACKAGE})."
)


class Scanner:
    def __init__(self, language: str) -> None:
        self._language = language
        self._characters = self._pages = self._pictures = 0
        self._left_some = False

    def wants_more(self) -> bool:
        """Ask before making a page's picture. A refusal is told in the notes."""
        wanted = (
            self._characters < ENOUGH_CHARACTERS
            and self._pages < MAX_SCANNED_PAGES
            and self._pictures < _MAX_PICTURES
        )
        self._left_some |= not wanted
        return wanted

    def read(self, page: "Image") -> Content:
        """The text in an RGB picture, and a gap for any writing that cannot be read."""
        self._pictures += 1
        digest = hashlib.sha256(repr(page.size).encode() + page.tobytes()).digest()
        sight = remembered(digest, _ENGINE, lambda: _recognise(page))
        language = "vietnamese" if is_vietnamese(sight.text) else self._language
        if sight.illegible and (helper := tesseract.find(language)):
            text = remembered(digest, repr(helper.languages), lambda: Sight(helper.read(page))).text
            # Without the script's data it reads only a letterhead, or sees Latin letters in it.
            if 3 * len(_LACKING.findall(text)) > sight.illegible:
                sight = Sight(text)
        self._pages += bool(sight.text or sight.illegible)
        self._characters += len(sight.text)
        self._left_some |= sight.is_cut
        gaps = (Gap(_ILLEGIBLE, sight.illegible, retry=True),) if sight.illegible else ()
        return Content(sight.text, gaps=gaps)

    def notes(self, has_text: bool) -> tuple[str, ...]:
        if self._characters:
            extent = "Its first part was read" if self._left_some else "Read"
            return (f"{extent} by text recognition.",)
        if self._left_some:
            return ("Only its first pictures were searched for text.",)
        return (
            ("Text recognition found no legible text.",) if self._pictures and not has_text else ()
        )


def _recognise(page: "Image") -> Sight:
    announce("Recognising scanned pages")
    from shelver_engine.documents.recognition.page import recognise

    return recognise(page)
