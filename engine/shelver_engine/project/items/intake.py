"""Turning what the user hands over into items to classify."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from shelver_engine.catalogue.reading import is_catalogue, read_catalogue
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, Record
from shelver_engine.catalogue.roles import missing_text_fields
from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import Found, Listing, walk
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.store.items import Item, check_item_count
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown, to_stored
from shelver_engine.vocabulary.headings import headings_to_json


@dataclass(frozen=True)
class Backlog:
    catalogue: Catalogue
    items: list[Item]
    warnings: tuple[str, ...]


class Inputs(NamedTuple):
    items: list[Item]
    notes: list[str]
    catalogue: Catalogue | None  # Where the items are all the records of one file.


def existing_paths(given: Iterable[Path | str] | Path) -> list[Path]:
    paths = [Path(given)] if isinstance(given, str | Path) else list(map(Path, given))
    for path in paths:
        if not path.exists():
            raise ShelverError(f"{shown(path)} does not exist.")
    return paths


def document_items(
    store: Store | None, documents: Sequence[Found], progress: Progress
) -> list[Item]:
    from shelver_engine.documents.extraction import read_documents

    check_item_count(len(documents))
    language = (store.settings.load() if store else Settings()).options.language
    readings = read_documents([found.path for found in documents], language, progress)
    return [
        Item(
            shown(found.path.name),
            reading.text,
            to_stored(found.path),
            problem=reading.problem,
            note=reading.note,
            stamp=None if reading.retry else stamp_of(found),
            date=reading.date,
        )
        for found, reading in zip(documents, readings, strict=True)
    ]


def skipped_items(listing: Listing, named: Collection[Path] = ()) -> list[Item]:
    """A row for everything passed over that the user might miss, or has `named`."""
    return [
        Item(shown(skip.path.name), "", to_stored(skip.path), problem=skip.reason)
        for skip in listing.skipped
        if not skip.clutter or skip.path in named
    ]


def read_documents_in(store: Store | None, paths: Sequence[Path], progress: Progress) -> list[Item]:
    """A row for each document and for each thing passed over, in the order of the inputs."""
    listings = [walk([path], progress) for path in paths]
    found = [document for listing in listings for document in listing.documents]
    documents = iter(document_items(store, found, progress))
    items = []
    for path, listing in zip(paths, listings, strict=True):
        rows = [*islice(documents, len(listing.documents)), *skipped_items(listing, named=[path])]
        items += sorted(rows, key=lambda item: (item.path or b"").split(b"/"))
    return items


def read_inputs(
    store: Store | None, paths: Sequence[Path], layout: Layout, progress: Progress
) -> tuple[list[Item], list[str], Catalogue | None]:
    """The items, notes on them, and their catalogue if that is the only input.

    A catalogue that is named is a list of items. Inside a folder it is one document.
    """

    def as_lines(path: Path) -> bool:
        return layout.lines and not is_catalogue(path) and _may_be_text(path)

    def is_list(path: Path) -> bool:
        return path.is_file() and (as_lines(path) or is_catalogue(path))

    items, notes, catalogue = [], [], None
    for are_lists, run in groupby(paths, is_list):
        group = list(run)
        if not are_lists:
            items += read_documents_in(store, group, progress)
            continue
        for path in group:
            try:
                backlog = read_backlog(store, path, replace(layout, lines=as_lines(path)), progress)
            except ShelverError as error:
                if len(paths) == 1:
                    raise
                items.append(Item(shown(path.name), "", to_stored(path), problem=str(error)))
                continue
            told = (*backlog.catalogue.notes, *backlog.warnings)
            notes += [f"{shown(path.name)}: {note}" for note in told]
            items += backlog.items
            catalogue = backlog.catalogue if len(paths) == 1 else None
    return items, notes, catalogue


def _may_be_text(path: Path) -> bool:
    """Lists come with any extension, so only the known formats of documents are ruled out."""
    from shelver_engine.documents.formats import TEXT, claimed_format

    try:
        return claimed_format(path) in (TEXT, None)
    except OSError:
        return False  # As a document, it gets a row that says why it cannot be read.


def typed_items(lines: Iterable[str]) -> list[Item]:
    tidy = (shown(" ".join(line.split())) for line in lines)
    return [Item(line, line) for line in tidy if line]


def with_record_headings(item: Item, record: Record) -> Item:
    if record.bare_text == record.text and not record.headings:
        return item
    bare = None if record.bare_text == record.text else record.bare_text
    return item._replace(headings=headings_to_json(record.headings), bare_text=bare)


def read_backlog(
    store: Store | None,
    path: Path,
    layout: Layout,
    progress: Progress,
    *,
    with_fields: bool = False,
) -> Backlog:
    """One item for each record of a catalogue file, read as the project's own catalogue is."""
    learnt = store.corpora.catalogue_layout() if store else None
    catalogue = read_catalogue(
        CatalogueFile.load(path),
        layout,
        progress,
        need_labels=False,
        with_fields=with_fields,
        prefer=learnt,
    )
    check_item_count(len(catalogue.records))
    stored = to_stored(path)
    items = [
        with_record_headings(
            Item(
                record.title,
                record.text,
                stored,
                record.row,
                record.problem,
                book=record.book.packed(),
            ),
            record,
        )
        for record in catalogue.records
    ]
    warnings: tuple[str, ...] = ()
    if learnt and (missing := missing_text_fields(learnt, catalogue)):
        warnings = (
            f"The examples have text in {', '.join(missing)}, which {shown(path.name)} lacks. "
            "Its suggestions will be less accurate than the examples promise.",
        )
    return Backlog(catalogue, items, warnings)
