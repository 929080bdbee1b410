"""The table of catalogue formats, and which of them a file has."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.marc import binary, marcxml, mnemonic
from shelver_engine.catalogue.marc.record import Serialisation
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.references import bibtex, dialects
from shelver_engine.catalogue.references.entries import ReferenceFormat
from shelver_engine.catalogue.tables.delimited import read_delimited, read_lines
from shelver_engine.catalogue.tables.table import Table
from shelver_engine.catalogue.tables.workbooks.reading import read_workbook
from shelver_engine.progress import Progress

HEAD_BYTES = 16_384
# The collection holds the keys of the column names that the user gave.
TableReader = Callable[[CatalogueFile, Layout, Collection[str], Progress], Table]


@dataclass(frozen=True)
class Format:
    name: str
    extensions: tuple[str, ...]  # The usual one first.
    reader: TableReader | ReferenceFormat | Serialisation
    signature: re.Pattern[bytes] | None = None  # How a file starts, whatever its extension.


def _starting(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:" + pattern + b")", re.DOTALL)


_FEW_LINES = rb"(?:[^\r\n]{0,200}+[\r\n]++){0,8}?"
MARC = Format(
    "MARC",
    (".mrc", ".marc", ".mrc8", ".marc21"),
    binary.BINARY,
    # The first record may be the damaged one.
    _starting(
        binary.LEADER.pattern
        + rb"|[ -~]{24}\d{24}[^\x1e]*+\x1e|[^\x1d]*+\x1d\s*+"
        + binary.LEADER.pattern
    ),
)
MARCXML = Format(
    "MARCXML",
    (".xml", ".marcxml"),
    marcxml.MARCXML,
    _starting(rb"(?=<)(?!(?i:<!doctype html|<html)).*?" + marcxml.MARC_ELEMENT.pattern),
)
MRK = Format(
    "MARC text", (".mrk", ".mrk8"), mnemonic.MNEMONIC, _starting(rb"=(?:LDR|000)  [ -~]{20}")
)
RIS = Format("RIS", (".ris",), dialects.RIS, _starting(_FEW_LINES + rb"TY  - [A-Z]"))
PUBMED = Format(
    "PubMed",
    (".nbib", ".medline"),
    dialects.PUBMED,
    _starting(_FEW_LINES + rb"(?:PMID- ?\d+|OWN - \w+)\s+[A-Z]{2,4} *- "),
)
ENDNOTE = Format(
    "EndNote", (".enw",), dialects.ENDNOTE, _starting(_FEW_LINES + rb"%0 [A-Z][^\r\n]*+\s++%\S ")
)
WEB_OF_SCIENCE = Format(
    "Web of Science",
    (".ciw",),
    dialects.WEB_OF_SCIENCE,
    _starting(_FEW_LINES + rb"PT [A-Z]\s++(?:A[UF]|B[AE]|CA|GP|TI) "),
)
REFWORKS = Format(
    "RefWorks",
    (".refworks",),
    dialects.REFWORKS,
    _starting(_FEW_LINES + rb"RT [A-Z][a-z][^\r\n]*+\s++(?:SR|ID|A1|T1) "),
)
BIBTEX = Format(
    "BibTeX",
    (".bib", ".bibtex"),
    bibtex.BIBTEX,
    _starting(rb"(?:%[^\r\n]*+\s++)*+@[A-Za-z]+\{[^\s,{}]+,\s*[\w-]+\s*="),
)
WORKBOOK = Format("Workbook", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_workbook)
# Web of Science calls its table savedrecs.txt.
CSV = Format("CSV", (".csv", ".tsv", ".tab"), read_delimited, _starting(rb"PT\t(?:\w\w\t)+?TI\t"))
LINES = Format("List of titles", (), read_lines)
_TAGGED = (RIS, PUBMED, ENDNOTE, WEB_OF_SCIENCE, REFWORKS)
FORMATS = (MARC, MARCXML, MRK, *_TAGGED, BIBTEX, WORKBOOK, CSV, LINES)

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def recognised_format(path: Path, head: bytes) -> Format | None:
    """By the first bytes, then by the extension. None for what is more likely a document."""
    suffix = path.suffix.lower()
    by_name = next((kind for kind in FORMATS if suffix in kind.extensions), None)
    if head.startswith(_WORKBOOK_STARTS):
        return WORKBOOK if by_name in (WORKBOOK, CSV) else None
    if head[:2] in (b"\xff\xfe", b"\xfe\xff"):
        head = head.decode("utf-16", "ignore").encode()
    for kind in FORMATS:
        # A table's quoted cell may hold tagged lines.
        in_table = by_name is CSV and kind in _TAGGED
        if kind.signature and kind.signature.match(head) and not in_table:
            return kind
    if suffix == ".xls" and b"\t" in head and not head.lstrip().startswith(b"<"):
        return CSV  # Many programs give tab-separated text this extension.
    return None if suffix == ".xml" else by_name


def format_of(file: CatalogueFile, layout: Layout) -> Format:
    """For a file that is to be read as a catalogue. Other text is taken as a table."""
    kind = recognised_format(file.path, file.data[:HEAD_BYTES])
    if kind is None and file.path.suffix.lower() == ".xml":
        return MARCXML
    return LINES if layout.lines and kind in (None, CSV) else kind or CSV
