"""The examples, and the documents and records of a corpus that cannot be one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from shelver_engine.digests import text_digest
from shelver_engine.progress import Progress
from shelver_engine.store.database import Damaged
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.table import AMONG, CHUNK, Table, among


class Standing(StrEnum):
    EXAMPLE = "example"
    UNCONFIRMED = "unconfirmed"  # Shelver filed it, and nobody has confirmed the class.
    UNUSABLE = "unusable"  # Unreadable, without text or without a class; see its reason.
    REMOVED = "removed"  # By the user. The row keeps a rescan from bringing it back.


class Entry(NamedTuple):
    """A document or record as a scan found it."""

    label: str | None
    standing: str
    path: bytes | None  # Below the corpus's folder.
    row: int | None
    title: str
    call_number: str
    reason: str | None
    stamp: str | None  # Of the file when it was read; None asks the next scan to read it again.
    digest: bytes
    text: str | None  # None if the file is unchanged, so that the stored text holds.
    date: str | None = None  # As a document's mail header or metadata records it.
    book: str | None = None  # A record's `Book`, packed.


class Stored(NamedTuple):
    """An example's row, without its text."""

    id: int
    class_id: int | None
    found_class_id: int | None  # What its source says. None for a decision made in Shelver.
    standing: str
    path: bytes | None
    row: int | None
    title: str
    call_number: str
    reason: str | None
    stamp: str | None
    digest: bytes
    date: str | None
    book: str | None


@dataclass(frozen=True)
class Selection:
    corpus_id: int | None = None
    label: str | None = None  # With all that lies below it.
    standing: Standing | None = None
    search: str = ""


_STORED = ", ".join(Stored._fields)
# The examples that a method learns from.
_IN_USE = f"""
    standing = '{Standing.EXAMPLE}'
    AND corpus_id IN (SELECT id FROM corpora WHERE enabled)
    AND class_id NOT IN (
        SELECT old.id FROM classes AS old
        JOIN classes AS new ON new.id = coalesce(old.same_as, old.id) WHERE new.excluded)
"""


