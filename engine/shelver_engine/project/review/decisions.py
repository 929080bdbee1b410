"""Deciding the class of list items. Only a person's own decision becomes an example."""

from collections.abc import Mapping, Sequence, Set

from shelver_engine.project.change import Change
from shelver_engine.project.overview import typed_class_ids
from shelver_engine.project.part import Part
from shelver_engine.project.review.review import Review
from shelver_engine.project.sources.examples import lessons
from shelver_engine.store.decisions import Decision
from shelver_engine.store.store import Store


class Decisions(Part):
    def accept(self, review: Review, ids: Sequence[int], rank: int = 0) -> Change:
        """Take each item's class as it is shown (rank 0), or its first, second… suggestion."""
        return decide(self._store, review.acceptances(ids, rank))

    def accept_sure(self, review: Review) -> Change:
        return decide(self._store, review.sure_decisions())

    def choose(
        self, ids: Sequence[int], label: str, call_number: str = "", review: Review | None = None
    ) -> Change:
        """A person's own class for the items. From `review` it notes what Shelver made of that."""
        confidence = (review or Review()).confidence_in
        wanted = {each: Decision(label, True, call_number, confidence(each, label)) for each in ids}
        return decide(self._store, wanted)

    def clear(self, ids: Sequence[int]) -> Change:
        return decide(self._store, dict.fromkeys(ids))


def decide(
    store: Store, wanted: Mapping[int, Decision | None], teaching: Set[int] | None = None
) -> Change:
    """None takes a decision back. Undo names what `teaching` is, so no removed example returns."""
    with store.transaction():
        listed = store.items.listed(wanted)
        before: dict[int, Decision | None] = dict.fromkeys(listed)
        before.update(store.decisions.load(store.classes.book().names, listed))
        taught = store.decisions.examples(listed)
        removed = lessons(store, taught.values())
        store.examples.delete(taught.values())
        store.decisions.delete(listed)
        decided = {item: decision for item in listed if (decision := wanted[item])}
        store.decisions.save(decided, typed_class_ids(store, (d.label for d in decided.values())))
        learnt = (item for item in listed if teaching is None or item in teaching)
        added = lessons(store, store.decisions.make_examples(learnt))
    return Change(lambda: decide(store, before, taught.keys()), added, removed, tuple(listed))
