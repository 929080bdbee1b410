"""The items on the list, and the catalogue files that some of them come from."""

import json
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.limits import MAX_LIST_ITEMS
from shelver_engine.progress import Progress
from shelver_engine.store.table import AMONG, CHUNK, Table, among
from shelver_engine.stored_paths import from_stored, to_stored

Fields = tuple[tuple[str, str], ...]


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
    date: str | None = None  # As a document's mail header or metadata records it.
    headings: str | None = None  # Those that a record came with, as JSON.
    bare_text: str | None = None  # The text without subject headings, if it holds any.
    book: str | None = None  # A record's `Book`, packed.
    id: int = 0  # Once it is on the project's list.

    @property
    def file(self) -> Path | None:
        """The document's file."""
        return from_stored(self.path) if self.path and self.row is None else None


class ListedDocument(NamedTuple):
    id: int
    path: bytes
    stamp: str | None
    digest: bytes


_WRITTEN = (*Item._fields[:-1], "digest", "fields")
_COLUMNS, _MARKS = ", ".join(_WRITTEN), ", ".join("?" * len(_WRITTEN))


def check_item_count(count: int) -> None:
    if count > MAX_LIST_ITEMS:
        raise ShelverError(f"That makes {count:,} items; Shelver takes {MAX_LIST_ITEMS:,} at once.")


def _written(item: Item, fields: Fields) -> tuple[object, ...]:
    shown = json.dumps(fields, ensure_ascii=False) if fields else None
    return *item[:-1], text_digest(item.text), shown


class ItemTable(Table):
    def load(self) -> tuple[Item, ...]:
        with self._database.connected() as connection:
            rows = connection.execute(f"SELECT {', '.join(Item._fields)} FROM items ORDER BY id")
            return tuple(Item(*row) for row in rows)

    def get(self, item_id: int) -> Item | None:
        rows = self._rows(f"SELECT {', '.join(Item._fields)} FROM items WHERE id = ?", item_id)
        return Item(*rows[0]) if rows else None

    def set_text(self, item_id: int, text: str, bare_text: str) -> None:
        query = (
            "UPDATE items SET (text, digest, bare_text) = (?1, ?2, nullif(?3, ?1)) WHERE id = ?4"
        )
        self._write(query, text, text_digest(text), bare_text, item_id)

    def count(self) -> int:
        return int(self._column("SELECT count(*) FROM items")[0])

    def has_documents(self) -> bool:
        return bool(self._rows("SELECT 1 FROM items WHERE path NOT NULL AND row IS NULL LIMIT 1"))

    def listed(self, ids: Iterable[int]) -> list[int]:
        return self._column(f"SELECT id FROM items WHERE id {AMONG}", among(ids))

    def documents(self) -> list[ListedDocument]:
        query = "SELECT id, path, stamp, digest FROM items WHERE path NOT NULL AND row IS NULL"
        return list(map(ListedDocument._make, self._rows(query)))

    def fields(self, item_id: int) -> Fields:
        stored = self._column("SELECT fields FROM items WHERE id = ? AND fields NOT NULL", item_id)
        return tuple(map(tuple, json.loads(stored[0]))) if stored else ()

    def insert(
        self, items: Sequence[Item], progress: Progress, fields: Sequence[Fields] = ()
    ) -> list[int]:
        """`fields` holds a record's for each item, or nothing."""
        with self._database.transaction():
            ((count, last),) = self._rows("SELECT count(*), max(id) FROM items")
            check_item_count(count + len(items))
            for start in range(0, len(items), CHUNK):
                progress.report("Listing the items", start, len(items))
                chunk = range(start, min(start + CHUNK, len(items)))
                rows = [_written(items[at], fields[at] if fields else ()) for at in chunk]
                self._write_many(f"INSERT INTO items ({_COLUMNS}) VALUES ({_MARKS})", rows)
            return self._column("SELECT id FROM items WHERE id > ? ORDER BY id", last or 0)

    def update(self, items: Iterable[tuple[Item, Fields]]) -> None:
        query = f"UPDATE items SET ({_COLUMNS}) = ({_MARKS}) WHERE id = ?"
        self._write_many(query, ((*_written(item, fields), item.id) for item, fields in items))

    def rename(self, item_id: int | None, path: Path, title: str) -> None:
        query = "UPDATE items SET path = ?, title = ? WHERE id = ?"
        self._write(query, to_stored(path), title, item_id)

    def note_reading(self, item_id: int, like: Item) -> None:
        """The document was read again, and has the same text."""
        query = "UPDATE items SET problem = ?, note = ?, stamp = ?, date = ? WHERE id = ?"
        self._write(query, like.problem, like.note, like.stamp, like.date, item_id)

    def delete(self, ids: Collection[int]) -> list[bytes]:
        """With their decisions. Returns the digests of their texts."""
        self._write(f"DELETE FROM decisions WHERE item_id {AMONG}", among(ids))
        self._write(f"DELETE FROM wishes WHERE item_id {AMONG}", among(ids))
        self._write(f"DELETE FROM subject_decisions WHERE item_id {AMONG}", among(ids))
        rows = self._write(f"DELETE FROM items WHERE id {AMONG} RETURNING digest", among(ids))
        return [digest for (digest,) in rows]


class ListTable(Table):
    """A file's bytes are kept, so that its records can be exported whatever becomes of it."""

    def paths(self) -> dict[int, Path]:
        return {row[0]: from_stored(row[1]) for row in self._rows("SELECT id, path FROM lists")}

    def source(self, list_id: int) -> tuple[CatalogueFile, Layout]:
        query = "SELECT path, data, layout FROM lists WHERE id = ?"
        path, data, layout = self._rows(query, list_id)[0]
        return CatalogueFile(from_stored(path), data), Layout.from_json(layout)

    def layouts_of(self, file: CatalogueFile) -> dict[int, Layout]:
        """Of the lists that hold this very file."""
        query = "SELECT id, layout FROM lists WHERE (path, data) = (?, ?)"
        rows = self._rows(query, to_stored(file.path), file.data)
        return {list_id: Layout.from_json(layout) for list_id, layout in rows}

    def items(self, list_id: int) -> dict[int, int]:
        """Item ids, by row."""
        return dict(self._rows("SELECT row, id FROM items WHERE list_id = ?", list_id))

    def save(self, list_id: int | None, file: CatalogueFile, layout: Layout) -> int:
        query = "REPLACE INTO lists (id, path, layout, data) VALUES (?, ?, ?, ?) RETURNING id"
        row = (list_id, to_stored(file.path), layout.to_json(), file.data)
        return int(self._write(query, *row)[0][0])

    def relocate(self, list_id: int, path: Path) -> None:
        self._write("UPDATE lists SET path = ? WHERE id = ?", to_stored(path), list_id)
        self._write("UPDATE items SET path = ? WHERE list_id = ?", to_stored(path), list_id)

    def drop_unused(self) -> None:
        self._write(
            "DELETE FROM lists WHERE id NOT IN (SELECT list_id FROM items WHERE list_id NOT NULL)"
        )
