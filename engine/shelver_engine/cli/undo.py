"""`shelver-cli undo`"""

from argparse import Namespace

from shelver_engine.catalogue.records import counted
from shelver_engine.cli.console import clear_progress, printable, say
from shelver_engine.cli.opening import open_to_change
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.filing.filer import Outcome
from shelver_engine.filing.journal import Kind
from shelver_engine.progress import Progress
from shelver_engine.project.sorting import undo_filing
from shelver_engine.stored_paths import shown


def run(given: Namespace, progress: Progress) -> None:
    with open_to_change(given.project) as project:
        outcome = undo_filing(project, progress)
    clear_progress()
    for move in outcome.done:
        where = f"-> {shown(move.restored)}" if move.restored else ""
        cells = (
            "back" if move.kind is Kind.MOVE or where else "removed",
            shown(move.target),
            where,
        )
        print("\t".join(map(printable, (*cells, move.message))).rstrip())
    say(f"Took back {counted(len(outcome.done), 'file')}.")
    raise_if_incomplete(outcome, "taken back")


def raise_if_incomplete(outcome: Outcome, action: str) -> None:
    """One file's failure is named and the job counts as run, unless every file failed."""
    for move in outcome.failed:
        say(f"{shown(move.location)} was not {action}: {move.message}")
    if outcome.cancelled:
        raise Cancelled
    if outcome.failed and not outcome.done:
        raise ShelverError(f"No file could be {action}.")
