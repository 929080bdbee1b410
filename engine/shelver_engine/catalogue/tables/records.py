"""From the rows of a table to records. RIS and BibTeX come this way too."""

import html
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import overload

from shelver_engine.catalogue.classing import MACHINE_GUESS, NO_CLASS, Classed, choose_classes
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, Record, Role
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.books import book_reader
from shelver_engine.catalogue.tables.cells import (
    DEFUSED,
    LIST_SEPARATOR,
    plain_cell,
    with_decimal_point,
)
from shelver_engine.catalogue.tables.column_names import kind_key
from shelver_engine.catalogue.tables.columns import (
    find_column,
    is_filled,
    pick_columns,
    sample_values,
)
from shelver_engine.catalogue.tables.earlier_export import EarlierExport
from shelver_engine.catalogue.tables.subjects import SubjectColumns, named_column, subject_columns
from shelver_engine.catalogue.tables.table import Row, Table
from shelver_engine.counting import counted
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.call_numbers.book import Book
from shelver_engine.vocabulary.labels import label_key
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import PLAIN, likely_scheme

_TITLE_LENGTH = 300
_BATCH = 5_000
_READING_STATES = ("to-read", "currently-reading", "read")  # Goodreads lists them as shelves.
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
    subjects: SubjectColumns
    bare_texts: list[str]
    book_of: Callable[[Row], Book]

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
        headings = self.subjects.headings(table.rows[position]) if self.subjects.names else ()
        bare = self.bare_texts[position]
        return Record(
            position + 1,
            title,
            text,
            label,
            number,
            None,
            why,
            fields,
            headings=headings,
            bare_text=bare,
            book=self.book_of(table.rows[position]),
        )


def table_catalogue(
    file: CatalogueFile,
    format_name: str,
    table: Table,
    layout: Layout,
    prefer: Layout,
    roles: frozenset[Role],
    need_labels: bool,
    with_fields: bool,
    progress: Progress,
) -> Catalogue:
    named_subjects = named_column(table, layout, prefer)
    text, label, notes = pick_columns(table, layout, prefer, roles, need_labels, named_subjects)
    subjects = SubjectColumns()
    if layout.reads_subjects(need_labels):
        subjects = subject_columns(table, named_subjects, label)
    bare = subjects.other_text(text)
    scheme = layout.scheme or prefer.scheme or PLAIN.name
    layout = replace(layout.filled(text, label, scheme), sheet=table.sheet)
    classes = [NO_CLASS] * len(table.rows)
    proposed = PLAIN
    if label:
        classes, class_notes = _classes(table, label, layout, progress)
        classes = _heeding_deciders(table, label, classes, layout, progress)
        notes += class_notes
        sample = map(plain_cell, sample_values(table, label))
        named = (one for one, keys in names.SCHEME_COLUMNS.items() if kind_key(label) in keys)
        proposed = likely_scheme(list(map(with_decimal_point, sample)), next(named, PLAIN))

    texts: list[str] = []
    bare_texts: list[str] = []
    for start in range(0, len(table.rows), _BATCH):
        progress.report("Reading records", start, len(table.rows))
        texts += _texts(table, text, start)
        bare_texts += texts[start:] if bare == text else _texts(table, bare, start)
    notes = [*table.notes, *notes]
    empty = tuple(column for column in text if not is_filled(table, column))
    return Catalogue(
        file,
        format_name,
        layout,
        table.header,
        table.sheets,
        _Records(
            table,
            texts,
            classes,
            with_fields,
            subjects,
            bare_texts,
            book_reader(table, layout.rules),
        ),
        tuple(notes),
        proposed.name,
        empty,
        next(iter(subjects.names), ""),
        kind_key(label or "") in names.CALL_NUMBER,
    )


def _texts(table: Table, columns: tuple[str, ...], start: int) -> list[str]:
    rows = table.rows[start : start + _BATCH]
    parts = [] if columns else [[""] * len(rows)]
    for column in columns:
        position = table.header.index(column)
        cells = [row[position].strip() for row in rows]
        cells = [cell[1:] if cell.startswith(DEFUSED) else cell for cell in cells]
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
    kind = kind_key(label)
    if kind in names.LISTS:
        states = _reading_states(table, uses)
        written = {cell: [one for one in _listed(cell) if one not in states] for cell in uses}
    else:
        is_list = kind in names.CATEGORIES | names.HEADINGS or kind in names.LIST_TAGS
        alone = None if layout.rules.is_numbered else {label_key(cell) for cell in uses}
        written = {cell: _values(plain_cell(cell), None if is_list else alone) for cell in uses}
    if layout.rules.is_decimal:
        written = {cell: list(map(with_decimal_point, values)) for cell, values in written.items()}
    mended = _restore_zeros(written, uses, layout.rules)
    chosen, notes = choose_classes(written, uses, layout, progress)
    return [chosen[cell] for cell in cells], mended + notes


def _restore_zeros(written: dict[str, list[str]], uses: Counter[str], scheme: Scheme) -> list[str]:
    """Mends the numbers among each cell's values, and returns a note if there were any."""
    whole = scheme.lost_zeros({values[0] for values in written.values() if len(values) == 1})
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
    listed = EarlierExport.find(table, names.LISTED_OUTCOME)
    is_listed = listed and listed.column == label and find_column(table, "decided by")
    earlier = listed if is_listed else EarlierExport.find(table)
    if earlier is None:
        return classes
    if earlier.column == label:
        classes, decided = [NO_CLASS] * len(classes), classes
    elif layout.rules.is_numbered or earlier.is_about(label):
        decided = _classes(table, earlier.column, layout, progress)[0]
    else:
        return classes
    heeded = []
    for row, own, later in zip(table.rows, classes, decided, strict=True):
        progress.check()
        outcome = earlier.outcome(row)
        if own is NO_CLASS or (outcome.is_typed_over and later.label):
            if later.label and layout.rules.is_numbered:
                spine = earlier.spine(row, later.call_number, layout.rules)
                later = later._replace(call_number=spine or later.call_number)
            heeded.append(MACHINE_GUESS if outcome.is_guess else later)
        else:
            heeded.append(own)
    return heeded


def _listed(cell: str) -> list[str]:
    parts = LIST_SEPARATOR.split(plain_cell(cell))
    return [part.strip() for part in (parts if len(parts) > 1 else parts[0].split(","))]


def _reading_states(table: Table, cells: Collection[str]) -> set[str]:
    """Readers add states of their own, such as "abandoned". Some shelve by nothing else."""
    states = set(_READING_STATES)
    if column := find_column(table, names.READING_STATE):
        at = table.header.index(column)
        own = states | {row[at].strip() for row in table.rows}
        if any(shelf and shelf not in own for cell in cells for shelf in _listed(cell)):
            return own
    return states


def _values(cell: str, alone: Collection[str] | None) -> list[str]:
    """The classes in a cell. `alone` holds the column's whole cells, if each may be one name."""
    parts = LIST_SEPARATOR.split(cell)
    # "Physics; Chemistry" is two classes, but "Language; general works" may be one name.
    if len(parts) == 1 or alone is None or all(label_key(part) in alone for part in parts):
        return parts
    return [cell]
