"""The project's classes.

A renamed or merged class keeps its row, which points to its successor. So the folder or label
that it came from still leads to the right class at the next rescan.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from shelver_engine.errors import ShelverError
from shelver_engine.project.change import Change
from shelver_engine.project.file import Project
from shelver_engine.project.settings import mark_changed
from shelver_engine.vocabulary.labels import label_key, tidy_label

# The rows that something refers to.
CLASSES_USED = """
    SELECT class_id FROM examples UNION SELECT found_class_id FROM examples
    UNION SELECT class_id FROM class_folders UNION SELECT class_id FROM decisions
    UNION SELECT class_id FROM filings UNION SELECT id FROM classes WHERE added
"""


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
            _check_free(connection, class_id)
            connection.execute(
                "UPDATE classes SET name = iif(same_as IS NULL, name, ?), same_as = NULL,"
                " added = 1, excluded = 0 WHERE id = ?",
                (tidy_label(name), class_id),
            )

    return _edit(project, add)


def rename_class(project: Project, old: str, new: str) -> Change:
    """Renaming to the name of another class merges the two."""

    def rename(connection: Connection) -> None:
        book = load_classes(project)
        present = book.present(old)
        ids = class_ids(connection, [present, new])
        if book.present(new) != present:
            _check_free(connection, ids[new])
        # A renamed class stays as it was. A merged one is in use if either part was.
        parts = {present, book.successors.get(label_key(new), present)}
        excluded = parts <= book.excluded
        keys = {"old": ids[present], "new": ids[new], "name": tidy_label(new)}
        connection.execute(
            "UPDATE classes SET name = :name, same_as = NULL, excluded = :excluded,"
            " added = (SELECT max(added) FROM classes WHERE id IN (:old, :new)) WHERE id = :new",
            keys | {"excluded": excluded},
        )
        connection.execute(
            "UPDATE classes SET same_as = :new, added = 0, excluded = 0"
            " WHERE :old IN (id, same_as) AND id != :new",
            keys,
        )
        if label_key(new) != label_key(present):
            connection.execute("DELETE FROM descriptions WHERE key = ?", [label_key(present)])
            if text := book.description(new) or book.description(present):
                connection.execute(
                    "REPLACE INTO descriptions VALUES (?, ?)", (label_key(new), text)
                )

    return _edit(project, rename)


def _check_free(connection: Connection, class_id: int) -> None:
    """Taking a former name for another class would take along all that was filed under it."""
    row = connection.execute(
        f"SELECT old.name, new.name FROM classes AS old JOIN classes AS new ON new.id = old.same_as"
        f" WHERE old.id = ? AND old.id IN ({CLASSES_USED})",
        [class_id],
    ).fetchone()
    if row:
        raise ShelverError(
            f"“{row[0]}” is a former name of “{row[1]}”, and still leads to it. "
            "Choose another name."
        )


def exclude_class(project: Project, name: str, excluded: bool) -> Change:
    """An excluded class keeps its examples, but is neither learnt nor suggested."""
    query = "UPDATE classes SET excluded = ? WHERE key = ?"
    return _edit(project, lambda connection: connection.execute(query, (excluded, label_key(name))))


def drop_named_class(project: Project, name: str) -> Change:
    """A class that the user added by name then lasts only as long as it has examples."""
    query = "UPDATE classes SET added = 0, excluded = 0 WHERE key = ?"
    return _edit(project, lambda connection: connection.execute(query, [label_key(name)]))


def describe_classes(project: Project, descriptions: Mapping[str, str]) -> Change:
    present = load_classes(project).present
    rows = [(label_key(present(name)), text.strip()) for name, text in descriptions.items()]
    query = "REPLACE INTO descriptions VALUES (?, ?)"
    return _edit(project, lambda connection: connection.executemany(query, rows))


def _edit(project: Project, edit: Callable[[Connection], object]) -> Change:
    """Undo restores only the rows that the edit changed: scans and captions change others."""
    with project.database.transaction() as connection:
        classes, descriptions = _rows(connection)
        edit(connection)
        new_classes, new_descriptions = _rows(connection)
        mark_changed(project)
    # A row that the edit made stays, as a plain class, since examples may have come to use it.
    before = [
        classes.get(key, (*row[:3], None, 0, 0))
        for key, row in new_classes.items()
        if row != classes.get(key)
    ]
    described = [
        (key, descriptions.get(key, ""))
        for key in descriptions.keys() | new_descriptions.keys()
        if descriptions.get(key) != new_descriptions.get(key)
    ]

    def restore(connection: Connection) -> None:
        connection.executemany("REPLACE INTO classes VALUES (?, ?, ?, ?, ?, ?)", before)
        connection.executemany("REPLACE INTO descriptions VALUES (?, ?)", described)

    return Change(lambda: _edit(project, restore))


def _rows(connection: Connection) -> tuple[dict[int, Any], dict[str, str]]:
    classes = {row[0]: row for row in connection.execute("SELECT * FROM classes")}
    return classes, dict(connection.execute("SELECT * FROM descriptions"))
