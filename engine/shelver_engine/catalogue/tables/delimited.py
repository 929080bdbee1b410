"""CSV, TSV and plain lists of titles."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from shelver_engine.catalogue.records import MAX_FILE_BYTES, CatalogueFile, Layout, check_count
from shelver_engine.catalogue.tables.quoting import parse_rows
from shelver_engine.catalogue.tables.table import (
    SAMPLE_ROWS,
    Row,
    Table,
    build_table,
    known_names,
)
from shelver_engine.decoding import text_and_encoding
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"  # A separator that no table holds.
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000
_LIBRARYTHING = b"Book Id\tTitle\tSort Character\t"
_CHUNK = 1 << 20
_OTHER_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # `splitlines` ends a line at these too.


def text_of(file: CatalogueFile, layout: Layout) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    # LibraryThing writes UTF-8, with stray MARC-8 bytes from the records behind its export.
    if file.data.startswith(_LIBRARYTHING) and layout.encoding in (None, "utf-8"):
        text, encoding = file.data.decode("utf-8", "replace"), "utf-8"
    else:
        text, encoding = text_and_encoding(file.data, layout.encoding)
    if text[:4096].count("\0") * 20 > len(text[:4096]):
        raise ShelverError(f"{file.path.name} does not hold text, or not in this encoding.")
    return text.replace("\0", "").rstrip("\x1a"), encoding


def encoding_notes(text: str, encoding: str, layout: Layout) -> tuple[str, ...]:
    if layout.encoding or text.isascii() or encoding.lower().startswith("utf"):
        return ()
    return (
        f"It is not valid UTF-8, so it is read as {encoding}. If its letters look wrong, name "
        "its encoding, or look for a stray byte.",
    )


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
    lines = split_lines(text_of(file, layout)[0], progress)
    rows = [(title,) for line in lines if (title := line.strip())]
    check_count(len(rows))
    return Table(("Title",), rows)


def read_delimited(
    file: CatalogueFile, layout: Layout, wanted: Collection[str], progress: Progress
) -> Table:
    csv.field_size_limit(MAX_FILE_BYTES)
    text, encoding = text_of(file, layout)
    notes = encoding_notes(text, encoding, layout)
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
    rows, problems = parse_rows(lines, separator, width, progress)
    table = build_table(rows, problems, wanted, progress)
    return replace(
        table,
        notes=(*table.notes, *notes),
        separator=separator if separator in _SEPARATORS else ",",
    )


def _sample(lines: list[str], separator: str) -> list[Row]:
    size = count = 0
    for count, line in enumerate(lines, 1):
        size += len(line)
        if size > _SAMPLE_CHARACTERS and count > 20:
            break
    rows, problems = parse_rows(lines[:count], separator, 0, Progress(), SAMPLE_ROWS)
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
