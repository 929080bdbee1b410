"""Any binary workbook, without number formats and links."""

import io
import re
import struct
from datetime import datetime, time
from functools import partial
from typing import Any
from zipfile import ZipFile

from shelver_engine.catalogue.tables.workbooks.numbers import plain_number
from shelver_engine.catalogue.tables.workbooks.sheet import Area, Cells, Sheet
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

_EXTENT = re.compile(rb"\x94\x01\x10(.{16})", re.DOTALL)  # XLSB's record BrtWsDim.
_MOST_EMPTY_CELLS = 5_000_000


def read_sheets(data: bytes, progress: Progress) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        Sheet(
            one.name,
            one.visible == SheetVisibleEnum.Visible,
            partial(_cells, book, one.name, progress),
        )
        for one in book.sheets_metadata
        if one.typ == SheetTypeEnum.WorkSheet
    ]


def refuse_sparse(archive: ZipFile, name: str) -> None:
    """The library sets memory aside for every cell up to the farthest, and aborts without it."""
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as sheet:
                extent = _EXTENT.search(sheet.read(500))
            top, bottom, left, right = struct.unpack("<4I", extent[1] if extent else bytes(16))
            if (bottom - top) * (right - left) > max(_MOST_EMPTY_CELLS, member.file_size):
                raise ShelverError(
                    f"{name} has cells as far as row {bottom + 1:,} and column {right + 1:,}, "
                    "most of them empty. Save it as XLSX."
                )


def _cells(book: Any, name: str, progress: Progress) -> Cells:
    cells, sheet = Cells(progress), book.get_sheet_by_name(name, load_merged_cells=True)
    if sheet.start is None:
        return cells
    # Rows count from the sheet's top, but columns from the first that is filled.
    for row, values in enumerate(sheet.iter_rows()):
        progress.check()
        for column, value in enumerate(values, sheet.start[1]):
            if value != "":
                cells.put(row, column, _cell_text(value))
    for first, last in sheet.merged_cell_ranges:
        cells.merge(Area(*first, *last))
    return cells


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return plain_number(cell)
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
