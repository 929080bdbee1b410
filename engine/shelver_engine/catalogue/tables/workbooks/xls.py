"""XLS."""

import io
import struct
from functools import partial
from typing import Any

from shelver_engine.catalogue.tables.workbooks.numbers import built_in_format, shown_number
from shelver_engine.catalogue.tables.workbooks.sheet import Area, Cells, Sheet
from shelver_engine.progress import Progress


def read_sheets(data: bytes, progress: Progress) -> list[Sheet] | None:
    """None if the library cannot open it."""
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
    except (
        xlrd.XLRDError,
        xlrd.compdoc.CompDocError,
        struct.error,
        AssertionError,
        LookupError,
        TypeError,
        ValueError,
    ):
        return None
    keys = (style.format_key for style in book.xf_list)
    own = {key: one.format_str for key, one in book.format_map.items()}
    formats = dict(enumerate(built_in_format(key) or own.get(key) or "" for key in keys))
    return [
        Sheet(sheet.name, not sheet.visibility, partial(_cells, sheet, formats, progress))
        for sheet in book.sheets()
    ]


def _cells(sheet: Any, formats: dict[int, str], progress: Progress) -> Cells:
    import xlrd

    cells = Cells(progress)
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.ctype == xlrd.XL_CELL_TEXT:
                cells.put(row, column, cell.value)
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                cells.put(row, column, "TRUE" if cell.value else "FALSE")
            elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                number_format, from_1904 = formats.get(cell.xf_index, ""), sheet.book.datemode
                cells.put(row, column, shown_number(float(cell.value), number_format, from_1904))
    for top, below, left, beyond in sheet.merged_cells:
        cells.merge(Area(top, left, below - 1, beyond - 1))
    for link in sheet.hyperlink_list:
        if link.type == "url":
            target = f"{link.url_or_path}#{link.textmark}" if link.textmark else link.url_or_path
            cells.link(Area(link.frowx, link.fcolx, link.lrowx, link.lcolx), target)
    return cells
