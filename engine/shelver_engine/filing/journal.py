"""The project's record of what Shelver did to files, and of what it is about to do."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Protocol


class BatchKind(StrEnum):
    MOVE = "move"
    COPY = "copy"
    EXPORT = "export"


class MoveState(StrEnum):
    PENDING = "pending"  # Written before the disk is touched.
    DONE = "done"
    FAILED = "failed"  # The file is still at its source.
    UNDOING = "undoing"  # Written before the disk is touched.
    UNDONE = "undone"
    KEPT = "kept"  # Undo spared a copy, because nothing else has its content.
    MISSING = "missing"  # Undo did not find the file, or found another under its name.


STANDING = (MoveState.DONE, MoveState.KEPT, MoveState.MISSING)


@dataclass(frozen=True, slots=True)
class Move:
    id: int
    batch_id: int
    kind: BatchKind
    item_id: int | None  # None for an export.
    label: str
    source: Path
    target: Path
    companions: tuple[str, ...] = ()  # Names beside the source, and then beside the target.
    digests: tuple[bytes, ...] = ()  # Of the file and then of each companion, when filed.
    token: str = field(default_factory=lambda: secrets.token_hex(8))  # Marks its working files.
    state: MoveState = MoveState.PENDING
    message: str = ""
    restored: Path | None = None  # Where the file is after an undo.
    restored_digests: tuple[bytes, ...] = ()  # At the undo. Empty for a part that was gone.
    identity: str = ""  # Of the file once it had arrived.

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
        if self.state is MoveState.UNDONE and self.restored:
            return self.restored
        return self.source if self.state is MoveState.FAILED else self.target

    def paths(self, main: Path) -> list[Path]:
        """The file and its companions, when the file is at `main`."""
        return [main, *(main.with_name(name) for name in self.companions)]


@dataclass(frozen=True)
class Batch:
    id: int
    time: datetime
    kind: BatchKind
    automatic: bool
    summary: str
    moves: tuple[Move, ...]
    counts: Counter[MoveState]

    @property
    def standing(self) -> int:
        """How many of its moves are done and not undone."""
        return sum(self.counts[state] for state in STANDING)


class Journal(Protocol):
    """What filing needs of the record. The store keeps it."""

    def unfinished(self) -> list[Move]: ...
    def batch_moves(self, batch_id: int) -> list[Move]: ...
    def moves(self, move_ids: Iterable[int]) -> list[Move]: ...
    def standing_batch_ids(self) -> list[int]: ...
    def is_overtaken(self, move: Move) -> bool: ...
    def start_batch(self, kind: BatchKind, *, automatic: bool) -> int: ...
    def add(self, moves: Sequence[Move], new_folders: Iterable[Path]) -> list[Move]: ...
    def update(self, moves: Iterable[Move]) -> None: ...
    def withdraw(self, moves: Iterable[Move]) -> None: ...
    def made(self, folder: Path) -> bool: ...
    def forget_folders(self, folders: Iterable[Path]) -> None: ...
