"""Whatever a person does, in whatever order, the project stays whole."""

import random
from contextlib import suppress

import pytest

from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project import classes
from shelver_engine.project.corpora import enable_corpus, remove_corpus
from shelver_engine.project.decisions import decide
from shelver_engine.project.desk import Desk
from shelver_engine.project.examples import relabel_examples, remove_examples
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.learning import load_examples
from shelver_engine.project.pile import Decision, add_paths, load_pile, remove_items
from shelver_engine.project.settings import change_options, revision
from shelver_engine.project.sorting import undo_filing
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
    found = load_examples(project)
    pairs = zip(found.texts, found.labels, strict=True)
    lessons = sorted((text_digest(text), found.classes[label]) for text, label in pairs)
    return lessons, found.classes, found.descriptions


class Person:
    def __init__(self, project, folders, pile, seed):
        self.project, self.folders, self.pile = project, folders, pile
        self.desk = Desk(project)
        self.random = random.Random(seed)

    def some(self, table):
        ids = [row[0] for row in self.project.database.rows(f"SELECT id FROM {table}")]
        recent = ids[-8:]  # So that actions meet the same rows.
        return self.random.sample(recent, min(len(recent), 2))

    def undoable_edit(self):
        project, pick = self.project, self.random.choice
        name, switch = pick(NAMES), pick([True, False])
        present = classes.load_classes(project).present(pick(NAMES))
        decision = pick([None, Decision(name, True), Decision(name, True), Decision(name, False)])
        items, examples, corpus = self.some("items"), self.some("examples"), self.some("corpora")[0]
        return pick(
            [
                lambda: classes.add_classes(project, [name]),
                lambda: classes.rename_class(project, present, name),
                lambda: classes.exclude_class(project, present, switch),
                lambda: classes.describe_classes(project, {present: name}),
                lambda: relabel_examples(project, examples, name if switch else None),
                lambda: decide(project, dict.fromkeys(items, decision)),
                lambda: enable_corpus(project, corpus, switch),
            ]
        )

    def other_action(self):
        project, desk = self.project, self.desk
        return self.random.choice(
            [
                *[desk.undo, desk.redo, self.change_folders, self.drop] * 3,
                lambda: desk.edit("", lambda: remove_examples(project, self.some("examples"))),
                lambda: desk.edit("", lambda: remove_corpus(project, self.some("corpora")[0])),
                lambda: remove_items(project, self.some("items")),
                lambda: file_ready(project),
                lambda: undo_filing(project, Progress()),
            ]
        )

    def change_folders(self):
        pick = self.random.choice
        file, folder = pick(sorted(self.folders.glob("*/*"))[-8:]), self.folders / pick([*TOPICS])
        moved = folder / file.name
        pick([file.unlink, lambda: write(file, ""), lambda: file.replace(moved), lambda: None])()
        scan_folder(self.project, self.folders, None, Progress())

    def drop(self):
        topic, number = self.random.choice([*TOPICS]), self.random.randrange(15)
        write(self.pile / f"{number % 4}.txt", paper(topic, number))
        add_paths(self.project, [self.pile], Progress())


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_actions_breaks_the_project(project, folders, pile, seed):
    change_options(project, method="wf-icf")
    person = Person(project, folders, pile, seed)
    for _ in range(80):
        before, counted = learnt(project), revision(project)
        decided = load_pile(project).decisions
        with suppress(ShelverError):  # Such as "There is nothing to undo."
            if person.random.random() < 0.5:
                person.other_action()()
            else:
                person.desk.edit("edit", person.undoable_edit())
                after = learnt(project)
                assert person.desk.undo().pile.decisions.keys() == decided.keys()
                assert learnt(project) == before
                person.desk.redo()
                assert learnt(project) == after
        snapshot, now = person.desk.look(items_changed=True), learnt(project)
        assert now == before or revision(project) != counted, "A stale model passes for current."
        assert snapshot.overview.example_count == len(now[0])
        assert {query: rows for query in NO_ROWS if (rows := project.database.rows(query))} == {}
