"""The catalogue files whose records are on the Classify list."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from shelver_engine.catalogue.classing import has_class
from shelver_engine.catalogue.matching import successors
from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, LayoutNeeded, Record
from shelver_engine.counting import counted
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.items.chosen_headings import follow_texts
from shelver_engine.project.items.intake import read_backlog, with_record_headings
from shelver_engine.project.items.pile import remove_items
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown, to_stored


@dataclass(frozen=True)
class Following:
    """What became of a list whose file has changed."""

    updated: bool
    message: str


def add_list(
    store: Store, path: Path, layout: Layout, progress: Progress, *, only_unclassed: bool
) -> tuple[list[int], tuple[str, ...]]:
    """List a catalogue's records. Returns their ids, and what the user should know."""
    backlog = read_backlog(store, path.absolute(), layout, progress, with_fields=True)
    catalogue = backlog.catalogue
    updates = follow_lists(store, progress, path.absolute())
    with store.transaction():
        layouts = store.lists.layouts_of(catalogue.file)
        known = next((at for at in layouts if _part(layouts[at]) == _part(catalogue.layout)), None)
        if known:
            _read_anew(store, known, catalogue, progress)
        # Reading anew may have taken off the last record, and the list with it.
        list_id = store.lists.save(known, catalogue.file, catalogue.layout)
        listed = store.lists.items(list_id)
        fresh = [record for record in catalogue.records if record.row not in listed]
        ids = _list_records(store, list_id, catalogue, fresh, only_unclassed, progress)
        store.lists.drop_unused()
    return [*listed.values(), *ids], (*updates, *backlog.warnings)


def follow_list(store: Store, list_id: int, progress: Progress) -> Following | None:
    """Bring a list in line with its file, keeping the decisions. None if nothing changed.

    An export of the old bytes would undo what was edited since. But a file that has lost most of
    the listed records is another backlog under the same name, and the list stays as it is.
    """
    kept, layout = store.lists.source(list_id)
    name = shown(kept.path.name)

    def stays(cause: str) -> Following:
        return Following(False, f"The list keeps {name} as it was last read. {cause}")

    if not kept.path.exists():
        return stays("The file is no longer there.")
    try:
        file = CatalogueFile.load(kept.path)
        if file.data == kept.data:
            return None
        before = _read(kept, layout, progress)
        try:
            now = _read(file, layout, progress)
        except LayoutNeeded:
            now = _read(file, layout.reopened(), progress)
    except ShelverError as error:
        return stays(f"It has changed, and cannot be read: {error}")
    later = successors(before.records, now.records, progress)
    with store.transaction():
        listed = store.lists.items(list_id)
        if 2 * len(listed.keys() - later.keys()) > len(listed):
            return stays("The file has changed, and no longer holds most of those records.")
        added, gone = _relist(store, list_id, before, now, later, progress)
    return Following(
        True,
        f"{name} has changed, and the list now follows it: {counted(added)} added and "
        f"{gone:,} taken off. Your decisions about the others are kept.",
    )


def follow_text_fields(store: Store, old: Layout, new: Layout, progress: Progress) -> None:
    """The examples' text fields have changed. Lists that were read like them change too."""
    for list_id in store.lists.paths():
        file, layout = store.lists.source(list_id)
        if layout.text == old.text or "text" in layout.picked:
            with suppress(LayoutNeeded):  # It lacks the new fields, and so keeps its own.
                now = _read(file, replace(layout, text=()), progress, prefer=new)
                _read_anew(store, list_id, now, progress)


def follow_lists(store: Store, progress: Progress, path: Path | None = None) -> list[str]:
    """Follow the lists of one file, or of all that are in reach. Returns what to tell the user."""
    lists = [at for at, own in store.lists.paths().items() if path in (None, own) and own.exists()]
    followed = (follow_list(store, list_id, progress) for list_id in lists)
    return [each.message for each in followed if each]


def relocate_lists(store: Store, old: Path, new: Path) -> None:
    """A catalogue file has moved."""
    with store.transaction():
        for list_id, path in store.lists.paths().items():
            if os.path.realpath(path) == str(old):
                store.lists.relocate(list_id, new)


def _part(layout: Layout) -> tuple[object, ...]:
    """What settles which records of a file are meant. Each such part is listed once."""
    return layout.sheet, layout.lines


def _read(
    file: CatalogueFile, layout: Layout, progress: Progress, prefer: Layout | None = None
) -> Catalogue:
    return read_catalogue(
        file, layout, progress, need_labels=False, with_fields=True, prefer=prefer
    )


def _read_anew(store: Store, list_id: int, now: Catalogue, progress: Progress) -> None:
    """The list's own bytes, read by another layout."""
    file, layout = store.lists.source(list_id)
    if layout == now.layout:
        return
    before = _read(file, layout, progress)
    if len(before.records) == len(now.records):
        later = {record.row: record for record in now.records}
    else:  # Another row is the header now.
        later = successors(before.records, now.records, progress)
    _relist(store, list_id, before, now, later, progress)


def _relist(
    store: Store,
    list_id: int,
    before: Catalogue,
    now: Catalogue,
    later: Mapping[int, Record],
    progress: Progress,
) -> tuple[int, int]:
    """`later` is what each old row has become. Returns how many records came, and how many went."""
    with store.transaction():
        listed = store.lists.items(list_id)
        decided = store.decisions.item_ids()
        classed = {one.row for one in before.records if has_class(one, before.layout.scheme)}
        is_backlog = not classed <= listed.keys()  # Only the unclassed records were listed.
        scheme = now.layout.scheme
        staying = {
            item_id: later[row]
            for row, item_id in listed.items()
            if row in later
            and (item_id in decided or not (is_backlog and has_class(later[row], scheme)))
        }
        store.lists.save(list_id, now.file, now.layout)
        path = to_stored(now.file.path)
        store.items.update(
            (_item(record, path, list_id, at), record.fields) for at, record in staying.items()
        )
        follow_texts(store, staying)
        store.decisions.teach_present_texts(staying)
        # A record that had a class may have lost it. One that a person took off stays off.
        known = {new.row for row, new in later.items() if row in listed or row not in classed}
        fresh = [record for record in now.records if record.row not in known]
        added = _list_records(store, list_id, now, fresh, is_backlog, progress)
        remove_items(store, [item_id for item_id in listed.values() if item_id not in staying])
        store.cache.erase_vectors([text_digest(before.records[row - 1].text) for row in listed])
    return len(added), len(listed) - len(staying)


def _list_records(
    store: Store,
    list_id: int,
    catalogue: Catalogue,
    records: Sequence[Record],
    only_unclassed: bool,
    progress: Progress,
) -> list[int]:
    path, scheme = to_stored(catalogue.file.path), catalogue.layout.scheme
    wanted = [one for one in records if not (only_unclassed and has_class(one, scheme))]
    items = [_item(one, path, list_id) for one in wanted]
    return store.items.insert(items, progress, [one.fields for one in wanted])


def _item(record: Record, path: bytes, list_id: int, item_id: int = 0) -> Item:
    has = record.call_number or record.label
    note = f"The record already says {has}." if has and not record.awaits_number else None
    own = (record.title, record.text, path, record.row, record.problem, note)
    item = Item(*own, list_id=list_id, book=record.book.packed(), id=item_id)
    return with_record_headings(item, record)
