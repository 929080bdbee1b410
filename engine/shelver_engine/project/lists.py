"""The catalogue files whose records are on the Classify list."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.classing import has_class
from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.catalogue.records import Catalogue, CatalogueFile, Layout, Record
from shelver_engine.counting import counted
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.erasing import erase_vectors
from shelver_engine.project.file import Project
from shelver_engine.project.intake import Item, read_backlog
from shelver_engine.project.pile import drop_unused_lists, insert_items, remove_items
from shelver_engine.stored_paths import from_stored, shown, to_stored

_CONTROL_NUMBER = "001"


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
            if _reading(Layout.from_json(written)) == _reading(catalogue.layout)
        ]
        row = (stored, catalogue.layout.to_json(), catalogue.file.data)
        insert = "INSERT INTO lists VALUES (NULL, ?, ?, ?) RETURNING id"
        list_id = known[0] if known else connection.execute(insert, row).fetchall()[0][0]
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
    other = Following(False, f"{name} has changed. This exports it as it was when you added it.")
    try:
        file = CatalogueFile.load(kept.path) if kept.path.is_file() else kept
        if file.data == kept.data:
            return None
        before, now = (
            read_catalogue(each, layout, progress, need_labels=False, with_fields=True)
            for each in (kept, file)
        )
    except ShelverError:
        return other
    successors = _successors(before.records, now.records, progress)
    with project.database.transaction() as connection:
        listed = _listed(project, list_id)
        gone = [item_id for row, item_id in listed.items() if row not in successors]
        if 2 * len(gone) > len(listed):
            return other
        connection.execute("UPDATE lists SET data = ? WHERE id = ?", (file.data, list_id))
        connection.executemany(
            "UPDATE items SET (row, title, text, digest, problem, note, fields)"
            " = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            [(*_columns(successors[row]), at) for row, at in listed.items() if row in successors],
        )
        remove_items(project, gone)
        erase_vectors(project, [text_digest(before.records[row - 1].text) for row in listed])
        known = {record.row for record in successors.values()}
        fresh = [record for record in now.records if record.row not in known]
        partial = not any(before.records[row - 1].label for row in listed)
        added = _list_records(project, list_id, now, fresh, partial, progress)
    return Following(
        True,
        f"{name} has changed, and the list now follows it: {counted(len(added))} added and "
        f"{len(gone):,} taken off. Your decisions about the others are kept.",
    )


def follow_lists(project: Project, progress: Progress, path: Path | None = None) -> list[str]:
    """Follow the lists of one file, or of all. Returns a message for each that was updated."""
    query = "SELECT id FROM lists WHERE path = coalesce(?, path)"
    rows = project.database.rows(query, [path and to_stored(path)])
    followed = [follow_list(project, list_id, progress) for (list_id,) in rows]
    return [each.message for each in followed if each and each.updated]


def _successors(
    before: Sequence[Record], now: Sequence[Record], progress: Progress
) -> dict[int, Record]:
    """What each old row has become: the same record, else by text, else by control number."""
    keys: tuple[Callable[[Record], Hashable], ...] = (
        lambda record: (record.fields, record.problem),
        lambda record: record.text,
        lambda record: tuple(field for field in record.fields if field[0][:3] == _CONTROL_NUMBER),
    )
    found: dict[int, Record] = {}
    for key in keys:
        taken = {record.row for record in found.values()}
        free: defaultdict[Hashable, deque[Record]] = defaultdict(deque)
        for record in now:
            progress.check()
            if record.row not in taken and (own := key(record)):
                free[own].append(record)
        for record in before:
            progress.check()
            twins = None if record.row in found else free.get(key(record))
            # Some systems number their exports afresh, so a number alone is not enough.
            if twins and _share_words(record, twins[0]):
                found[record.row] = twins.popleft()
    return found


def _share_words(one: Record, other: Record) -> bool:
    words, others = set(one.text.casefold().split()), set(other.text.casefold().split())
    return 3 * len(words & others) >= 2 * min(len(words), len(others))


def _reading(layout: Layout) -> tuple[object, ...]:
    """The part of a layout that settles which records a file holds, and their text."""
    return layout.text, layout.sheet, layout.encoding, layout.lines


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
