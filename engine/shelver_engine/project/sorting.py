"""Filing classified documents, and taking that back."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection

from shelver_engine.digests import text_digest
from shelver_engine.documents.walk import walk
from shelver_engine.errors import ShelverError
from shelver_engine.filing import filer
from shelver_engine.filing.filer import Outcome
from shelver_engine.filing.journal import Kind as MoveKind
from shelver_engine.filing.journal import Move
from shelver_engine.filing.names import ClassFolders
from shelver_engine.filing.plan import Plan, Request
from shelver_engine.progress import Progress
from shelver_engine.project.classes import class_ids
from shelver_engine.project.corpora import Kind, load_corpora
from shelver_engine.project.decisions import decide, make_examples
from shelver_engine.project.destinations import Destinations, lies_in, load_destinations
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import AMONG, example_details
from shelver_engine.project.file import Project
from shelver_engine.project.folder_tree import FolderTree
from shelver_engine.project.intake import Item
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import Decision
from shelver_engine.project.stamps import stamp_of
from shelver_engine.stored_paths import shown, to_stored
from shelver_engine.vocabulary.labels import label_key


@dataclass(frozen=True)
class Candidate:
    item: Item
    decision: Decision


@dataclass(frozen=True)
class Proposal:
    """A request's `item_id` is a position in `candidates`."""

    candidates: Sequence[Candidate]
    requests: Sequence[Request]
    held_back: Mapping[int, str]  # Why a candidate has no request, by position.
    classes: Mapping[str, Request]  # A pattern for each class, for changing a request's class.
    has_example_folders: bool


def propose(
    project: Project, candidates: Sequence[Candidate], root: Path | None, progress: Progress
) -> Proposal:
    """Leave out what is filed already, and what is no longer the file that was classified."""
    destinations = load_destinations(project)
    counts = load_overview(project).classes
    labels = {*counts, *(each.decision.label for each in candidates)}
    classes = {label: destinations.request(0, Path(), label) for label in sorted(labels)}
    sorted_places = destinations.under(root, labels) if root else frozenset()
    files = [each.item.file or Path() for each in candidates]
    documents = {found.path: found for found in walk(files, progress).documents}
    vanished = _vanished_folders(destinations, counts, root)
    requests, held_back = [], {}
    for position, (candidate, file) in enumerate(zip(candidates, files, strict=True)):
        progress.report("Checking the files", position, len(files))
        if file not in documents:
            held_back[position] = "It is no longer there, or it is not a document."
        elif destinations.is_example(documents[file]):
            held_back[position] = "It lies among the examples."
        elif lies_in(file, sorted_places):
            held_back[position] = "It is in a class folder already."
        elif folder := vanished.get(candidate.decision.label):
            held_back[position] = (
                f"The folder “{shown(folder)}” was renamed or removed. Rescan or train first."
            )
        elif candidate.item.stamp not in (None, stamp_of(documents[file])):
            held_back[position] = "It has changed since it was read. Add it again."
        else:
            pattern = classes[candidate.decision.label]
            requests.append(replace(pattern, item_id=position, source=file))
    has_folders = bool(destinations.folders)
    return Proposal(candidates, requests, held_back, classes, has_folders)


def _vanished_folders(
    destinations: Destinations, counts: Mapping[str, int], root: Path | None
) -> dict[str, Path]:
    """The folders of taught classes that have gone. To make one again might split its class."""
    real = os.path.realpath(root) if root else None
    return {
        label: folder
        for label, folder in destinations.folders.items()
        if counts.get(label)
        and (real is None or folder.is_relative_to(real))
        and not os.path.lexists(folder)
    }


def propose_example_moves(project: Project, example_ids: Sequence[int]) -> Proposal:
    """The moves that would bring relabelled examples into the folders of their classes."""
    destinations = load_destinations(project)
    rows = project.database.rows(
        f"SELECT id FROM examples WHERE id {AMONG} AND class_id != found_class_id"
        " AND standing = ? AND row IS NULL",
        (json.dumps(list(example_ids)), Standing.EXAMPLE),
    )
    candidates: list[Candidate] = []
    requests = []
    for example in example_details(project, [row[0] for row in rows]).values():
        if example.source and example.source.exists():
            request = destinations.request(len(candidates), example.source, example.label)
            if request.folder and not example.source.is_relative_to(request.folder):
                item = Item(example.title, example.text)
                candidates.append(Candidate(item, Decision(example.label, by_person=True)))
                requests.append(request)
    return Proposal(candidates, requests, {}, {}, has_example_folders=True)


