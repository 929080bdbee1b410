"""Word-processor files, presentations, spreadsheets and e-books. For workers only."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from shelver_engine.documents.context import Context
from shelver_engine.documents.office_pictures import pictures_in
from shelver_engine.documents.pictures import OWN_TEXT, read_embedded
from shelver_engine.documents.reading import PASSWORD, Content, Unreadable, enough_of, joined
from shelver_engine.progress import Progress

if TYPE_CHECKING:
    from anydoc import Block, Inline

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


def read_microsoft(
    kind: Literal["doc", "docx", "ppt", "pptx"], data: bytes, context: Context
) -> Content:
    from office_oxide import Document, OfficeOxideError

    _refuse_encrypted(data)
    try:
        text = Document.from_bytes(data, kind).plain_text()
    except OfficeOxideError as error:
        if "encrypted" in str(error).lower():
            raise Unreadable(PASSWORD) from error
        raise
    return _with_scans(text, pictures_in(data), context)


def read_open_format(
    kind: Literal["odt", "odp", "rtf", "epub"], data: bytes, context: Context
) -> Content:
    import anydoc

    # The parser would give the first part of an RTF file that is cut short, without a word.
    if kind == "rtf" and data.count(b"{") > data.count(b"}") and b"}" not in data[-4:]:
        raise Unreadable("The RTF file is damaged: it is cut short.")
    try:
        # Not its Markdown, in which escapes and the addresses of links would count as words.
        document = anydoc.to_document(data, kind)
    except anydoc.EncryptedError as error:
        reason = "The e-book is copy-protected." if kind == "epub" else PASSWORD
        raise Unreadable(reason) from error
    except anydoc.ResourceLimitError as error:
        raise Unreadable("The file is too large or too deeply nested once unpacked.") from error
    footnotes = [block for note in document.notes for block in note.blocks]
    text = enough_of(_block_lines([*document.blocks, *footnotes]))
    pictures = pictures_in(data) if kind == "rtf" else (asset.data for asset in document.assets)
    return _with_scans(text, pictures, context)


def read_spreadsheet(data: bytes, context: Context) -> Content:
    from python_calamine import PasswordError

    from shelver_engine.catalogue.records import CatalogueFile
    from shelver_engine.catalogue.tables.workbooks.reading import sheets_of

    _refuse_encrypted(data)
    try:
        sheets = sheets_of(CatalogueFile(Path("The file"), data), Progress())
    except PasswordError as error:
        raise Unreadable(PASSWORD) from error
    rows = (cells for sheet in sheets for _, cells in sorted(sheet.load().rows.items()))
    text = enough_of("\t".join(cells.values()) for cells in rows)
    return _with_scans(text, pictures_in(data), context)


def _with_scans(text: str, pictures: Iterable[bytes], context: Context) -> Content:
    if len(text) >= OWN_TEXT:
        return Content(text)
    return joined([Content(text), read_embedded(pictures, context)])


def _refuse_encrypted(data: bytes) -> None:
    """With a password, Office wraps its zip formats in the old container."""
    if data.startswith(OLE_SIGNATURE) and _ENCRYPTED_STREAM in data:
        raise Unreadable(PASSWORD)


def _block_lines(blocks: "Iterable[Block]") -> Iterator[str]:
    for block in blocks:
        yield block.text or _inline_text(block.content or ())
        yield from _block_lines(block.blocks or ())
        for entry in block.list.items if block.list else ():
            yield from _block_lines(entry.blocks)
        for row in block.table.grid if block.table else ():
            yield "\t".join(" ".join(_block_lines(slot.cell.blocks)) for slot in row if slot.cell)


def _inline_text(inlines: "Iterable[Inline]") -> str:
    return "".join(
        "\n" if inline.kind == "line_break" else inline.text or _inline_text(inline.content or ())
        for inline in inlines
    )
