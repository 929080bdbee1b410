"""What the commands check before they change anything."""

from pathlib import Path

from shelver_engine import Project, ShelverError
from shelver_engine.cli.console import say
from shelver_engine.counting import counted
from shelver_engine.stored_paths import shown


def check_replaceable(target: Path, allowed: bool) -> None:
    if target.exists() and not allowed:
        raise ShelverError(f"{shown(target)} exists already. Give another name, or --replace.")


def open_to_change(path: Path, *, create: bool = False) -> Project:
    """Also settles the moves that a crash left half done."""
    project = Project.open(path, create=create)
    outcome = project.filing.recover()
    if outcome.done or outcome.failed:
        say(
            f"An interrupted run had moved {counted(len(outcome.done), 'file')} of its last round, "
            f"and left {len(outcome.failed):,} in place. Every file is whole."
        )
    return project
