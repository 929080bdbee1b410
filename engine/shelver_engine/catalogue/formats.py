"""The table of catalogue formats, and which one a file has."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from shelver_engine.catalogue.delimited import read_delimited, read_lines
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.table import Table
from shelver_engine.progress import Progress

TableReader = Callable[[CatalogueFile, Layout, Collection[str], Progress], Table]


@dataclass(frozen=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    reader: TableReader


CSV = Format("CSV", (".csv", ".tsv", ".tab"), read_delimited)
LINES = Format("List of titles", (), read_lines)
