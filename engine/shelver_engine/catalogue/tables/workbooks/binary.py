"""Any binary workbook, without number formats and links."""

import io
from datetime import datetime, time
from functools import partial
from typing import Any

from shelver_engine.catalogue.tables.workbooks.numbers import plain_number
from shelver_engine.catalogue.tables.workbooks.sheet import Area, Cells, Sheet
from shelver_engine.progress import Progress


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
