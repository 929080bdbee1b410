"""The list on the Classify page: items, and what was decided about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import Listing
from shelver_engine.progress import Progress
from shelver_engine.project.items.duplicates import find_duplicates
from shelver_engine.project.items.intake import document_items, skipped_items
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.decisions import Decision
from shelver_engine.store.items import Item, check_item_count
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import to_stored


@dataclass(frozen=True)
class Pile:
    items: tuple[Item, ...] = ()
    rows: Mapping[int, int] = field(default_factory=dict)  # Position in `items`, by id.
    decisions: Mapping[int, Decision] = field(default_factory=dict)
    filed: Mapping[int, Path] = field(default_factory=dict)
    lists: Mapping[int, Path] = field(default_factory=dict)  # The catalogue files, by id.
    duplicates: Mapping[int, Path] = field(default_factory=dict)  # The twin of each.
    headings: Mapping[int, str] = field(default_factory=dict)  # Those that a person chose.
    archive: object = None  # Changes with the folders in which twins were looked for.

    def item(self, item_id: int) -> Item | None:
        return self.items[self.rows[item_id]] if item_id in self.rows else None


@noticing_damage()
def load_pile(store: Store, previous: Pile | None = None) -> Pile:
    """`previous` lends its items, when only decisions or filings can have changed.

    If those have not changed either, it is returned itself.
    """
    with store.reading():
        if previous is None:
            items = store.items.load()
            rows = {item.id: row for row, item in enumerate(items)}
            previous = Pile(items, rows, lists=store.lists.paths())
        decisions = store.decisions.load(store.classes.book().names)
        filed, headings = filed_items(store), store.subjects.chosen_texts()
        root, corpora = store.settings.load().filing_root, store.corpora.load(CorpusKind.FOLDER)
    archive, duplicates = (root, corpora), previous.duplicates
    if (filed, archive) != (previous.filed, previous.archive):
        twins = find_duplicates(store, previous.items, filed, Path(root) if root else None)
        duplicates = {previous.items[row].id: twin for row, twin in twins.items()}
    elif (decisions, headings) == (previous.decisions, previous.headings):
        return previous
    return replace(
        previous,
        decisions=decisions,
        filed=filed,
        duplicates=duplicates,
        headings=headings,
        archive=archive,
    )


def filed_items(store: Store) -> dict[int, Path]:
    """Where each filed item of the list is now."""
    items = {at: filing.item_id for at, filing in store.filings.load().items() if filing.item_id}
    moves = store.journal.filed() if items else []
    return {items[move.item_id]: move.target for move in moves if move.item_id in items}


def add_documents(store: Store, listing: Listing, progress: Progress) -> list[int]:
    """List the files. One that is listed already keeps its row, and is read only if it changed."""
    filed = filed_items(store)
    listed = store.items.documents()
    waiting = {each.path: each for each in listed if each.id not in filed}
    # A copy leaves its source behind, which must not be filed a second time.
    seen = {
        (each.path, each.stamp): each.id
        for each in listed
        if each.id not in filed or filed[each.id].exists()
    }
    ids, unread = [], []
    for found in listing.documents:
        if known := seen.get((to_stored(found.path), stamp_of(found))):
            ids.append(known)
        else:
            unread.append(found)
    check_item_count(store.items.count() + len(unread))
    items = document_items(store, unread, progress) + skipped_items(listing)
    with store.transaction():
        stale = []
        for item in items:
            if item.path in waiting and waiting[item.path].digest == text_digest(item.text):
                ids.append(waiting[item.path].id)
                store.items.note_reading(ids[-1], item)
            else:
                stale.append(item)
        if replaced := [waiting[item.path].id for item in stale if item.path in waiting]:
            remove_items(store, replaced)
        return ids + store.items.insert(stale, progress)


def remove_items(store: Store, ids: Sequence[int]) -> None:
    """Take items off the list and erase their text. Confirmed ones stay as examples."""
    with store.transaction():
        store.cache.erase_vectors(store.items.delete(ids))
        store.lists.drop_unused()
