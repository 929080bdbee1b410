"""The project's classes.

A renamed or merged class keeps its row, which points to its successor. So the folder or label
that it came from still leads to the right class at the next rescan.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from shelver_engine.errors import ShelverError
from shelver_engine.labels import label_key, tidy_label
from shelver_engine.project.change import Change
from shelver_engine.project.file import Project
from shelver_engine.project.settings import mark_changed


@dataclass(frozen=True)
class ClassBook:
    names: Mapping[int, str]  # Every row's present name.
    successors: Mapping[str, str]  # The present name, by the key of any name it has had.
    added: frozenset[str]  # Named by the user, so they exist without examples.
    excluded: frozenset[str]
    descriptions: Mapping[str, str]  # By key; captions may describe classes not yet seen.

    def ids(self, name: str) -> list[int]:
        return [class_id for class_id, present in self.names.items() if present == name]

    def description(self, name: str) -> str:
        return self.descriptions.get(label_key(name), "")

    def present(self, name: str) -> str:
        return self.successors.get(label_key(name), name)


def load_classes(project: Project) -> ClassBook:
    rows = project.database.rows(
        "SELECT old.id, old.key, new.name, new.added, new.excluded FROM classes AS old"
        " JOIN classes AS new ON new.id = coalesce(old.same_as, old.id)"
    )
    return ClassBook(
        {row[0]: row[2] for row in rows},
        {row[1]: row[2] for row in rows},
        frozenset(row[2] for row in rows if row[3]),
        frozenset(row[2] for row in rows if row[4]),
        dict(project.database.rows("SELECT key, text FROM descriptions")),
    )


def class_ids(connection: Connection, labels: Iterable[str]) -> dict[str, int]:
    """The row of each label, made if need be. The first spelling names a new class."""
    ids = {}
    for label in dict.fromkeys(labels):
        key = label_key(label)
        if not key:
            raise ShelverError("A class needs a name.")
        row = connection.execute("SELECT id FROM classes WHERE key = ?", [key]).fetchone()
        if row is None:
            row = connection.execute(
                "INSERT INTO classes (key, name) VALUES (?, ?) RETURNING id",
                (key, tidy_label(label)),
            ).fetchone()
        ids[label] = row[0]
    return ids


def add_classes(project: Project, names: Iterable[str]) -> Change:
    def add(connection: Connection) -> None:
        for name, class_id in class_ids(connection, names).items():
            connection.execute(
                "UPDATE classes SET added = 1, name = iif(same_as IS NULL, name, ?), same_as = NULL"
                " WHERE id = ?",
                (tidy_label(name), class_id),
            )

    return _edit(project, add)


def rename_class(project: Project, old: str, new: str) -> Change:
    """Renaming to the name of another class merges the two."""

    def rename(connection: Connection) -> None:
        ids = class_ids(connection, [old, new])
        keys = {"old": ids[old], "new": ids[new], "name": tidy_label(new)}
        connection.execute(
            "UPDATE classes SET name = :name, same_as = NULL,"
            " added = (SELECT max(added) FROM classes WHERE id IN (:old, :new)) WHERE id = :new",
            keys,
        )
        connection.execute(
            "UPDATE classes SET same_as = :new WHERE :old IN (id, same_as) AND id != :new", keys
        )
        connection.execute(
            "INSERT OR IGNORE INTO descriptions SELECT ?, text FROM descriptions WHERE key = ?",
            (label_key(new), label_key(old)),
        )

    return _edit(project, rename)


def exclude_class(project: Project, name: str, excluded: bool) -> Change:
    """An excluded class keeps its examples, but is neither learnt nor suggested."""
    query = "UPDATE classes SET excluded = ? WHERE key = ?"
    return _edit(project, lambda connection: connection.execute(query, (excluded, label_key(name))))


def describe_classes(project: Project, descriptions: Mapping[str, str]) -> Change:
    rows = [(label_key(name), text.strip()) for name, text in descriptions.items()]
    query = "REPLACE INTO descriptions VALUES (?, ?)"
    return _edit(project, lambda connection: connection.executemany(query, rows))


def _edit(project: Project, edit: Callable[[Connection], object]) -> Change:
    with project.database.transaction() as connection:
        classes = connection.execute("SELECT * FROM classes").fetchall()
        descriptions = connection.execute("SELECT * FROM descriptions").fetchall()
        edit(connection)
        mark_changed(project)

    def restore(connection: Connection) -> None:
        # Rows made since then stay, as examples may have come to use them.
        connection.execute("UPDATE classes SET added = 0")
        connection.executemany("REPLACE INTO classes VALUES (?, ?, ?, ?, ?, ?)", classes)
        connection.execute("DELETE FROM descriptions")
        connection.executemany("INSERT INTO descriptions VALUES (?, ?)", descriptions)

    return Change(lambda: _edit(project, restore))
