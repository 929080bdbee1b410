"""The text of a PDF, with recognition for the pages that are scans. For workers only."""

import contextlib
import re
from dataclasses import replace
from typing import Any

from shelver_engine.documents.reading import MAX_CHARACTERS, PASSWORD, Content, Unreadable
from shelver_engine.documents.recognition import HOW_TO_INSTALL, MAX_SCANNED_PAGES, find_recogniser

MAX_PAGES = 200

# Scanners and fax machines stamp a line of real text on their pictures.
_STAMP_CHARACTERS = 120
_SCAN_SHARE_OF_PAGE = 0.3
# Letters that were turned into outlines make at least this many shapes; a rule or frame fewer.
_OUTLINE_SHAPES = 30
# With this much real text, the pages without any are covers and figures, not worth the wait.
_AMPLE_CHARACTERS = 20_000
_SCAN_SCALE = 300 / 72
_SCAN_MAX_PIXELS = 3600
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](?:\r?\n)?")
# What pdfium makes of each space in a PDF from Word for Mac.
_BROKEN_SPACE = "\t\r\n \xa0"


def read_pdf(data: bytes, language: str) -> Content:
    with _open(data) as document:
        pages: list[str] = []
        scans: list[int] = []
        characters = 0
        while len(pages) < min(len(document), MAX_PAGES) and characters < MAX_CHARACTERS:
            with contextlib.closing(document[len(pages)]) as page:
                text = page.get_textpage().get_text_range().replace(_BROKEN_SPACE, " ")
                text = _LINE_END_HYPHEN.sub("", text).strip()
                if _is_scan(page, text):
                    scans.append(len(pages))
            pages.append(text)
            characters += len(text)
        if not scans:
            content = Content("\n\n".join(pages))
        elif characters >= _AMPLE_CHARACTERS:
            note = f"Some pages ({len(scans)} of {len(pages)}) are pictures and were not read."
            content = Content("\n\n".join(pages), (note,))
        else:
            content = _recognise(document, pages, scans, language)
        if len(pages) == len(document):
            return content
        note = f"Only the first {len(pages)} of {len(document):,} pages were read."
        return replace(content, notes=(note, *content.notes))


def _open(data: bytes) -> Any:
    import pypdfium2

    # Pdfium opens some files that lack their end, and gives what pages are left without a word.
    trailer = max(data.rfind(mark) for mark in (b"%%EOF", b"startxref", b"trailer"))
    if data.startswith(b"%PDF") and (trailer < 0 or data.find(b" 0 obj", trailer) >= 0):
        raise Unreadable("The PDF is damaged: it is cut short. Download or scan it again.")
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise Unreadable(PASSWORD) from error
        raise


def _is_scan(page: Any, text: str) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH

    if len(text) >= _STAMP_CHARACTERS:
        return False
    boxes = [picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    if not text:
        return bool(boxes) or len(list(page.get_objects([FPDF_PAGEOBJ_PATH]))) >= _OUTLINE_SHAPES
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered >= _SCAN_SHARE_OF_PAGE * page.get_width() * page.get_height())


def _recognise(document: Any, pages: list[str], scans: list[int], language: str) -> Content:
    recogniser = find_recogniser(language)
    if recogniser is None:
        lines = {line for page in pages for line in page.splitlines()}
        only_stamps = len(scans) == len(pages) and sum(map(len, lines)) < _STAMP_CHARACTERS
        if only_stamps or not lines:
            reason = f"This PDF is a scan and needs text recognition. {HOW_TO_INSTALL}"
            raise Unreadable(reason, retry=True)
        note = f"Some pages ({len(scans)} of {len(pages)}) are scans and need text recognition."
        return Content("\n\n".join(pages), (note, HOW_TO_INSTALL), retry=True)

    recognised = {
        number: recogniser.read(_greyscale(document[number])) or ""
        for number in scans[:MAX_SCANNED_PAGES]
    }
    notes = recogniser.notes(any(recognised.values()))
    if len(scans) < len(pages):
        notes = (f"Some pages ({len(scans)} of {len(pages)}) are scans.", *notes)
    if len(scans) > MAX_SCANNED_PAGES:
        notes += (f"Only the first {MAX_SCANNED_PAGES} scanned pages were read.",)
    best = (max(text, recognised.get(number, ""), key=len) for number, text in enumerate(pages))
    text = "\n\n".join(best)
    retry = recogniser.lacks_language and not any(recognised.values())
    return Content(text, notes, retry, recogniser.languages)


def _greyscale(page: Any) -> bytes:
    """The page as a PGM picture, which needs no encoder."""
    scale = min(_SCAN_SCALE, _SCAN_MAX_PIXELS / max(page.get_size()))
    bitmap = page.render(scale=scale, grayscale=True)
    return b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)
