"""Writing rows to CSV and XLSX, so that text stays text."""

import csv
import io
import math
import re
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, BinaryIO
from urllib.parse import quote

from shelver_engine.catalogue.tables.cells import Link
from shelver_engine.catalogue.tables.table import MAX_COLUMNS
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError

Cell = str | int | float | None
EXTENSIONS = (".xlsx", ".csv", ".tsv")
MAX_CELL_CHARACTERS = 32_767
MAX_SHEET_ROWS = 1_048_576
_MOST_LINKS, _LONGEST_LINK = 65_530, 2_000  # What Excel opens.
_WEB_LINK = re.compile(r"(?:https?|ftps?)://|mailto:")
_FILE_LINK = re.compile(r"file://.|(?![A-Za-z][\w+.-]+:|#)")
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
# Plain numbers, a lone dash, and the ="004" that programs write to keep zeros, compute nothing.
_HARMLESS = re.compile(r'[-+]?\d+(?:[.,]\d+)?|-+|="[\w .-]*"')


def write_rows(
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    suffix: str,
    output: BinaryIO,
    separator: str = ",",
) -> list[str]:
    """Returns notes on what could not be written as it was."""
    if suffix == ".xlsx":
        return _write_xlsx(header, rows, output)
    # Without the byte order mark, Excel takes UTF-8 for the legacy code page.
    text = io.TextIOWrapper(output, "utf-8-sig", errors="backslashreplace", newline="")
    try:
        writer = csv.writer(text, delimiter="\t" if suffix == ".tsv" else separator)
        for row in chain([header], rows):
            writer.writerow(map(_defused, row))
    finally:
        text.detach()
    return []


def _defused(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell):
        return "'" + cell
    return cell


def _write_xlsx(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], output: BinaryIO
) -> list[str]:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    cut = links = lost_links = 0
    try:
        with (
            tempfile.TemporaryDirectory() as scratch,
            xlsxwriter.Workbook(
                output, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
            ) as book,
        ):
            sheet = book.add_worksheet()
            # The text format keeps a cell's zeros also after somebody edits it.
            text = book.add_format({"num_format": "@"})
            bold = book.add_format({"num_format": "@", "bold": True})
            blue = book.add_format({"num_format": "@", "font_color": "blue", "underline": 1})
            sheet.freeze_panes(1, 0)
            widths: dict[int, int] = {}
            for number, row in enumerate(chain([header], rows)):
                if number >= MAX_SHEET_ROWS or len(row) > MAX_COLUMNS:
                    raise ShelverError("The table is too large for a workbook. Write it as CSV.")
                for column, cell in enumerate(row):
                    if isinstance(cell, str) and cell:
                        cut += len(cell) > MAX_CELL_CHARACTERS
                        style = text if number else bold
                        if isinstance(cell, Link):
                            if links < _MOST_LINKS and (address := _address(cell.target)):
                                sheet.write_url(number, column, address, blue, " ")
                                links, style = links + 1, blue
                            else:
                                lost_links += 1
                        _write_text(sheet, number, column, cell, style)
                        if number < 100:
                            widths[column] = max(widths.get(column, 8), min(len(cell), 60))
                    elif isinstance(cell, int | float) and math.isfinite(cell):
                        sheet.write_number(number, column, cell)
            for column, width in widths.items():
                sheet.set_column(column, column, width + 2)
    except FileCreateError as error:
        raise error.args[0] from None
    note = f"A workbook's cell holds {MAX_CELL_CHARACTERS:,} characters, so {cut:,} had to be cut."
    notes = [f"{note} CSV has no such limit."] if cut else []
    if lost_links:
        notes.append(f"Only the text is kept of {counted(lost_links, 'link')}.")
    return notes


def _address(target: str) -> str | None:
    """As the library wants it, for a link to the web or to a file."""
    if len(quote(target, safe="/:%?&=#")) > _LONGEST_LINK:
        return None
    if _WEB_LINK.match(target):
        return target
    if not _FILE_LINK.match(target):
        return None
    return target if target.startswith("file://") else f"external:{target}"


def _write_text(sheet: Any, row: int, column: int, cell: str, style: object) -> None:
    cell = cell.encode(errors="backslashreplace").decode()[:MAX_CELL_CHARACTERS]
    if cell.startswith("<r>") and cell.endswith("</r>"):
        # The library would take this for its own markup, and write it unescaped.
        sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:], style)
    else:
        sheet.write_string(row, column, cell, style)
