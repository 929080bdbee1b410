"""Whatever a person does, in whatever order, the project stays whole."""

import random
from contextlib import suppress

import pytest

from shelver_engine import Decision
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.project.learning.classifier import load_examples
from shelver_engine.project.review.decisions import decide
from tests.engine.project.steps import file_ready
from tests.papers import TOPICS, paper, write

NAMES = [*TOPICS, "bank", "Tax", "a:b"]
NO_ROWS = [
    *(
        f"SELECT * FROM {table} WHERE {column} NOT IN (SELECT id FROM classes)"
        for table, column in [
            ("examples", "class_id"),
            ("examples", "found_class_id"),
            ("decisions", "class_id"),
            ("filings", "class_id"),
            ("class_folders", "class_id"),
        ]
    ),
    "SELECT * FROM classes WHERE same_as NOT IN (SELECT id FROM classes WHERE same_as IS NULL)",
    "SELECT * FROM examples WHERE corpus_id NOT IN (SELECT id FROM corpora)",
    "SELECT * FROM examples WHERE standing = 'example' AND (text = '' OR class_id IS NULL)",
    "SELECT * FROM examples WHERE standing = 'removed' AND text != ''",
    "SELECT * FROM decisions WHERE item_id NOT IN (SELECT id FROM items)",
]


def learnt(project):
    found = load_examples(project._store)
    pairs = zip(found.texts, found.labels, strict=True)
    lessons = sorted((text_digest(text), found.classes[label]) for text, label in pairs)
    return lessons, found.classes, found.descriptions


class Person:
    def __init__(self, project, folders, pile, seed):
        self.project, self.folders, self.pile = project, folders, pile
        self.edits = project.edits
        self.random = random.Random(seed)

    def some(self, table):
        ids = [row[0] for row in self.project._store._database.rows(f"SELECT id FROM {table}")]
        recent = ids[-8:]  # So that actions meet the same rows.
        return self.random.sample(recent, min(len(recent), 2))

    def undoable_edit(self):
        project, pick = self.project, self.random.choice
        name, switch = pick(NAMES), pick([True, False])
        present = project.overview().book.present(pick(NAMES))
        decision = pick([None, Decision(name, True), Decision(name, True), Decision(name, False)])
        items, examples, corpus = self.some("items"), self.some("examples"), self.some("corpora")[0]
        return pick(
            [
                lambda: project.classes.add([name]),
                lambda: project.classes.rename(present, name),
                lambda: project.classes.exclude(present, switch),
                lambda: project.classes.describe({present: name}),
                lambda: project.examples.relabel(examples, name if switch else None),
                lambda: decide(project._store, dict.fromkeys(items, decision)),
                lambda: project.sources.enable(corpus, switch),
            ]
        )

    def other_action(self):
        project, edits = self.project, self.edits
        return self.random.choice(
            [
                *[edits.undo, edits.redo, self.change_folders, self.drop] * 3,
                lambda: edits.make("", lambda: project.examples.remove(self.some("examples"))),
                lambda: edits.make("", lambda: project.sources.remove(self.some("corpora")[0])),
                lambda: project.items.remove(self.some("items")),
                lambda: file_ready(project),
                lambda: project.filing.undo(),
            ]
        )

    def change_folders(self):
        pick = self.random.choice
        file, folder = pick(sorted(self.folders.glob("*/*"))[-8:]), self.folders / pick([*TOPICS])
        moved = folder / file.name
        pick([file.unlink, lambda: write(file, ""), lambda: file.replace(moved), lambda: None])()
        self.project.sources.read(self.folders)

    def drop(self):
        topic, number = self.random.choice([*TOPICS]), self.random.randrange(15)
        write(self.pile / f"{number % 4}.txt", paper(topic, number))
        self.project.items.add_documents([self.pile])


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_actions_breaks_the_project(project, folders, pile, seed):
    project.configure(method="wf-icf")
    person = Person(project, folders, pile, seed)
    for _ in range(80):
        before, counted = learnt(project), project.overview().revision
        decided = project.items.pile().decisions
        with suppress(ShelverError):  # Such as "There is nothing to undo."
            if person.random.random() < 0.5:
                person.other_action()()
            else:
                person.edits.make("edit", person.undoable_edit())
                after = learnt(project)
                assert person.edits.undo().pile.decisions.keys() == decided.keys()
                assert learnt(project) == before
                person.edits.redo()
                assert learnt(project) == after
        snapshot, now = person.edits.snapshot(items_changed=True), learnt(project)
        assert now == before or project.overview().revision != counted, (
            "A stale model passes for current."
        )
        assert snapshot.overview.example_count == len(now[0])
        assert {
            query: rows for query in NO_ROWS if (rows := project._store._database.rows(query))
        } == {}
