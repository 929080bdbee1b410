"""Judges a PDF's page by what it shows, since its text may be something else. For workers only."""

import math
import re
from typing import Any

from shelver_engine.documents.reading import Content
from shelver_engine.documents.recognition.scanner import PAGE_PIXELS, Scanner
from shelver_engine.documents.wording import is_language, is_prose

_FULL_PAGE_CHARACTERS = 1_000  # More than a stamp, a header and a footer come to.
_FEW_CHARACTERS = 300
_FEW_WORDS = 30  # In characters.
_LEAST_LAYER_CHARACTERS = 100  # An earlier recognition that found less missed the most.
# The share of the page from which pictures may be its content; the less text, the smaller.
_LARGE_PICTURE, _SMALL_PICTURE = 0.3, 0.08
_OUTLINE_SHAPES = 200  # Letters that were turned into outlines make this many; a table fewer.
_MARGIN = 0.15
_MAX_SCALE = 300 / 72
_WORD = re.compile(r"\w+")

_LINE_END_HYPHEN = re.compile("[\x02\ufffe](?:\r?\n)?")
# What pdfium makes of each space in a PDF from Word for Mac.
_BROKEN_SPACE = "\t\r\n \xa0"


def text_layer(page: Any) -> str:
    text = page.get_textpage().get_text_range().replace(_BROKEN_SPACE, " ")
    return _LINE_END_HYPHEN.sub("", text).strip()


def needs_recognition(page: Any, layer: str) -> bool:
    from pypdfium2 import raw

    if not layer:
        return bool(raw.FPDFPage_CountObjects(page) or raw.FPDFPage_GetAnnotCount(page))
    if not is_language(layer):
        return True
    is_full = len(layer) >= _FULL_PAGE_CHARACTERS
    if is_full and is_prose(layer):
        return False
    pictured, shapes, is_hidden = _survey(page)
    if is_hidden and pictured >= _SMALL_PICTURE:
        return len(layer) < _LEAST_LAYER_CHARACTERS or not is_prose(layer)
    if len(layer) < _FEW_CHARACTERS:
        return pictured >= _SMALL_PICTURE or shapes >= _OUTLINE_SHAPES
    return pictured >= _LARGE_PICTURE and not is_full


def _survey(page: Any) -> tuple[float, int, bool]:
    """The share under pictures, the count of shapes, and whether most text is invisible."""
    from pypdfium2 import raw

    area, shapes, hidden = 0.0, 0, 0
    scales = [1.0]  # How much each enclosing Form XObject enlarges an area.
    for part in page.get_objects(max_depth=32):
        if part.type in (raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_IMAGE):
            matrix = part.get_matrix()
            scale = scales[part.level] * abs(matrix.a * matrix.d - matrix.b * matrix.c)
            scales[part.level + 1 :] = [scale]
            area += scale if part.type == raw.FPDF_PAGEOBJ_IMAGE else 0
        elif part.type == raw.FPDF_PAGEOBJ_TEXT:
            mode = raw.FPDFTextObj_GetTextRenderMode(part)
            hidden += 1 if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE else -1
        else:
            shapes += 1
    return area / math.prod(page.get_size()), shapes, hidden > 0


def is_only_stamped(page: Any) -> bool:
    """Whether it is a picture with text in the margins alone."""
    left, bottom, right, top = page.get_bbox()
    across, up = _MARGIN * (right - left), _MARGIN * (top - bottom)
    middle = (left + across, bottom + up, right - across, top - up)
    inside = page.get_textpage().get_text_bounded(*middle)
    return not inside.strip() and _survey(page)[0] >= _LARGE_PICTURE


def read_shown(page: Any, layer: str, scanner: Scanner) -> Content:
    """What recognition adds to the page's text, and then that text, unless it is junk."""
    scale = min(math.sqrt(PAGE_PIXELS / math.prod(page.get_size())), _MAX_SCALE)
    shown = scanner.read(page.render(scale=scale).to_pil().convert("RGB"))
    known = set(_WORD.findall(layer.casefold()))
    added = "\n".join(line for line in shown.text.splitlines() if not _is_among(line, known))
    if _is_junk(layer, shown.text) and 2 * len(added) >= len(shown.text):
        return shown
    # Writing that recognition cannot read may be the very text that the page has.
    gaps = tuple(gap for gap in shown.gaps if gap.characters > 2 * len(layer))
    return Content("\n".join(filter(None, (added, layer))), gaps=gaps)


def _is_junk(layer: str, shown: str) -> bool:
    """A few words may be in a script that recognition lacks, and do little harm beside its own."""
    return not is_language(layer) and not (shown and len(layer) < _FEW_WORDS)


def _is_among(line: str, known: set[str]) -> bool:
    words = _WORD.findall(line.casefold())
    return sum(len(word) for word in words if word in known) >= 0.7 * sum(map(len, words))
