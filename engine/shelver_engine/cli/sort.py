"""`shelver-cli sort`"""

from argparse import Namespace
from pathlib import Path

from shelver_engine import Naming, Progress, Project, ShelverError
from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.cli.opening import open_to_change
from shelver_engine.cli.undo import name_failures
from shelver_engine.counting import counted
from shelver_engine.stored_paths import shown


def run(given: Namespace, progress: Progress) -> None:
    path = given.project
    with open_to_change(path) if given.apply else Project.open(path, read_only=True) as project:
        if not given.apply and project.filing.was_interrupted():
            say("An earlier run was interrupted. The next --apply or undo sets that right first.")
        inputs = [path.absolute() for path in given.inputs]
        suggestions = project.classify(inputs, as_documents=True, progress=progress)
        for note in suggestions.notes:
            say(note)
        is_told = given.rename is not None or given.rename_alike
        naming = Naming(given.rename or "", given.rename_alike) if is_told else None
        plan = project.filing.plan(
            suggestions, given.into, copy=given.copy, naming=naming, progress=progress
        )
        outcome = project.filing.apply(plan, progress) if given.apply else None
    staying: list[tuple[Path, str]] = list(plan.staying)
    clear_progress()
    verb = "copy" if given.copy else "move"
    if outcome:
        going = [(move.source, move.target) for move in outcome.done]
        staying += [(move.source, move.message) for move in outcome.failed]
    else:
        going = [(step.request.source, step.target) for step in plan.included]
    for source, target in going:
        _print(verb, source, f"-> {shown(target)}")
    for source, why in staying:
        _print("stay", source, why)
    if undated := sum(
        one.lacks_date and step.included
        for one, step in zip(plan.placements, plan.steps, strict=True)
    ):
        say(
            f"No date was found for the new name of {counted(undated, 'file')}; the old name stays."
        )
    if plan.habit_name and plan.proposal.naming == Naming() and not outcome:
        say(f"--rename-alike would give names such as “{plan.habit_name}”.")
    stay = f"{len(staying):,} left in place"
    if outcome is None:
        say(f"Plan: {verb} {counted(len(going), 'file')}; {stay}. Add --apply to carry it out.")
    else:
        say(f"{'Copied' if given.copy else 'Moved'} {counted(len(going), 'file')}; {stay}.")
        name_failures(outcome, "filed")
        reasons = [move.message for move in outcome.failed]
        reasons += [step.problem or "" for step in plan.steps if step.blocked]
        if reasons:
            raise ShelverError(f"{counted(len(reasons), 'file')} could not be filed. {reasons[0]}")


def _print(verb: str, path: Path, rest: str) -> None:
    put(f"{verb}\t{printable(shown(path))}\t{printable(rest).rstrip()}")
