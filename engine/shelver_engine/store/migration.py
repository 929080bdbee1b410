"""Bringing a project file of an earlier format up to the present one."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from hashlib import sha256

from shelver_engine.catalogue.marc.tags import class_selectors
from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT
from shelver_engine.store.classes import place_classes
from shelver_engine.store.schema import FORMAT_VERSION, SCHEMA
from shelver_engine.stored_paths import from_stored


def migrate(connection: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that a crash leaves the earlier format whole."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    _add_what_is_missing(connection)
    for earlier in range(version, FORMAT_VERSION):
        _STEPS[earlier](connection)
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _add_what_is_missing(connection: sqlite3.Connection) -> None:
    """The schema's tables, columns and indexes. So a step only has to move data."""
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(SCHEMA)
        query = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY type = 'index'"
        for table, creation in blank.execute(query).fetchall():
            if table not in present:
                connection.execute(creation)
            columns = f"PRAGMA table_info({table})"
            known = {row[1] for row in connection.execute(columns)}
            for _, name, kind, required, default, _ in blank.execute(columns):
                if name not in known:
                    rule = f"{'NOT NULL' * required} DEFAULT {default or 'NULL'}"
                    connection.execute(f"ALTER TABLE {table} ADD COLUMN {name} {kind} {rule}")


def _from_format_1(connection: sqlite3.Connection) -> None:
    connection.execute("DROP TABLE model_arrays")
    connection.execute("DROP TABLE models")
    # A stamp named the languages in which a scan was recognised. Without them, these kinds of file
    # may have been refused, or taken for their leftover text, so the next scan reads them again.
    office = ("doc", "docx", "odt", "rtf", "ppt", "pptx", "odp", "xls", "xlsx", "ods")
    for ending in ("pdf", "eml", "msg", "emlx", "mbox", "heic", "heif", *office):
        connection.execute(
            "UPDATE examples SET stamp = NULL WHERE title LIKE ? AND stamp NOT LIKE '% %'",
            [f"%.{ending}"],
        )
    connection.execute(
        "UPDATE examples SET stamp = substr(stamp, 1, instr(stamp, ' ') - 1) WHERE stamp LIKE '% %'"
    )
    connection.execute("UPDATE corpora SET digest = NULL WHERE kind = 'folder'")
    # Format 1 took every slash for a level of folders, if any corpus was read below its top.
    layouts = connection.execute("SELECT layout FROM corpora WHERE kind = 'folder'").fetchall()
    are_paths = any(json.loads(layout)["depth"] > 1 for (layout,) in layouts)
    names = [name for (name,) in connection.execute("SELECT name FROM classes")]
    place_classes(connection, names, are_paths)
    _keep_fields(connection)
    _read_books(connection)
    # Its suggestions stay among its own classes.
    connection.execute("INSERT OR IGNORE INTO settings VALUES ('settings', '{}')")
    connection.execute(
        "UPDATE settings SET value = json_patch(value, ?)"
        " WHERE name = 'settings' AND json_valid(value)",
        [json.dumps({"options": {"topics": False}})],
    )


def _keep_fields(connection: sqlite3.Connection) -> None:
    """What format 1 picked must not be picked anew by today's wider rules."""
    for table, which in (("corpora", "kind = 'catalogue'"), ("lists", "TRUE")):
        query = f"SELECT id, layout FROM {table} WHERE {which}"
        for row, written in connection.execute(query).fetchall():
            layout = replace(Layout.from_json(written), descriptive=False)
            if table == "corpora" and class_selectors(layout.label):  # The items would come first.
                layout = layout.choosing(label=layout.label)
            connection.execute(
                f"UPDATE {table} SET layout = ? WHERE id = ?", [layout.to_json(), row]
            )


def _read_books(connection: sqlite3.Connection) -> None:
    """Format 1 kept no authors, years or ISBNs. A changed catalogue gives them at a rescan."""

    def fill(table: str, owner: str, at: int, file: CatalogueFile, layout: Layout) -> None:
        records = read_catalogue(file, layout, SILENT, need_labels=False).records
        books = {record.row: record.book.packed() for record in records}
        query = f"SELECT row, id FROM {table} WHERE {owner} = ? AND title != ''"
        rows = [(books.get(row), key) for row, key in connection.execute(query, [at])]
        connection.executemany(f"UPDATE {table} SET book = ? WHERE id = ?", rows)

    for at, path, written, data, digest in connection.execute(
        "SELECT id, path, layout, data, NULL FROM lists"
        " UNION ALL SELECT id, path, layout, NULL, digest FROM corpora WHERE kind = 'catalogue'"
    ).fetchall():
        if (layout := Layout.from_json(written)).rules.is_numbered:
            with suppress(ShelverError):  # The file may be gone.
                if data is not None:
                    fill("items", "list_id", at, CatalogueFile(from_stored(path), data), layout)
                elif (
                    sha256((file := CatalogueFile.load(from_stored(path))).data).digest() == digest
                ):
                    fill("examples", "corpus_id", at, file, layout)


_STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_format_1}
