"""`shelver-cli sort`"""

from argparse import Namespace
from pathlib import Path

from shelver_engine.catalogue.records import counted
from shelver_engine.cli.console import clear_progress, printable, say
from shelver_engine.cli.opening import answering_classifier, check_exist, open_to_change
from shelver_engine.cli.undo import raise_if_incomplete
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
        classifier = answering_classifier(project, progress)
        read = read_inputs(project, [path.absolute() for path in given.inputs], progress)
        items = list({item.path: item for item in read}.values())
        answers = answer(project, classifier, items, progress)
        candidates, staying = _split(answers)
        proposal = propose(project, candidates, given.into, progress)
        plan = make_plan(proposal.requests, given.into, given.copy, progress)
        staying += [(candidates[at].item, why) for at, why in proposal.held_back.items()]
        for step in plan.steps:
            if not step.included:
                twin = f"The same file is filed already, as {shown(step.duplicate_of or '')}."
                staying.append((candidates[step.request.item_id].item, step.problem or twin))
        outcome = file_plan(project, proposal, plan, progress) if given.apply else None
    clear_progress()
    verb = "copy" if given.copy else "move"
    if outcome:
        going = [(move.source, move.target) for move in outcome.done]
    else:
        going = [(step.request.source, step.target) for step in plan.included]
    for source, target in going:
        _print(verb, source, f"-> {shown(target)}")
    for item, why in staying:
        _print("stay", item.file or Path(), why)
    stay = f"{len(items) - len(going):,} left in place"
    if outcome is None:
        say(f"Plan: {verb} {counted(len(going), 'file')}; {stay}. Add --apply to carry it out.")
    else:
        say(f"{'Copied' if given.copy else 'Moved'} {counted(len(going), 'file')}; {stay}.")
        raise_if_incomplete(outcome, "filed")


def _split(answers: Answers) -> tuple[list[Candidate], list[tuple[Item, str]]]:
    """The sure items, and the others with their reasons."""
    candidates, staying = [], []
    for row, item in enumerate(answers.items):
        status, label = answers.statuses[row], answers.labels[row]
        if status is Status.SURE and label:
            candidates.append(Candidate(item, Decision(label, by_person=False)))
        else:
            guess = f", perhaps {label}" if label else ""
            staying.append((item, f"{status}{guess}. {answers.suggestion(row).reason or ''}"))
    return candidates, staying


def _print(verb: str, path: Path, rest: str) -> None:
    print(verb, printable(shown(path)), printable(rest).rstrip(), sep="\t")
