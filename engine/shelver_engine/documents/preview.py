"""A picture of a document's first page."""

import io
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from shelver_engine.documents.formats import PICTURE, format_by_name
from shelver_engine.documents.pictures import first_frame
from shelver_engine.documents.workers import Failure, Workers
from shelver_engine.progress import Progress

if TYPE_CHECKING:
    from PIL.Image import Image

_TIME_LIMIT_SECONDS = 20.0
_MAX_PIXELS = 4000
_PAPER = 200  # Lighter than this, from 0 to 255, is no ink.
_MARGIN = 0.03  # Of the width, left around the ink.


def first_page(path: Path, width: int, progress: Progress) -> bytes | None:
    """A PNG, at most `width` pixels wide. None if it is no PDF or picture, or cannot be drawn."""
    is_pdf = path.suffix.lower() == ".pdf"
    if not (is_pdf or format_by_name(path.name) is PICTURE):
        return None
    with Workers[bytes](_TIME_LIMIT_SECONDS) as workers:
        workers.submit(0, partial(_render, path, is_pdf, width))
        picture = workers.result(0, progress)
    return None if isinstance(picture, Failure) else picture


def _render(path: Path, is_pdf: bool, width: int) -> bytes:
    page = _trimmed(_drawn(path, 2 * width) if is_pdf else first_frame(path.read_bytes()))
    page.thumbnail((width, _MAX_PIXELS))
    png = io.BytesIO()
    page.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _drawn(path: Path, width: int) -> "Image":
    import pypdfium2

    with path.open("rb") as file, pypdfium2.PdfDocument(file) as document:
        document.init_forms()
        page = document[0]
        scale = min(width / page.get_width(), _MAX_PIXELS / max(page.get_size()))
        drawn: Image = page.render(scale=scale).to_pil().convert("RGB")
        return drawn


def _trimmed(page: "Image") -> "Image":
    """Without most of its white margins, so that the print is larger in a narrow panel."""
    ink = page.convert("L").point(lambda shade: 255 * (shade < _PAPER)).getbbox()
    if ink is None:
        return page
    margin = round(_MARGIN * page.width)
    side = max(min(ink[0], page.width - ink[2], page.width // 4) - margin, 0)
    return page.crop((side, max(ink[1] - margin, 0), page.width - side, page.height))
