"""Learning from a folder of class folders."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.labels import label_key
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
    Stored,
    check_room,
    store_entries,
    stored_entries,
)
from shelver_engine.project.file import Project
from shelver_engine.project.filings import standing_guesses
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import load_settings, mark_changed
from shelver_engine.project.stamps import stamp_of
from shelver_engine.readers.walk import Found, Listing, walk
from shelver_engine.stored_paths import shown, to_stored

_PILE_NAMES = frozenset(
    {"inbox", "in box", "unsorted", "unfiled", "to sort", "to be sorted", "to file", "incoming"}
)
_NO_TEXT = text_digest("")


@lru_cache(maxsize=1024)
def is_pile_name(name: str) -> bool:
    """Such as "Inbox", "_unsorted" or "00 To-Sort"."""
    spaced = label_key(shown(name).replace("_", " ").replace("-", " "))
    return spaced.lstrip("0123456789!#@. ") in _PILE_NAMES


class _Tree:
    """Reads classes off the paths below a corpus's folder."""

    def __init__(self, root: Path, layout: FolderLayout) -> None:
        self.root = root
        self.layout = layout
        self._prefix = len(to_stored(root).rstrip(b"/")) + 1

    def below(self, path: Path) -> bytes:
        return to_stored(path)[self._prefix :]

    def is_pile(self, below: bytes) -> bool:
        """`below` is a file's path, or a folder's with a closing slash."""
        top, nested, _ = below.partition(b"/")
        by_name = bool(nested) and is_pile_name(os.fsdecode(top))
        return by_name and self.layout.depth > 0 and not self.layout.inbox_is_class

    def class_folder(self, below: bytes) -> bytes:
        return b"/".join(below.split(b"/")[:-1][: self.layout.depth])

    def label(self, below: bytes) -> str | None:
        name = self.class_folder(below).decode("utf-8", "replace")
        return (name.strip() or None) if self.layout.depth else shown(self.root.name)


def holds_class_folders(folder: Path, progress: Progress) -> bool:
    """Whether any document lies in a folder below this one."""
    return any(found.path.parent != folder for found in walk([folder], progress).documents)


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
    listing = walk([root], progress)
    if not listing.documents and not listing.folders[1:]:
        raise ShelverError(f"The folder {shown(root)} holds no documents.")
    known = known or _known_corpus(project, root, listing)
    _refuse_overlap(project, root, known)
    tree = _Tree(root, layout or (known.folder_layout if known else FolderLayout()))
    files = {tree.below(found.path): found for found in listing.documents}
    folders = [tree.below(folder) + b"/" for folder in listing.folders if folder != root]
    findings = Findings(
        deepest=max((below.count(b"/") for below in files if not tree.is_pile(below)), default=0),
        piles=tuple(
            os.fsdecode(below[:-1])
            for below in folders
            if below.count(b"/") == 1 and tree.is_pile(below)
        ),
    )
    files = {below: found for below, found in files.items() if not tree.is_pile(below)}
    class_folders = _class_folders(tree, files, folders)
    if not class_folders:
        raise ShelverError(
            f"The folder {shown(root)} holds no class folders. Give a folder that has one "
            "folder for each class, or a depth of 0 to make this folder one class."
        )
    check_room(project, known.id if known else None, len(files), set(class_folders.values()))
    stored = stored_entries(project, known.id) if known else []
    language = language or load_settings(project).options.language
    entries = _read(project, tree, files, stored, language, progress)
    entries += _out_of_reach(tree, listing, stored)
    with project.database.transaction():
        corpus_id = save_corpus(project, known, Kind.FOLDER, root, tree.layout.to_json(), findings)
        store_entries(project, corpus_id, entries, progress)
        _store_class_folders(project, corpus_id, class_folders)
        _drop_filed_decisions(project, corpus_id)
    return corpus_id


