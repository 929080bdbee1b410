"""Reading a vocabulary of subjects: SKOS, or a table."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from shelver_engine.catalogue.reading import read_table
from shelver_engine.catalogue.records import MAX_FILE_BYTES, CatalogueFile, Layout
from shelver_engine.catalogue.tables.cells import LIST_SEPARATOR, plain_cell
from shelver_engine.catalogue.tables.column_names import name_key
from shelver_engine.catalogue.tables.delimited import split_lines, text_of
from shelver_engine.catalogue.tables.table import Row, Table
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.labels import label_key, tidy_label
from shelver_engine.vocabulary.skos import STEP, read_skos
from shelver_engine.vocabulary.thesaurus import (
    Label,
    Subject,
    Thesaurus,
    check_label_count,
    language_code,
)

_NO_LABEL = "It has no label."
SKOS_EXTENSIONS = (".ttl", ".nt", ".n3", ".rdf", ".skos")
_START = rb"(?:\xef\xbb\xbf)?\s*+(?:#[^\n]*+\s++)*+"
_XML = re.compile(_START + rb"<(?:[?!]|\w+:RDF\b)")
_TURTLE = re.compile(_START + rb"(?:@prefix|@base|(?i:prefix|base) +\S*[:<]|<[^>\s]++>\s++<)")
_URI = re.compile(r"<?((?:[a-z][a-z\d+.-]*://|urn:)[^\s<>]+)>?|<([^\s<>]+)>", re.IGNORECASE)
_LANGUAGE = re.compile(r"(.*?)[\s_@(-]+([a-z]{2}(?:[-_][a-z]{2})?)\)?", re.IGNORECASE)
_NAMES = {
    "preferred": "label, labels, preflabel, skos:preflabel, preferred label, preferred term, term,"
    "terms, subject, subjects, heading, headings, subject heading, descriptor, keyword, keywords,"
    "name, concept, topic",
    "other": "altlabel, altlabels, skos:altlabel, alt, alternative, alternatives, synonym,"
    "alternative label, alternative labels, synonyms, use for, used for, uf, variants",
    "broader": "broader, skos:broader, broader term, broader terms, bt, parent",
    "uri": "uri, url, iri, id, identifier",
}
_KINDS = {name_key(name): kind for kind, names in _NAMES.items() for name in names.split(",")}


def is_skos(path: Path) -> bool:
    """By its name alone."""
    return (
        Path(path.name.lower().removesuffix(".gz").removesuffix(".zip")).suffix in SKOS_EXTENSIONS
    )


def read_vocabulary(file: CatalogueFile, progress: Progress) -> Thesaurus:
    try:
        inner = _unpacked(file)
        is_xml = bool(_XML.match(inner.data))
        if is_xml or is_skos(inner.path) or _TURTLE.match(inner.data):
            return read_skos(inner.data, is_xml, progress)
        return _from_table(inner, progress)
    except ShelverError as error:
        raise ShelverError(f"{shown(file.path.name)} is no usable vocabulary. {error}") from None


def _unpacked(file: CatalogueFile) -> CatalogueFile:
    """Large vocabularies are published packed."""
    path, suffix, packed = file.path, file.path.suffix.lower(), io.BytesIO(file.data)
    try:
        if suffix == ".gz":
            path, data = (
                path.with_suffix(""),
                gzip.GzipFile(fileobj=packed).read(MAX_FILE_BYTES + 1),
            )
        elif suffix == ".zip":
            archive = zipfile.ZipFile(packed)
            member = max(archive.infolist(), key=lambda each: each.file_size)
            path, data = Path(member.filename), archive.open(member).read(MAX_FILE_BYTES + 1)
        else:
            return file
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise ShelverError(f"It cannot be unpacked: {error}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise ShelverError(f"Unpacked, it is larger than {MAX_FILE_BYTES // 1_000_000} MB.")
    return CatalogueFile(path, data)


def _from_table(file: CatalogueFile, progress: Progress) -> Thesaurus:
    table = _annif_table(file, progress) or _headed_table(file, progress)
    columns = list(enumerate(map(_column, table.header)))
    subjects: dict[str, Subject] = {}
    parents: dict[str, list[str]] = {}
    count = 0
    for position, row in enumerate(table.rows):
        progress.report(STEP, position, len(table.rows))
        labels, uri, broader = _parts(row, columns)
        problem = table.problems.get(position)
        if problem or not any(label.preferred for label in labels):
            quoted = " ".join(row).strip()[:80]
            raise ShelverError(f"{_line(file, row, position)}, “{quoted}”: {problem or _NO_LABEL}")
        check_label_count(count := count + len(labels))
        key = uri or label_key(labels[0].text)
        earlier = subjects[key].labels if key in subjects else ()
        subjects[key] = Subject(tuple(dict.fromkeys((*earlier, *labels))), uri)
        if broader:
            parents.setdefault(key, []).extend(broader)
    if not parents:
        return Thesaurus(list(subjects.values()))
    listed = list(enumerate(subjects.values()))
    places = {label_key(label.text): at for at, each in listed for label in each.labels}
    places |= {label_key(each.uri): at for at, each in listed if each.uri}
    for key, names in parents.items():
        found = {places.get(label_key(name.strip("<> ")), -1) for name in names} - {-1}
        subjects[key] = subjects[key]._replace(broader=tuple(sorted(found)))
    return Thesaurus(list(subjects.values()))


def _line(file: CatalogueFile, row: Row, position: int) -> str:
    """A table's reader counts records, so the line is found by the row's first cell."""
    first = next((cell.strip() for cell in row if cell.strip()), "").encode()
    if file.data.count(first) != 1:
        return f"Row {position + 1:,} of the table"
    return f"Line {file.data.count(bytes([10]), 0, file.data.find(first)) + 1:,}"


def _annif_table(file: CatalogueFile, progress: Progress) -> Table | None:
    """Annif's TSV has no header and no quoting: an address, a label, and perhaps a notation."""
    if not re.match(rb"(?:\xef\xbb\xbf)?\s*+<?\w+:[^\s,;]+\t", file.data):
        return None
    rows = []
    for number, line in enumerate(split_lines(text_of(file, Layout())[0], progress), 1):
        uri, _, rest = line.strip().partition("\t")
        label = rest.partition("\t")[0].strip()
        if uri and not (label and ":" in uri and " " not in uri.strip()):
            raise ShelverError(
                f"Line {number:,} is damaged: it needs an address, a tab and a label."
            )
        if (
            label.startswith('"')
            and label.endswith('"')
            and '"' not in label[1:-1].replace('""', "")
        ):
            label = label[1:-1].replace('""', '"')  # A spreadsheet has saved it.
        rows += [(uri, label)] if uri else []
    return Table(("uri", "label"), rows)


