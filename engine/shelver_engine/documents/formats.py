"""The table of document formats, and how a file is matched to one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from shelver_engine.documents.context import Context
from shelver_engine.documents.mail import is_encoded_message, is_mailbox, read_eml, read_mailbox
from shelver_engine.documents.marc import is_marc, read_marc
from shelver_engine.documents.markup import read_html, read_text, read_xml
from shelver_engine.documents.office import (
    OLE_SIGNATURE,
    read_microsoft,
    read_open_format,
    read_spreadsheet,
)
from shelver_engine.documents.outlook import read_msg
from shelver_engine.documents.packages import WEB_PAGE_EXTENSIONS
from shelver_engine.documents.pdf import read_pdf
from shelver_engine.documents.pictures import is_picture, read_picture
from shelver_engine.documents.reading import Content


@dataclass(frozen=True)
class Format:
    """`read` takes a file's bytes, and may raise anything."""

    name: str
    extensions: tuple[str, ...]
    read: Callable[[bytes, Context], Content]
    max_megabytes: int = 500


_TEXT_EXTENSIONS = (
    *(".txt", ".text", ".md", ".markdown", ".rst", ".org", ".adoc", ".tex", ".log", ".srt"),
    *(".csv", ".tsv", ".tab", ".ris", ".bib", ".bibtex", ".nbib", ".enw", ".mrk", ".mrk8"),
    *(".json", ".jsonl", ".yaml", ".yml", ".ics", ".vcf"),
)
_PICTURE_EXTENSIONS = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".gif", ".webp"),
    *(".heic", ".heif", ".hif", ".avif"),
)

TEXT = Format("text", _TEXT_EXTENSIONS, read_text, max_megabytes=100)
MARC = Format("MARC", (".mrc", ".marc"), read_marc)
MAILBOX = Format("mailbox", (".mbox", ".mbx"), read_mailbox)
PICTURE = Format("picture", _PICTURE_EXTENSIONS, read_picture, max_megabytes=100)
FORMATS = (
    TEXT,
    MARC,
    Format("PDF", (".pdf",), read_pdf),
    Format("DOCX", (".docx", ".docm", ".dotx"), partial(read_microsoft, "docx")),
    Format("DOC", (".doc", ".dot"), partial(read_microsoft, "doc")),
    Format("PPTX", (".pptx", ".pptm", ".ppsx"), partial(read_microsoft, "pptx")),
    Format("PPT", (".ppt", ".pps"), partial(read_microsoft, "ppt")),
    Format("ODT", (".odt", ".ott"), partial(read_open_format, "odt")),
    Format("ODP", (".odp",), partial(read_open_format, "odp")),
    Format("RTF", (".rtf", ".rtfd"), partial(read_open_format, "rtf")),
    Format("EPUB", (".epub",), partial(read_open_format, "epub")),
    Format("spreadsheet", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_spreadsheet),
    Format("HTML", WEB_PAGE_EXTENSIONS, read_html, max_megabytes=100),
    Format("XML", (".xml", ".marcxml"), read_xml, max_megabytes=100),
    Format("EML", (".eml", ".emlx", ".mht", ".mhtml"), read_eml, max_megabytes=100),
    Format("MSG", (".msg",), read_msg),
    MAILBOX,
    PICTURE,
)

_BY_EXTENSION = {extension: entry for entry in FORMATS for extension in entry.extensions}
_BY_SIGNATURE = {
    b"%PDF-": _BY_EXTENSION[".pdf"],
    b"{\\rtf": _BY_EXTENSION[".rtf"],
}
_CONTAINER_SIGNATURES = (b"PK\x03\x04", OLE_SIGNATURE)
_SIGNATURES = (*_BY_SIGNATURE, *_CONTAINER_SIGNATURES)


def has_signature(data: bytes) -> bool:
    """Whether the bytes begin as one of the formats that are not plain text."""
    tests = (is_marc, is_picture, is_mailbox, is_encoded_message)
    return data.startswith(_SIGNATURES) or any(test(data) for test in tests)


def format_by_name(name: str) -> Format | None:
    """The format that the extension claims. A file that has none is taken for text."""
    extension = PurePosixPath(name).suffix.lower().rstrip()
    if extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    # What follows the dot in "Dr. Lee" or "minutes.2024" is part of the name.
    letters = extension[1:]
    is_extension = letters.isalnum() and letters.isascii() and not letters.isdigit()
    return None if is_extension else TEXT


def claimed_format(path: Path) -> Format | None:
    if claimed := format_by_name(path.name):
        return claimed
    with path.open("rb") as file:  # Library systems and mail programs use any extension.
        head = file.read(512)
    return MARC if is_marc(head) else MAILBOX if is_mailbox(head) else None


def format_by_content(data: bytes, claimed: Format) -> Format:
    """The format that the bytes are in, since a ".doc" is often RTF and an ".xls" a web page."""
    for signature, entry in _BY_SIGNATURE.items():
        if data.startswith(signature):
            return entry
    if is_marc(data):
        return MARC
    if is_picture(data):
        return PICTURE
    if is_mailbox(data):
        return MAILBOX
    if claimed == TEXT and is_encoded_message(data):
        return _BY_EXTENSION[".eml"]
    if data.startswith(_CONTAINER_SIGNATURES):
        import anydoc

        # A message with a Word file attached holds that file's streams too.
        kind = None if claimed.name == "MSG" else anydoc.format_from_bytes(data)
        return _BY_EXTENSION.get(f".{kind}", claimed)
    if claimed.name in ("DOC", "spreadsheet"):
        head = data[:1024].lower()
        if b"mime-version:" in head:
            return _BY_EXTENSION[".mht"]
        if b"<html" in head or b"<table" in head:
            return _BY_EXTENSION[".html"]
        if head.startswith(b"<?xml"):
            return _BY_EXTENSION[".xml"]
        if b"\t" in head.partition(b"\n")[0] and b"\n" in head and b"\0" not in head:
            return TEXT
    return claimed
