"""What was filled into a PDF's form, which is no part of its pages' text. For workers only."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from xml.etree import ElementTree

from shelver_engine.documents.reading import enough_of

_TEMPLATE = "{http://www.xfa.org/schema/xfa-template/"
_DATA = "{http://www.xfa.org/schema/xfa-data/1.0/}data"
_LONGEST_WORD = 200  # A longer one is an encoded picture or signature.


def filled_in(document: Any, page: Any) -> str:
    """The values of the page's fields, with or without appearances, and text typed onto it."""
    from pypdfium2 import raw

    values = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind, form = raw.FPDFAnnot_GetSubtype(annotation), document.formenv
        if kind == raw.FPDF_ANNOT_FREETEXT:
            values.append(_string(partial(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")))
        elif kind == raw.FPDF_ANNOT_WIDGET:
            field = raw.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
            if field < 0:  # Merging PDFs often loses the list of fields, and keeps the fields.
                values.append(_string(partial(raw.FPDFAnnot_GetStringValue, annotation, b"V")))
            elif field not in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
                values.append(_string(partial(raw.FPDFAnnot_GetFormFieldValue, form, annotation)))
        raw.FPDFPage_CloseAnnot(annotation)
    return "\n".join(value for value in values if value.strip() not in ("", "Off"))


def xfa_text(document: Any) -> tuple[str, str]:
    """The data and the printed wording of an XFA form. Both are empty if it cannot be read."""
    try:
        packets = _parse(list(_packets(document)))
    except ElementTree.ParseError:
        return "", ""
    elements = [element for packet in packets for element in packet.iter()]
    data = [element for element in elements if element.tag == _DATA]
    # Scripts and settings are in elements of other names.
    wording = [
        element
        for element in elements
        if element.tag.startswith(_TEMPLATE) and element.tag.endswith(("}text", "}exData"))
    ]
    return _text_of(data), _text_of(wording)


def _parse(packets: list[bytes]) -> list[ElementTree.Element]:
    try:
        return [ElementTree.fromstring(b"".join(packets).strip())]
    except ElementTree.ParseError:
        # Some programs give each packet a declaration of its own, or leave out the wrapper.
        wanted = (
            packet for packet in packets if b"xfa-template" in packet or b"xfa-data" in packet
        )
        return [ElementTree.fromstring(packet.strip()) for packet in wanted]


def _packets(document: Any) -> Iterator[bytes]:
    from pypdfium2 import raw

    for index in range(raw.FPDF_GetXFAPacketCount(document)):
        size = ctypes.c_ulong()
        raw.FPDF_GetXFAPacketContent(document, index, None, 0, size)
        buffer = ctypes.create_string_buffer(size.value)
        raw.FPDF_GetXFAPacketContent(document, index, buffer, size.value, size)
        yield buffer.raw


def _text_of(elements: list[ElementTree.Element]) -> str:
    texts = (text.split() for element in elements for text in element.itertext())
    lines = (" ".join(words) for words in texts if all(len(w) <= _LONGEST_WORD for w in words))
    return enough_of(line for line in lines if not _is_encoded(line))


def _is_encoded(line: str) -> bool:
    """Base64 comes in one piece, or in lines of 64 or 76 characters."""
    return len(line) > _LONGEST_WORD and line.count(" ") < len(line) / 50 and line.isascii()


def _string(fill: Callable[[Any, int], int]) -> str:
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    fill(buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
