"""From the rows of a table to records. RIS and BibTeX come this way too."""

import html
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from shelver_engine.catalogue import column_names as names
from shelver_engine.catalogue.assignments import Decider
from shelver_engine.catalogue.classing import MACHINE_GUESS, NO_CLASS, Classed, choose_classes
from shelver_engine.catalogue.column_names import kind_key
from shelver_engine.catalogue.columns import find_column, is_filled, pick_columns, sample_values
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, Record
from shelver_engine.catalogue.schemes import likely_scheme
from shelver_engine.catalogue.table import Table
from shelver_engine.labels import label_key
from shelver_engine.progress import Progress

_TITLE_LENGTH = 300
_BATCH = 5_000
_LIST_SEPARATOR = re.compile(r"[;|\n]")
_READING_STATES = ("to-read", "currently-reading", "read")  # Goodreads lists them as shelves.
_MARKUP = re.compile(r"</?(?:p|div|br|span|b|i|em|strong|ul|ol|li|h\d|a|font)\b[^<>]*>")


def table_catalogue(
    file: CatalogueFile,
    format_name: str,
    table: Table,
    layout: Layout,
    prefer: Layout,
    need_labels: bool,
    with_fields: bool,
    progress: Progress,
) -> Catalogue:
    text, label, notes = pick_columns(table, layout, prefer, need_labels)
    scheme = layout.scheme or prefer.scheme or "plain"
    layout = replace(layout, text=text, label=label, scheme=scheme, sheet=table.sheet)
    classes = [NO_CLASS] * len(table.rows)
    proposed = "plain"
    if label:
        classes, class_notes = _classes(table, label, layout, progress)
        notes += class_notes
        proposed = likely_scheme([plain_cell(value) for value in sample_values(table, label)])

    records: list[Record] = []
    for start in range(0, len(table.rows), _BATCH):
        progress.report("Reading records", start, len(table.rows))
        texts = _texts(table, text, start)
        records += [
            Record(
                row,
                whole[:_TITLE_LENGTH].partition("\n")[0].rstrip(),
                whole,
                name,
                number,
                None,
                why,
            )
            for row, whole, (name, number, why) in zip(
                range(start + 1, start + _BATCH + 1),
                texts,
                classes[start : start + _BATCH],
                strict=False,
            )
        ]
    for position, problem in table.problems.items():
        title = " ".join(" ".join(table.rows[position]).split())[:_TITLE_LENGTH]
        records[position] = Record.damaged(position + 1, problem, title)
    if with_fields:
        for position, row in enumerate(table.rows):
            progress.check()
            fields = tuple(pair for pair in zip(table.header, row, strict=False) if pair[1].strip())
            records[position] = records[position]._replace(fields=fields)
    notes = [*table.notes, *notes]
    empty = tuple(column for column in text if not is_filled(table, column))
    return Catalogue(
        file,
        format_name,
        layout,
        table.header,
        table.sheets,
        tuple(records),
        tuple(notes),
        proposed,
        empty,
    )


def plain_cell(cell: str) -> str:
    """Without the guards that keep a spreadsheet from changing it: ="004.6" and '=x."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _texts(table: Table, columns: tuple[str, ...], start: int) -> list[str]:
    rows = table.rows[start : start + _BATCH]
    parts = []
    for column in columns:
        position = table.header.index(column)
        cells = [row[position].strip() for row in rows]
        if kind_key(column) == "comments":  # Calibre keeps descriptions as HTML.
            cells = [html.unescape(_MARKUP.sub(" ", cell)).strip() for cell in cells]
        parts.append([cell.replace("\r\n", "\n") if "\r" in cell else cell for cell in cells])
    if len(parts) == 1:
        return parts[0]
    return ["\n".join(filter(None, cells)) for cells in zip(*parts, strict=True)]


def _classes(
    table: Table, label: str, layout: Layout, progress: Progress
) -> tuple[list[Classed], list[str]]:
    position = table.header.index(label)
    cells = [row[position] for row in table.rows]
    uses: Counter[str] = Counter()
    for start in range(0, len(cells), _BATCH):
        uses.update(cells[start : start + _BATCH])
    is_list = kind_key(label) in names.LISTS
    alone = {label_key(cell) for cell in uses} if layout.scheme == "plain" else None
    written = {cell: _values(plain_cell(cell), is_list, alone) for cell in uses}
    chosen, notes = choose_classes(written, uses, layout, progress)
    classes = [chosen[cell] for cell in cells]
    decider = find_column(table, names.ADDED_DECIDER)
    if label == names.ADDED_CLASS and decider:
        at = table.header.index(decider)
        classes = [
            MACHINE_GUESS if row[at] in (Decider.SURE, Decider.BULK) else classed
            for row, classed in zip(table.rows, classes, strict=True)
        ]
    return classes, notes


def _values(cell: str, is_list: bool, alone: Collection[str] | None) -> list[str]:
    """The classes in a cell. `alone` holds the column's whole cells, if they are plain names."""
    parts = _LIST_SEPARATOR.split(cell)
    if is_list:
        parts = parts if len(parts) > 1 else cell.split(",")
        return [part for part in parts if part.strip() not in _READING_STATES]
    # "Physics; Chemistry" is two classes, but "Language; general works" may be one name.
    if len(parts) == 1 or alone is None or all(label_key(part) in alone for part in parts):
        return parts
    return [cell]
