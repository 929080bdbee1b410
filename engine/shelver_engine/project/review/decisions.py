"""Deciding the class of list items. Only a person's own decision becomes an example."""

from collections.abc import Mapping, Sequence, Set

from shelver_engine.project.change import Change
from shelver_engine.project.items.pile import load_pile
from shelver_engine.project.learning.suggestions import Result
from shelver_engine.project.numbering.numberer import Numberer, shown_label
from shelver_engine.project.overview import load_overview, typed_class_ids
from shelver_engine.project.part import Part
from shelver_engine.project.review.choices import numbered_choice
from shelver_engine.project.review.review import Review
from shelver_engine.project.sources.examples import lessons
from shelver_engine.project.stock import load_habits, load_stock
from shelver_engine.store.decisions import Decision
from shelver_engine.store.store import Store


class Decisions(Part):
    def accept(self, review: Review, ids: Sequence[int], rank: int = 0) -> Change:
        """Take each item's class as it is shown (rank 0), or its first, second… suggestion."""
        return decide(self._store, self._numbered(review, review.acceptances(ids, rank)))

    def accept_sure(self, review: Review) -> Change:
        return decide(self._store, self._numbered(review, review.sure_decisions()))

    def choose(
        self, ids: Sequence[int], label: str, call_number: str = "", review: Review | None = None
    ) -> Change:
        """A person's own class for the items. From `review` it notes what Shelver made of that."""
        confidence = (review or Review()).confidence_in
        wanted = {each: Decision(label, True, call_number, confidence(each, label)) for each in ids}
        return decide(self._store, self._numbered(review or Review(), wanted))

    def number(self, review: Review, item_id: int, call_number: str) -> Change:
        """A person's whole call number for the item, as it is typed, but for missing capitals."""
        if call_number.islower() and (stock := load_stock(self._store)):
            call_number = load_habits(self._store, stock).capitalised(call_number)
        shown = shown_label(review.result(item_id))
        choice = numbered_choice(load_overview(self._store), call_number, shown)
        confidence = review.confidence_in(item_id, choice.label)
        decision = Decision(choice.label, True, choice.call_number, confidence)
        return decide(self._store, {item_id: decision})

    def clear(self, ids: Sequence[int]) -> Change:
        return decide(self._store, dict.fromkeys(ids))

    def _numbered(self, review: Review, wanted: dict[int, Decision]) -> dict[int, Decision]:
        """A call number is settled with its decision, so that labels and records will agree."""
        stock = load_stock(self._store)
        if stock is None:
            return wanted
        earlier = review.pile.decisions
        is_settled = {at: one.call_number for at, one in earlier.items() if one.call_number}.get
        fresh = {at: one for at, one in wanted.items() if one.call_number != is_settled(at)}
        numberer = Numberer(self._store, stock, review.suggestions, fresh)
        pile = review.pile if fresh.keys() <= review.pile.rows.keys() else load_pile(self._store)
        for item_id, decision in fresh.items():
            if item := pile.item(item_id):
                result = Result(item, review.suggestion(item_id))
                wanted[item_id] = numberer.decided(result, decision)
        return wanted


def settle(store: Store, numbered: Mapping[int, Decision]) -> None:
    """Call numbers that have gone out stay as they are, so the sure ones are accepted in bulk."""
    if store.writable and any(numbered):  # An item that is on no list has the id 0.
        with store.transaction():
            now = store.decisions.load(store.classes.book().names, numbered)
            unchanged = {
                item_id: decision
                for item_id, decision in numbered.items()
                if now.get(item_id) in (None, decision._replace(call_number=""))
            }
            decide(store, unchanged)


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
