"""Filing one document: what the journal is told first, the act, and recovery."""

import os
from collections.abc import Sequence
from dataclasses import replace

from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk
from shelver_engine.filing.content import content_digest, stamp_of
from shelver_engine.filing.identity import identity_of
from shelver_engine.filing.journal import BatchKind, Move, MoveState
from shelver_engine.filing.names import FreeNames
from shelver_engine.filing.plan import Step
from shelver_engine.filing.reasons import reason
from shelver_engine.filing.transfer import Changed, Part, Unsettled, carry, settle
from shelver_engine.progress import Progress


def with_names_still_free(steps: Sequence[Step], progress: Progress) -> list[Step]:
    """A step whose name was taken after the plan was made gets the next free one."""
    names = FreeNames()
    crowded = []
    for row, step in enumerate(steps):
        progress.check()
        if not names.claim(step.target.parent, (step.target.name, *step.companions)):
            crowded.append(row)
    steps = list(steps)
    for row in crowded:
        folder, name = steps[row].target.parent, steps[row].target.name
        target = names.claim_place(folder, name, name, steps[row].companions)
        steps[row] = replace(steps[row], target=target)
    return steps


def intend(step: Step, batch_id: int, kind: BatchKind, progress: Progress) -> Move:
    """The pending move, or a failed one if the file is not as the plan saw it."""
    item_id, label, source = step.request.item_id, step.request.label, step.request.source
    move = Move(0, batch_id, kind, item_id, label, source, step.target, step.companions)
    try:
        digests = tuple(content_digest(path, progress) for path in move.paths(source))
        if step.stamp not in (None, stamp_of(source.lstat())):
            raise Changed  # Its class was chosen for other content.
    except (OSError, ShelverError) as error:
        return replace(move, state=MoveState.FAILED, message=reason(error))
    return replace(move, digests=digests)


def perform(move: Move, progress: Progress) -> Move:
    if move.state is not MoveState.PENDING:
        return move
    try:
        disk.make_folder(move.target.parent)
        carry(_parts(move), move.token, progress, copy=move.kind is BatchKind.COPY)
    except Unsettled as error:
        return replace(move, message=str(error))
    except (OSError, ShelverError) as error:
        return replace(move, state=MoveState.FAILED, message=reason(error))
    return replace(move, state=MoveState.DONE, identity=identity_of(move.target))


def recover(move: Move) -> Move:
    if settle(_parts(move), move.token, copy=move.kind is BatchKind.COPY):
        return replace(move, state=MoveState.DONE, message="", identity=identity_of(move.target))
    if os.path.lexists(move.source):
        message = "Filing was interrupted. The file is still in its old place."
    else:
        message = "Filing was interrupted, and the file has since been moved or deleted."
    return replace(move, state=MoveState.FAILED, message=message)


def _parts(move: Move) -> list[Part]:
    return list(map(Part, move.paths(move.source), move.paths(move.target), move.digests))
