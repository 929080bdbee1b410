"""Learning from a folder of class folders."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.documents.walk import Found, Listing, walk
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.classes import class_ids
from shelver_engine.project.corpora import (
    Corpus,
    Findings,
    FolderLayout,
    Kind,
    load_corpora,
    save_corpus,
)
from shelver_engine.project.entries import (
    Entry,
    Standing,
    check_class_count,
    check_room,
    store_entries,
    stored_entries,
)
from shelver_engine.project.file import Project
from shelver_engine.project.filings import Sighting, judge_guesses, note_corrections
from shelver_engine.project.folder_entries import (
    NO_TEXT,
    entries_out_of_reach,
    read_entries,
    unchanged_entries,
)
from shelver_engine.project.folder_tree import FolderTree, with_inbox
from shelver_engine.project.outside_changes import (
    follow_renamed_folders,
    follow_root,
    with_disguised_guesses,
)
from shelver_engine.project.overview import load_overview
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import load_settings, mark_changed
from shelver_engine.project.stamps import (
    tree_stamp,
)
from shelver_engine.stored_paths import shown


def scan_folder(
    project: Project,
    root: Path,
    layout: FolderLayout | None,
    progress: Progress,
    known: Corpus | None = None,
    language: str | None = None,
) -> int:
    """Add the folder as a corpus, or rescan it, reading only what changed. Returns its id.

    `known` is the corpus that now lies at `root`, if the user has said so. `language` is
    for recognising scans; by default it is the project's.
    """
    root = root.resolve()
    if not root.is_dir():
        raise ShelverError(
            f"The folder {shown(root)} cannot be found. Plug in its disk, or locate it again."
        )
    known = known or _corpus_at(project, root)
    settings = load_settings(project)
    language = language or settings.options.language
    inbox = Path(os.path.realpath(settings.inbox)) if settings.inbox else None

    def layout_for(known: Corpus | None) -> FolderLayout:
        chosen = layout or (known.folder_layout if known else FolderLayout())
        if not inbox or inbox.parent != root or inbox.name in chosen.watched:
            return chosen
        if known and _teaches(project, known, inbox.name):
            return chosen
        return with_inbox(chosen, inbox.name)

    stamp = tree_stamp(root, progress)
    if known and stamp and known.digest == _digest(stamp, layout_for(known), language):
        return known.id
    listing = walk([root], progress)
    known = known or _lost_corpus(project, root, listing)
    _refuse_overlap(project, root, known)
    tree = FolderTree(root, layout_for(known))
    stored = stored_entries(project, known.id) if known else []
    # An unplugged disk leaves an empty folder behind, which must not cost the examples.
    if not (listing.documents or listing.folders[1:]) and (tree.layout.depth or stored):
        raise ShelverError(f"The folder {shown(root)} holds no documents.")
    files = {tree.below(found.path): found for found in listing.documents}
    if known and known.path != root and stored and files.keys().isdisjoint(o.path for o in stored):
        raise ShelverError(
            f"{shown(root)} holds none of the examples of “{known.name}” in their places. "
            "Choose that folder itself, under its new name."
        )
    files = {below: found for below, found in files.items() if not tree.is_pile(below)}
    folders = [tree.below(folder) + b"/" for folder in listing.folders if folder != root]
    findings = Findings(
        deepest=max((below.count(b"/") for below in files), default=0),
        piles=tuple(
            os.fsdecode(below[:-1])
            for below in folders
            if below.count(b"/") == 1 and tree.is_pile(below)
        ),
    )
    class_folders = tree.class_folders(files, folders)
    if not class_folders:
        raise ShelverError(
            f"The folder {shown(root)} holds no class folders. Give a folder that has one "
            "folder for each class, or a depth of 0 to make this folder one class."
        )
    check_room(project, known.id if known else None, len(files), set(class_folders.values()))
    entries = unchanged_entries(project, tree, files, stored)
    entries |= read_entries(tree, files, entries, language, progress)
    complete = all(entry.stamp or not entry.label for entry in entries.values())
    digest = _digest(stamp, tree.layout, language) if stamp and complete else None
    with project.database.transaction():
        corpus_id = save_corpus(
            project, known, Kind.FOLDER, root, tree.layout.to_json(), findings, digest
        )
        if known and known.path != root and not known.path.exists():
            follow_root(project, known.path, root)
        follow_renamed_folders(project, corpus_id, tree, stored, files)
        judged = _with_standings(project, files, entries, set(class_folders.values()))
        judged = with_disguised_guesses(project, judged, stored)
        store_entries(
            project, corpus_id, [*judged, *entries_out_of_reach(tree, listing, stored)], progress
        )
        _store_class_folders(project, corpus_id, class_folders)
        _drop_filed_decisions(project, corpus_id)
        check_class_count(len(load_overview(project).classes))
    return corpus_id


def _teaches(project: Project, corpus: Corpus, folder: str) -> bool:
    """Whether this folder at the corpus's top holds examples, which only a person may give up."""
    query = (
        "SELECT 1 FROM examples WHERE corpus_id = ?1 AND standing = ?2"
        " AND substr(path, 1, length(?3)) = ?3 LIMIT 1"
    )
    start = os.fsencode(folder) + b"/"
    return bool(project.database.rows(query, (corpus.id, Standing.EXAMPLE, start)))


