"""The catalogue files whose records are on the Classify list."""

import json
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
from shelver_engine.project.erasing import erase_vectors
from shelver_engine.project.file import Project
from shelver_engine.project.intake import Item, read_backlog
from shelver_engine.project.pile import drop_unused_lists, insert_items, remove_items
from shelver_engine.project.settings import mark_changed
from shelver_engine.stored_paths import from_stored, shown, to_stored


@dataclass(frozen=True)
class Following:
    """What became of a list whose file has changed."""

    updated: bool
    message: str


def add_list(
    project: Project, path: Path, layout: Layout, progress: Progress, *, only_unclassed: bool
) -> tuple[list[int], tuple[str, ...]]:
    """List a catalogue's records. Returns their ids, and what the user should know.

    The file's bytes are kept, so that the result can be exported whatever becomes of the file.
    """
    backlog = read_backlog(project, path.absolute(), layout, progress, with_fields=True)
    catalogue, stored = backlog.catalogue, to_stored(path.absolute())
    updates = follow_lists(project, progress, path.absolute())
    with project.database.transaction() as connection:
        query = "SELECT id, layout FROM lists WHERE (path, data) = (?, ?)"
        known = [
            list_id
            for list_id, written in connection.execute(query, (stored, catalogue.file.data))
            if _part(Layout.from_json(written)) == _part(catalogue.layout)
        ]
        if known:
            _read_anew(project, known[0], catalogue, progress)
        # Reading anew may have taken off the last record, and the list with it.
        row = (known[0] if known else None, stored, catalogue.layout.to_json(), catalogue.file.data)
        insert = "INSERT OR REPLACE INTO lists VALUES (?, ?, ?, ?) RETURNING id"
        list_id = connection.execute(insert, row).fetchall()[0][0]
        listed = _listed(project, list_id)
        fresh = [record for record in catalogue.records if record.row not in listed]
        ids = _list_records(project, list_id, catalogue, fresh, only_unclassed, progress)
        drop_unused_lists(project)
    return [*listed.values(), *ids], (*updates, *backlog.warnings)


def list_source(project: Project, list_id: int) -> tuple[CatalogueFile, Layout]:
    query = "SELECT path, data, layout FROM lists WHERE id = ?"
    path, data, layout = project.database.rows(query, [list_id])[0]
    return CatalogueFile(from_stored(path), data), Layout.from_json(layout)


def follow_list(project: Project, list_id: int, progress: Progress) -> Following | None:
    """Bring a list in line with its file, keeping the decisions. None if nothing changed.

    An export of the old bytes would undo what was edited since. But a file that has lost most of
    the listed records is another backlog under the same name, and the list stays as it is.
    """
    kept, layout = list_source(project, list_id)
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
    with project.database.transaction():
        listed = _listed(project, list_id)
        if 2 * len(listed.keys() - later.keys()) > len(listed):
            return stays("The file has changed, and no longer holds most of those records.")
        added, gone = _relist(project, list_id, before, now, later, progress)
    return Following(
        True,
        f"{name} has changed, and the list now follows it: {counted(added)} added and "
        f"{gone:,} taken off. Your decisions about the others are kept.",
    )


def follow_text_fields(project: Project, old: Layout, new: Layout, progress: Progress) -> None:
    """The examples' text fields have changed. Lists that were read like them change too."""
    for (list_id,) in project.database.rows("SELECT id FROM lists"):
        file, layout = list_source(project, list_id)
        if layout.text == old.text or "text" in layout.picked:
            with suppress(LayoutNeeded):  # It lacks the new fields, and so keeps its own.
                now = _read(file, replace(layout, text=()), progress, prefer=new)
                _read_anew(project, list_id, now, progress)


def follow_lists(project: Project, progress: Progress, path: Path | None = None) -> list[str]:
    """Follow the lists of one file, or of all that are in reach. Returns what to tell the user."""
    query = "SELECT id, path FROM lists WHERE path = coalesce(?, path)"
    rows = project.database.rows(query, [path and to_stored(path)])
    followed = (follow_list(project, at, progress) for at, own in rows if from_stored(own).exists())
    return [each.message for each in followed if each]


