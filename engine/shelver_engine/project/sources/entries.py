"""Bringing a corpus's stored examples in line with a fresh scan of it."""

from collections import defaultdict, deque
from collections.abc import Sequence

from shelver_engine.errors import ShelverError
from shelver_engine.limits import MAX_CLASSES, MAX_EXAMPLES
from shelver_engine.progress import Progress
from shelver_engine.store.examples import Entry, Standing, Stored
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.labels import label_key


def check_room(store: Store, corpus_id: int | None, count: int, labels: set[str]) -> None:
    """Refuse a corpus that would take the project past its limits."""
    total = count + sum(row[-1] for row in store.examples.counts() if row[0] != corpus_id)
    if total > MAX_EXAMPLES:
        raise ShelverError(f"That makes {total:,} examples; a project holds {MAX_EXAMPLES:,}.")
    check_class_count(len({label_key(label) for label in labels}))


def check_class_count(classes: int) -> None:
    if classes > MAX_CLASSES:
        raise ShelverError(
            f"That makes {classes:,} classes; a project holds {MAX_CLASSES:,}. "
            "Check the class column, or choose a smaller depth."
        )


def store_entries(
    store: Store, corpus_id: int, entries: Sequence[Entry], progress: Progress, are_paths: bool
) -> None:
    """Replace the corpus's examples, keeping what a person decided about those that remain."""
    with store.transaction():
        labels = (entry.label for entry in entries if entry.label)
        ids = store.classes.ids(labels, are_paths=are_paths)
        found = [ids[entry.label] if entry.label else None for entry in entries]
        stored = store.examples.of_corpus(corpus_id)
        pairs = _pair(entries, found, stored)
        paired = {old.id for old in pairs.values()}
        gone = {old.id: old.digest for old in stored if old.id not in paired}
        store.examples.delete(gone)
        changed, old_texts, updates = False, list(gone.values()), []
        for position, old in pairs.items():
            progress.check()
            entry = entries[position]
            new = _carried_over(old, entry, found[position])
            if new == old:
                continue
            if new.digest != old.digest:
                old_texts.append(old.digest)
            changed |= (new.class_id, new.standing) != (old.class_id, old.standing)
            updates.append((new, "" if new.standing == Standing.REMOVED else entry.text))
        store.examples.update(updates)
        fresh = [entry for position, entry in enumerate(entries) if position not in pairs]
        store.examples.insert(corpus_id, fresh, ids, progress)
        store.cache.erase_vectors(old_texts)
        if changed or old_texts:
            store.settings.mark_changed()


def _pair(
    entries: Sequence[Entry], found: Sequence[int | None], stored: Sequence[Stored]
) -> dict[int, Stored]:
    """The stored row of each entry: by path, else by text in the same class, else by text."""
    by_path = {old.path: old for old in stored if old.path is not None}
    pairs = {at: by_path[entry.path] for at, entry in enumerate(entries) if entry.path in by_path}
    for same_class in (True, False):
        taken = {old.id for old in pairs.values()}
        free: dict[tuple[bytes, int | None], deque[Stored]] = defaultdict(deque)
        for old in stored:
            if old.id not in taken:
                free[old.digest, old.found_class_id if same_class else None].append(old)
        for at, entry in enumerate(entries if free else ()):
            twins = free.get((entry.digest, found[at] if same_class else None))
            if twins and at not in pairs:
                pairs[at] = twins.popleft()
    if len(entries) == len(stored):  # A removed record stays removed when it is edited in its row.
        taken = {old.id for old in pairs.values()}
        removed = {
            (old.row, old.found_class_id): old
            for old in stored
            if old.standing == Standing.REMOVED and old.row and old.id not in taken
        }
        for at, entry in enumerate(entries if removed else ()):
            if at not in pairs and (entry.row, found[at]) in removed:
                pairs[at] = removed.pop((entry.row or 0, found[at]))
    return pairs


def _carried_over(old: Stored, entry: Entry, found: int | None) -> Stored:
    new = Stored(old.id, found, found, *entry[1:9], entry.date, entry.book)
    same_text = old.digest == entry.digest
    if old.standing == Standing.REMOVED:
        return new._replace(standing=old.standing, title="", call_number="", book=None)
    if old.found_class_id is None and old.class_id is not None:
        # A correction that was cut to another depth, or whose move was undone. Where the source
        # agrees only at this depth, it must still count as one.
        new = new._replace(found_class_id=None if found == old.class_id else found)
    elif found != old.found_class_id:  # Moved or reclassed at the source, which then decides.
        return new
    if old.class_id != old.found_class_id:
        new = new._replace(call_number=old.call_number)
        if same_text and old.standing == Standing.UNUSABLE:  # Too broad for this depth.
            new = new._replace(standing=old.standing, reason=old.reason)
    was_known = old.standing == Standing.UNCONFIRMED or (
        same_text and old.standing == Standing.EXAMPLE
    )
    if was_known and new.standing != Standing.UNUSABLE:
        new = new._replace(standing=old.standing)
    return new._replace(class_id=old.class_id)
