"""Reading a catalogue file of any format."""

from pathlib import Path

from shelver_engine.catalogue.column_names import name_key
from shelver_engine.catalogue.formats import CSV, LINES
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout
from shelver_engine.catalogue.table_records import table_catalogue
from shelver_engine.progress import Progress


def is_catalogue(path: Path) -> bool:
    return path.suffix.lower() in CSV.extensions


def read_catalogue(
    file: CatalogueFile,
    layout: Layout,
    progress: Progress,
    *,
    need_labels: bool,
    with_fields: bool = False,
    prefer: Layout | None = None,
) -> Catalogue:
    kind = LINES if layout.lines else CSV
    table = kind.reader(file, layout, {name_key(name) for name in layout.text}, progress)
    return table_catalogue(
        file, kind.name, table, layout, prefer or Layout(), need_labels, with_fields, progress
    )


def missing_text_fields(examples_layout: Layout, backlog: Catalogue) -> tuple[str, ...]:
    read = set(map(name_key, backlog.layout.text))
    return tuple(name for name in examples_layout.text if name_key(name) not in read)
