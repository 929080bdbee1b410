"""Opening a workbook, and picking its sheet."""

import io
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import replace
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from shelver_engine.catalogue.records import CatalogueFile, Layout, LayoutNeeded
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.column_names import kind_key, name_key
from shelver_engine.catalogue.tables.table import Table, build_table
from shelver_engine.catalogue.tables.workbooks import binary, ods, xls, xlsx
from shelver_engine.catalogue.tables.workbooks.sheet import Sheet
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

MAX_UNPACKED_BYTES = 2_000_000_000
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
_BAD_CONTENT = (ParseError, ExpatError, LookupError, ValueError, OverflowError)


def read_workbook(
    file: CatalogueFile, layout: Layout, wanted: Collection[str], progress: Progress
) -> Table:
    """The named sheet, or the first that best looks like a catalogue."""
    from python_calamine import CalamineError, PasswordError

    progress.report("Opening the workbook")
    try:
        listed = {sheet.name: sheet for sheet in sheets_of(file, progress)}
        sheets = tuple(listed)
        shown = [name for name in sheets if listed[name].visible]
        tables = []
        for name in [_named_sheet(layout.sheet, sheets)] if layout.sheet else shown or sheets:
            rows, notes = listed[name].load().table_rows()
            table = build_table(rows, {}, wanted, progress)
            if table.rows:
                notes = (*table.notes, *notes)
                tables.append(replace(table, notes=notes, sheet=name, sheets=sheets))
    except PasswordError:
        raise _locked(file) from None
    except (CalamineError, *_BAD_ARCHIVE, *_BAD_CONTENT):
        cause = "is damaged, or is not a workbook."
        if file.data[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            cause = "is a web page or XML. Open it in a spreadsheet, and save it as XLSX."
        raise ShelverError(f"{file.path.name} {cause}") from None
    if not tables and layout.sheet:
        raise LayoutNeeded(f"The sheet “{layout.sheet}” holds no records.", (), sheets)
    best = max(tables, key=lambda table: _promise(table, wanted), default=Table((), ()))
    if others := [f"“{table.sheet}”" for table in tables if table is not best]:
        note = f"Only the sheet “{best.sheet}” is read, not {', '.join(others)}."
        return replace(best, notes=(note, *best.notes))
    return best


def _named_sheet(name: str, sheets: tuple[str, ...]) -> str:
    for sheet in sheets:
        if sheet.strip().casefold() == name.strip().casefold():
            return sheet
    listed = ", ".join(f"“{sheet}”" for sheet in sheets)
    raise LayoutNeeded(f"There is no sheet “{name}”. The sheets are {listed}.", (), sheets)


def _promise(table: Table, wanted: Collection[str]) -> tuple[int, ...]:
    kinds = set(map(kind_key, table.header))
    has_text = bool(kinds & names.TEXT)
    named = sum(name_key(column) in wanted for column in table.header)
    # A key to the classes has descriptions too, but no titles.
    has_class, has_titles = bool(kinds & names.ANY_CLASS), bool(kinds & names.TITLE)
    return named, has_text, has_class, has_titles, 0 if has_text else len(table.rows)


def sheets_of(file: CatalogueFile, progress: Progress) -> list[Sheet]:
    """If the file is damaged, this or loading a sheet raises the error of some parser."""
    if not file.data.startswith(b"PK"):
        # The second reader opens files with faulty styles, and knows those with a password.
        return xls.read_sheets(file.data, progress) or binary.read_sheets(file.data, progress)
    archive = zipfile.ZipFile(io.BytesIO(file.data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**9
        raise ShelverError(f"{file.path.name} unpacks to more than {limit} GB. Save it as CSV.")
    members = archive.namelist()
    if "META-INF/manifest.xml" in members:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise _locked(file)
        return ods.read_sheets(archive.open("content.xml"), progress)
    if "xl/workbook.bin" in members:
        binary.refuse_sparse(archive, file.path.name)
        return binary.read_sheets(file.data, progress)
    return xlsx.Workbook(archive, progress).sheets()


def _locked(file: CatalogueFile) -> ShelverError:
    return ShelverError(f"{file.path.name} is protected by a password.")
