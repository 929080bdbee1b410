"""Learning from a catalogue file."""

import hashlib
from pathlib import Path

from shelver_engine.catalogue.reading import read_captions, read_catalogue
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, Record
from shelver_engine.catalogue.schemes import class_of
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.classes import class_ids, describe_classes
from shelver_engine.project.corpora import (
    Corpus,
    Findings,
    Kind,
    catalogue_layout,
    load_corpora,
    save_corpus,
)
from shelver_engine.project.entries import Entry, Standing, check_room, store_entries
from shelver_engine.project.file import Project
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.stored_paths import shown


def scan_catalogue(
    project: Project,
    path: Path,
    layout: Layout | None,
    progress: Progress,
    known: Corpus | None = None,
) -> int:
    """Add the file as a corpus, or read it again if it or its layout changed. Returns its id."""
    path = path.resolve()
    file = CatalogueFile.load(path)
    digest = hashlib.sha256(file.data).digest()
    known = known or _known_corpus(project, path, digest)
    layout = layout or (known.catalogue_layout if known else Layout())
    if known and (known.digest, known.catalogue_layout) == (digest, layout):
        return save_corpus(project, known, known.kind, path, known.layout, known.findings, digest)
    catalogue = read_catalogue(file, layout, progress, need_labels=True)
    labels = {record.label for record in catalogue.records if record.label}
    check_room(project, known.id if known else None, len(catalogue.records), labels)
    entries = [_entry(record) for record in catalogue.records]
    _refuse_unusable(catalogue, entries)
    resolved, findings = catalogue.layout, Findings(catalogue.notes)
    with project.database.transaction():
        corpus_id = save_corpus(
            project, known, Kind.CATALOGUE, path, resolved.to_json(), findings, digest
        )
        if known and known.catalogue_layout.depth != resolved.depth:
            _cut_decisions(project, resolved)
        store_entries(project, corpus_id, entries, progress)
    return corpus_id


def _known_corpus(project: Project, path: Path, digest: bytes) -> Corpus | None:
    """The corpus of this file, or a lost one with the same bytes."""
    corpora = load_corpora(project, Kind.CATALOGUE)
    here = [corpus for corpus in corpora if corpus.path.exists() and corpus.path.samefile(path)]
    lost = [corpus for corpus in corpora if corpus.digest == digest and not corpus.path.exists()]
    return next(iter(here + lost), None)


def _entry(record: Record) -> Entry:
    reason = record.problem or (None if record.label else record.unclassed or "It has no class.")
    if reason is None and not record.text.strip():
        reason = "It holds no text."
    return Entry(
        record.label,
        Standing.UNUSABLE if reason else Standing.EXAMPLE,
        None,
        record.row,
        record.title,
        record.call_number,
        reason,
        None,
        text_digest(record.text),
        record.text,
    )


def _refuse_unusable(catalogue: Catalogue, entries: list[Entry]) -> None:
    if all(entry.reason for entry in entries):
        cause = f"Record {entries[0].row}: {entries[0].reason}" if entries else "It is empty."
        name = shown(catalogue.file.path.name)
        raise ShelverError(f"{name} holds no record with both a text and a class. {cause}")


def _cut_decisions(project: Project, layout: Layout) -> None:
    """Bring the examples from a person's decisions to the corpus's new depth."""
    if layout.scheme not in ("dewey", "lcc"):
        return
    with project.database.transaction() as connection:
        rows = connection.execute(
            "SELECT examples.id, iif(call_number = '', name, call_number) FROM examples"
            " JOIN classes ON classes.id = class_id WHERE corpus_id = ?",
            [DECISIONS_CORPUS],
        ).fetchall()
        for example_id, number in rows:
            if label := class_of(number, layout.scheme, layout.depth):
                class_id = class_ids(connection, [label])[label]
                query = "UPDATE examples SET class_id = ? WHERE id = ?"
                connection.execute(query, (class_id, example_id))


def load_captions(project: Project, path: Path, progress: Progress) -> int:
    """Describe classes from a table of the user's own captions. Returns how many it held."""
    layout = catalogue_layout(project) or Layout()
    captions = read_captions(CatalogueFile.load(path), layout.scheme, layout.depth, progress)
    describe_classes(project, captions)
    return len(captions)