def _known_corpus(project: Project, root: Path, listing: Listing) -> Corpus | None:
    """The corpus at this folder, or a lost one most of whose files are here."""
    corpora = load_corpora(project, Kind.FOLDER)
    for corpus in corpora:
        if corpus.path.is_dir() and corpus.path.samefile(root):
            return corpus
    tree = _Tree(root, FolderLayout())
    for corpus in corpora:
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


def _class_folders(
    tree: _Tree, files: dict[bytes, Found], folders: Sequence[bytes]
) -> dict[bytes, str]:
    """The label of each folder that stands for a class, the empty ones included."""
    parents = {folder[:-1].rpartition(b"/")[0] + b"/" for folder in folders}
    leaves = [folder for folder in folders if folder not in parents and not tree.is_pile(folder)]
    homes = {below.rpartition(b"/")[0] + b"/" for below in files}
    labels = {tree.class_folder(home): tree.label(home) for home in sorted(homes.union(leaves))}
    return {folder: label for folder, label in labels.items() if label}


def _read(
    project: Project,
    tree: _Tree,
    files: dict[bytes, Found],
    stored: Sequence[Stored],
    language: str,
    progress: Progress,
) -> list[Entry]:
    by_path = {old.path: old for old in stored}
    vanished = {
        (old.title, old.stamp): old
        for old in stored
        if old.path not in files and old.standing != Standing.REMOVED
    }
    entries: dict[bytes, Entry] = {}
    unread = []
    for below, found in files.items():
        entry = _unusable(tree, below, "It is not inside a class folder.")
        stamp, old, text = stamp_of(found), by_path.get(below), None
        if old is None and (old := vanished.get((entry.title, stamp))):
            text = project.database.rows("SELECT text FROM examples WHERE id = ?", [old.id])[0][0]
        if entry.label and old and old.stamp == stamp:
            entry = entry._replace(reason=old.reason, stamp=stamp, digest=old.digest, text=text)
        elif entry.label:
            unread.append(below)
        entries[below] = entry
    if unread:
        from shelver_engine.readers.extraction import read_documents

        readings = read_documents([files[below].path for below in unread], language, progress)
        for below, reading in zip(unread, readings, strict=True):
            text = reading.text if reading.text.strip() else ""
            entries[below] = entries[below]._replace(
                reason=reading.problem or (reading.note if text else "It holds no text."),
                stamp=None if reading.retry else stamp_of(files[below]),
                digest=text_digest(text),
                text=text,
            )
    guesses = standing_guesses(project)
    for below, entry in entries.items():
        if entry.label and entry.digest != _NO_TEXT:
            guessed = guesses.include(files[below].path, entry.digest, entry.label)
            standing = Standing.UNCONFIRMED if guessed else Standing.EXAMPLE
            entries[below] = entry._replace(standing=standing)
    return list(entries.values())


def _unusable(tree: _Tree, below: bytes, reason: str) -> Entry:
    title = below.rpartition(b"/")[2].decode("utf-8", "replace")
    label = tree.label(below)
    return Entry(label, Standing.UNUSABLE, below, None, title, "", reason, None, _NO_TEXT, "")


def _out_of_reach(tree: _Tree, listing: Listing, stored: Sequence[Stored]) -> Iterator[Entry]:
    """A file that is now a cloud placeholder, or behind a locked folder, keeps its example."""
    reasons = {tree.below(skip.path): skip.reason for skip in listing.skipped if not skip.clutter}
    kept = set()
    for old in stored if reasons else ():
        parts = (old.path or b"").split(b"/")
        above = {b"/".join(parts[:length]) for length in range(len(parts) + 1)}
        if old.path and old.digest != _NO_TEXT and not above.isdisjoint(reasons):
            kept.add(old.path)
            yield _unusable(tree, old.path, "")._replace(
                standing=old.standing,
                reason=old.reason,
                stamp=old.stamp,
                digest=old.digest,
                text=None,
            )
    for below, reason in reasons.items():
        if below not in kept and not tree.is_pile(below):
            yield _unusable(tree, below, reason)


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
