"""Deciding the subjects of a list item."""

from collections.abc import Sequence

from shelver_engine.project.change import Change, unchanged
from shelver_engine.project.items.chosen_headings import apply_headings
from shelver_engine.project.sources.examples import lessons
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.headings import GivenHeading


def decide_subjects(
    store: Store, item_id: int, chosen: Sequence[GivenHeading] | None, teaches: bool = True
) -> Change:
    """None takes the decision back. Undo says whether it `teaches`, so nothing removed returns."""
    with store.transaction():
        item = store.items.get(item_id)
        if item is None:
            return unchanged()
        before, taught = (
            store.subjects.decisions([item_id]).get(item_id),
            store.subjects.is_learnt(item_id),
        )
        example = store.decisions.examples([item_id]).values()
        removed = lessons(store, example)
        changed = apply_headings(
            store, item, before.item_text if before else item.text, chosen, teaches
        )
        added = lessons(store, example)

    def undo() -> Change:
        return decide_subjects(store, item_id, before.headings if before else None, taught)

    learnt = (added, removed) if added != removed else ((), ())
    return Change(undo, *learnt, item_ids=(item_id,), texts_changed=changed)
