"""The project's classes.

A renamed or merged class keeps its row, which points to its successor. So the folder or label
that it came from still leads to the right class at the next rescan.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from shelver_engine.errors import ShelverError
from shelver_engine.store.table import Table
from shelver_engine.vocabulary.labels import label_key, tidy_label
from shelver_engine.vocabulary.tree import lineage

_REFERENCES = (
    ("examples", "class_id"),
    ("examples", "found_class_id"),
    ("decisions", "class_id"),
    ("filings", "class_id"),
    ("class_folders", "class_id"),
    ("rules", "class_id"),
)
_USED = " UNION ".join(
    ["SELECT id FROM classes WHERE added", *(f"SELECT {c} FROM {t}" for t, c in _REFERENCES)]
)
_COLUMNS = "id, key, name, parent_id, same_as, added, excluded"


@dataclass(frozen=True)
class ClassBook:
    names: Mapping[int, str]  # Every row's present name.
    successors: Mapping[str, str]  # The present name, by the key of any name it has had.
    parents: Mapping[str, str]  # Of the nested names.
    added: frozenset[str]  # Named by the user, so they exist without examples.
    excluded: frozenset[str]
    descriptions: Mapping[str, str]  # By key; captions may describe classes not yet seen.

    def ids(self, names: Iterable[str]) -> list[int]:
        wanted = set(names)
        return [class_id for class_id, present in self.names.items() if present in wanted]

    def description(self, name: str) -> str:
        return self.descriptions.get(label_key(name), "")

    def present(self, name: str) -> str:
        return self.successors.get(label_key(name), name)


class ClassRows(NamedTuple):
    """Rows as they are stored, for undo."""

    classes: dict[int, Any]
    descriptions: dict[str, str]


def place_classes(connection: Connection, labels: Iterable[str], are_paths: bool) -> dict[str, int]:
    """The row of each label, made with those above it if need be. The first spelling names it."""
    ids = {}
    for label in dict.fromkeys(labels):
        if not label_key(label):
            raise ShelverError("A class needs a name.")
        parent = None
        for level in lineage(label, is_path=are_paths):
            query = "SELECT id, parent_id FROM classes WHERE key = ?"
            row = connection.execute(query, [label_key(level)]).fetchone()
            if row is None:
                query = "INSERT INTO classes (key, name, parent_id) VALUES (?, ?, ?) RETURNING id"
                (row,) = connection.execute(query, (label_key(level), level, parent))
            elif parent and parent != row[1]:
                query = "UPDATE classes SET parent_id = ? WHERE id = ?"
                connection.execute(query, (parent, row[0]))
            parent = ids[label] = row[0]
    return ids


class ClassTable(Table):
    def book(self) -> ClassBook:
        rows = self._rows(
            "SELECT old.id, old.key, new.name, new.added, new.excluded, old.name, parent.name"
            " FROM classes AS old JOIN classes AS new ON new.id = coalesce(old.same_as, old.id)"
            " LEFT JOIN classes AS parent ON parent.id = old.parent_id"
        )
        return ClassBook(
            {row[0]: row[2] for row in rows},
            {row[1]: row[2] for row in rows},
            {row[5]: row[6] for row in rows if row[6]},
            frozenset(row[2] for row in rows if row[3]),
            frozenset(row[2] for row in rows if row[4]),
            dict(self._rows("SELECT key, text FROM descriptions")),
        )

    def own_names(self) -> dict[int, str]:
        """Each row's name, also where the class has another by now."""
        return dict(self._rows("SELECT id, name FROM classes"))

    def ids(self, labels: Iterable[str], *, are_paths: bool = False) -> dict[str, int]:
        with self._database.transaction() as connection:
            return place_classes(connection, labels, are_paths)

    def add(self, name: str, is_path: bool) -> None:
        class_id = self.ids([name], are_paths=is_path)[name]
        self._check_free(class_id)
        self._write(
            "UPDATE classes SET name = iif(same_as IS NULL, name, ?), same_as = NULL,"
            " added = 1, excluded = 0 WHERE id = ?",
            tidy_label(name),
            class_id,
        )

    def rename(self, old: str, new: str, is_path: bool) -> None:
        """Renaming to the name of another class merges the two."""
        book = self.book()
        present = book.present(old)
        old_id, new_id = self.ids([present])[present], self.ids([new], are_paths=is_path)[new]
        if book.present(new) != present:
            self._check_free(new_id)
        # A renamed class stays as it was. A merged one is in use if either part was.
        parts = {present, book.successors.get(label_key(new), present)}
        self._write(
            "UPDATE classes SET name = ?3, same_as = NULL, excluded = ?4,"
            " added = (SELECT max(added) FROM classes WHERE id IN (?1, ?2)) WHERE id = ?2",
            *(old_id, new_id, tidy_label(new), parts <= book.excluded),
        )
        self._write(
            "UPDATE classes SET same_as = ?2, added = 0, excluded = 0"
            " WHERE ?1 IN (id, same_as) AND id != ?2",
            *(old_id, new_id),
        )
        if old_id != new_id:
            self._write("DELETE FROM descriptions WHERE key = ?", label_key(present))
            if text := book.description(new) or book.description(present):
                self.describe({new: text})

    def _check_free(self, class_id: int) -> None:
        """Taking a former name for another class would take along all that was filed under it."""
        for old, new in self._rows(
            "SELECT old.name, new.name FROM classes AS old JOIN classes AS new"
            f" ON new.id = old.same_as WHERE old.id = ? AND old.id IN ({_USED})",
            class_id,
        ):
            raise ShelverError(
                f"“{old}” is a former name of “{new}”, and still leads to it. Choose another name."
            )

    def free_name(self, old: str, new: str) -> None:
        """After a renaming, let nothing lead from the old name to the new one."""
        ids = self.ids([old, new])
        for table, column in _REFERENCES:
            self._write(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", ids[new], ids[old])
        query = "UPDATE OR REPLACE name_patterns SET class_id = ? WHERE class_id = ?"
        self._write(query, ids[new], ids[old])
        self._write("UPDATE classes SET same_as = NULL WHERE id = ?", ids[old])
        self._mark_changed()

    def add_alias(self, alias: str, name: str) -> None:
        self._write(
            "INSERT OR IGNORE INTO classes (key, name, same_as)"
            " SELECT ?, ?, coalesce(same_as, id) FROM classes WHERE key = ?",
            *(label_key(alias), alias, label_key(name)),
        )

    def exclude(self, name: str, excluded: bool) -> None:
        self._write("UPDATE classes SET excluded = ? WHERE key = ?", excluded, label_key(name))

    def unname(self, name: str) -> None:
        self._write("UPDATE classes SET added = 0, excluded = 0 WHERE key = ?", label_key(name))

    def describe(self, descriptions: Mapping[str, str]) -> None:
        rows = [(label_key(name), text.strip()) for name, text in descriptions.items()]
        self._write_many("REPLACE INTO descriptions VALUES (?, ?)", rows)

    def erase_unused(self) -> None:
        keys = self._write(
            f"""WITH RECURSIVE kept (id) AS (
                SELECT coalesce(same_as, id) FROM classes WHERE id IN ({_USED})
                UNION SELECT coalesce(parent.same_as, parent.id) FROM kept
                JOIN classes AS own ON kept.id IN (own.id, own.same_as)
                JOIN classes AS parent ON parent.id = own.parent_id)
            DELETE FROM classes WHERE coalesce(same_as, id) NOT IN kept RETURNING key"""
        )
        self._write_many("DELETE FROM descriptions WHERE key = ?", keys)
        self._write("DELETE FROM name_patterns WHERE class_id NOT IN (SELECT id FROM classes)")

    def rows(self) -> ClassRows:
        classes = {row[0]: row for row in self._rows(f"SELECT {_COLUMNS} FROM classes")}
        return ClassRows(classes, dict(self._rows("SELECT key, text FROM descriptions")))

    def changed_since(self, before: ClassRows) -> ClassRows:
        """The rows that an edit has changed, as they were. Scans and captions change others."""
        now = self.rows()
        self._mark_changed()
        return ClassRows(
            {  # A row that the edit made stays, as a plain class: examples may come to use it.
                key: before.classes.get(key, (*row[:4], None, 0, 0))
                for key, row in now.classes.items()
                if row != before.classes.get(key)
            },
            {
                key: before.descriptions.get(key, "")
                for key in before.descriptions.keys() | now.descriptions.keys()
                if before.descriptions.get(key) != now.descriptions.get(key)
            },
        )

    def restore(self, rows: ClassRows) -> None:
        query = f"REPLACE INTO classes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._write_many(query, rows.classes.values())
        self._write_many("REPLACE INTO descriptions VALUES (?, ?)", rows.descriptions.items())
