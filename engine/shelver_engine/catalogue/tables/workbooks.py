"""XLSX, XLS and ODS workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, time
from typing import TYPE_CHECKING

from shelver_engine.catalogue.records import CatalogueFile, Layout, LayoutNeeded
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.column_names import kind_key, name_key
from shelver_engine.catalogue.tables.table import MAX_CELLS, Row, Table, build_table, is_blank
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MAX_UNPACKED_BYTES = 2_000_000_000
_DIMENSION = re.compile(rb'<dimension ref="(?:[A-Z]+\d+:)?([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')


def read_workbook(
    file: CatalogueFile, layout: Layout, wanted: Collection[str], progress: Progress
) -> Table:
    """The named sheet, or the first that best looks like a catalogue."""
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    progress.report("Opening the workbook")
    try:
        _check_size(file)
        with CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:
            listed = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
            sheets = tuple(one.name for one in listed)
            shown = [one.name for one in listed if one.visible == SheetVisibleEnum.Visible]
            tables = []
            for name in [_named_sheet(layout.sheet, sheets)] if layout.sheet else shown or sheets:
                table = build_table(_rows(book, name, progress), {}, wanted, progress)
                if table.rows:
                    tables.append(replace(table, sheet=name, sheets=sheets))
    except PasswordError:
        raise ShelverError(f"{file.path.name} is protected by a password.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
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


def _check_size(file: CatalogueFile) -> None:
    """The library holds a sheet as one block, from its first cell to its farthest."""
    if not file.data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**9
            raise ShelverError(f"{file.path.name} unpacks to more than {limit} GB. Save it as CSV.")
        for member in archive.infolist():
            if not member.filename.startswith("xl/worksheets/sheet") or member.flag_bits & 1:
                continue
            with archive.open(member) as sheet:
                declared = _DIMENSION.findall(sheet.read(4096))
            if declared and _area(declared) <= MAX_CELLS:
                continue
            # The declared extent also counts cells that are only formatted.
            if _area(_FILLED_CELL.findall(archive.read(member))) > MAX_CELLS:
                raise ShelverError(
                    f"A sheet of {file.path.name} spans more than {MAX_CELLS:,} cells. "
                    "Delete stray cells far from the table, or save it as CSV."
                )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    letters = max((column for column, _ in cells), key=lambda c: (len(c), c), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return int(width * max((int(row) for _, row in cells), default=0))


def _rows(book: "CalamineWorkbook", name: str, progress: Progress) -> list[Row]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # ODS
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.start is None:
        return []
    rows: list[list[str]] = []
    for cells in sheet.iter_rows():
        if not len(rows) & 0x3FF:
            progress.report("Reading rows", len(rows), sheet.height)
        rows.append([cell if isinstance(cell, str) else _cell_text(cell) for cell in cells])
    # A class merged down over several rows belongs to each. Rows count from the sheet's top.
    for (top, left), (bottom, _) in merged:
        column = left - sheet.start[1]
        for row in rows[top + 1 : bottom + 1]:
            if 0 <= column < len(row) and any(row):
                row[column] = rows[top][column]
    return [whole for whole in map(tuple, rows) if not is_blank(whole)]


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
