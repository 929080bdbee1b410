"""The day on which a mail was sent or a file was made, as the file records it."""

import io
import re
import zipfile
from collections.abc import Callable
from datetime import date
from email.utils import parsedate_to_datetime

SENT, MADE = "sent", "made"

_HEADER = re.compile(rb"^date:[ \t]*(.+(?:\n[ \t].+)?)", re.IGNORECASE | re.MULTILINE)
_CREATED = re.compile(rb"<(?:dcterms:created|meta:creation-date)[^>]*>([^<]+)")
_RTF_CREATED = re.compile(rb"\\creatim\\yr(\d+)\\mo(\d+)\\dy(\d+)")
_DIGITS = re.compile(r"(\d{4})\D?(\d\d)\D?(\d\d)")
_EXIF, _TAKEN = 0x8769, 0x9003
_FIRST_YEAR = 1981  # Clocks that were never set say 1601, 1970 or 1980.


def recorded_date(data: bytes, format_name: str) -> str | None:
    """Such as "sent 2024-03-15" or "made 2024-03-15"."""
    if format_name not in _READERS:
        return None
    event, read = _READERS[format_name]
    try:
        digits = _DIGITS.search(str(read(data)))
        day = digits and date(*map(int, digits.groups()))
    except Exception:  # Each parser has its own errors, and the text is good without a date.
        return None
    return f"{event} {day}" if day and day.year >= _FIRST_YEAR else None


def _mail(data: bytes) -> object:
    head = re.split(rb"\n\r?\n", data[:200_000].lstrip(), maxsplit=1)[0]
    header = _HEADER.search(head.removeprefix(b"\xef\xbb\xbf"))
    return header and parsedate_to_datetime(header[1].decode("latin-1"))


def _outlook(data: bytes) -> object:
    from oxmsg import Message

    return Message.load(data).sent_date if data.startswith(b"\xd0\xcf") else _mail(data)


def _pdf(data: bytes) -> object:
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        return document.get_metadata_value("CreationDate")


def _office(data: bytes) -> object:
    if not data.startswith(b"PK"):
        from olefile import OleFileIO

        with OleFileIO(data) as container:
            return container.get_metadata().create_time
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        name = "meta.xml" if "meta.xml" in archive.namelist() else "docProps/core.xml"
        with archive.open(name) as part:
            created = _CREATED.search(part.read(100_000))
    return created and created[1]


def _rtf(data: bytes) -> object:
    created = _RTF_CREATED.search(data)
    return created and date(*map(int, created.groups()))


def _photo(data: bytes) -> object:
    from shelver_engine.documents.pictures import open_picture

    return open_picture(data).getexif().get_ifd(_EXIF).get(_TAKEN)


_READERS: dict[str, tuple[str, Callable[[bytes], object]]] = {
    "EML": (SENT, _mail),
    "mailbox": (SENT, _mail),
    "MSG": (SENT, _outlook),
    "PDF": (MADE, _pdf),
    "RTF": (MADE, _rtf),
    "picture": (MADE, _photo),
    **dict.fromkeys(("DOCX", "DOC", "PPTX", "PPT", "ODT", "ODP", "spreadsheet"), (MADE, _office)),
}
