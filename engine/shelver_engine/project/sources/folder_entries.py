"""From the files of a corpus's folder to its entries, reading only what changed."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from shelver_engine.digests import text_digest
from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import Found, Listing
from shelver_engine.progress import Progress
from shelver_engine.project.sources.folder_tree import FolderTree
from shelver_engine.store.examples import Entry, Standing, Stored
from shelver_engine.store.store import Store

NO_TEXT = text_digest("")


def unchanged_entries(
    store: Store,
    tree: FolderTree,
    files: Mapping[bytes, Found],
    stored: Sequence[Stored],
) -> dict[bytes, Entry]:
    """The entries that need no reading: their files are as they were, or have only moved."""
    by_path = {old.path: old for old in stored}
    vanished = defaultdict(list)
    for gone in stored:
        if gone.path not in files and gone.stamp:
            vanished[gone.title, gone.stamp].append(gone)
    entries = {}
    for below, found in files.items():
        entry = _unusable(tree, below, "It is not inside a class folder.")
        if entry.label is None:
            entries[below] = entry
            continue
        stamp, old, text = stamp_of(found), by_path.get(below), None
        # Files from one archive can agree in name, size and time, and then each is read.
        if old is None and len(alike := vanished.get((entry.title, stamp), [])) == 1:
            old = alike.pop()
            # The corpus may just have been removed.
            _, text = store.examples.texts([old.id]).get(old.id, (0, None))
        if old and old.stamp == stamp:
            entries[below] = entry._replace(
                reason=old.reason, stamp=old.stamp, digest=old.digest, text=text, date=old.date
            )
    return entries


def read_entries(
    tree: FolderTree,
    files: Mapping[bytes, Found],
    done: Container[bytes],
    language: str,
    progress: Progress,
) -> dict[bytes, Entry]:
    unread = [below for below in files if below not in done]
    if not unread:
        return {}
    from shelver_engine.documents.extraction import read_documents

    entries = {}
    readings = read_documents([files[below].path for below in unread], language, progress)
    for below, reading in zip(unread, readings, strict=True):
        text = reading.text if reading.text.strip() else ""
        reason = reading.problem or (reading.note if text else "It holds no text.")
        entries[below] = _unusable(tree, below, reason)._replace(
            stamp=None if reading.retry else stamp_of(files[below]),
            digest=text_digest(text),
            text=text,
            date=reading.date,
        )
    return entries


def _unusable(tree: FolderTree, below: bytes, reason: str | None) -> Entry:
    title = below.rpartition(b"/")[2].decode("utf-8", "replace")
    label = tree.label(below)
    return Entry(label, Standing.UNUSABLE, below, None, title, "", reason, None, NO_TEXT, "")


def entries_out_of_reach(
    tree: FolderTree, listing: Listing, stored: Sequence[Stored]
) -> Iterator[Entry]:
    """A file that is now a cloud placeholder, or behind a locked folder, keeps its example."""
    reasons = {tree.below(skip.path): skip.reason for skip in listing.skipped if not skip.clutter}
    kept = set()
    for old in stored if reasons else ():
        parts = (old.path or b"").split(b"/")
        above = {b"/".join(parts[:length]) for length in range(len(parts) + 1)}
        if old.path and old.digest != NO_TEXT and not above.isdisjoint(reasons):
            kept.add(old.path)
            yield _unusable(tree, old.path, "")._replace(
                standing=old.standing,
                reason=old.reason,
                stamp=old.stamp,
                digest=old.digest,
                text=None,
                date=old.date,
            )
    for below, reason in reasons.items():
        if below not in kept and not tree.is_pile(below):
            yield _unusable(tree, below, reason)
