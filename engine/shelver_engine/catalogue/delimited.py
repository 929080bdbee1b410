"""CSV, TSV and plain lists of titles."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import islice

from shelver_engine.catalogue.records import MAX_FILE_BYTES, CatalogueFile, Layout, check_count
from shelver_engine.catalogue.table import (
    SAMPLE_ROWS,
    Row,
    Table,
    build_table,
    is_blank,
    known_names,
)
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.readers.decoding import decode

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"  # A separator that no table holds.
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000
_MOST_REREADS = 10  # Times that a file's lines may be parsed again after stray quotation marks.
_LIBRARYTHING = b"Book Id\tTitle\tSort Character\t"
_ROWS_COMPARED = 5_000
_SHORT_VALUE = re.compile(r'"|[A-Z]{0,3}\d[\d./]*|[A-Z]{0,3}\d[\d./]+( [.A-Z]\w{0,5})+')
_CHUNK = 1 << 20
_CODE_PAGE_ASSUMED = (
    "It is not valid UTF-8, so the system's code page is assumed. "
    "If its letters look wrong, name its encoding."
)
_OTHER_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # `splitlines` ends a line at these too.


def text_of(file: CatalogueFile, layout: Layout) -> str:
    # LibraryThing writes UTF-8, with stray MARC-8 bytes from the records behind its export.
    if file.data.startswith(_LIBRARYTHING) and layout.encoding in (None, "utf-8"):
        text = file.data.decode("utf-8", "replace")
    else:
        text = decode(file.data, layout.encoding)
    if text[:4096].count("\0") * 20 > len(text[:4096]):
        raise ShelverError(f"{file.path.name} does not hold text, or not in this encoding.")
    return text.replace("\0", "").rstrip("\x1a")


def split_lines(text: str, progress: Progress) -> list[str]:
    """Lines with their ends. In pieces, so that other threads run in between."""
    lines: list[str] = []
    start = 0
    while start < len(text):
        progress.check()
        end = text.find("\n", start + _CHUNK) + 1 or len(text)
        chunk = text[start:end]
        if any(mark in chunk for mark in _OTHER_BREAKS):
            lines += io.StringIO(chunk, newline="").readlines()
        else:
            lines += chunk.splitlines(keepends=True)
        start = end
    return lines


def read_lines(
    file: CatalogueFile, layout: Layout, wanted: Collection[str], progress: Progress
) -> Table:
    lines = split_lines(text_of(file, layout), progress)
    rows = [(title,) for line in lines if (title := line.strip())]
    check_count(len(rows))
    return Table(("Title",), rows)


def read_delimited(
    file: CatalogueFile, layout: Layout, wanted: Collection[str], progress: Progress
) -> Table:
    csv.field_size_limit(MAX_FILE_BYTES)
    text = text_of(file, layout)
    # In Unicode, a letter beyond ASCII takes more than one byte.
    assumed = layout.encoding is None and len(text) == len(file.data) and not text.isascii()
    lines = split_lines(text, progress)
    del text
    if lines and lines[0].startswith("```"):  # Pasted from Markdown.
        lines = ["\n" if line.startswith("```") else line for line in lines]
    if lines and (declared := _DECLARED.fullmatch(lines[0])) and declared[1] not in '"\r':
        lines[0] = "\n"
        separator = declared[1]
        width = _usual_width(_sample(lines, separator))[0]
    else:
        separator, width = _pick_separator(lines, wanted)
    rows, problems = _parse(lines, separator, width, progress)
    table = build_table(rows, problems, wanted, progress)
    notes = (*table.notes, _CODE_PAGE_ASSUMED) if assumed else table.notes
    return replace(table, notes=notes, separator=separator if separator in _SEPARATORS else ",")


def _sample(lines: list[str], separator: str) -> list[Row]:
    size = count = 0
    for count, line in enumerate(lines, 1):
        size += len(line)
        if size > _SAMPLE_CHARACTERS and count > 20:
            break
    rows, problems = _parse(lines[:count], separator, 0, Progress(), SAMPLE_ROWS)
    # The cut may fall inside a quoted cell, whose lines then look like rows.
    cut = max(problems, default=0) if count < len(lines) else 0
    return rows[:cut] if cut else rows


def _usual_width(rows: list[Row]) -> tuple[int, float]:
    """The commonest number of cells, and the share of rows that have it."""
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    return width, widths[width] / max(len(rows), 1)


def _pick_separator(lines: list[str], wanted: Collection[str]) -> tuple[str, int]:
    """The one that splits a row into column names, or else splits the rows most evenly.

    Names alone, over rows that it does not split, count for less than a wide, even table.
    """
    scores: dict[str, tuple[float, float, int]] = {}
    for separator in _SEPARATORS:
        rows = _sample(lines, separator)
        width, share = _usual_width(rows)
        known, named_width = max(
            ((known_names(row, wanted), -len(row)) for row in rows[:30] if len(row) > 1),
            default=(0, 0),
        )
        if known >= 2 or (known and -named_width == width):
            scores[separator] = (known if width > 1 else 0.5, share, -named_width)
        elif width > 1 and not _is_punctuation(lines, separator) and share >= 0.5:
            scores[separator] = (0.75 if share >= 0.8 and width > 2 else 0, share, width)
        elif width > 1 and share >= 0.9 and _ends_in_classes(rows):
            scores[separator] = (0, share, width)
    if not scores:
        return _ONE_COLUMN, 1
    best = max(scores, key=lambda separator: scores[separator][:2])
    first = _sample(lines, best)[0]
    if not scores[best][0] and len(first) == 1 and known_names(first, wanted):
        return _ONE_COLUMN, 1
    return best, scores[best][2]


def _is_punctuation(lines: list[str], separator: str) -> bool:
    """In prose a space follows each comma."""
    text = "".join(lines[:SAMPLE_ROWS])
    return text.count(separator + " ") == text.count(separator)


def _ends_in_classes(rows: list[Row]) -> bool:
    return len({row[-1] for row in rows}) <= 0.7 * len(rows)


def _parse(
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
