"""Listing and editing examples."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from shelver_engine.project.change import Change, Lesson
from shelver_engine.project.classes import class_ids, load_classes
from shelver_engine.project.corpora import Corpus, load_corpora
from shelver_engine.project.entries import Standing
from shelver_engine.project.erasing import erase_learning
from shelver_engine.project.file import Project
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import mark_changed
from shelver_engine.stored_paths import from_stored

# The examples that a method learns from.
IN_USE = f"""
    standing = '{Standing.EXAMPLE}'
    AND corpus_id IN (SELECT id FROM corpora WHERE enabled)
    AND class_id NOT IN (
        SELECT old.id FROM classes AS old
        JOIN classes AS new ON new.id = coalesce(old.same_as, old.id) WHERE new.excluded)
"""
AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Selection:
    corpus_id: int | None = None
    label: str | None = None
    standing: Standing | None = None
    search: str = ""


class ExampleRow(NamedTuple):
    id: int
    title: str
    label: str
    standing: str
    reason: str | None
    call_number: str


@dataclass(frozen=True)
class ExampleDetails:
    id: int
    title: str
    label: str
    standing: Standing
    reason: str | None
    call_number: str
    text: str
    corpus: Corpus
    source: Path | None  # A document's file, or a record's catalogue.
    row: int | None


def list_examples(project: Project, selection: Selection) -> list[ExampleRow]:
    classes = load_classes(project)
    words = selection.search.casefold().split()

    def matches(*parts: str) -> bool:
        text = " ".join(parts).casefold()
        return all(word in text for word in words)

    with project.database.connected() as connection:
        connection.create_function("matches", 3, matches)
        rows = connection.execute(
            "SELECT id, title, class_id, standing, reason, call_number FROM examples"
            " WHERE corpus_id = coalesce(?, corpus_id) AND standing = coalesce(?, standing)"
            f" AND standing != ? AND (? OR class_id {AMONG})"
            " AND (? OR matches(title, call_number, text)) ORDER BY id",
            (
                selection.corpus_id,
                selection.standing,
                Standing.REMOVED,
                selection.label is None,
                json.dumps(classes.ids(selection.label or "")),
                not words,
            ),
        )
        return [ExampleRow(row[0], row[1], classes.names.get(row[2], ""), *row[3:]) for row in rows]


def example_details(project: Project, ids: Sequence[int]) -> dict[int, ExampleDetails]:
    names = load_classes(project).names
    corpora = {corpus.id: corpus for corpus in load_corpora(project)}
    rows = project.database.rows(
        "SELECT id, title, class_id, standing, reason, call_number, text, corpus_id, path, row"
        f" FROM examples WHERE id {AMONG} AND standing != ?",
        (json.dumps(list(ids)), Standing.REMOVED),
    )
    details = {}
    for example_id, title, class_id, standing, reason, number, text, corpus_id, path, row in rows:
        corpus = corpora[corpus_id]
        # A decision's path is absolute, and a record has none of its own.
        typed = corpus_id == DECISIONS_CORPUS and path is None
        source = None if typed else corpus.path / from_stored(path or b"")
        label = names.get(class_id, "")
        details[example_id] = ExampleDetails(
            example_id, title, label, Standing(standing), reason, number, text, corpus, source, row
        )
    return details


def lessons(project: Project, ids: Sequence[int]) -> tuple[Lesson, ...]:
    """Those of the examples that are in use."""
    names = load_classes(project).names
    query = f"SELECT id, text, class_id FROM examples WHERE id {AMONG} AND {IN_USE}"
    rows = project.database.rows(query, [json.dumps(list(ids))])
    return tuple(Lesson(row[0], row[1], names[row[2]]) for row in rows)


def relabel_examples(project: Project, ids: Sequence[int], label: str | None) -> Change:
    """Give the examples a class, or with None confirm the one they have. No file is moved."""
    with project.database.transaction() as connection:
        class_id = class_ids(connection, [label])[label] if label else None
        wanted = {}
        for example_id, old in _classings(project, ids).items():
            new = old._replace(class_id=class_id or old.class_id, standing=Standing.EXAMPLE)
            is_void = new.class_id != old.class_id  # The full number was of the old class.
            wanted[example_id] = new._replace(call_number="") if is_void else new
        return _set_classings(project, wanted)


class _Classing(NamedTuple):
    class_id: int
    standing: str
    call_number: str
    found_class_id: int | None
    digest: bytes


def _classings(project: Project, ids: Iterable[int]) -> dict[int, _Classing]:
    """Of those of the examples that have a class and a text."""
    rows = project.database.rows(
        f"SELECT id, {', '.join(_Classing._fields)} FROM examples"
        f" WHERE id {AMONG} AND standing IN (?, ?)",
        (json.dumps(list(ids)), Standing.EXAMPLE, Standing.UNCONFIRMED),
    )
    return {row[0]: _Classing(*row[1:]) for row in rows}


def _set_classings(project: Project, wanted: Mapping[int, _Classing]) -> Change:
    with project.database.transaction() as connection:
        # An undo passes over what has since been moved or reclassed at the source.
        before = {
            example_id: now
            for example_id, now in _classings(project, wanted).items()
            if now.found_class_id == wanted[example_id].found_class_id
        }
        ids = list(before)
        removed = lessons(project, ids)
        connection.executemany(
            "UPDATE examples SET class_id = ?, standing = ?, call_number = ? WHERE id = ?",
            [(*wanted[each][:3], each) for each in ids],
        )
        # The list and its exports say what the example says.
        connection.execute(
            "UPDATE decisions SET (class_id, call_number) ="
            " (SELECT class_id, call_number FROM examples WHERE id = example_id), confidence = NULL"
            f" WHERE example_id {AMONG}",
            [json.dumps([each for each in ids if wanted[each] != before[each]])],
        )
        confirmed = {before[each].digest: wanted[each].standing == Standing.EXAMPLE for each in ids}
        filings = connection.execute("SELECT id, digest FROM filings").fetchall()
        connection.executemany(
            "UPDATE filings SET by_person = ? WHERE id = ?",
            [(confirmed[digest], filing) for filing, digest in filings if digest in confirmed],
        )
        mark_changed(project)
        return Change(lambda: _set_classings(project, before), lessons(project, ids), removed)


def remove_examples(project: Project, ids: Sequence[int]) -> Change:
    """Erase the examples from the project. Their files are not touched."""
    among = json.dumps(list(ids))
    with project.database.transaction() as connection:
        removed = lessons(project, ids)
        connection.execute(
            f"DELETE FROM examples WHERE id {AMONG} AND corpus_id = ?", (among, DECISIONS_CORPUS)
        )
        connection.execute(
            "UPDATE examples SET standing = ?, text = '', title = '', call_number = ''"
            f" WHERE id {AMONG}",
            (Standing.REMOVED, among),
        )
        erase_learning(project)
    return Change(removed=removed)


def restore_removed(project: Project, corpus_id: int) -> None:
    """Let the next scan of the corpus bring back the examples that were removed from it."""
    with project.database.transaction() as connection:
        query = "DELETE FROM examples WHERE corpus_id = ? AND standing = ?"
        connection.execute(query, (corpus_id, Standing.REMOVED))
        connection.execute("UPDATE corpora SET digest = NULL WHERE id = ?", [corpus_id])


def dismiss_suspect(project: Project, example_id: int, dismissed: bool = True) -> Change:
    """Note that the user holds this example's class to be right."""
    with project.database.transaction() as connection:
        query = "UPDATE examples SET dismissed = ? WHERE id = ?"
        connection.execute(query, (dismissed, example_id))
    return Change(lambda: dismiss_suspect(project, example_id, not dismissed))
