"""Splitting lines into cells, where quotation marks may be stray."""

import csv
import re
from functools import cached_property
from itertools import islice

from shelver_engine.catalogue.records import check_count
from shelver_engine.catalogue.tables.table import (
    SAMPLE_ROWS,
    Row,
    is_blank,
)
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

_MOST_REREADS = 10  # Times that a file's lines may be parsed again after stray quotation marks.
_ROWS_COMPARED = 5_000
_SHORT_VALUE = re.compile(r'"|[A-Z]{0,3}\d[\d./]*|[A-Z]{0,3}\d[\d./]+( [.A-Z]\w{0,5})+')


def parse_rows(
    lines: list[str], separator: str, width: int, progress: Progress, most: int | None = None
) -> tuple[list[Row], dict[int, str]]:
    """The rows that are not blank, and problems by position.

    Parsing is strict, since a lenient parser lets one stray quotation mark swallow the rows
    after it. A line that fails is taken alone, and parsing goes on from the next.
    """
    rows: list[Row] = []
    problems: dict[int, str] = {}
    start = reread = 0
    are_rows = _SwallowedRows(lines, separator, width)
    while start < len(lines) and (most is None or len(rows) < most):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(
            rest, delimiter=separator, strict=True, skipinitialspace=separator != " "
        )
        taken = 0
        try:
            for cells in islice(reader, most):
                end = reader.line_num
                if end - taken > 1 and width > 1 and are_rows(lines[start + taken : start + end]):
                    raise csv.Error
                taken = end
                if cells and (cells[0].strip() or not is_blank(tuple(cells))):
                    rows.append(tuple(cells))
                    if not len(rows) & 0x3FF:
                        progress.report("Reading rows", start + taken, len(lines))
                        check_count(len(rows) - SAMPLE_ROWS)
            start += taken
        except csv.Error:
            progress.check()
            reread += reader.line_num - taken
            if reread > _MOST_REREADS * len(lines) + 100_000:
                raise ShelverError(
                    f"From line {start + taken + 1:,} on, too many quotation marks are not closed."
                ) from None
            start += taken + 1
            row, whole = _split_loosely(lines[start - 1].rstrip("\r\n"), separator, width)
            if not whole:
                problems[len(rows)] = (
                    f"A quotation mark on line {start:,} is not closed or doubled."
                )
            rows.append(row)
    return rows, problems


class _SwallowedRows:
    """Tells rows between two stray quotation marks from a quoted cell with line breaks.

    Each of those lines has the table's cells, and one column holds a number, a ditto mark or a
    value of other rows in all that fill it.
    """

    def __init__(self, lines: list[str], separator: str, width: int) -> None:
        self._lines, self._separator, self._width = lines, separator, width

    @cached_property
    def _seen(self) -> list[set[str]]:
        plain = (line for line in self._lines[:_ROWS_COMPARED] if '"' not in line)
        rows = [self._cells(line) for line in plain if self._is_as_wide(line)]
        return [{row[column] for row in rows} - {""} for column in range(self._width)]

    def _is_as_wide(self, line: str) -> bool:
        return line.count(self._separator) == self._width - 1

    def _cells(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self._separator)

    def __call__(self, lines: list[str]) -> bool:
        if not all(self._is_as_wide(line) or line.isspace() for line in lines):
            return False
        rows = [self._cells(line) for line in lines if self._is_as_wide(line)]
        if len(rows) < 2:
            return False
        columns = zip(self._seen, zip(*rows, strict=True), strict=True)
        return any(
            2 * cells.count("") < len(cells)
            and all(cell in seen or _SHORT_VALUE.fullmatch(cell) for cell in cells if cell)
            for seen, cells in columns
        )


def _split_loosely(line: str, separator: str, width: int) -> tuple[Row, bool]:
    """The cells of a line with stray quotation marks, and whether they can be trusted."""
    pieces = line.split(separator)
    if len(pieces) == width + 1 and not pieces[-1]:  # Some programs end each cell with one.
        pieces.pop()
    if len(pieces) == width:
        return tuple(map(_unquoted, pieces)), line.count('"') % 2 == 0 or separator == "\t"
    cells: list[str] = []
    quoted: list[str] = []
    for piece in pieces:
        if quoted or piece.lstrip().startswith('"'):
            quoted.append(piece)
            if piece.rstrip().endswith('"') and (len(quoted) > 1 or len(piece.strip()) > 1):
                cells.append(_unquoted(separator.join(quoted)))
                quoted = []
        else:
            cells.append(piece)
    return (*cells, *quoted), not quoted and len(cells) == width


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"')
    return cell
