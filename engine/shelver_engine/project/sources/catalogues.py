"""Learning from a catalogue file."""

import hashlib
from dataclasses import replace
from pathlib import Path

from shelver_engine.catalogue.assignments import damage_note
from shelver_engine.catalogue.classing import NO_CLASS
from shelver_engine.catalogue.reading import is_marc, read_catalogue
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, LayoutNeeded, Record
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.items.lists import follow_text_fields, relocate_lists
from shelver_engine.project.overview import load_overview
from shelver_engine.project.sources.entries import check_class_count, check_room, store_entries
from shelver_engine.project.sources.headed import headed_records, store_headed
from shelver_engine.project.sources.renumbering import renumber
from shelver_engine.store.corpora import Corpus, CorpusKind, ScanFindings
from shelver_engine.store.examples import Entry, Standing
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown


def scan_catalogue(
    store: Store,
    file: CatalogueFile,
    layout: Layout | None,
    progress: Progress,
    known: Corpus | None = None,
    is_reference: bool | None = None,
) -> int:
    """Add the file as a corpus, or read it again if it or its layout changed. Returns its id."""
    path = file.path.resolve()
    file = replace(file, path=path)
    digest = hashlib.sha256(file.data).digest()
    known = known or _known_corpus(store, path, digest)
    layout = layout or (known.catalogue_layout if known else Layout())
    if is_reference is None:
        is_reference = bool(known and known.is_reference)
    if known and known.path != path and not known.path.exists():
        relocate_lists(store, known.path, path)
    was_read = known and (known.digest, known.catalogue_layout) == (digest, layout)
    if known and was_read and known.is_reference == is_reference:
        return store.corpora.save(replace(known, path=path, layout=layout.to_json()))
    catalogue = _read(file, layout, known, progress)
    entries = [_entry(record) for record in catalogue.records]
    labels = {entry.label for entry in entries if entry.label}
    check_room(
        store,
        known.id if known else None,
        len(catalogue.records),
        set() if is_reference else labels,
    )
    headed, notes = headed_records(catalogue.records) if catalogue.subjects else [], catalogue.notes
    if layout.subjects and not headed:
        raise ShelverError(f"{shown(path.name)} holds no record with both a text and a subject.")
    if layout.subjects and not labels:
        entries, notes = [], (*notes, *_subjects_only(catalogue))
    else:
        _refuse_unusable(catalogue, entries)
    resolved = catalogue.layout
    findings = ScanFindings(notes, numbers_items=catalogue.numbers_items)
    with store.transaction():
        before = known.catalogue_layout if known else store.corpora.catalogue_layout()
        if is_reference:
            _check_scheme(store, known, resolved, path)
        if known and known.is_reference != is_reference:
            store.settings.mark_changed()
        if resolved.rules.is_numbered:  # First, so that corrections are at the new depth.
            renumber(store, before, resolved, progress)
        scanned = Corpus(CorpusKind.CATALOGUE, path, resolved.to_json(), digest, findings)
        corpus_id = store.corpora.save(
            replace(scanned, id=known.id if known else 0, is_reference=is_reference)
        )
        store_entries(store, corpus_id, entries, progress, are_paths=False)
        store_headed(store, corpus_id, headed)
        check_class_count(load_overview(store).own_class_count)
        if known and known.catalogue_layout.text != resolved.text:
            follow_text_fields(store, known.catalogue_layout, resolved, progress)
    return corpus_id


def _check_scheme(store: Store, known: Corpus | None, layout: Layout, path: Path) -> None:
    """Another library's records must not change the scheme of this one."""
    own = store.corpora.catalogue_layout()
    others = [
        one for one in store.corpora.load(CorpusKind.CATALOGUE) if not known or one.id != known.id
    ]
    if own and (others or not known) and own.rules is not layout.rules:
        raise ShelverError(
            f"The classes of {shown(path.name)} are read as {layout.rules.title}, and the "
            f"project's are {own.rules.title}. Reference records need the project's scheme."
        )


def _read(
    file: CatalogueFile, layout: Layout, known: Corpus | None, progress: Progress
) -> Catalogue:
    """What Shelver picked in an earlier state of the file, it picks again, and says so."""

    def read(layout: Layout) -> Catalogue:
        return read_catalogue(file, layout, progress, need_labels=True)

    if known is None:
        return read(layout)
    try:
        # A table keeps its class column while it has it. In MARC the scheme settles the fields.
        catalogue = read(layout.reopened() if is_marc(file) else layout.reopened("text"))
    except LayoutNeeded:
        catalogue = read(layout.reopened())
    now, notes = catalogue.layout, catalogue.notes
    if layout.text and now.text != layout.text:
        notes += (f"The text now comes from {', '.join(f'“{name}”' for name in now.text)}.",)
    if layout.label and now.label != layout.label:
        notes += (f"The class now comes from “{now.label}”, not from “{layout.label}”.",)
    return replace(catalogue, notes=notes)


def _known_corpus(store: Store, path: Path, digest: bytes) -> Corpus | None:
    """The corpus of this file, or a lost one with the same bytes."""
    corpora = store.corpora.load(CorpusKind.CATALOGUE)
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
        book=record.book.packed(),
    )


def _subjects_only(catalogue: Catalogue) -> list[str]:
    notes = ["No class was found, so only subjects are learnt from it."]
    if damaged := [record.row for record in catalogue.records if record.problem]:
        notes.append(damage_note(damaged, "left out"))
    return notes


def _refuse_unusable(catalogue: Catalogue, entries: list[Entry]) -> None:
    if all(entry.reason for entry in entries):
        telling = min(entries, key=lambda entry: entry.reason == NO_CLASS.unclassed)
        name = shown(catalogue.file.path.name)
        raise ShelverError(
            f"{name} holds no record with both a text and a class. "
            f"Record {telling.row}: {telling.reason}"
        )