class ExampleTable(Table):
    def of_corpus(self, corpus_id: int) -> list[Stored]:
        query = f"SELECT {_STORED} FROM examples WHERE corpus_id = ? ORDER BY id"
        return list(map(Stored._make, self._rows(query, corpus_id)))

    def get(self, ids: Iterable[int]) -> list[Stored]:
        query = f"SELECT {_STORED} FROM examples WHERE id {AMONG}"
        return list(map(Stored._make, self._rows(query, among(ids))))

    def texts(self, ids: Iterable[int]) -> dict[int, tuple[int, str]]:
        """The corpus and the text of each."""
        rows = self._rows(f"SELECT id, corpus_id, text FROM examples WHERE id {AMONG}", among(ids))
        return {example_id: (corpus_id, text) for example_id, corpus_id, text in rows}

    def counts(self) -> list[tuple[int, int, str, int]]:
        """For each corpus, class and standing."""
        query = "SELECT corpus_id, class_id, standing, count(*) FROM examples GROUP BY 1, 2, 3"
        return self._rows(query)

    def matching(self, selection: Selection, class_ids: Iterable[int]) -> list[Any]:
        """The id, title, class, standing, reason and call number of each."""
        words = selection.search.casefold().split()

        def matches(*parts: str) -> bool:
            text = " ".join(parts).casefold()
            return all(word in text for word in words)

        with self._database.connected() as connection:
            connection.create_function("matches", 3, matches)
            return self._rows(
                "SELECT id, title, class_id, standing, reason, call_number FROM examples"
                " WHERE corpus_id = coalesce(?, corpus_id) AND standing = coalesce(?, standing)"
                f" AND standing != ? AND (? OR class_id {AMONG})"
                " AND (? OR matches(title, call_number, text)) ORDER BY id",
                *(selection.corpus_id, selection.standing, Standing.REMOVED),
                *(selection.label is None, among(class_ids), not words),
            )

    def in_use(self, ids: Iterable[int] | None = None) -> list[tuple[int, str, int]]:
        """The id, text and class of all that is learnt from, or of these among them."""
        condition, values = ("1", []) if ids is None else (f"id {AMONG}", [among(ids)])
        query = f"SELECT id, text, class_id, digest FROM examples WHERE {condition} AND {_IN_USE}"
        rows = []
        with self._database.connected() as connection:
            for row in connection.execute(f"{query} ORDER BY id", values):
                if not isinstance(row[1], str) or text_digest(row[1]) != row[3]:
                    raise Damaged
                rows.append(row[:3])
        return rows

    def titles_in_use(self) -> list[tuple[int, str, int, bool, str]]:
        """The id, title and corpus of each, whether its class is held right, and its number."""
        query = "SELECT id, title, corpus_id, dismissed, call_number FROM examples"
        return self._rows(f"{query} WHERE {_IN_USE} ORDER BY id")

    def decided_texts(self) -> dict[bytes, int]:
        """The class of each text that a person confirmed or corrected here; the latest wins."""
        # It runs for every letter that is typed, so it starts from the few decided rows.
        query = f"""WITH decided (id) AS (
            SELECT id FROM examples WHERE class_id IS NOT found_class_id
            UNION ALL SELECT examples.id FROM filings CROSS JOIN examples USING (digest)
            WHERE by_person
        )
        SELECT digest, class_id FROM decided CROSS JOIN examples USING (id)
        WHERE {_IN_USE} ORDER BY corpus_id = ?, id"""
        return dict(self._rows(query, DECISIONS_CORPUS))

    def has_any_below(self, corpus_id: int, folder: bytes) -> bool:
        query = (
            "SELECT 1 FROM examples WHERE corpus_id = ?1 AND standing = ?2"
            " AND substr(path, 1, length(?3)) = ?3 LIMIT 1"
        )
        return bool(self._rows(query, corpus_id, Standing.EXAMPLE, folder + b"/"))

    def is_found_elsewhere(self, class_id: int, corpus_id: int) -> bool:
        query = "SELECT 1 FROM examples WHERE found_class_id = ? AND corpus_id != ? LIMIT 1"
        return bool(self._rows(query, class_id, corpus_id))

    def insert(
        self, corpus_id: int, entries: Sequence[Entry], ids: Mapping[str, int], progress: Progress
    ) -> None:
        """`ids` holds the class of each entry's label."""
        names = ("corpus_id", "class_id", "found_class_id", *Entry._fields[1:])
        query = f"INSERT INTO examples ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
        for start in range(0, len(entries), CHUNK):
            progress.report("Saving the examples", start, len(entries))
            rows = [
                (corpus_id, found := ids.get(entry.label or ""), found, *entry[1:])
                for entry in entries[start : start + CHUNK]
            ]
            self._write_many(query, rows)
            self._mark_changed()

    def update(self, rows: Iterable[tuple[Stored, str | None]]) -> None:
        """Each comes with its new text, or None. The caller says if that changes the learning."""
        columns = ", ".join(f"{name} = ?" for name in Stored._fields[1:])
        query = f"UPDATE examples SET {columns}, text = coalesce(?, text) WHERE id = ?"
        self._write_many(query, ((*row[1:], text, row.id) for row, text in rows))
        self._count_up("example edits")

    def delete(self, ids: Collection[int]) -> None:
        if ids:
            self._write_many("DELETE FROM examples WHERE id = ?", zip(ids))
            self._mark_changed()

    def remove(self, ids: Collection[int]) -> None:
        """Those of a corpus leave a row without text, so that a rescan passes over them."""
        query = f"DELETE FROM examples WHERE id {AMONG} AND corpus_id = ?"
        self._write(query, among(ids), DECISIONS_CORPUS)
        query = (
            "UPDATE examples SET standing = ?, text = '', title = '', call_number = '', book = NULL"
        )
        self._write(f"{query} WHERE id {AMONG}", Standing.REMOVED, among(ids))
        self._count_up("example edits")

    def forget_removed(self, corpus_id: int) -> None:
        query = "DELETE FROM examples WHERE corpus_id = ? AND standing = ?"
        self._write(query, corpus_id, Standing.REMOVED)
        self._write("UPDATE corpora SET digest = NULL WHERE id = ?", corpus_id)

    def forget_found_class(self, corpus_id: int, paths: Iterable[bytes]) -> None:
        query = "UPDATE examples SET found_class_id = NULL WHERE (corpus_id, path) = (?, ?)"
        self._write_many(query, [(corpus_id, path) for path in paths])

    def dismiss(self, example_id: int, dismissed: bool) -> None:
        self._write("UPDATE examples SET dismissed = ? WHERE id = ?", dismissed, example_id)

    def drop_decisions_found_in(self, corpus_id: int) -> None:
        """A confirmed document that has reached its class folder must not count twice."""
        query = """WITH present AS (
            SELECT corpus_id, examples.id, digest, coalesce(same_as, class_id) AS class_id
            FROM examples JOIN classes ON classes.id = class_id WHERE standing = ?1
        )
        SELECT id FROM present WHERE corpus_id = ?2 AND (digest, class_id) IN
            (SELECT digest, class_id FROM present WHERE corpus_id = ?3)"""
        self.delete(self._column(query, Standing.EXAMPLE, DECISIONS_CORPUS, corpus_id))
