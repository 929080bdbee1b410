"""Opening a project, and its classifier, for a command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from shelver_engine.cli.console import say
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.file import Project, open_project
from shelver_engine.project.recipe import learnt_with_encoder
from shelver_engine.project.settings import load_settings, revision
from shelver_engine.stored_paths import shown

if TYPE_CHECKING:
    from shelver_engine.project.learning import Classifier


def check_replaceable(target: Path, allowed: bool) -> None:
    if target.exists() and not allowed:
        raise ShelverError(f"{shown(target)} exists already. Give another name, or --replace.")


def check_exist(paths: Sequence[Path]) -> None:
    for path in paths:
        if not path.exists():
            raise ShelverError(f"{shown(path)} does not exist.")


def open_to_change(path: Path) -> Project:
    """Also settles the moves that a crash left half done."""
    from shelver_engine.filing.filer import reconcile

    project = open_project(path)
    outcome = reconcile(project.journal)
    if outcome.done or outcome.failed:
        say(
            f"An interrupted run had moved {counted(len(outcome.done), 'file')} of its last round, "
            f"and left {len(outcome.failed):,} in place. Every file is whole."
        )
    return project


def answering_classifier(project: Project, progress: Progress) -> "Classifier":
    """The stored classifier. Only a project without one is trained."""
    from shelver_engine.project.learning import load_classifier, train_classifier

    classifier = load_classifier(project)
    if classifier is None:
        return train_classifier(project, load_settings(project), progress)
    if classifier.origin and classifier.origin.revision != revision(project):
        say("The examples have changed since the last training; the earlier model answers.")
    if learnt_with_encoder(classifier.origin) and not classifier.uses_encoder:
        say("The encoder that this project learnt with is not installed; it answers on words only.")
    return classifier
