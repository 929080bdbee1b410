"""The journal of moves and exports."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from shelver_engine.filing.journal import STANDING, Batch, BatchKind, Move, MoveState
from shelver_engine.store.table import Table
from shelver_engine.stored_paths import from_stored, to_stored

_MOVE_COLUMNS = (
    "batch_id, item_id, label, source, target, companions, digests, token, state, message,"
    " restored, restored_digests, identity"
)


class JournalTable(Table):
    def batches(self) -> list[Batch]:
        """Newest first."""
        rows = self._database.rows(
            "SELECT id, time, kind, automatic, summary FROM batches"
            " WHERE EXISTS (SELECT 1 FROM moves WHERE batch_id = batches.id) ORDER BY id DESC"
        )
        batches = []
        for batch_id, seconds, kind, automatic, summary in rows:
            moves = tuple(self.batch_moves(batch_id))
            counts = Counter(move.state for move in moves)
            when = datetime.fromtimestamp(seconds, UTC)
            batches.append(
                Batch(batch_id, when, BatchKind(kind), bool(automatic), summary, moves, counts)
            )
        return batches

    def filed(self) -> list[Move]:
        """Every move or copy that is done and not undone, oldest first."""
        return self._moves("kind != ? AND state IN (?, ?, ?)", (BatchKind.EXPORT, *STANDING))

    def unfinished(self) -> list[Move]:
        return self._moves("state IN (?, ?)", (MoveState.PENDING, MoveState.UNDOING))

    def batch_moves(self, batch_id: int) -> list[Move]:
        return self._moves("batch_id = ?", (batch_id,))

    def moves(self, move_ids: Iterable[int]) -> list[Move]:
        return [move for each in sorted(set(move_ids)) for move in self._moves("m.id = ?", (each,))]

    def standing_batch_ids(self) -> list[int]:
        """The batches of files that are not wholly undone, newest first."""
        rows = self._database.rows(
            "SELECT DISTINCT batch_id FROM moves JOIN batches b ON b.id = batch_id"
            " WHERE kind != ? AND state IN (?, ?, ?) ORDER BY batch_id DESC",
            (BatchKind.EXPORT, *STANDING),
        )
        return [batch_id for (batch_id,) in rows]

    def is_overtaken(self, move: Move) -> bool:
        """Whether a later batch, which still stands, took the file on or put another there."""
        return bool(
            self._database.rows(
                "SELECT 1 FROM moves JOIN batches b ON b.id = batch_id"
                " WHERE (target = ?1 OR (source = ?1 AND kind = ?2))"
                " AND +batch_id > ?3 AND +state = ?4",  # The plus keeps SQLite to the path indexes.
                (to_stored(move.target), BatchKind.MOVE, move.batch_id, MoveState.DONE),
            )
        )

    def record_export(self, path: Path, digest: bytes, summary: str) -> None:
        """Note a file that was written. Undoing it removes the file, if it is unchanged."""
        with self._database.transaction():
            batch_id = self.start_batch(BatchKind.EXPORT, automatic=False, summary=summary)
            move = Move(0, batch_id, BatchKind.EXPORT, None, "", path, path, (), (digest,))
            self.add([replace(move, state=MoveState.DONE)], ())

    def start_batch(self, kind: BatchKind, *, automatic: bool, summary: str = "") -> int:
        query = "INSERT INTO batches (time, kind, automatic, summary) VALUES (?, ?, ?, ?)"
        return int(
            self._write(f"{query} RETURNING id", time.time(), kind, automatic, summary)[0][0]
        )

    def add(self, moves: Sequence[Move], new_folders: Iterable[Path]) -> list[Move]:
        """Write down moves and the folders that they will make. Returns them with their ids."""
        added = []
        with self._database.transaction() as connection:
            for move in moves:
                cursor = connection.execute(
                    f"INSERT INTO moves ({_MOVE_COLUMNS})"
                    " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, '', '')",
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
                connection.execute(
                    "UPDATE moves SET state = ?, message = ?, restored = ?, restored_digests = ?,"
                    " identity = ? WHERE id = ?",
                    (move.state, move.message, restored, digests, move.identity, move.id),
                )
                if move.state is MoveState.UNDONE and move.restored not in (None, move.source):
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
        self._write_many("DELETE FROM moves WHERE id = ?", [(move.id,) for move in moves])

    def made(self, folder: Path) -> bool:
        """Whether Shelver made this folder."""
        query = "SELECT 1 FROM made_folders WHERE path = ?"
        return bool(self._database.rows(query, (to_stored(folder),)))

    def forget_folders(self, folders: Iterable[Path]) -> None:
        self._write_many("DELETE FROM made_folders WHERE path = ?", zip(map(to_stored, folders)))

    def _moves(self, condition: str, values: Sequence[object]) -> list[Move]:
        rows = self._database.rows(
            f"SELECT kind, m.id, {_MOVE_COLUMNS} FROM moves m JOIN batches b ON b.id = batch_id"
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
    digests, token, state, message, restored, restored_digests, identity = rest
    return Move(
        move_id,
        batch_id,
        BatchKind(kind),
        item_id,
        label,
        from_stored(source),
        from_stored(target),
        tuple(os.fsdecode(companions).split("/")) if companions else (),
        _split(digests),
        token,
        MoveState(state),
        message,
        from_stored(restored) if restored else None,
        _split(restored_digests),
        identity,
    )