def relocate_lists(project: Project, old: Path, new: Path) -> None:
    """A catalogue file has moved."""
    with project.database.transaction() as connection:
        for list_id, path in connection.execute("SELECT id, path FROM lists").fetchall():
            if os.path.realpath(from_stored(path)) == str(old):
                values = (to_stored(new), list_id)
                connection.execute("UPDATE lists SET path = ? WHERE id = ?", values)
                connection.execute("UPDATE items SET path = ? WHERE list_id = ?", values)


def _part(layout: Layout) -> tuple[object, ...]:
    """What settles which records of a file are meant. Each such part is listed once."""
    return layout.sheet, layout.lines


def _read(
    file: CatalogueFile, layout: Layout, progress: Progress, prefer: Layout | None = None
) -> Catalogue:
    return read_catalogue(
        file, layout, progress, need_labels=False, with_fields=True, prefer=prefer
    )


def _read_anew(project: Project, list_id: int, now: Catalogue, progress: Progress) -> None:
    """The list's own bytes, read by another layout."""
    file, layout = list_source(project, list_id)
    if layout == now.layout:
        return
    before = _read(file, layout, progress)
    if len(before.records) == len(now.records):
        later = {record.row: record for record in now.records}
    else:  # Another row is the header now.
        later = successors(before.records, now.records, progress)
    _relist(project, list_id, before, now, later, progress)


def _relist(
    project: Project,
    list_id: int,
    before: Catalogue,
    now: Catalogue,
    later: Mapping[int, Record],
    progress: Progress,
) -> tuple[int, int]:
    """`later` is what each old row has become. Returns how many records came, and how many went."""
    with project.database.transaction() as connection:
        listed = _listed(project, list_id)
        decided = {row[0] for row in connection.execute("SELECT item_id FROM decisions")}
        classed = {one.row for one in before.records if has_class(one, before.layout.scheme)}
        is_backlog = not classed <= listed.keys()  # Only the unclassed records were listed.
        scheme = now.layout.scheme
        staying = {
            item_id: later[row]
            for row, item_id in listed.items()
            if row in later
            and (item_id in decided or not (is_backlog and has_class(later[row], scheme)))
        }
        connection.execute(
            "UPDATE lists SET (data, layout) = (?, ?) WHERE id = ?",
            (now.file.data, now.layout.to_json(), list_id),
        )
        connection.executemany(
            "UPDATE items SET (row, title, text, digest, problem, note, fields)"
            " = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            [(*_columns(record), item_id) for item_id, record in staying.items()],
        )
        # A confirmed record teaches by the text that it has now.
        if connection.execute(
            """UPDATE examples SET title = items.title, text = items.text, digest = items.digest
            FROM decisions JOIN items ON items.id = item_id
            WHERE examples.id = example_id AND list_id = ? AND examples.digest != items.digest
                AND '' NOT IN (examples.text, items.text)""",
            [list_id],
        ).rowcount:
            mark_changed(project)
        # A record that had a class may have lost it. One that a person took off stays off.
        known = {new.row for row, new in later.items() if row in listed or row not in classed}
        fresh = [record for record in now.records if record.row not in known]
        added = _list_records(project, list_id, now, fresh, is_backlog, progress)
        remove_items(project, [item_id for item_id in listed.values() if item_id not in staying])
        erase_vectors(project, [text_digest(before.records[row - 1].text) for row in listed])
    return len(added), len(listed) - len(staying)


def _listed(project: Project, list_id: int) -> dict[int, int]:
    """Item ids, by row."""
    return dict(project.database.rows("SELECT row, id FROM items WHERE list_id = ?", [list_id]))


def _list_records(
    project: Project,
    list_id: int,
    catalogue: Catalogue,
    records: Sequence[Record],
    only_unclassed: bool,
    progress: Progress,
) -> list[int]:
    path, scheme = to_stored(catalogue.file.path), catalogue.layout.scheme
    wanted = [one for one in records if not (only_unclassed and has_class(one, scheme))]
    items = [
        Item(one.title, one.text, path, one.row, one.problem, _note(one), list_id=list_id)
        for one in wanted
    ]
    return insert_items(project, items, list(map(_fields, wanted)), progress)


def _columns(record: Record) -> tuple[object, ...]:
    own = (record.row, record.title, record.text, text_digest(record.text), record.problem)
    return *own, _note(record), _fields(record)


def _note(record: Record) -> str | None:
    has = record.call_number or record.label
    return f"The record already says {has}." if has else None


def _fields(record: Record) -> str:
    return json.dumps(record.fields, ensure_ascii=False)
