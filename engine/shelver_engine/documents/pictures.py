"""Scans and photographs, as files of their own or inside a document. For workers only."""

import io
import math
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from shelver_engine.documents.context import Context
from shelver_engine.documents.reading import Content, Gap, Unreadable, joined
from shelver_engine.documents.recognition.scanner import PAGE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

# A document with this many characters of its own has pictures only to illustrate them.
OWN_TEXT = 3_000

_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}.{5}\0{3}"
    rb"|.{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)",
    re.DOTALL,
)
# Pillow knows more, and would run Ghostscript for one of them.
_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "BMP", "DIB", "WEBP", "AVIF", "HEIF")
# The header of a bitmap, in which a Windows metafile holds a pasted scan.
_BITMAP = re.compile(
    rb"\x28\0\0\0..\0\0..(?:\0\0|\xff\xff)\x01\0[\x01\x04\x08\x18\x20]\0", re.DOTALL
)

# Logos, banners and signatures have fewer pixels than this on a side or in all, or fewer words.
_LEAST_SIDE, _LEAST_PIXELS, _LEAST_CHARACTERS = 250, 250_000, 20


def is_picture(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def read_picture(data: bytes, context: Context) -> Content:
    return joined(_pages(open_picture(data), context), "\n\n")


def first_frame(data: bytes) -> "Image":
    return _as_shown(open_picture(data))


def read_embedded(pictures: Iterable[bytes], context: Context) -> Content:
    """The text of those of a document's pictures that could be pages."""
    contents = []
    for data in pictures:
        if not is_picture(data):
            if not (bitmap := _BITMAP.search(data, 0, 4096)):
                continue
            data = data[bitmap.start() :]
        try:
            picture = open_picture(data)
            if min(picture.size) < _LEAST_SIDE or math.prod(picture.size) < _LEAST_PIXELS:
                continue
            content = joined(_pages(picture, context), "\n\n")
        except (OSError, ValueError, SyntaxError, EOFError, Unreadable):
            content = Content("", gaps=(Gap("A picture in it is damaged or too large."),))
        if content.gaps or len(content.text) >= _LEAST_CHARACTERS:
            contents.append(content)
    return joined(contents)


def open_picture(data: bytes) -> "Image":
    import pi_heif
    from PIL import Image

    pi_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = 125_000_000  # Pillow refuses twice this.
    try:
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise Unreadable("The picture is too large: the limit is 250 megapixels.") from error


def _pages(picture: "Image", context: Context) -> Iterator[Content]:
    from PIL import ImageSequence

    # The further frames of other formats are animation, previews and depth maps.
    for frame in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
        if not context.scanner.wants_more():
            return
        yield context.scanner.read(_as_shown(frame))


def _as_shown(picture: "Image") -> "Image":
    """Upright, in RGB on white, with square pixels, and no larger than recognition needs."""
    from PIL import Image, ImageOps

    across, down = (float(dots) for dots in picture.info.get("dpi", (1, 1)))
    stretch = across / down if 0 < down < across <= 4 * down else 1  # As in a fax.
    scale = min(math.sqrt(PAGE_PIXELS / (picture.width * picture.height * stretch)), 1)
    size = (math.ceil(picture.width * scale), math.ceil(picture.height * scale * stretch))
    picture.draft(None, size)
    if picture.mode.startswith("I"):  # Sixteen bits, which converting would clip.
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    if picture.mode != "RGB":
        picture = picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    return ImageOps.exif_transpose(picture.resize(size)).convert("RGB")
