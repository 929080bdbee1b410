"""Making, opening and moving a project file."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

from shelver_engine.database import Damaged, Database
from shelver_engine.errors import ShelverError
from shelver_engine.filing import journal
from shelver_engine.filing.journal import Journal
from shelver_engine.project.schema import APPLICATION_ID, FORMAT_VERSION, SCHEMA
from shelver_engine.stored_paths import shown
from shelver_engine.user_folder import user_folder

EXTENSION = ".shelver"
_LOCK_WAIT_SECONDS = 2


@dataclass(frozen=True)
class Project:
    """An open project. The operations on it are the functions of this package."""

    path: Path
    database: Database
    writable: bool

    @property
    def journal(self) -> Journal:
        return Journal(self.database)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def is_vacant(path: Path) -> bool:
    """An empty file is what `mktemp` leaves, or a crash while the project was being made."""
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def create_project(path: Path) -> Project:
    """Make the project and open it. If another command has just made it, that one is opened."""
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(
            "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            f"{SCHEMA}{journal.SCHEMA}"
        )
        content = blank.serialize()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            if not file.tell():
                file.write(content)
    except OSError as error:
        raise ShelverError(f"Cannot make the project {shown(path)}: {error.strerror}.") from error
    return open_project(path)


def unused_project_path(name: str) -> Path:
    """Where a new project goes when the user has not chosen a place."""
    from pathvalidate import sanitize_filename

    stem = sanitize_filename(shown(name), max_len=100).strip(". ") or "Project"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    paths = (user_folder() / "Projects" / f"{name}{EXTENSION}" for name in names)
    return next(path for path in paths if not path.exists())


def open_project(path: Path, *, writable: bool = True) -> Project:
    """Open the file and keep its lock until `close`: one writer, or any number of readers."""
    path = Path(os.path.realpath(path))  # `resolve` raises on a loop of links.
    if not path.is_file():
        cause = "is a folder, not a project file" if path.is_dir() else "does not exist"
        raise ShelverError(f"The project {shown(path)} {cause}.")
    if writable and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise ShelverError(
            f"The project {shown(path)} or its folder is read-only. "
            "Copy it to a folder that you can write to."
        )
    try:
        connection = sqlite3.connect(
            path,
            timeout=_LOCK_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
    except sqlite3.Error as error:
        raise _refusal(path, error) from error
    try:
        _check_format(connection, path)
        _lock(connection, writable)
        # A reader meets damage only where it reads. A writer would spread it.
        if writable and connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged
    except BaseException as error:
        connection.close()
        if isinstance(error, sqlite3.Error):
            raise _refusal(path, error) from error
        if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes the damaged bytes.
            raise Damaged from error
        raise
    return Project(path, Database(connection), writable)


def move_project(path: Path, target: Path) -> None:
    """Move a closed project file, never over another file."""
    if target.exists() and not target.samefile(path):
        raise ShelverError(f"{shown(target)} exists already. Choose another name.")
    try:
        shutil.move(path, target)
    except OSError as error:
        raise ShelverError(
            f"Cannot move the project to {shown(target)}: {error.strerror}."
        ) from error


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(connection.execute(f"PRAGMA {name}").fetchone()[0])

    if pragma("application_id") != APPLICATION_ID:
        raise ShelverError(f"{shown(path)} is not a Shelver project, or it is empty or damaged.")
    version = pragma("user_version")
    if version > FORMAT_VERSION:
        raise ShelverError(
            f"{shown(path)} was saved by a newer Shelver (format {version}; this one reads "
            f"format {FORMAT_VERSION}). Update Shelver to open it."
        )
    if path.stat().st_size < pragma("page_count") * pragma("page_size"):
        raise ShelverError(f"The project {shown(path)} is damaged: the file is cut short.")


def _lock(connection: sqlite3.Connection, writable: bool) -> None:
    if writable:
        # Removed text must leave no trace, neither in free pages nor in the rollback journal.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA journal_size_limit = 0")
        connection.execute("BEGIN EXCLUSIVE")
    else:
        connection.execute("PRAGMA query_only = ON")
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM settings").fetchall()
    # Only now: two writers that kept their read locks while waiting would shut each other out.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    connection.execute("ROLLBACK")


def _refusal(path: Path, error: sqlite3.Error) -> ShelverError:
    cause = {
        sqlite3.SQLITE_BUSY: "is open in another Shelver window or command. Close that first",
        sqlite3.SQLITE_NOTADB: "is not a Shelver project, or it is damaged",
        sqlite3.SQLITE_CORRUPT: "is damaged or cut short",
    }.get(
        getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF,
        f"cannot be opened: {error}",
    )
    return ShelverError(f"The project {shown(path)} {cause}.")


def is_blank(project: Project) -> bool:
    """Whether nothing was ever put into the project."""
    tables = ("classes", "examples", "items", "batches")
    return not any(project.database.rows(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)
