"""The project's record of what Shelver did to files, and of what it is about to do."""

import os
import secrets
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from shelver_engine.database import Database
from shelver_engine.errors import ShelverError
from shelver_engine.filing.content import content_digest
from shelver_engine.filing.reasons import reason
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import from_stored, shown, to_stored

SCHEMA = """
CREATE TABLE batches (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    automatic INTEGER NOT NULL,
    summary TEXT NOT NULL
);
CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    batch_id INTEGER NOT NULL REFERENCES batches (id),
    item_id INTEGER,
    label TEXT NOT NULL,
    source BLOB NOT NULL,
    target BLOB NOT NULL,
    companions BLOB NOT NULL,
    digests TEXT NOT NULL,
    token TEXT NOT NULL,
    state TEXT NOT NULL,
    message TEXT NOT NULL,
    restored BLOB,
    restored_digests TEXT NOT NULL
);
CREATE INDEX moves_by_batch ON moves (batch_id);
CREATE INDEX moves_by_source ON moves (source);
CREATE INDEX moves_by_target ON moves (target);
CREATE INDEX moves_by_state ON moves (state);
CREATE TABLE made_folders (path BLOB PRIMARY KEY) WITHOUT ROWID;
"""


class Kind(StrEnum):
    MOVE = "move"
    COPY = "copy"
    EXPORT = "export"


class State(StrEnum):
    PENDING = "pending"  # Written before the disk is touched.
    DONE = "done"
    FAILED = "failed"  # The file is still at its source.
    UNDOING = "undoing"  # Written before the disk is touched.
    UNDONE = "undone"
    KEPT = "kept"  # Undo spared a copy, because nothing else has its content.
    MISSING = "missing"  # Undo did not find the file, or found another under its name.


STANDING = (State.DONE, State.KEPT, State.MISSING)


@dataclass(frozen=True, slots=True)
class Move:
    id: int
    batch_id: int
    kind: Kind
    item_id: int | None  # None for an export.
    label: str
    source: Path
    target: Path
    companions: tuple[str, ...] = ()  # Names beside the source, and then beside the target.
    digests: tuple[bytes, ...] = ()  # Of the file and then of each companion, when filed.
    token: str = field(default_factory=lambda: secrets.token_hex(8))  # Marks its working files.
    state: State = State.PENDING
    message: str = ""
    restored: Path | None = None  # Where the file is after an undo.
    restored_digests: tuple[bytes, ...] = ()  # At the undo. Empty for a part that was gone.
    identity: str = ""  # Of the file once it had arrived. Stored after the token and a space.

    @property
    def digest(self) -> bytes:
        """The SHA-256 of the content that was filed."""
        return self.digests[0] if self.digests else b""

    @property
    def stands(self) -> bool:
        """Done, and not undone."""
        return self.state in STANDING

    @property
    def location(self) -> Path:
        """Where Shelver last left the file."""
        if self.state is State.UNDONE and self.restored:
            return self.restored
        return self.source if self.state is State.FAILED else self.target

    def paths(self, main: Path) -> list[Path]:
        """The file and its companions, when the file is at `main`."""
        return [main, *(main.with_name(name) for name in self.companions)]


