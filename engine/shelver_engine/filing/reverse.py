"""Undoing one move, copy or export: what the journal is told first, the act, and recovery."""

import os
from dataclasses import replace
from pathlib import Path

from shelver_engine.documents.skipping import is_evicted
from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk
from shelver_engine.filing.content import content_digest, holds
from shelver_engine.filing.identity import is_same_document
from shelver_engine.filing.journal import BatchKind, Journal, Move, MoveState
from shelver_engine.filing.names import places
from shelver_engine.filing.reasons import reason
from shelver_engine.filing.transfer import Part, Unsettled, carry, discard, settle, sweep
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown


def intend(move: Move, journal: Journal, claimed: set[Path], progress: Progress) -> Move:
    """The move as being undone, or with the reason why it cannot be.

    `claimed` collects the paths that this round's files will return to.
    """
    if journal.is_overtaken(move):
        message = "A later batch has moved or replaced this file. Undo that one first."
        return replace(move, message=message)
    if is_evicted(move.target):
        return replace(move, message="The file is kept in the cloud. Download it first.")
    if not os.path.lexists(move.target):
        message = "The file is no longer there: moved, deleted, or on a disk that is not connected."
        return replace(move, state=MoveState.MISSING, message=message)
    try:
        if move.kind is BatchKind.MOVE and not is_still_filed(move, progress):
            message = "Another file has its name now, or it was saved anew, so it was left alone."
            return replace(move, state=MoveState.MISSING, message=message)
        digests = tuple(
            content_digest(path, progress) if os.path.lexists(path) else b""
            for path in move.paths(move.target)
        )
        if move.kind is BatchKind.MOVE:
            restored: Path | None = _way_back(move, claimed)
        elif message := _reason_to_keep(move, digests, progress):
            return replace(move, state=MoveState.KEPT, message=message)
        else:
            restored = move.source if move.kind is BatchKind.COPY else None
    except (OSError, ShelverError) as error:
        return _still_filed(move, reason(error))
    return replace(
        move, state=MoveState.UNDOING, message="", restored=restored, restored_digests=digests
    )


def is_still_filed(move: Move, progress: Progress) -> bool:
    """Whether the file at the target is the one that Shelver put there."""
    return is_same_document(move.target, move.identity, move.digest, progress)


def perform(move: Move, progress: Progress) -> Move:
    if move.state is not MoveState.UNDOING:
        return move
    parts = _parts(move)
    try:
        if move.kind is BatchKind.MOVE:
            disk.make_folder(parts[0].target.parent)
            carry(parts, move.token, progress, copy=False)
        elif message := _reason_to_keep(move, move.restored_digests, progress):
            # Asked again, since the original may have gone while the round's other files went.
            return replace(_still_filed(move, message), state=MoveState.KEPT)
        else:
            discard({part.source: part.digest for part in parts}, move.token, progress)
    except Unsettled as error:
        return replace(move, message=str(error))
    except (OSError, ShelverError) as error:
        return _still_filed(move, reason(error))
    return _undone(move)


def recover(move: Move) -> Move:
    if move.kind is BatchKind.MOVE:
        complete = settle(_parts(move), move.token, copy=False)
    else:
        sweep(move.paths(move.target), move.token)
        complete = not os.path.lexists(move.target)
    return _undone(move) if complete else _still_filed(move, "Undoing was interrupted.")


def _way_back(move: Move, claimed: set[Path]) -> Path:
    # The disk itself says which names are free: `scan.pdf` and `Scan.PDF` that lay side by side
    # must both get their names back.
    folder = move.source.parent
    for path, names in places(folder, move.source.name, companions=move.companions):
        needed = [folder / name for name in names]
        if not any(each in claimed or os.path.lexists(each) or is_evicted(each) for each in needed):
            claimed.update(needed)
            return path
    raise AssertionError("The places never run out.")


def _reason_to_keep(move: Move, digests: tuple[bytes, ...], progress: Progress) -> str:
    if any(now not in (b"", then) for now, then in zip(digests, move.digests, strict=True)):
        return "This file has been edited since, so it was kept."
    if move.kind is BatchKind.COPY:
        copies = move.paths(move.target)
        for original, copy, digest in zip(move.paths(move.source), copies, digests, strict=True):
            if digest and (
                not holds(original, digest, progress) or original.resolve() == copy.resolve()
            ):
                return "The original has gone or changed, so this copy was kept."
    return ""


def _parts(move: Move) -> list[Part]:
    homes = move.paths(move.restored or move.source)
    parts = map(Part, move.paths(move.target), homes, move.restored_digests)
    return [part for part in parts if part.digest]


def _undone(move: Move) -> Move:
    message = ""
    if move.restored and move.restored != move.source:
        name = move.restored.relative_to(move.source.parent)
        message = f"Its old name was taken, so it came back as “{shown(name)}”."
    return replace(move, state=MoveState.UNDONE, message=message)


def _still_filed(move: Move, message: str) -> Move:
    return replace(move, state=MoveState.DONE, message=message, restored=None, restored_digests=())
