"""Short names for steps that many tests take."""

from shelver_engine.filing.plan import make_plan
from shelver_engine.progress import Progress
from shelver_engine.project.answers import answer
from shelver_engine.project.examples import Selection, list_examples
from shelver_engine.project.learning import refresh_classifier
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import add_paths, load_pile
from shelver_engine.project.review import View, arrange
from shelver_engine.project.sorting import file_plan, propose
from shelver_engine.project.sources import rescan_all


def classes(project):
    return dict(load_overview(project).classes)


def examples(project, **selection):
    return {row.title: row for row in list_examples(project, Selection(**selection))}


def rescan(project):
    assert rescan_all(project, Progress()) == []


def listed(project, *paths):
    """Put the files on the list, and give each listed item's id by its name."""
    add_paths(project, paths, Progress())
    return {item.title: item.id for item in load_pile(project).items}


def review(project, **view):
    pile = load_pile(project)
    answers = answer(project, refresh_classifier(project, None, Progress()), pile.items, Progress())
    return arrange(project, pile, answers, View(**view), Progress())


def file_ready(project, root=None, copy=False):
    proposal = propose(project, review(project).candidates(), root, Progress())
    plan = make_plan(proposal.requests, root, copy, Progress())
    return file_plan(project, proposal, plan, Progress())