@dataclass(frozen=True)
class Batch:
    id: int
    time: datetime
    kind: Kind
    automatic: bool
    summary: str
    moves: tuple[Move, ...]
    counts: Counter[State]

    @property
    def standing(self) -> int:
        """How many of its moves are done and not undone."""
        return sum(self.counts[state] for state in STANDING)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def batches(self) -> list[Batch]:
        """Newest first."""
        rows = self._database.rows(
            "SELECT * FROM batches WHERE EXISTS (SELECT 1 FROM moves WHERE batch_id = batches.id)"
            " ORDER BY id DESC"
        )
        batches = []
        for batch_id, seconds, kind, automatic, summary in rows:
            moves = tuple(self.batch_moves(batch_id))
            counts = Counter(move.state for move in moves)
            when = datetime.fromtimestamp(seconds, UTC)
            batches.append(
                Batch(batch_id, when, Kind(kind), bool(automatic), summary, moves, counts)
            )
        return batches

    def filed(self) -> list[Move]:
        """Every move or copy that is done and not undone, oldest first."""
        return self._moves("kind != ? AND state IN (?, ?, ?)", (Kind.EXPORT, *STANDING))

    def unfinished(self) -> list[Move]:
        return self._moves("state IN (?, ?)", (State.PENDING, State.UNDOING))

    def batch_moves(self, batch_id: int) -> list[Move]:
        return self._moves("batch_id = ?", (batch_id,))

    def moves(self, move_ids: Iterable[int]) -> list[Move]:
        return [move for each in sorted(set(move_ids)) for move in self._moves("m.id = ?", (each,))]

    def standing_batch_ids(self) -> list[int]:
        """The batches of files that are not wholly undone, newest first."""
        rows = self._database.rows(
            "SELECT DISTINCT batch_id FROM moves JOIN batches b ON b.id = batch_id"
            " WHERE kind != ? AND state IN (?, ?, ?) ORDER BY batch_id DESC",
            (Kind.EXPORT, *STANDING),
        )
        return [batch_id for (batch_id,) in rows]

    def is_overtaken(self, move: Move) -> bool:
        """Whether a later batch, which still stands, took the file on or put another there."""
        return bool(
            self._database.rows(
                "SELECT 1 FROM moves JOIN batches b ON b.id = batch_id"
                " WHERE (target = ?1 OR (source = ?1 AND kind = ?2))"
                " AND +batch_id > ?3 AND +state = ?4",  # The plus keeps SQLite to the path indexes.
                (to_stored(move.target), Kind.MOVE, move.batch_id, State.DONE),
            )
        )

    def record_export(self, path: Path, summary: str) -> None:
        """Note a file that was just written. Undoing it removes the file, if it is unchanged."""
        path = path.absolute()
        try:
            digest = content_digest(path, Progress())
        except OSError as error:
            raise ShelverError(f"“{shown(path)}” cannot be read back. {reason(error)}") from error
        with self._database.transaction():
            batch_id = self.start_batch(Kind.EXPORT, automatic=False, summary=summary)
            move = Move(0, batch_id, Kind.EXPORT, None, "", path, path, (), (digest,))
            self.add([replace(move, state=State.DONE)], ())

    def start_batch(self, kind: Kind, *, automatic: bool, summary: str = "") -> int:
        with self._database.transaction() as connection:
            cursor = connection.execute(
                "INSERT INTO batches VALUES (NULL, ?, ?, ?, ?)",
                (time.time(), kind, automatic, summary),
            )
        return cursor.lastrowid or 0

    def add(self, moves: Sequence[Move], new_folders: Iterable[Path]) -> list[Move]:
        """Write down moves and the folders that they will make. Returns them with their ids."""
        added = []
        with self._database.transaction() as connection:
            for move in moves:
                cursor = connection.execute(
                    "INSERT INTO moves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, '')",
                    (
                        move.batch_id,
                        move.item_id,
                        move.label,
                        to_stored(move.source),
                        to_stored(move.target),
                        os.fsencode("/".join(move.companions)),
                        _joined(move.digests),
                        move.token,
                        move.state,
                        move.message,
                    ),
                )
                added.append(replace(move, id=cursor.lastrowid or 0))
            connection.executemany(
                "INSERT OR IGNORE INTO made_folders VALUES (?)",
                [(to_stored(folder),) for folder in new_folders],
            )
        return added

    def update(self, moves: Iterable[Move]) -> None:
        """Write down the new states of moves."""
        with self._database.transaction() as connection:
            for move in moves:
                restored = to_stored(move.restored) if move.restored else None
                digests = _joined(move.restored_digests)
                token = f"{move.token} {move.identity}".rstrip()
                connection.execute(
                    "UPDATE moves SET state = ?, message = ?, restored = ?, restored_digests = ?,"
                    " token = ? WHERE id = ?",
                    (move.state, move.message, restored, digests, token, move.id),
                )
                if move.state is State.UNDONE and move.restored not in (None, move.source):
                    # The move that had brought the file to its old name must follow it.
                    connection.execute(
                        "UPDATE moves SET target = ? WHERE id = (SELECT max(id) FROM moves"
                        " WHERE target = ? AND id < ? AND +state IN (?, ?, ?))",
                        (restored, to_stored(move.source), move.id, *STANDING),
                    )

    def follow_folder(self, old: Path, new: Path) -> None:
        """The user has moved a folder, and with it every file that was filed from or into it."""
        before, after = to_stored(old) + b"/", to_stored(new) + b"/"
        columns = [("moves", name) for name in ("source", "target", "restored")]
        with self._database.transaction() as connection:
            for table, column in (*columns, ("made_folders", "path")):
                connection.execute(
                    f"UPDATE OR REPLACE {table}"
                    f" SET {column} = CAST(?2 || substr({column}, length(?1) + 1) AS BLOB)"
                    f" WHERE substr({column}, 1, length(?1)) = ?1",
                    (before, after),
                )

    def withdraw(self, moves: Iterable[Move]) -> None:
        """Forget moves that were never begun."""
        with self._database.transaction() as connection:
            connection.executemany("DELETE FROM moves WHERE id = ?", [(m.id,) for m in moves])

    def made(self, folder: Path) -> bool:
        """Whether Shelver made this folder."""
        query = "SELECT 1 FROM made_folders WHERE path = ?"
        return bool(self._database.rows(query, (to_stored(folder),)))

    def forget_folders(self, folders: Iterable[Path]) -> None:
        with self._database.transaction() as connection:
            connection.executemany(
                "DELETE FROM made_folders WHERE path = ?", [(to_stored(f),) for f in folders]
            )

    def _moves(self, condition: str, values: Sequence[object]) -> list[Move]:
        rows = self._database.rows(
            "SELECT kind, m.* FROM moves m JOIN batches b ON b.id = batch_id"
            f" WHERE {condition} ORDER BY m.id",
            values,
        )
        return [_move(row) for row in rows]


def _joined(digests: Sequence[bytes]) -> str:
    return ",".join(digest.hex() for digest in digests)


def _split(joined: str) -> tuple[bytes, ...]:
    return tuple(map(bytes.fromhex, joined.split(","))) if joined else ()


def _move(row: Sequence[Any]) -> Move:
    kind, move_id, batch_id, item_id, label, source, target, companions, *rest = row
    digests, token, state, message, restored, restored_digests = rest
    token, _, identity = token.partition(" ")
    return Move(
        move_id,
        batch_id,
        Kind(kind),
        item_id,
        label,
        from_stored(source),
        from_stored(target),
        tuple(os.fsdecode(companions).split("/")) if companions else (),
        _split(digests),
        token,
        State(state),
        message,
        from_stored(restored) if restored else None,
        _split(restored_digests),
        identity,
    )
