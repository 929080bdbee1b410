"""The list as a person reviews it: each item's state, filtered and ordered."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, islice
from typing import Any

from shelver_engine.progress import Progress
from shelver_engine.project.items.pile import Pile
from shelver_engine.project.learning.classifier import load_examples
from shelver_engine.project.learning.suggestions import Result, Suggestions, ruled
from shelver_engine.project.overview import load_overview
from shelver_engine.project.rules.matching import deciding_rules
from shelver_engine.store.decisions import Decision
from shelver_engine.store.items import Item
from shelver_engine.store.rules import Rule
from shelver_engine.store.store import Store
from shelver_engine.suggestion import Suggestion
from shelver_engine.vocabulary.tree import ClassTree

_RUN = 4_000


class State(StrEnum):
    """A suggestion's status, or what became of it."""

    UNSURE = "unsure"
    NO_EVIDENCE = "no-evidence"
    UNREADABLE = "unreadable"
    WAITING = "waiting"
    SURE = "sure"
    ACCEPTED = "accepted"
    CONFIRMED = "confirmed"
    LEFT_ALONE = "left-alone"
    DUPLICATE = "duplicate"
    FILED = "filed"


DOUBTFUL = frozenset({State.UNSURE, State.NO_EVIDENCE})
NEEDS_PERSON = DOUBTFUL | {State.UNREADABLE}
UNDECIDED = NEEDS_PERSON | {State.WAITING, State.SURE}


class Order(StrEnum):
    ADDED = "added"
    TITLE = "title"
    LABEL = "label"
    CONFIDENCE = "confidence"
    STATE = "state"
    TEACHING = "teaching"


@dataclass(frozen=True)
class View:
    states: frozenset[State] = frozenset(State)
    label: str | None = None  # With all that lies below it.
    search: str = ""
    order: Order = Order.ADDED
    descending: bool = False


@dataclass(frozen=True)
class Review:
    """`states`, `labels` and `confidences` follow `pile.items`; a row is a position in these."""

    pile: Pile = field(default_factory=Pile)
    suggestions: Suggestions | None = None
    suggestion_rows: Mapping[int, int] = field(default_factory=dict)  # By item id.
    states: Sequence[State] = ()
    labels: Sequence[str | None] = ()
    confidences: Sequence[float | None] = ()
    shown: Sequence[int] = ()  # The ids of the items in view, in order.
    positions: Mapping[int, int] = field(default_factory=dict)  # In `shown`, by item id.
    state_counts: Counter[State] = field(default_factory=Counter)
    label_counts: Counter[str] = field(default_factory=Counter)
    tree: ClassTree = field(default_factory=ClassTree)  # Also of the topics that are suggested.
    document_count: int = 0  # Of those not filed yet.
    rules: Mapping[int, Rule] = field(default_factory=dict)  # The one that decided, by item id.

    def __iter__(self) -> Iterator[Result]:
        return (self.result(item.id) for item in self.pile.items)

    def result(self, item_id: int) -> Result:
        item = self.pile.items[self.pile.rows[item_id]]
        return Result(item, self.suggestion(item_id), self.pile.decisions.get(item_id))

    def suggestion(self, item_id: int) -> Suggestion | None:
        row = self.suggestion_rows.get(item_id)
        if self.suggestions is None or row is None:
            return ruled(self.rules[item_id]) if item_id in self.rules else None
        return self.suggestions.suggestion(row)

    def broader(self, item_id: int) -> str | None:
        """The broader class that is sure, such as "51-", while the item is undecided."""
        row = self.suggestion_rows.get(item_id)
        if self.suggestions is None or row is None or item_id in self.pile.decisions:
            return None
        found = self.suggestions.broader(row)
        return found.label if found else None

    def acceptances(self, ids: Sequence[int], rank: int = 0) -> dict[int, Decision]:
        """What taking each item's class as shown (rank 0), or a ranked one, would decide.

        Taking Shelver's word for many items at once is a bulk decision, which teaches nothing.
        """
        by_person, taken = len(ids) == 1, {}
        for item_id in ids:
            decided, suggestion = self.pile.decisions.get(item_id), self.suggestion(item_id)
            if decided and rank == 0:
                if by_person:
                    taken[item_id] = decided._replace(by_person=True)
            elif suggestion and suggestion.plain_stranger and rank == 0:
                continue
            elif suggestion and (ranked := suggestion.ranking[max(rank - 1, 0) :]):
                taken[item_id] = Decision(ranked[0].label, by_person, "", ranked[0].confidence)
        return taken

    def confidence_in(self, item_id: int, label: str) -> float | None:
        suggestion = self.suggestion(item_id)
        ranking = suggestion.ranking if suggestion else ()
        return next((ranked.confidence for ranked in ranking if ranked.label == label), None)

    def undecided_from(self, start: int, after: int = 0) -> Iterator[int]:
        """The ids in view that await a decision, from a position on and then round again.

        Sure documents need no answer, so `after` a doubtful one the other doubtful ones come first.
        """
        row = self.pile.rows.get(after)
        is_doubtful = row is not None and self.pile.items[row].file and self.states[row] in DOUBTFUL
        for wanted in (DOUBTFUL, UNDECIDED) if is_doubtful else (UNDECIDED,):
            for position in chain(range(start, len(self.shown)), range(start)):
                if self.states[self.pile.rows[self.shown[position]]] in wanted:
                    yield self.shown[position]

    def sure_decisions(self) -> dict[int, Decision]:
        """What "Accept all sure" decides."""
        rows = zip(self.pile.items, self.states, strict=True)
        verdicts = ((item.id, self.result(item.id).verdict) for item, s in rows if s is State.SURE)
        return {item_id: verdict for item_id, verdict in verdicts if verdict}


