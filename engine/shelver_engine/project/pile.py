"""The list on the Classify page: items, and what was decided about them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from shelver_engine.database import noticing_damage
from shelver_engine.digests import text_digest
from shelver_engine.documents.walk import Listing, walk
from shelver_engine.progress import Progress
from shelver_engine.project.classes import load_classes
from shelver_engine.project.erasing import erase_vectors
from shelver_engine.project.examples import AMONG
from shelver_engine.project.file import Project
from shelver_engine.project.filings import filed_items
from shelver_engine.project.intake import (
    Item,
    check_count,
    document_items,
    skipped_items,
)
from shelver_engine.project.stamps import stamp_of
from shelver_engine.stored_paths import from_stored, to_stored

_COLUMNS = ", ".join(Item._fields)
_CHUNK = 5_000


class Decision(NamedTuple):
    label: str
    by_person: bool  # If not, it was accepted in bulk, and is never learnt from.
    call_number: str = ""  # In full, where a person gave more than the class.
    confidence: float | None = None  # Shelver's, in this class, at the time.


@dataclass(frozen=True)
class Pile:
    items: tuple[Item, ...] = ()
    rows: Mapping[int, int] = field(default_factory=dict)  # Position in `items`, by id.
    decisions: Mapping[int, Decision] = field(default_factory=dict)
    filed: Mapping[int, Path] = field(default_factory=dict)
    lists: Mapping[int, Path] = field(default_factory=dict)  # The catalogue files, by id.

    def item(self, item_id: int) -> Item | None:
        return self.items[self.rows[item_id]] if item_id in self.rows else None


@noticing_damage()
def load_pile(project: Project, previous: Pile | None = None) -> Pile:
    """`previous` lends its items, when only decisions or filings can have changed.

    If those have not changed either, it is returned itself.
    """
    with project.database.connected() as connection:
        if previous is None:
            query = f"SELECT {_COLUMNS} FROM items ORDER BY id"
            items = tuple(Item(*row) for row in connection.execute(query))
            lists = connection.execute("SELECT id, path FROM lists")
            previous = Pile(
                items,
                {item.id: row for row, item in enumerate(items)},
                lists={list_id: from_stored(path) for list_id, path in lists},
            )
        names = load_classes(project).names
        decisions = {
            row[0]: Decision(names[row[1]], bool(row[2]), row[3], row[4])
            for row in connection.execute("SELECT * FROM decisions")
        }
        filed = filed_items(project)
    if (decisions, filed) == (previous.decisions, previous.filed):
        return previous
    return replace(previous, decisions=decisions, filed=filed)


def add_items(project: Project, items: Sequence[Item], progress: Progress) -> list[int]:
    return insert_items(project, items, [None] * len(items), progress)


def add_paths(project: Project, paths: Sequence[Path], progress: Progress) -> list[int]:
    listing = walk([path.absolute() for path in paths], progress)
    ids, documents = add_documents(project, listing, progress), list(listing.documents)
    del listing
    while documents:  # Freeing 100,000 paths at once would hold up the window.
        del documents[-_CHUNK:]
    return ids


def add_documents(project: Project, listing: Listing, progress: Progress) -> list[int]:
    """List the files. One that is listed already keeps its row, and is read only if it changed."""
    filed = filed_items(project)
    rows = project.database.rows(
        "SELECT path, id, stamp, digest FROM items WHERE path IS NOT NULL AND row IS NULL"
    )
    waiting = {row[0]: row[1:] for row in rows if row[1] not in filed}
    # A copy leaves its source behind, which must not be filed a second time.
    seen = {
        (row[0], row[2]): row[1] for row in rows if row[1] not in filed or filed[row[1]].exists()
    }
    ids, unread = [], []
    for found in listing.documents:
        if known := seen.get((to_stored(found.path), stamp_of(found))):
            ids.append(known)
        else:
            unread.append(found)
    check_count(project.database.rows("SELECT count(*) FROM items")[0][0] + len(unread))
    items = document_items(project, unread, progress) + skipped_items(listing)
    with project.database.transaction() as connection:
        stale = []
        for item in items:
            if item.path in waiting and waiting[item.path][2] == text_digest(item.text):
                ids.append(waiting[item.path][0])
                connection.execute(
                    "UPDATE items SET problem = ?, note = ?, stamp = ? WHERE id = ?",
                    (item.problem, item.note, item.stamp, ids[-1]),
                )
            else:
                stale.append(item)
        if replaced := [waiting[item.path][0] for item in stale if item.path in waiting]:
            remove_items(project, replaced)
        return ids + add_items(project, stale, progress)


def remove_items(project: Project, ids: Sequence[int]) -> None:
    """Take items off the list and erase their text. Confirmed ones stay as examples."""
    among = [json.dumps(list(ids))]
    with project.database.transaction() as connection:
        query = f"DELETE FROM items WHERE id {AMONG} RETURNING digest"
        digests = [row[0] for row in connection.execute(query, among)]
        connection.execute(f"DELETE FROM decisions WHERE item_id {AMONG}", among)
        drop_unused_lists(project)
        erase_vectors(project, digests)


def item_fields(project: Project, item_id: int) -> tuple[tuple[str, str], ...]:
    rows = project.database.rows("SELECT fields FROM items WHERE id = ?", [item_id])
    return tuple(map(tuple, json.loads(rows[0][0] or "[]"))) if rows else ()


def insert_items(
    project: Project, items: Sequence[Item], fields: Sequence[str | None], progress: Progress
) -> list[int]:
    with project.database.transaction() as connection:
        count, last = connection.execute("SELECT count(*), max(id) FROM items").fetchone()
        check_count(count + len(items))
        for start in range(0, len(items), _CHUNK):
            progress.report("Listing the items", start, len(items))
            connection.executemany(
                f"INSERT INTO items ({_COLUMNS}, digest, fields) VALUES ({', '.join('?' * 11)})",
                [
                    (*items[at][:-1], None, text_digest(items[at].text), fields[at])
                    for at in range(start, min(start + _CHUNK, len(items)))
                ],
            )
        query = "SELECT id FROM items WHERE id > ? ORDER BY id"
        return [row[0] for row in connection.execute(query, [last or 0])]


def drop_unused_lists(project: Project) -> None:
    with project.database.transaction() as connection:
        connection.execute(
            "DELETE FROM lists WHERE id NOT IN (SELECT list_id FROM items WHERE list_id NOT NULL)"
        )
