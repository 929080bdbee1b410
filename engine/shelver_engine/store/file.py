"""Making, opening and moving a project file."""

import os
import secrets
import sqlite3
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path

from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk
from shelver_engine.filing.content import content_digest
from shelver_engine.filing.reasons import reason
from shelver_engine.filing.transfer import Part, carry
from shelver_engine.progress import Progress
from shelver_engine.store.database import Damaged, Database, noticing_damage
from shelver_engine.store.lock import connect, take_lock
from shelver_engine.store.migration import migrate
from shelver_engine.store.replacement import CACHE_BYTES, ReplacementGuard
from shelver_engine.store.schema import APPLICATION_ID, FORMAT_VERSION, SCHEMA
from shelver_engine.stored_paths import shown
from shelver_engine.user_folder import note_project, projects_folder

EXTENSION = ".shelver"
_IN_USE = "is open in another Shelver window or command, perhaps in the tray. Close that first"


def is_vacant(path: Path) -> bool:
    """An empty file is what `mktemp` leaves."""
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def create_file(path: Path) -> None:
    """A whole blank project, or none. One that another command has just made is left alone."""
    _check_sqlite()
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(
            "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            f"{SCHEMA}"
        )
        content = blank.serialize()
    path = Path(os.path.realpath(path))
    try:
        disk.make_folder(path.parent)
        with disk.private_draft(path.parent) as draft:
            with draft.open("wb") as file:
                file.write(content)
                disk.flush_file(file)
            if is_vacant(path):
                _clear_leftovers(path)
                path.unlink(missing_ok=True)
            with suppress(FileExistsError):
                disk.rename_new(draft, path)
        disk.flush_folder(path.parent)
    except OSError as error:
        raise ShelverError(f"Cannot make the project {shown(path)}: {error.strerror}.") from error


def unused_project_path(name: str) -> Path:
    """Where a new project goes when the user has not chosen a place."""
    from pathvalidate import sanitize_filename

    stem = sanitize_filename(shown(name), max_len=100).strip(". ") or "Project"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    try:
        folder = projects_folder()
    except OSError as error:
        raise ShelverError(f"Cannot make the folder for projects. {reason(error)}") from error
    paths = (folder / f"{name}{EXTENSION}" for name in names)
    return next(path for path in paths if not path.exists())


def open_database(path: Path, *, writable: bool = True) -> Database:
    """Open the file and keep its lock until `close`: one writer, or any number of readers."""
    _check_sqlite()
    if not path.is_file():
        cause = "is a folder, not a project file" if path.is_dir() else "does not exist"
        raise ShelverError(f"The project {shown(path)} {cause}.")
    if writable and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise ShelverError(
            f"The project {shown(path)} or its folder is read-only. "
            "Copy it to a folder that you can write to."
        )
    if not writable and _has_unfinished_write(path):
        with suppress(ShelverError):  # Readers share the lock, so they must not roll back.
            open_database(path).close()
    try:
        with ExitStack() as opened:
            file = opened.enter_context(path.open("r+b" if writable else "rb", buffering=0))
            if not take_lock(file, exclusive=writable):
                raise ShelverError(f"The project {shown(path)} {_IN_USE}.")
            connection = opened.enter_context(closing(connect(path)))
            _check_format(connection, path)
            _lock(connection, writable)
            # A reader meets damage only where it reads. A writer would spread it.
            if writable and connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Damaged
            if writable and _format_of(connection) < FORMAT_VERSION:
                with suppress(
                    OSError
                ):  # Format 1 was readable by others. Not every disk has modes.
                    path.chmod(0o600)
            connection = opened.enter_context(closing(_up_to_date(connection, writable)))
            guard = ReplacementGuard(path, file, connection) if writable else None
            opened.pop_all()
    except sqlite3.Error as error:
        raise _refusal(path, error) from error
    except OSError as error:
        raise ShelverError(
            f"The project {shown(path)} cannot be opened. {reason(error)}"
        ) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged bytes.
        raise Damaged from error
    if writable:
        note_project(path)
    return Database(connection, file, guard)


def glance_at(path: Path) -> Database:
    """For a quick question to a project that may be open elsewhere. It takes no lock."""
    try:
        with ExitStack() as opened:
            path.stat()  # SQLite would make a file that is missing.
            connection = opened.enter_context(closing(connect(path, locking=False)))
            _check_format(connection, path)
            connection = _up_to_date(connection, writable=False)
            opened.pop_all()
    except sqlite3.Error as error:
        raise _refusal(path, error) from error
    return Database(connection)


def move_project(path: Path, target: Path) -> None:
    """Move a closed project file as a document is moved: never over another, and checked."""
    if os.path.lexists(target) and not (target.exists() and target.samefile(path)):
        raise ShelverError(f"{shown(target)} exists already. Choose another name.")
    open_database(path).close()  # Refuses one that is in use, and settles an unfinished write.
    try:
        if target.exists():
            path.rename(target)  # Only the letter case changes.
        else:
            _clear_leftovers(target)
            part = Part(path, target, content_digest(path, Progress()))
            carry([part], secrets.token_hex(8), Progress(), copy=False)
    except (OSError, ShelverError) as error:
        raise ShelverError(
            f"Cannot move the project to {shown(target)}. {reason(error)}"
        ) from error
    note_project(Path(os.path.realpath(target)))


def _check_sqlite() -> None:
    """On Linux, Python uses the system's. RETURNING came with 3.35, and `serialize` with 3.36."""
    if sqlite3.sqlite_version_info < (3, 36):
        raise ShelverError(
            f"Shelver needs SQLite 3.36 or newer, and this Python has {sqlite3.sqlite_version}."
        )


def _format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _up_to_date(connection: sqlite3.Connection, writable: bool) -> sqlite3.Connection:
    """A reader leaves an earlier format as it is, and gets a migrated copy in memory."""
    if _format_of(connection) == FORMAT_VERSION:
        return connection
    if not writable:
        with closing(connection) as original:
            connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            original.backup(connection)
    connection.execute("BEGIN")
    with connection, noticing_damage():
        migrate(connection)
    connection.execute(f"PRAGMA query_only = {not writable}")
    return connection


def _has_unfinished_write(path: Path) -> bool:
    return not is_vacant(path.with_name(f"{path.name}-journal"))


def _clear_leftovers(path: Path) -> None:
    """SQLite would play the journal of an earlier file of this name into the new one."""
    for ending in ("-journal", "-wal", "-shm"):
        path.with_name(path.name + ending).unlink(missing_ok=True)


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(connection.execute(f"PRAGMA {name}").fetchone()[0])

    if pragma("application_id") != APPLICATION_ID:
        raise ShelverError(f"{shown(path)} is not a Shelver project, or it is empty or damaged.")
    version = _format_of(connection)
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
        connection.execute("PRAGMA fullfsync = ON")
        # With room for what SQLite keeps beside each page.
        connection.execute(f"PRAGMA cache_size = -{CACHE_BYTES // 1000 * 11 // 10}")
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
        sqlite3.SQLITE_BUSY: _IN_USE,
        sqlite3.SQLITE_NOTADB: "is not a Shelver project, or it is damaged",
        sqlite3.SQLITE_CORRUPT: "is damaged or cut short",
    }.get(
        getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF,
        f"cannot be opened: {error}",
    )
    return ShelverError(f"The project {shown(path)} {cause}.")
