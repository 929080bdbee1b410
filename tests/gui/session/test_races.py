"""Jobs that overlap, are cancelled, or outlive their project."""

import random
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QLabel
from shiboken6 import delete

from shelver_engine import Decision, Project
from shelver_engine.project.review.decisions import decide
from tests.papers import TOPICS, paper


def in_a_hurry(app, actions, seed):
    """Each action starts after a random number of the earlier jobs have been delivered."""
    chance = random.Random(seed)
    for _ in range(30):
        chance.choice(actions)(chance)
        turns = iter(range(chance.choice([0, 0, 2, 10, 40])))
        app.wait_until(lambda turns=turns: next(turns, None) is None)
    app.settle()


@pytest.mark.parametrize("seed", range(2))
def test_the_model_and_the_list_catch_up_with_any_run_of_edits(sorting, seed):
    workspace, session = sorting.workspace, sorting.session

    def decide_one(chance):
        item = chance.choice(session.snapshot.pile.items or [None])
        wanted = {item.id: Decision(chance.choice([*TOPICS, "Tax"]), True)} if item else {}
        session.edit("decision", lambda: decide(session.project._store, wanted))

    actions = [
        *[decide_one] * 4,
        lambda _: session.undo(),
        lambda _: session.redo(),
        lambda _: workspace.sources.rescan_all(),
        lambda chance: session.choose_method(chance.choice(["blend", "symbolic", "wf-icf"])),
        lambda chance: workspace.classes.exclude("Bank", chance.random() < 0.5),
        lambda chance: workspace.examples.relabel([chance.randrange(1, 40)], "Health"),
        lambda chance: workspace.items.add_lines(paper("Bank", chance.randrange(999))),
        lambda _: workspace.items.remove(list(session.snapshot.pile.rows)[-1:]),
    ]
    in_a_hurry(sorting, actions, seed)
    classifier, overview = session.trainer.classifier, session.overview
    assert classifier.origin.revision == overview.revision
    assert classifier.model.options.method == overview.settings.options.method
    assert session.project.learning.is_current()
    assert session.review.suggestions.classifier is classifier
    assert (
        session.review.suggestions.items == session.snapshot.pile.items == session.review.pile.items
    )


@pytest.mark.parametrize("seed", range(2))
def test_switching_and_cancelling_leave_one_whole_project(sorting, folders, pile, seed):
    window, first = sorting.window, sorting.session.project.path

    def cancel(_):
        for job in window.bridge.jobs:
            if job.title:
                job.cancel()

    actions = [
        cancel,
        lambda _: window.projects.close(),
        lambda _: window.projects.open(first),
        lambda _: window.projects.start_from([folders]),
        lambda _: sorting.workspace and sorting.workspace.items.add([pile]),
        lambda _: sorting.workspace and sorting.session.choose_method("symbolic"),
    ]
    in_a_hurry(sorting, actions, seed)
    window.projects.close()
    window.projects.open(first)
    sorting.settle()
    assert sorting.rows()["new-bank.txt"][0] == "Bank"
    assert all(path.exists() for path in window.preferences.recent)
    for path in set(first.parent.glob("*.shelver")) - {first}:
        Project.open(path).close()


def test_a_blank_project_leaves_the_recent_ones_however_quickly_it_is_closed(app):
    app.click(app.window.welcome.name_classes)
    app.window.projects.close()
    app.window.projects.close()
    app.settle()
    assert app.window.preferences.recent == []


def test_a_project_that_cannot_be_shown_is_not_kept_locked(sorting):
    path = sorting.session.project.path
    sorting.window.projects.close()
    sorting.settle()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE corpora SET kind = 'fold3r'")
    sorting.drop(path)
    assert "damaged" in sorting.window.notice.text()
    Project.open(path).close()


def test_a_widget_that_is_gone_is_not_called_back(app):
    class Label(QLabel):
        def take(self, text):
            self.setText(text)

    gone, kept = Label(), Label()
    for label in (gone, kept):
        app.window.bridge.run("", "test", lambda _: "Done", label.take)
    delete(gone)
    app.settle()
    assert kept.text() == "Done"