def file_plan(
    project: Project, proposal: Proposal, plan: Plan, progress: Progress, *, automatic: bool = False
) -> Outcome:
    """Note who chose each file's class, so that no guess comes back as an example, then file."""
    steps, decisions = [], {}
    items: dict[int | None, int] = {}  # By filing.
    with project.database.transaction() as connection:
        for step in plan.included:
            candidate = proposal.candidates[step.request.item_id]
            item, decision = candidate.item, candidate.decision
            if step.request.label != decision.label:  # Changed in the plan.
                decision = Decision(step.request.label, by_person=True)
            class_id = class_ids(connection, [decision.label])[decision.label]
            filing = connection.execute(
                "INSERT INTO filings VALUES (NULL, ?, ?, ?, ?)",
                (item.id or None, class_id, decision.by_person, text_digest(item.text)),
            ).lastrowid
            if item.id:
                decisions[item.id], items[filing] = decision, item.id
            steps.append(replace(step, request=replace(step.request, item_id=filing or 0)))
        _note_folder_names(connection, plan)
        unchanged = {each.item.id: each.decision for each in proposal.candidates}
        decide(project, {key: new for key, new in decisions.items() if new != unchanged[key]})
    plan = replace(plan, steps=tuple(steps))
    outcome = filer.apply(plan, project.journal, progress, automatic=automatic)
    # The list must go on showing where a file went, whatever a later model would suggest.
    filed = [items[move.item_id] for move in outcome.done if move.item_id in items]
    try:
        decide(project, {item: decisions[item] for item in filed if not decisions[item].by_person})
    except ShelverError as error:  # The moves have happened, and must be reported.
        return replace(outcome, problem=outcome.problem or str(error))
    return outcome


def _note_folder_names(connection: Connection, plan: Plan) -> None:
    """A class such as "a:b" gets a folder of a safer name, which a rescan must lead back to it."""
    folders = ClassFolders(plan.root) if plan.root else None
    for label, request in {step.request.label: step.request for step in plan.included}.items():
        folder = folders.find(label, request.levels) if folders else request.folder
        if folder:
            name = "/".join(folder.parts[-max(len(request.levels), 1) :])
            connection.execute(
                "INSERT OR IGNORE INTO classes (key, name, same_as)"
                " SELECT ?, ?, coalesce(same_as, id) FROM classes WHERE key = ?",
                (label_key(name), name, label_key(label)),
            )


def undo_filing(
    project: Project,
    progress: Progress,
    *,
    batch_id: int | None = None,
    move_ids: Iterable[int] | None = None,
) -> Outcome:
    outcome = filer.undo(project.journal, progress, batch_id=batch_id, move_ids=move_ids)
    try:
        _follow_undo(project, outcome)
    except ShelverError as error:  # The moves have happened, and must be reported.
        return replace(outcome, problem=outcome.problem or str(error))
    return outcome


def _follow_undo(project: Project, outcome: Outcome) -> None:
    filings = json.dumps([move.item_id for move in outcome.done])
    with project.database.transaction() as connection:
        items = dict(
            connection.execute(f"SELECT id, item_id FROM filings WHERE id {AMONG}", [filings])
        )
        for move in outcome.done:
            if move.restored and move.restored != move.source:  # Its old name had been taken.
                query = "UPDATE items SET path = ?, title = ? WHERE id = ?"
                name = shown(move.restored.name)
                connection.execute(query, (to_stored(move.restored), name, items.get(move.item_id)))
        _keep_corrections(project, [move for move in outcome.done if move.kind is MoveKind.MOVE])
        query = f"DELETE FROM decisions WHERE NOT by_person AND item_id {AMONG}"
        connection.execute(query, [json.dumps(list(items.values()))])
        # While the file lay among the examples, it stood in for the person's decision.
        make_examples(project, [item for item in items.values() if item])


def _keep_corrections(project: Project, undone: Sequence[Move]) -> None:
    """An example that goes back to another class's folder keeps the class that a person gave it.

    The next scan would take that for a move by hand, so it must not know where the file was.
    """
    with project.database.transaction() as connection:
        for corpus in load_corpora(project, Kind.FOLDER):
            tree = FolderTree(corpus.path, corpus.folder_layout)
            paths = [
                (corpus.id, tree.below(move.target))
                for move in undone
                if move.source.is_relative_to(corpus.path)
                and move.target.is_relative_to(corpus.path)
                if not tree.is_pile(source := tree.below(move.source)) and tree.label(source)
            ]
            query = "UPDATE examples SET found_class_id = NULL WHERE (corpus_id, path) = (?, ?)"
            connection.executemany(query, paths)
