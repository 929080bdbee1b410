"""Learning from a folder of class folders."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.documents.stamps import tree_stamp
from shelver_engine.documents.walk import Found, Listing, walk
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.overview import load_overview
from shelver_engine.project.sources.entries import check_class_count, check_room, store_entries
from shelver_engine.project.sources.folder_entries import (
    NO_TEXT,
    entries_out_of_reach,
    read_entries,
    unchanged_entries,
)
from shelver_engine.project.sources.folder_tree import FolderTree, with_inbox
from shelver_engine.project.sources.guesses import Sighting, judge_guesses
from shelver_engine.project.sources.outside_changes import (
    follow_renamed_folders,
    follow_root,
    follow_typed_folders,
    with_disguised_guesses,
)
from shelver_engine.store.corpora import Corpus, CorpusKind, FolderLayout, ScanFindings
from shelver_engine.store.examples import Entry, Standing
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown


def scan_folder(
    store: Store,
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
    known = known or _corpus_at(store, root)
    settings = store.settings.load()
    language = language or settings.options.language
    inbox = Path(os.path.realpath(settings.inbox)) if settings.inbox else None

    def layout_for(known: Corpus | None) -> FolderLayout:
        chosen = layout or (known.folder_layout if known else FolderLayout())
        if not inbox or inbox.parent != root or inbox.name in chosen.watched:
            return chosen
        # Only a person may give up a folder that holds examples.
        if known and store.examples.has_any_below(known.id, os.fsencode(inbox.name)):
            return chosen
        return with_inbox(chosen, inbox.name)

    stamp = tree_stamp(root, progress)
    if known and stamp and known.digest == _digest(stamp, layout_for(known), language):
        return known.id
    listing = walk([root], progress)
    known = known or _lost_corpus(store, root, listing)
    _refuse_overlap(store, root, known)
    tree = FolderTree(root, layout_for(known))
    stored = store.examples.of_corpus(known.id) if known else []
    # An unplugged disk leaves an empty folder behind, which must not cost the examples.
    if not (listing.documents or listing.folders[1:]) and (tree.layout.holds_classes or stored):
        raise ShelverError(f"The folder {shown(root)} holds no documents.")
    files = {tree.below(found.path): found for found in listing.documents}
    if known and known.path != root and stored and files.keys().isdisjoint(o.path for o in stored):
        raise ShelverError(
            f"{shown(root)} holds none of the examples of “{known.name}” in their places. "
            "Choose that folder itself, under its new name."
        )
    files = {below: found for below, found in files.items() if not tree.is_pile(below)}
    folders = [tree.below(folder) + b"/" for folder in listing.folders if folder != root]
    findings = ScanFindings(
        deepest=max((below.count(b"/") for below in files), default=0),
        piles=tree.piles(folders),
    )
    class_folders = tree.class_folders(files, folders)
    if not class_folders and tree.layout.depth is None and findings.deepest:  # It has only years.
        tree = FolderTree(root, replace(tree.layout, is_class=True))
        class_folders = tree.class_folders(files, folders)
    if not class_folders:
        raise ShelverError(
            f"The folder {shown(root)} holds no class folders. Give a folder that has one "
            "folder for each class, or a depth of 0 to make this folder one class."
        )
    check_room(store, known.id if known else None, len(files), set(class_folders.values()))
    entries = unchanged_entries(store, tree, files, stored)
    entries |= read_entries(tree, files, entries, language, progress)
    complete = all(entry.stamp or not entry.label for entry in entries.values())
    digest = _digest(stamp, tree.layout, language) if stamp and complete else None
    with store.transaction():
        scanned = Corpus(CorpusKind.FOLDER, root, tree.layout.to_json(), digest, findings)
        corpus_id = store.corpora.save(replace(scanned, id=known.id if known else 0))
        if known and known.path != root and not known.path.exists():
            follow_root(store, known.path, root)
        follow_renamed_folders(store, corpus_id, tree, stored, files)
        follow_typed_folders(store, tree, class_folders)
        judged = _with_standings(store, files, entries, set(class_folders.values()))
        judged = with_disguised_guesses(store, judged, stored)
        judged += entries_out_of_reach(tree, listing, stored)
        store_entries(store, corpus_id, judged, progress, are_paths=True)
        ids = store.classes.ids(class_folders.values(), are_paths=True)
        store.corpora.save_class_folders(
            corpus_id, {folder: ids[label] for folder, label in class_folders.items()}
        )
        store.examples.drop_decisions_found_in(corpus_id)
        check_class_count(load_overview(store).own_class_count)
    return corpus_id


def _digest(stamp: bytes, layout: FolderLayout, language: str) -> bytes:
    """Of all that a scan depends on."""
    return text_digest(f"{stamp.hex()} {layout.to_json()} {language}")


def _corpus_at(store: Store, root: Path) -> Corpus | None:
    corpora = store.corpora.load(CorpusKind.FOLDER)
    return next((each for each in corpora if each.path.is_dir() and each.path.samefile(root)), None)


def _lost_corpus(store: Store, root: Path, listing: Listing) -> Corpus | None:
    """A corpus that is no longer in its place, and most of whose files are here."""
    tree = FolderTree(root, FolderLayout())
    for corpus in store.corpora.load(CorpusKind.FOLDER):
        if not corpus.path.is_dir():
            paths = {old.path for old in store.examples.of_corpus(corpus.id)}
            if 2 * sum(tree.below(found.path) in paths for found in listing.documents) > len(paths):
                return corpus
    return None


def _refuse_overlap(store: Store, root: Path, known: Corpus | None) -> None:
    for corpus in store.corpora.load(CorpusKind.FOLDER):
        if corpus.id == (known and known.id):
            continue
        inside = root.is_relative_to(corpus.path)
        if inside or corpus.path.is_relative_to(root):
            raise ShelverError(
                f"{shown(root)} {'lies inside' if inside else 'contains'} {shown(corpus.path)}, "
                "which the project has already. Its files would count twice."
            )


def _with_standings(
    store: Store,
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
    verdict = judge_guesses(store, usable.values(), labels)
    # From now on the same text follows the person's class, as after a correction in the list.
    store.filings.set_by_person(verdict.corrected, True)

    def judged(below: bytes) -> Entry:
        if below not in usable:
            return entries[below]
        guessed = verdict.guessed and files[below].path in verdict.guessed
        standing = Standing.UNCONFIRMED if guessed else Standing.EXAMPLE
        return entries[below]._replace(standing=standing)

    return list(map(judged, files))
