"""`shelver-cli undo`"""

from argparse import Namespace

from shelver_engine import BatchKind, Cancelled, MoveState, Outcome, Progress, ShelverError
from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.cli.opening import open_to_change
from shelver_engine.counting import counted
from shelver_engine.stored_paths import shown


def run(given: Namespace, progress: Progress) -> None:
    with open_to_change(given.project) as project:
        outcome = project.filing.undo(progress)
    clear_progress()
    for move in outcome.done:
        moved = move.kind is BatchKind.MOVE
        where = f"-> {shown(move.restored)}" if moved and move.restored else ""
        cells = ("back" if moved else "removed", shown(move.target), where)
        put("\t".join(map(printable, (*cells, move.message))).rstrip())
    say(f"Took back {counted(len(outcome.done), 'file')}.")
    name_failures(outcome, "taken back")
    # An edited copy is kept on purpose, and a file that has gone is not the command's failure.
    excused = (MoveState.KEPT, MoveState.MISSING)
    if stuck := [move for move in outcome.failed if move.state not in excused]:
        raise ShelverError(f"{counted(len(stuck), 'file')} could not be taken back.")
    if not outcome.done and all(move.state is MoveState.MISSING for move in outcome.failed):
        raise ShelverError("None of the batch's files is where it was filed.")


def name_failures(outcome: Outcome, action: str) -> None:
    for move in outcome.failed:
        say(f"{shown(move.location)} was not {action}: {move.message}")
    if outcome.problem:
        raise ShelverError(f"{outcome.problem} The history catches up at the next --apply or undo.")
    if outcome.cancelled:
        raise Cancelled
