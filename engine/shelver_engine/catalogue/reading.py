"""Reading a catalogue file of any format."""

from dataclasses import replace
from pathlib import Path

from shelver_engine.catalogue.formats import HEAD_BYTES, format_of, recognised_format
from shelver_engine.catalogue.marc.catalogue import marc_catalogue
from shelver_engine.catalogue.marc.record import Serialisation
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout
from shelver_engine.catalogue.references.entries import ReferenceFormat
from shelver_engine.catalogue.roles import wanted_roles
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.cells import plain_cell, with_decimal_point
from shelver_engine.catalogue.tables.column_names import kind_key, name_key
from shelver_engine.catalogue.tables.columns import sample_values
from shelver_engine.catalogue.tables.records import table_catalogue
from shelver_engine.catalogue.tables.table import Table
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.schemes.contract import WHOLE, Scheme


def is_catalogue(path: Path) -> bool:
    """Reads only the start of the file."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        head = b""
    return recognised_format(path, head) is not None


def is_marc(file: CatalogueFile) -> bool:
    return isinstance(format_of(file, Layout()).reader, Serialisation)


def read_catalogue(
    file: CatalogueFile,
    layout: Layout,
    progress: Progress,
    *,
    need_labels: bool,
    with_fields: bool = False,
    prefer: Layout | None = None,
) -> Catalogue:
    """Every record, damaged ones included. Raises `LayoutNeeded` if the user has to choose.

    `prefer` is the layout of the examples. It fills in what `layout` leaves open, where it fits.
    """
    kind = format_of(file, layout)
    prefer = prefer or Layout()
    if layout.scheme is None and prefer.scheme:
        layout = replace(layout, depth=prefer.depth, keep_marks=prefer.keep_marks)
    layout = replace(layout, descriptive=layout.descriptive and prefer.descriptive)
    roles = wanted_roles(layout, prefer, need_labels)
    if isinstance(kind.reader, Serialisation):
        marc = kind.reader.read(file.data, layout.encoding, progress)
        return marc_catalogue(
            file, kind.name, marc, layout, prefer, roles, need_labels, with_fields, progress
        )
    if isinstance(kind.reader, ReferenceFormat):
        column = kind.reader.column_name
        label = column(layout.label) if layout.label else None
        subjects = layout.subjects and column(layout.subjects)
        layout = replace(
            layout, text=tuple(map(column, layout.text)), label=label, subjects=subjects
        )
    table = read_table(file, layout, progress, prefer)
    return table_catalogue(
        file, kind.name, table, layout, prefer, roles, need_labels, with_fields, progress
    )


def read_table(
    file: CatalogueFile, layout: Layout, progress: Progress, prefer: Layout | None = None
) -> Table:
    """The header and records of anything but MARC."""
    reader = format_of(file, layout).reader
    if isinstance(reader, Serialisation):
        raise ShelverError(f"{file.path.name} holds MARC records, not a table.")
    # The examples' MARC tags would match numbers among the cells.
    hinted = (name for name in prefer.text if not name.isdigit()) if prefer else ()
    named = (*(layout.text or hinted), layout.label or "", layout.subjects or "")
    wanted = set(map(name_key, named)) - {""}
    read = reader.read if isinstance(reader, ReferenceFormat) else reader
    table = read(file, layout, wanted, progress)
    if not table.rows:
        raise ShelverError(f"{file.path.name} holds no records.")
    return table


def read_captions(
    file: CatalogueFile, scheme: Scheme, depth: int, progress: Progress
) -> dict[str, str]:
    """Each class's caption, from a table with a column of classes and a column of words.

    Captions of narrower numbers are left out: that of 512.5 does not describe 512.
    """
    table = read_table(file, Layout(), progress)
    if len(table.header) < 2:
        raise ShelverError(f"{file.path.name} needs a column of classes and a column of captions.")
    number, caption = _caption_columns(table, scheme)
    captions: dict[str, str] = {}
    for position, row in enumerate(table.rows):
        progress.check()
        written = plain_cell(row[number])
        if scheme.is_decimal:
            written = with_decimal_point(written)
            written = _caption_number(written, scheme, depth)
        label = scheme.class_of(written, depth, keep_marks=True)
        whole = scheme.class_of(written, WHOLE, keep_marks=True)
        if "-" in written and written in scheme.topics:  # A range, such as 51- or QA75-76.
            label = whole = written
        # An unquoted comma in the last column only splits the caption.
        last = position in table.problems and caption == len(table.header) - 1
        words = " ".join((", ".join(row[caption:]) if last else row[caption]).split())
        if label and label == whole and words:
            captions.setdefault(label, words)
    if not captions:
        kind = f"{scheme.title} classes at depth {depth}" if scheme.is_numbered else "classes"
        raise ShelverError(f"{file.path.name} holds no captions for {kind}.")
    return captions


def _caption_number(written: str, scheme: Scheme, depth: int) -> str:
    """In a list of three-digit classes, 4 is 004 after a spreadsheet dropped its zeros."""
    is_cut = written.isdecimal() and not scheme.class_of(written, depth)
    return written.zfill(3) if is_cut and (depth >= 3 or written.endswith("0")) else written


def _caption_columns(table: Table, scheme: Scheme) -> tuple[int, int]:
    kinds = [kind_key(column) for column in table.header]
    samples = [sample_values(table, column) for column in table.header]
    columns = range(len(kinds))

    def numbers(column: int) -> int:
        values = samples[column] if scheme.is_numbered else ()
        return sum(bool(scheme.class_of(plain_cell(value), 3)) for value in values)

    number = max(
        columns,
        key=lambda column: (
            kinds[column] in names.ANY_CLASS and (numbers(column) > 0 or not scheme.is_numbered),
            numbers(column),
        ),
    )
    caption = max(
        (column for column in columns if column != number),
        key=lambda column: (
            kinds[column] in names.CAPTION | names.TEXT,
            sum(map(len, samples[column])),
        ),
    )
    return number, caption