def _headed_table(file: CatalogueFile, progress: Progress) -> Table:
    is_list = file.path.suffix.lower() == ".txt" and b"\t" not in file.data[:10_000]
    table = read_table(file, Layout(lines=is_list), progress)
    rows = [table.header, *table.rows] if table.has_header and not is_list else list(table.rows)
    for at, row in enumerate(rows[:50]):
        kinds = [_column(cell)[0] for cell in row]
        if "preferred" in kinds and (at == 0 or sum(map(bool, kinds)) > 1):
            shift = at + 1 - (len(rows) - len(table.rows))
            problems = {place - shift: cause for place, cause in table.problems.items()}
            return replace(table, header=row, rows=rows[at + 1 :], problems=problems)
    # Without a header: one column of labels, and perhaps one of addresses.
    header = tuple("uri" if _URI.fullmatch(cell.strip()) else "label" for cell in rows[-1])
    if header.count("label") != 1:
        raise ShelverError("It needs a column named “label”.")
    return replace(table, header=header, rows=rows if "uri" not in header else table.rows)


def _column(name: str) -> tuple[str, str]:
    """Its kind, and its language, as in "label_de"."""
    parts = _LANGUAGE.fullmatch(name.strip()[:100])
    if name_key(name) not in _KINDS and parts:
        return _KINDS.get(name_key(parts[1]), ""), language_code(parts[2])
    return _KINDS.get(name_key(name), ""), ""


def _parts(
    row: Row, columns: Sequence[tuple[int, tuple[str, str]]]
) -> tuple[list[Label], str | None, list[str]]:
    labels, uri, broader = [], None, []
    for at, (kind, language) in columns:
        cell = plain_cell(row[at]) if kind else ""
        if cell and kind == "preferred":
            labels.append(Label(tidy_label(cell), language))
        elif cell and kind == "uri":
            uri = uri or cell.strip("<>")
        elif cell:
            parts = list(filter(None, map(tidy_label, LIST_SEPARATOR.split(cell))))
            broader += parts if kind == "broader" else []
            labels += [Label(part, language, False) for part in parts if kind == "other"]
    return sorted(labels, key=lambda label: not label.preferred), uri, broader
