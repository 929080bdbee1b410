"""The text of a PDF, with recognition for the pages that are scans. For workers only."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from shelver_engine.documents.context import Context
from shelver_engine.documents.reading import (
    MAX_CHARACTERS,
    PASSWORD,
    Content,
    Gap,
    Unreadable,
    joined,
)

MAX_PAGES = 200

# With this much real text, the pages that are pictures are covers and figures, not worth the wait.
_AMPLE_CHARACTERS = 20_000
# With less, the pages may only be a cover for attached files, as in a portfolio.
_COVER_CHARACTERS = 600
_FORM = Gap("It is an XFA form whose content could not be read. Print it to a new PDF.")
_ONLY_STAMP = Gap("Only a stamp could be read: recognition found no text in the scan.", 1_000)
_JUNK = Gap("Its text is garbled, and recognition found none on the page.", 1_000)
_PLACEHOLDER = re.compile(r"\b(?:Adobe|Acrobat|PDF)\b")


def read_pdf(data: bytes, context: Context) -> Content:
    from pypdfium2 import raw

    from shelver_engine.documents.pdf_forms import xfa_text

    with _open(data) as document:
        form = document.get_formtype()
        document.init_forms()
        pages = _read_pages(document, context)
        if form in (raw.FORMTYPE_XFA_FULL, raw.FORMTYPE_XFA_FOREGROUND):
            values, wording = xfa_text(document)
            # A dynamic form is drawn by the viewer, and its one page only asks for a better one.
            is_short = len(document) == 1 and len(pages.text) < 1_000
            if is_short and (form == raw.FORMTYPE_XFA_FULL or _PLACEHOLDER.search(pages.text)):
                text = "\n".join(filter(None, (wording, values)))
                return Content(text, gaps=() if text else (_FORM,))
            unseen = (line for line in values.splitlines() if line not in pages.text)
            return joined([pages, Content("\n".join(unseen))])
        if len(pages.text) < _COVER_CHARACTERS:
            attached = joined(_attachments(document, context))
            is_portfolio = attached.text and _PLACEHOLDER.search(pages.text)
            return attached if is_portfolio else joined([pages, attached])
        return pages


def _read_pages(document: Any, context: Context) -> Content:
    from shelver_engine.documents.pdf_forms import filled_in
    from shelver_engine.documents.pdf_pages import needs_recognition, text_layer

    layers: list[str] = []
    doubtful: list[int] = []
    characters = sound = 0
    while len(layers) < min(len(document), MAX_PAGES) and characters < MAX_CHARACTERS:
        with contextlib.closing(document[len(layers)]) as page:
            layer = "\n".join(filter(None, (text_layer(page), filled_in(document, page))))
            if sound < _AMPLE_CHARACTERS and needs_recognition(page, layer):
                doubtful.append(len(layers))
            else:
                sound += len(layer)
        layers.append(layer)
        characters += len(layer)
    pages = [Content(layer) for layer in layers]
    if sound < _AMPLE_CHARACTERS:
        for number, content in _recognised(document, layers, doubtful, context).items():
            pages[number] = content
    if len(layers) < len(document):
        note = f"Only the first {len(layers)} of {len(document):,} pages were read."
        pages.insert(0, Content("", (note,)))
    return joined(pages, "\n\n")


def _recognised(
    document: Any, layers: list[str], doubtful: list[int], context: Context
) -> dict[int, Content]:
    from shelver_engine.documents.pdf_pages import is_only_stamped, read_shown
    from shelver_engine.documents.wording import is_language

    pages = {}
    stamped = []
    found_junk = False
    for number in doubtful:
        layer = layers[number]
        if not context.scanner.wants_more():
            pages[number] = Content("" if found_junk and not is_language(layer) else layer)
            continue
        with contextlib.closing(document[number]) as page:
            pages[number] = content = read_shown(page, layer, context.scanner)
            found_junk |= not content.text.endswith(layer)
            if layer and not (content.text or content.gaps):
                pages[number] = Content("", gaps=(_JUNK,))
            elif layer and content == Content(layer) and is_only_stamped(page):
                stamped.append(number)
    # Beside pages that were recognised, such a page is the blank back of a sheet.
    if stamped and all(page.text == layers[number] for number, page in pages.items()):
        pages[stamped[0]] = Content(layers[stamped[0]], gaps=(_ONLY_STAMP,))
    return pages


def _attachments(document: Any, context: Context) -> Iterator[Content]:
    from pypdfium2 import PdfiumError

    for number in range(document.count_attachments()):
        attachment = document.get_attachment(number)
        with contextlib.suppress(PdfiumError):  # It is empty, or only a link.
            yield context.read_attachment(attachment.get_name(), bytes(attachment.get_data()))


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
