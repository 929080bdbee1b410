"""Carrying out a plan, undoing it, and recovering from an interruption.

Work goes in rounds: write down what is about to happen to some files, do it, write down what
happened. The journal is flushed for each round, not for each file.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.filing import disk, forward, reverse
from shelver_engine.filing.journal import BatchKind, Journal, Move, MoveState
from shelver_engine.filing.plan import Plan
from shelver_engine.filing.reasons import reason
from shelver_engine.progress import Progress

ROUND_FILES = 200

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Outcome:
    batch_id: int | None = None  # None if there was nothing to do, or no single batch.
    done: tuple[Move, ...] = ()
    failed: tuple[Move, ...] = ()
    cancelled: bool = False
    # Why the project could not be written. `reconcile` later enters what happened all the same.
    problem: str = ""
    asking: tuple[str, ...] = ()  # The names of inbox files whose folder a person must choose.


def apply(plan: Plan, journal: Journal, progress: Progress, *, automatic: bool = False) -> Outcome:
    """File the plan's included steps. A cancel returns what was done until then."""
    steps = plan.included
    if not steps:
        return Outcome()
    kind = BatchKind.COPY if plan.copy else BatchKind.MOVE
    title = "Copying files" if plan.copy else "Moving files"
    batch_id = journal.start_batch(kind, automatic=automatic)
    ended: list[Move] = []
    problem = ""
    try:
        for some in _rounds(forward.with_names_still_free(steps, progress)):
            progress.report(title, len(ended), len(steps))
            intended = [forward.intend(step, batch_id, kind, progress) for step in some]
            moves = journal.add(intended, _missing_folders(intended))
            acted = _act(moves, forward.perform, progress, title, len(ended), len(steps))
            ended += acted
            journal.withdraw(moves[len(acted) :])
            _record(acted, journal)
            _remove_made_folders(moves, journal)
    except Cancelled:
        pass
    except ShelverError as error:
        if not ended:
            raise
        problem = str(error)
    return _outcome(ended, MoveState.DONE, len(steps), problem)


def undo(
    journal: Journal,
    progress: Progress,
    *,
    batch_id: int | None = None,
    move_ids: Iterable[int] | None = None,
) -> Outcome:
    """Take back some moves, a batch, or by default the latest batch of files that still stands."""
    reconcile(journal)  # The project's disk may have been full when the moves were made.
    if move_ids is not None:
        chosen = journal.moves(move_ids)
    elif batch_id is not None:
        chosen = journal.batch_moves(batch_id)
    else:
        chosen = _latest_batch(journal, progress)
    standing = [move for move in reversed(chosen) if move.stands]
    if not standing:
        raise ShelverError("There is nothing to undo.")
    ended: list[Move] = []
    problem = ""
    try:
        # Batch by batch, since one may have moved a file on from where another put it.
        for _, batch in groupby(standing, key=lambda move: move.batch_id):
            for ids in _rounds([move.id for move in batch]):
                progress.report("Undoing", len(ended), len(standing))
                some = journal.moves(ids)[::-1]  # Afresh: the last undo may have renamed a file.
                claimed: set[Path] = set()
                moves = [reverse.intend(move, journal, claimed, progress) for move in some]
                journal.update(moves)
                acted = _act(moves, reverse.perform, progress, "Undoing", len(ended), len(standing))
                ended += acted
                _record([*acted, *some[len(acted) :]], journal)
                _remove_made_folders([m for m in acted if m.state is MoveState.UNDONE], journal)
    except Cancelled:
        pass
    except ShelverError as error:
        if not ended:
            raise
        problem = str(error)
    return _outcome(ended[::-1], MoveState.UNDONE, len(standing), problem)


def reconcile(journal: Journal) -> Outcome:
    """Bring the journal and the disks to agree after a crash.

    `done` holds the moves and the undos that turn out to be complete; their states tell which.
    """
    unfinished = journal.unfinished()
    if not unfinished:
        return Outcome()
    done: list[Move] = []
    failed: list[Move] = []
    for move in unfinished:
        filing = move.state is MoveState.PENDING
        try:
            settled = forward.recover(move) if filing else reverse.recover(move)
        except (OSError, ShelverError) as error:
            settled = replace(move, message=reason(error))
        complete = settled.state is (MoveState.DONE if filing else MoveState.UNDONE)
        (done if complete else failed).append(settled)
    _record([*done, *failed], journal)
    # A folder on an unplugged disk only seems to be gone.
    reached = [m for m in (*done, *failed) if m.state not in (MoveState.PENDING, MoveState.UNDOING)]
    _remove_made_folders(reached, journal)
    return Outcome(_single_batch(unfinished), tuple(done), tuple(failed))


def _rounds(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    return (entries[start : start + ROUND_FILES] for start in range(0, len(entries), ROUND_FILES))


def _act(
    moves: Sequence[Move],
    perform: Callable[[Move, Progress], Move],
    progress: Progress,
    title: str,
    before: int,
    total: int,
) -> list[Move]:
    """The moves in their new states: all of them, or the first few after a cancel."""
    acted: list[Move] = []
    with suppress(Cancelled):
        for move in moves:
            progress.report(title, before + len(acted), total)
            acted.append(perform(move, progress))
    return acted


def _record(moves: Sequence[Move], journal: Journal) -> None:
    # The renames reach the disk first, so that after a power cut the journal is never ahead.
    for folder in {move.location.parent for move in moves}:
        with suppress(OSError):
            disk.flush_folder(folder)
    journal.update(moves)


def _missing_folders(moves: Sequence[Move]) -> set[Path]:
    folders = {move.target.parent for move in moves if move.state is MoveState.PENDING}
    return {
        path
        for folder in folders
        for path in (folder, *folder.parents)
        if not os.path.lexists(path)
    }


def _remove_made_folders(moves: Sequence[Move], journal: Journal) -> None:
    """Remove the folders that Shelver made for these moves, where they are empty."""
    removed = []
    for folder in {move.target.parent for move in moves}:
        while journal.made(folder):
            try:
                folder.rmdir()
            except FileNotFoundError:
                pass
            except OSError:
                break
            removed.append(folder)
            folder = folder.parent
    journal.forget_folders(removed)


def _latest_batch(journal: Journal, progress: Progress) -> list[Move]:
    """Passes over a batch whose last undo left only what cannot be taken back."""
    for batch_id in journal.standing_batch_ids():
        moves = journal.batch_moves(batch_id)
        if any(move.state is MoveState.DONE or _is_back(move, progress) for move in moves):
            return moves
    return []


def _is_back(move: Move, progress: Progress) -> bool:
    try:
        return move.state is MoveState.MISSING and reverse.is_still_filed(move, progress)
    except (OSError, ShelverError):
        return False


def _single_batch(moves: Sequence[Move]) -> int | None:
    batch_ids = {move.batch_id for move in moves}
    return batch_ids.pop() if len(batch_ids) == 1 else None


def _outcome(moves: Sequence[Move], wanted: MoveState, total: int, problem: str) -> Outcome:
    done = tuple(move for move in moves if move.state is wanted)
    failed = tuple(move for move in moves if move.state is not wanted)
    return Outcome(_single_batch(moves), done, failed, len(moves) < total and not problem, problem)
