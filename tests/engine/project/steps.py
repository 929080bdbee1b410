"""Short names for steps that many tests take."""

from shelver_engine import Selection, View
from shelver_engine.progress import Progress


def classes(project):
    return dict(project.overview().classes)


def examples(project, **selection):
    return {row.title: row for row in project.examples.find(Selection(**selection))}


def rescan(project):
    assert project.sources.rescan().notes == ()


def listed(project, *paths):
    """Put the files on the list, and give each listed item's id by its name."""
    project.items.add_documents(paths)
    return {item.title: item.id for item in project.items.pile().items}


def review(project, **view):
    pile = project.items.pile()
    suggestions = project.learning.suggest(project.learning.refresh(None, Progress()), pile.items)
    return project.review.arrange(pile, suggestions, View(**view))


def file_ready(project, root=None, copy=False):
    return project.filing.apply(project.filing.plan(review(project), root, copy=copy))


def fileable(project):
    return project.filing.propose(review(project)).candidates


def ready_in(project, inbox, root=None):
    """What automatic filing would take from this inbox."""
    project.configure(inbox=str(inbox), file_automatically=True, inbox_root=root and str(root))
    return project.inbox.ready(review(project))
