"""Turning what the user hands over into items to classify."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from shelver_engine.catalogue.reading import missing_text_fields, read_catalogue
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout
from shelver_engine.documents.walk import Found, Listing, walk
from shelver_engine.errors import ShelverError
from shelver_engine.limits import MAX_LIST_ITEMS
from shelver_engine.progress import Progress
from shelver_engine.project.corpora import catalogue_layout
from shelver_engine.project.file import Project
from shelver_engine.project.settings import load_settings
from shelver_engine.project.stamps import stamp_of
from shelver_engine.stored_paths import from_stored, shown, to_stored


class Item(NamedTuple):
    """A document (a path), a record (a path and a row) or a typed line (neither)."""

    title: str
    text: str
    path: bytes | None = None
    row: int | None = None
    problem: str | None = None
    note: str | None = None
    stamp: str | None = None
    list_id: int | None = None
    id: int = 0  # Once it is on the project's list.

    @property
    def file(self) -> Path | None:
        """The document's file."""
        return from_stored(self.path) if self.path and self.row is None else None


@dataclass(frozen=True)
class Backlog:
    catalogue: Catalogue
    items: list[Item]
    warnings: tuple[str, ...]


def check_count(count: int) -> None:
    if count > MAX_LIST_ITEMS:
        raise ShelverError(f"That makes {count:,} items; Shelver takes {MAX_LIST_ITEMS:,} at once.")


def document_items(project: Project, documents: Sequence[Found], progress: Progress) -> list[Item]:
    from shelver_engine.documents.extraction import read_documents

    check_count(len(documents))
    language = load_settings(project).options.language
    readings = read_documents([found.path for found in documents], language, progress)
    return [
        Item(
            shown(found.path.name),
            reading.text,
            to_stored(found.path),
            problem=reading.problem,
            note=reading.note,
            stamp=None if reading.retry else stamp_of(found),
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


def read_inputs(project: Project, paths: Sequence[Path], progress: Progress) -> list[Item]:
    """A row for each document and for each thing passed over, in the order of the inputs."""
    listings = [walk([path], progress) for path in paths]
    found = [document for listing in listings for document in listing.documents]
    documents = iter(document_items(project, found, progress))
    items = []
    for path, listing in zip(paths, listings, strict=True):
        rows = [*islice(documents, len(listing.documents)), *skipped_items(listing, named=[path])]
        items += sorted(rows, key=lambda item: (item.path or b"").split(b"/"))
    return items


def typed_items(lines: Iterable[str]) -> list[Item]:
    tidy = (shown(" ".join(line.split())) for line in lines)
    return [Item(line, line) for line in tidy if line]


def read_backlog(
    project: Project, path: Path, layout: Layout, progress: Progress, *, with_fields: bool = False
) -> Backlog:
    """One item for each record of a catalogue file, read as the project's own catalogue is."""
    learnt = catalogue_layout(project)
    catalogue = read_catalogue(
        CatalogueFile.load(path),
        layout,
        progress,
        need_labels=False,
        with_fields=with_fields,
        prefer=learnt,
    )
    check_count(len(catalogue.records))
    stored = to_stored(path)
    items = [
        Item(record.title, record.text, stored, record.row, record.problem)
        for record in catalogue.records
    ]
    warnings: tuple[str, ...] = ()
    if learnt and (missing := missing_text_fields(learnt, catalogue)):
        warnings = (
            f"The examples have text in {', '.join(missing)}, which {shown(path.name)} lacks. "
            "Its suggestions will be less accurate than the examples promise.",
        )
    return Backlog(catalogue, items, warnings)
