"""`shelver-cli sort`"""

import os
from argparse import Namespace
from pathlib import Path

from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.cli.opening import answering_classifier, check_exist, open_to_change
from shelver_engine.cli.undo import name_failures
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.filing.plan import make_plan
from shelver_engine.progress import Progress
from shelver_engine.project.answers import Answers, answer
from shelver_engine.project.file import open_project
from shelver_engine.project.intake import Item, read_inputs
from shelver_engine.project.pile import Decision
from shelver_engine.project.sorting import Candidate, file_plan, propose
from shelver_engine.stored_paths import shown
from shelver_engine.suggestion import Status


def run(given: Namespace, progress: Progress) -> None:
    check_exist(given.inputs)
    path = given.project
    with open_to_change(path) if given.apply else open_project(path, writable=False) as project:
        if not given.apply and project.journal.unfinished():
            say("An earlier run was interrupted. The next --apply or undo sets that right first.")
        classifier = answering_classifier(project, progress)
        read = read_inputs(project, [path.absolute() for path in given.inputs], progress)
        items = list({_place(item): item for item in read}.values())  # Inputs may overlap.
        answers = answer(project, classifier, items, progress)
        candidates, staying = _split(answers)
        proposal = propose(project, candidates, given.into, progress)
        plan = make_plan(proposal.requests, given.into, given.copy, progress)
        staying += [(_place(candidates[at].item), why) for at, why in proposal.held_back.items()]
        for step in plan.steps:
            if not step.included:
                twin = f"The same file is filed already, as {shown(step.duplicate_of or '')}."
                staying.append((step.request.source, step.problem or twin))
        outcome = file_plan(project, proposal, plan, progress) if given.apply else None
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
    stay = f"{len(items) - len(going):,} left in place"
    if outcome is None:
        say(f"Plan: {verb} {counted(len(going), 'file')}; {stay}. Add --apply to carry it out.")
    else:
        say(f"{'Copied' if given.copy else 'Moved'} {counted(len(going), 'file')}; {stay}.")
        name_failures(outcome, "filed")
        reasons = [move.message for move in outcome.failed]
        reasons += [step.problem or "" for step in plan.steps if step.blocked]
        if reasons:
            raise ShelverError(f"{counted(len(reasons), 'file')} could not be filed. {reasons[0]}")


def _place(item: Item) -> Path:
    file = item.file or Path()
    return Path(os.path.realpath(file.parent), file.name)


def _split(answers: Answers) -> tuple[list[Candidate], list[tuple[Path, str]]]:
    """The sure items, and the others with their reasons."""
    candidates, staying = [], []
    for row, item in enumerate(answers.items):
        status, label = answers.statuses[row], answers.labels[row]
        if status is Status.SURE and label:
            candidates.append(Candidate(item, Decision(label, by_person=False)))
        else:
            guess = f", perhaps {label}" if label else ""
            reason = answers.suggestion(row).reason or ""
            staying.append((_place(item), f"{status}{guess}. {reason}"))
    return candidates, staying


def _print(verb: str, path: Path, rest: str) -> None:
    put(f"{verb}\t{printable(shown(path))}\t{printable(rest).rstrip()}")
