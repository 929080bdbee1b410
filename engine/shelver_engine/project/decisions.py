"""Deciding the class of list items. Only a person's own decision becomes an example."""

import json
from collections.abc import Mapping, Sequence, Set

from shelver_engine.project.change import Change
from shelver_engine.project.classes import class_ids, load_classes
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import AMONG, lessons
from shelver_engine.project.file import Project
from shelver_engine.project.pile import Decision
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import mark_changed


def decide(project: Project, wanted: Mapping[int, Decision | None]) -> Change:
    """Set the items' decisions. None takes a decision back."""
    return _decide(project, wanted, teaching=wanted.keys())


def _decide(project: Project, wanted: Mapping[int, Decision | None], teaching: Set[int]) -> Change:
    """Only `teaching` items become examples, so that undo brings back none that was removed."""
    among = [json.dumps(list(wanted))]
    with project.database.transaction() as connection:
        names = load_classes(project).names
        listed = [
            row[0] for row in connection.execute(f"SELECT id FROM items WHERE id {AMONG}", among)
        ]
        rows = connection.execute(
            f"SELECT * FROM decisions WHERE item_id {AMONG}", among
        ).fetchall()
        before: dict[int, Decision | None] = dict.fromkeys(listed)
        before.update({row[0]: Decision(names[row[1]], bool(row[2]), *row[3:5]) for row in rows})
        query = "SELECT item_id, id FROM decisions JOIN examples ON id = example_id"
        taught = dict(connection.execute(f"{query} WHERE item_id {AMONG}", among))
        removed = lessons(project, list(taught.values()))
        connection.executemany("DELETE FROM examples WHERE id = ?", zip(taught.values()))
        connection.execute(f"DELETE FROM decisions WHERE item_id {AMONG}", among)
        decided = {item: decision for item in listed if (decision := wanted[item])}
        ids = class_ids(connection, (decision.label for decision in decided.values()))
        connection.executemany(
            "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, NULL)",
            [(item, ids[decision.label], *decision[1:]) for item, decision in decided.items()],
        )
        added = lessons(
            project, make_examples(project, [each for each in listed if each in teaching])
        )
        if removed:
            mark_changed(project)
    return Change(lambda: _decide(project, before, taught.keys()), added, removed, tuple(listed))


def make_examples(project: Project, item_ids: Sequence[int]) -> list[int]:
    """Make an example of each of these items that a person decided, and that has none."""
    made = []
    with project.database.transaction() as connection:
        for (item_id,) in connection.execute(
            f"SELECT item_id FROM decisions WHERE by_person AND item_id {AMONG}"
            " AND NOT EXISTS (SELECT 1 FROM examples WHERE id = example_id)",
            [json.dumps(list(item_ids))],
        ).fetchall():
            for (example_id,) in connection.execute(
                """INSERT INTO examples
                    (corpus_id, class_id, standing, path, row, title, call_number, digest, text)
                SELECT ?, class_id, ?, path, row, title, call_number, digest, text
                FROM items JOIN decisions ON item_id = items.id
                WHERE items.id = ? AND problem IS NULL AND trim(text, char(9, 10, 13, 32)) != ''
                RETURNING id""",
                (DECISIONS_CORPUS, Standing.EXAMPLE, item_id),
            ).fetchall():
                query = "UPDATE decisions SET example_id = ? WHERE item_id = ?"
                connection.execute(query, (example_id, item_id))
                made.append(example_id)
        if made:
            mark_changed(project)
    return made
