"""What becomes of the documents in the watched folder."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.documents.walk import Found
from shelver_engine.errors import ShelverError
from shelver_engine.filing.filer import Outcome
from shelver_engine.filing.plan import make_plan
from shelver_engine.progress import Progress
from shelver_engine.project.corpora import Kind, load_corpora
from shelver_engine.project.destinations import lies_in, load_destinations
from shelver_engine.project.examples import AMONG
from shelver_engine.project.file import Project
from shelver_engine.project.filings import filed_items
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.folder_tree import with_inbox
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import remove_items
from shelver_engine.project.review import NEEDS_PERSON, Review
from shelver_engine.project.settings import (
    load_settings,
    passed_over,
    set_passed_over,
    set_waiting_items,
    waiting_items,
)
from shelver_engine.project.sorting import Candidate, file_plan, propose
from shelver_engine.project.stamps import stamp_of
from shelver_engine.stored_paths import from_stored, shown


def to_list(project: Project, documents: Sequence[Found]) -> list[Found]:
    """Not those in class folders, which a watched folder may well contain, nor those taken off."""
    settings, destinations = load_settings(project), load_destinations(project)
    classes, unwanted = load_overview(project).classes, passed_over(project)
    roots = {None, settings.inbox_root, settings.filing_root}
    places = frozenset().union(
        *(destinations.under(Path(root) if root else None, classes) for root in roots)
    )
    return [
        found
        for found in documents
        if not (destinations.is_example(found) or lies_in(found.path, places))
        and _mark(found.path, stamp_of(found)) not in unwanted
    ]


def lies_among_examples(project: Project, inbox: Path) -> bool:
    return lies_in(inbox, load_destinations(project).examples)


def give_up_class(project: Project, inbox: Path, progress: Progress) -> None:
    """Make a pile of the class folder that is being watched. Its files stay where they are."""
    place = Path(os.path.realpath(inbox))
    for corpus in load_corpora(project, Kind.FOLDER):
        if corpus.path == place.parent and corpus.folder_layout.depth:
            layout = with_inbox(corpus.folder_layout, place.name)
            scan_folder(project, corpus.path, layout, progress, corpus)
            return
    raise ShelverError("Choose an inbox outside the class folders.")


def take_off(project: Project, ids: Sequence[int]) -> None:
    """Remove items at a person's wish. An inbox file then stays off the list until it changes."""
    with project.database.transaction():
        if inbox := load_settings(project).inbox:
            waiting = _waiting(project, Path(inbox), f"id {AMONG}", json.dumps(list(ids)))
            marks = {_mark(path, stamp) for _, path, stamp in waiting}
            set_passed_over(project, passed_over(project) | marks)
        remove_items(project, ids)


def drop_departed(project: Project, inbox: Path) -> None:
    """Take off the list the undecided documents that were renamed or deleted in the inbox."""
    waiting = _waiting(project, inbox, "id NOT IN (SELECT item_id FROM decisions)")
    gone = [item_id for item_id, path, _ in waiting if not os.path.lexists(path)]
    if gone and inbox.is_dir():
        remove_items(project, gone)


def sure_on_arrival(project: Project, review: Review, inbox: Path) -> list[Candidate]:
    """What may be filed unasked. A document that has once waited for a person goes on waiting.

    Otherwise any edit that retrains could move a file that the user has seen stay.
    """
    doubtful = {
        item.id
        for item, state in zip(review.pile.items, review.states, strict=True)
        if state in NEEDS_PERSON and item.file and item.file.parent == inbox
    }
    waiting = waiting_items(project)
    if not doubtful <= waiting:
        set_waiting_items(project, doubtful | (waiting & review.pile.rows.keys()))
    return [each for each in review.inbox_candidates(inbox) if each.item.id not in waiting]


def file_unasked(
    project: Project, candidates: Sequence[Candidate], root: Path | None, progress: Progress
) -> Outcome:
    """File the inbox's sure documents. One that left it before was put back on purpose."""
    query = "SELECT digest, source FROM filings JOIN moves ON moves.item_id = filings.id"
    before = {(row[0], from_stored(row[1]).parent) for row in project.database.rows(query)}
    new = [
        each
        for each in candidates
        if (text_digest(each.item.text), (each.item.file or Path()).parent.resolve()) not in before
    ]
    if new and root and not root.is_dir():  # Its disk may be unplugged.
        raise ShelverError(f"The inbox cannot be filed: {shown(root)} cannot be found.")
    proposal = propose(project, new, root, progress)
    plan = make_plan(proposal.requests, root, False, progress)
    if plan.obstacle and not plan.included:
        raise ShelverError(f"The inbox cannot be filed. {plan.obstacle}")
    return file_plan(project, proposal, plan, progress, automatic=True)


def _waiting(
    project: Project, inbox: Path, condition: str, *values: str
) -> list[tuple[int, Path, str | None]]:
    """The id, path and stamp of the listed documents in the inbox that are not filed."""
    query = f"SELECT id, path, stamp FROM items WHERE path NOT NULL AND row IS NULL AND {condition}"
    filed = filed_items(project)
    rows = ((row[0], from_stored(row[1]), row[2]) for row in project.database.rows(query, values))
    return [row for row in rows if row[0] not in filed and row[1].is_relative_to(inbox)]


def _mark(path: Path, stamp: str | None) -> str:
    """A digest, so that the project keeps no name of what was removed."""
    return text_digest(f"{shown(path)} {stamp}").hex()
