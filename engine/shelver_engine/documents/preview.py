"""A picture of a PDF's first page."""

import struct
import zlib
from functools import partial
from pathlib import Path

from shelver_engine.documents.workers import Failure, Workers
from shelver_engine.progress import Progress

_TIME_LIMIT_SECONDS = 20.0
_MAX_PIXELS = 4000


def first_page(path: Path, width: int, progress: Progress) -> bytes | None:
    """The first page as a PNG, `width` pixels wide. None if it is no PDF or cannot be drawn."""
    if path.suffix.lower() != ".pdf":
        return None
    with Workers[bytes](_TIME_LIMIT_SECONDS) as workers:
        workers.submit(0, partial(_render, path, width))
        picture = workers.result(0, progress)
    return None if isinstance(picture, Failure) else picture


def _render(path: Path, width: int) -> bytes:
    import pypdfium2

    with path.open("rb") as file, pypdfium2.PdfDocument(file) as document:
        document.init_forms()
        page = document[0]
        # Pdfium rounds sizes up, so half a pixel less gives the width that was asked for.
        scale = min((width - 0.5) / page.get_width(), _MAX_PIXELS / max(page.get_size()))
        bitmap = page.render(scale=scale, rev_byteorder=True, prefer_bgrx=False)
        return encode_png(bytes(bitmap.buffer), bitmap.width, bitmap.height)


def encode_png(pixels: bytes, width: int, height: int) -> bytes:
    """A PNG of tightly packed 8-bit RGB pixels."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)

    stride = 3 * width
    rows = b"".join(b"\0" + pixels[row * stride : (row + 1) * stride] for row in range(height))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows, level=3))
        + chunk(b"IEND", b"")
    )
