"""One SQLite connection, shared by the engine's threads."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, Protocol

from shelver_engine.errors import ShelverError


class Damaged(ShelverError):
    """The file holds something that Shelver cannot have written."""

    def __init__(self) -> None:
        super().__init__(
            "The project file is damaged. Restore a copy, or make a new project from its sources."
        )


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Around the parsing of stored values, which SQLite's own checks do not cover."""
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Damaged from error


class Guard(Protocol):
    """Watches over the file around each write. A check raises to prevent the write."""

    @property
    def has_noticed(self) -> bool: ...
    def check_before_writing(self) -> None: ...
    def check_before_commit(self) -> None: ...
    def check_before_closing(self) -> None: ...
    def note_written(self) -> None: ...


class Database:
    def __init__(
        self,
        connection: sqlite3.Connection,
        locked_file: BinaryIO | None = None,
        guard: Guard | None = None,
    ) -> None:
        """The connection is made with `isolation_level=None` and `check_same_thread=False`."""
        self._locked_file = locked_file
        self._guard = guard
        self._connection = connection
        self._lock = threading.RLock()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes reach the disk, or none. A nested block joins the outer one."""
        with self.connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            if self._guard:
                self._guard.check_before_writing()
            connection.execute("BEGIN")
            with connection:
                yield connection
                if self._guard:
                    self._guard.check_before_commit()
            if self._guard:
                self._guard.note_written()

    @property
    def was_replaced(self) -> bool:
        """Whether the file has to be opened again before anything more can be saved."""
        return bool(self._guard and self._guard.has_noticed)

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        """The connection, for this thread alone until the block ends."""
        with self._lock:
            try:
                yield self._connection
            except sqlite3.DatabaseError as error:
                if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
                    raise
                # Text that is not UTF-8 has no code, and its error quotes the text.
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
                if code & 0xFF == sqlite3.SQLITE_CORRUPT:
                    raise Damaged from error
                raise ShelverError(f"The project file cannot be used: {error}.") from error

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self.connected() as connection:
            return connection.execute(query, values).fetchall()

    def close(self) -> None:
        with self._lock:
            guard, self._guard = self._guard, None
            try:
                if guard:
                    guard.check_before_closing()
            finally:
                self._connection.close()
                if self._locked_file:
                    self._locked_file.close()