def _digest(stamp: bytes, layout: FolderLayout, language: str) -> bytes:
    """Of all that a scan depends on."""
    return text_digest(f"{stamp.hex()} {layout.to_json()} {language}")


def _corpus_at(project: Project, root: Path) -> Corpus | None:
    corpora = load_corpora(project, Kind.FOLDER)
    return next((each for each in corpora if each.path.is_dir() and each.path.samefile(root)), None)


def _lost_corpus(project: Project, root: Path, listing: Listing) -> Corpus | None:
    """A corpus that is no longer in its place, and most of whose files are here."""
    tree = FolderTree(root, FolderLayout())
    for corpus in load_corpora(project, Kind.FOLDER):
        if not corpus.path.is_dir():
            paths = {old.path for old in stored_entries(project, corpus.id)}
            if 2 * sum(tree.below(found.path) in paths for found in listing.documents) > len(paths):
                return corpus
    return None


def _refuse_overlap(project: Project, root: Path, known: Corpus | None) -> None:
    for corpus in load_corpora(project, Kind.FOLDER):
        if corpus.id == (known and known.id):
            continue
        inside = root.is_relative_to(corpus.path)
        if inside or corpus.path.is_relative_to(root):
            raise ShelverError(
                f"{shown(root)} {'lies inside' if inside else 'contains'} {shown(corpus.path)}, "
                "which the project has already. Its files would count twice."
            )


def _with_standings(
    project: Project,
    files: Mapping[bytes, Found],
    entries: Mapping[bytes, Entry],
    labels: Collection[str],
) -> list[Entry]:
    """The entries in the order of their files, the usable ones as examples or as guesses."""
    usable = {
        below: Sighting(files[below].path, entry.digest, entry.label)
        for below, entry in entries.items()
        if entry.label and entry.digest != NO_TEXT
    }
    verdict = judge_guesses(project, usable.values(), labels)
    note_corrections(project, verdict.corrected)

    def judged(below: bytes) -> Entry:
        if below not in usable:
            return entries[below]
        guessed = verdict.guessed and files[below].path in verdict.guessed
        standing = Standing.UNCONFIRMED if guessed else Standing.EXAMPLE
        return entries[below]._replace(standing=standing)

    return list(map(judged, files))


def _store_class_folders(project: Project, corpus_id: int, labels: dict[bytes, str]) -> None:
    with project.database.transaction() as connection:
        ids = class_ids(connection, labels.values())
        rows = [(corpus_id, ids[label], folder) for folder, label in labels.items()]
        query = "SELECT * FROM class_folders WHERE corpus_id = ?"
        if set(rows) != set(connection.execute(query, [corpus_id])):
            connection.execute("DELETE FROM class_folders WHERE corpus_id = ?", [corpus_id])
            connection.executemany("INSERT INTO class_folders VALUES (?, ?, ?)", rows)
            mark_changed(project)


def _drop_filed_decisions(project: Project, corpus_id: int) -> None:
    """A confirmed document that has reached its class folder must not count twice."""
    with project.database.transaction() as connection:
        dropped = connection.execute(
            """WITH present AS (
                SELECT corpus_id, examples.id, digest, coalesce(same_as, class_id) AS class_id
                FROM examples JOIN classes ON classes.id = class_id WHERE standing = :example
            )
            DELETE FROM examples WHERE corpus_id = :decisions AND id IN (
                SELECT id FROM present WHERE (digest, class_id) IN
                    (SELECT digest, class_id FROM present WHERE corpus_id = :corpus))
            RETURNING digest""",
            {"example": Standing.EXAMPLE, "decisions": DECISIONS_CORPUS, "corpus": corpus_id},
        ).fetchall()
        if dropped:
            mark_changed(project)
