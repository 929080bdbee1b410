"""From the rows of a table to records. RIS and BibTeX come this way too."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import overload

from shelver_engine.catalogue.assignments import is_machine
from shelver_engine.catalogue.classing import MACHINE_GUESS, NO_CLASS, Classed, choose_classes
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, Record
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.column_names import kind_key
from shelver_engine.catalogue.tables.columns import (
    find_column,
    is_filled,
    pick_columns,
    sample_values,
)
from shelver_engine.catalogue.tables.table import Table
from shelver_engine.counting import counted
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.labels import label_key
from shelver_engine.vocabulary.schemes import likely_scheme, lost_zeros

_TITLE_LENGTH = 300
_BATCH = 5_000
_LIST_SEPARATOR = re.compile(r"[;|\n]")
_READING_STATES = ("to-read", "currently-reading", "read")  # Goodreads lists them as shelves.
_DEFUSED = ("'=", "'+", "'-", "'@")
_MARKUP = re.compile(r"</?(?:p|div|br|span|b|i|em|strong|ul|ol|li|h\d|a|font)\b[^<>]*>")


@dataclass(frozen=True)
class _Records(Sequence[Record]):
    """Makes each record when it is asked for.

    Python's collector would visit a million kept ones again and again, and stop the window.
    """

    table: Table
    texts: list[str]
    classes: list[Classed]
    with_fields: bool

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, range(len(self)))

    @overload
    def __getitem__(self, at: int) -> Record: ...

    @overload
    def __getitem__(self, at: slice) -> tuple[Record, ...]: ...

    def __getitem__(self, at: int | slice) -> Record | tuple[Record, ...]:
        found = range(len(self))[at]
        return tuple(map(self._record, found)) if isinstance(found, range) else self._record(found)

    def _record(self, position: int) -> Record:
        table, text = self.table, self.texts[position]
        fields: tuple[tuple[str, str], ...] = ()
        if self.with_fields:
            cells = zip(table.header, table.rows[position], strict=False)
            fields = tuple(pair for pair in cells if pair[1].strip())
        if position in table.problems:
            title = " ".join(" ".join(table.rows[position]).split())[:_TITLE_LENGTH]
            return Record(position + 1, title, "", None, "", table.problems[position], None, fields)
        title = text[:_TITLE_LENGTH].partition("\n")[0].rstrip()
        label, number, why = self.classes[position]
        return Record(position + 1, title, text, label, number, None, why, fields)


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
    layout = replace(layout.filled(text, label, scheme), sheet=table.sheet)
    classes = [NO_CLASS] * len(table.rows)
    proposed = "plain"
    if label:
        classes, class_notes = _classes(table, label, layout, progress)
        classes = _heeding_deciders(table, label, classes, layout, progress)
        notes += class_notes
        proposed = likely_scheme([plain_cell(value) for value in sample_values(table, label)])

    texts: list[str] = []
    for start in range(0, len(table.rows), _BATCH):
        progress.report("Reading records", start, len(table.rows))
        texts += _texts(table, text, start)
    notes = [*table.notes, *notes]
    empty = tuple(column for column in text if not is_filled(table, column))
    return Catalogue(
        file,
        format_name,
        layout,
        table.header,
        table.sheets,
        _Records(table, texts, classes, with_fields),
        tuple(notes),
        proposed,
        empty,
    )


def plain_cell(cell: str) -> str:
    """Without the guards that keep a spreadsheet from changing it: ="004.6" and '=x."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(_DEFUSED) else cell


def _texts(table: Table, columns: tuple[str, ...], start: int) -> list[str]:
    rows = table.rows[start : start + _BATCH]
    parts = []
    for column in columns:
        position = table.header.index(column)
        cells = [row[position].strip() for row in rows]
        cells = [cell[1:] if cell.startswith(_DEFUSED) else cell for cell in cells]
        if kind_key(column) == names.CALIBRE_BODY:  # It holds HTML.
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
    mended = _restore_zeros(written, uses) if layout.scheme == "dewey" else []
    chosen, notes = choose_classes(written, uses, layout, progress)
    return [chosen[cell] for cell in cells], mended + notes


def _restore_zeros(written: dict[str, list[str]], uses: Counter[str]) -> list[str]:
    """Mends the Dewey numbers among each cell's values, and returns a note if there were any."""
    whole = lost_zeros({values[0] for values in written.values() if len(values) == 1})
    cells = [cell for cell, values in written.items() if len(values) == 1 and values[0] in whole]
    if not cells:
        return []
    short = written[cells[0]][0]
    written.update({cell: [whole[written[cell][0]]] for cell in cells})
    count = counted(sum(uses[cell] for cell in cells))
    return [f"A spreadsheet dropped zeros in {count}, so {short} is read as {whole[short]}."]


def _heeding_deciders(
    table: Table, label: str, classes: list[Classed], layout: Layout, progress: Progress
) -> list[Classed]:
    """In Shelver's own export, its guesses are no classes, and a person's decisions are."""

    def without_guesses(decider: str, classes: list[Classed]) -> list[Classed]:
        at = table.header.index(decider)
        return [
            MACHINE_GUESS if is_machine(row[at]) else classed
            for row, classed in zip(table.rows, classes, strict=True)
        ]

    listed = find_column(table, names.LISTED_DECIDER)
    if listed and label == find_column(table, names.LISTED_CLASS):
        return without_guesses(listed, classes)
    added, decider = find_column(table, names.ADDED_CLASS), find_column(table, names.ADDED_DECIDER)
    if not (added and decider):
        return classes
    if label == added:
        return without_guesses(decider, classes)
    decided = _classes(table, added, layout, progress)[0]
    own, theirs = (
        {label_key(one.label) for one in set(column) if one.label} for column in (classes, decided)
    )
    if layout.scheme == "plain" and not own & theirs:
        return classes  # The export was about another column.
    return [
        later if first is NO_CLASS else first
        for first, later in zip(classes, without_guesses(decider, decided), strict=True)
    ]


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