def arrange(
    store: Store, pile: Pile, suggestions: Suggestions | None, view: View, progress: Progress
) -> Review:
    if suggestions is None or suggestions.items is pile.items:
        suggestion_rows = pile.rows if suggestions else {}
    else:
        suggestion_rows = {item.id: row for row, item in enumerate(suggestions.items)}
    # Rules need no classifier, so they also decide in a project that has none.
    by_row = suggestions.rules if suggestions else deciding_rules(store, pile.items, progress)
    rules = {(suggestions or pile).items[row].id: rule for row, rule in by_row.items()}
    states, labels, confidences = _outcomes(pile, suggestions, suggestion_rows, rules)
    progress.check()
    words = view.search.casefold().split()
    overview, label_counts = load_overview(store), Counter(filter(None, labels))
    if overview.has_only_subjects:  # No class is waited for, and headings are all there is to do.
        for row, item in enumerate(pile.items):
            if states[row] is State.WAITING:
                states[row] = State.CONFIRMED if item.id in pile.headings else State.UNSURE
    tree = overview.tree_of({*overview.classes, *label_counts})
    branch = set(tree.branch(view.label)) if view.label else None
    rows = [
        row
        for row, item in enumerate(pile.items)
        if states[row] in view.states
        and (branch is None or labels[row] in branch)
        and (not words or _holds(item, words))
    ]
    progress.check()
    ranks = {state: rank for rank, state in enumerate(State)}
    keys: dict[Order, Callable[[int], Any]] = {
        Order.TITLE: lambda row: pile.items[row].title.casefold(),
        Order.LABEL: lambda row: (labels[row] or "").casefold(),
        Order.CONFIDENCE: lambda row: confidences[row] or 0.0,
        Order.STATE: lambda row: ranks[states[row]],
    }
    if view.order is Order.TEACHING and rows:
        worth = _teaching_ranks(store, (suggestions or pile).items, suggestions, progress)
        keys[Order.TEACHING] = lambda row: (
            worth.get(pile.items[row].id, len(worth))
            if states[row] in UNDECIDED
            else len(worth) + 1
        )
    if view.order in keys:
        rows = _sorted_in_runs(rows, keys[view.order], view.descending, progress)
    shown = [pile.items[row].id for row in rows]
    progress.check()
    return Review(
        pile,
        suggestions,
        suggestion_rows,
        states,
        labels,
        confidences,
        shown,
        {item_id: position for position, item_id in enumerate(shown)},
        Counter(states),
        label_counts,
        tree,
        sum(not item.row and bool(item.path) and item.id not in pile.filed for item in pile.items),
        rules,
    )


_STATES = {state.value: state for state in State}


def _outcomes(
    pile: Pile,
    suggestions: Suggestions | None,
    suggestion_rows: Mapping[int, int],
    rules: Mapping[int, Rule],
) -> tuple[list[State], list[str | None], list[float | None]]:
    """Each item's state, class and confidence: Shelver's, unless it was decided."""
    if suggestions and suggestions.items is pile.items:
        states = list(map(_STATES.__getitem__, suggestions.statuses))
        labels, confidences = suggestions.labels.copy(), suggestions.confidences.copy()
    else:
        states = [State.UNREADABLE if item.problem else State.WAITING for item in pile.items]
        labels, confidences = [None] * len(states), [None] * len(states)
        for item_id, row in pile.rows.items():
            if suggestions and (known := suggestion_rows.get(item_id)) is not None:
                states[row] = _STATES[suggestions.statuses[known]]
                labels[row], confidences[row] = (
                    suggestions.labels[known],
                    suggestions.confidences[known],
                )
    for item_id in rules.keys() & pile.rows.keys():
        row, rule = pile.rows[item_id], rules[item_id]
        states[row], labels[row] = State.LEFT_ALONE if rule.leaves_alone else State.SURE, rule.label
    for item_id, decision in pile.decisions.items():
        if (row := pile.rows.get(item_id, -1)) >= 0:
            states[row] = State.CONFIRMED if decision.by_person else State.ACCEPTED
            labels[row], confidences[row] = decision.label, decision.confidence
    for item_id in pile.duplicates:
        states[pile.rows[item_id]] = State.DUPLICATE
    for item_id in pile.filed.keys() & pile.rows.keys():
        states[pile.rows[item_id]] = State.FILED
    return states, labels, confidences


def _sorted_in_runs(
    rows: list[int], key: Callable[[int], Any], descending: bool, progress: Progress
) -> list[int]:
    """One long sort would hold the interpreter, and with it the window."""
    runs, ordered = [], list[int]()
    for start in range(0, len(rows), _RUN):
        progress.check()
        runs.append(sorted(rows[start : start + _RUN], key=key, reverse=descending))
    merged = heapq.merge(*runs, key=key, reverse=descending)
    for _ in runs:
        progress.check()
        ordered += islice(merged, _RUN)
    return ordered


def _holds(item: Item, words: Sequence[str]) -> bool:
    text = f"{item.title} {item.text}".casefold()
    return all(word in text for word in words)


def _teaching_ranks(
    store: Store, items: Sequence[Item], suggestions: Suggestions | None, progress: Progress
) -> dict[int, int]:
    """By item id. `items` are those of the suggestions, if there are any yet."""
    from shelver_engine.evaluation.teaching import teaching_order

    texts, known = [item.text for item in items], load_examples(store).texts
    vectors = known_vectors = None
    if suggestions and (encoder := suggestions.classifier.vectors(store)):
        vectors, known_vectors = encoder.encode(texts, progress), encoder.encode(known, progress)
    rankings = suggestions.rankings if suggestions else None
    order = teaching_order(rankings, vectors, known_vectors, texts, known)
    return {items[row].id: rank for rank, row in enumerate(order.tolist())}
