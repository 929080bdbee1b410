"""The list as a person reviews it: each item's state, filtered and ordered."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Any

from shelver_engine.progress import Progress
from shelver_engine.project.answers import Answers
from shelver_engine.project.file import Project
from shelver_engine.project.intake import Item
from shelver_engine.project.learning import load_examples
from shelver_engine.project.pile import Decision, Pile
from shelver_engine.project.sorting import Candidate
from shelver_engine.suggestion import Suggestion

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
    FILED = "filed"


NEEDS_PERSON = frozenset({State.UNSURE, State.NO_EVIDENCE, State.UNREADABLE})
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
    label: str | None = None
    search: str = ""
    order: Order = Order.ADDED
    descending: bool = False


@dataclass(frozen=True)
class Review:
    """`states`, `labels` and `confidences` follow `pile.items`; a row is a position in these."""

    pile: Pile = field(default_factory=Pile)
    answers: Answers | None = None
    answer_rows: Mapping[int, int] = field(default_factory=dict)  # By item id.
    states: Sequence[State] = ()
    labels: Sequence[str | None] = ()
    confidences: Sequence[float | None] = ()
    shown: Sequence[int] = ()  # The ids of the items in view, in order.
    positions: Mapping[int, int] = field(default_factory=dict)  # In `shown`, by item id.
    state_counts: Counter[State] = field(default_factory=Counter)
    label_counts: Counter[str | None] = field(default_factory=Counter)
    document_count: int = 0  # Of those not filed yet.

    def suggestion(self, item_id: int) -> Suggestion | None:
        row = self.answer_rows.get(item_id)
        return None if self.answers is None or row is None else self.answers.suggestion(row)

    def broader(self, item_id: int) -> str | None:
        """The broader class that is sure, such as "51-", while the item is undecided."""
        row = self.answer_rows.get(item_id)
        if self.answers is None or row is None or item_id in self.pile.decisions:
            return None
        found = self.answers.broader(row)
        return found.label if found else None

    def acceptance(self, item_id: int, rank: int = 0) -> Decision | None:
        """A person's taking of the item's class as shown (rank 0), or of a ranked one."""
        decided = self.pile.decisions.get(item_id)
        if decided and rank == 0:
            return decided._replace(by_person=True)
        suggestion = self.suggestion(item_id)
        ranking = suggestion.ranking[max(rank - 1, 0) :] if suggestion else ()
        return Decision(ranking[0].label, True, "", ranking[0].confidence) if ranking else None

    def with_confidence(self, item_id: int, decision: Decision) -> Decision:
        suggestion = self.suggestion(item_id)
        known = (
            {ranked.label: ranked.confidence for ranked in suggestion.ranking} if suggestion else {}
        )
        return decision._replace(confidence=known.get(decision.label))

    def undecided_from(self, start: int) -> Iterator[int]:
        """The ids in view that await a decision, from a position on and then round again."""
        for position in chain(range(start, len(self.shown)), range(start)):
            if self.states[self.pile.rows[self.shown[position]]] in UNDECIDED:
                yield self.shown[position]

    def sure_decisions(self) -> dict[int, Decision]:
        """What "Accept all sure" decides."""
        rows = zip(self.pile.items, self.states, self.labels, self.confidences, strict=True)
        return {
            item.id: Decision(label, False, "", confidence)
            for item, state, label, confidence in rows
            if state is State.SURE and label
        }

    def candidates(self) -> list[Candidate]:
        """The documents that may be filed: the sure, the accepted and the confirmed."""
        decisions = {**self.sure_decisions(), **self.pile.decisions}
        return [
            Candidate(item, decisions[item.id])
            for item in self.pile.items
            if item.id in decisions and item.id not in self.pile.filed and item.file
        ]

    def inbox_candidates(self, inbox: Path) -> list[Candidate]:
        """The sure documents in the watched folder that nobody has decided.

        One in a subfolder may belong with those beside it, and waits for a plan.
        """
        return [
            each
            for each in self.candidates()
            if each.item.id not in self.pile.decisions
            and each.item.file
            and each.item.file.parent == inbox
        ]


def arrange(
    project: Project, pile: Pile, answers: Answers | None, view: View, progress: Progress
) -> Review:
    """`answers` may be for an earlier list; items that it lacks are waiting."""
    if answers is None or answers.items is pile.items:
        answer_rows = pile.rows if answers else {}
    else:
        answer_rows = {item.id: row for row, item in enumerate(answers.items)}
    states, labels, confidences = _outcomes(pile, answers, answer_rows)
    progress.check()
    words = view.search.casefold().split()
    rows = [
        row
        for row, item in enumerate(pile.items)
        if states[row] in view.states
        and view.label in (None, labels[row])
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
        worth = _teaching_ranks(project, (answers or pile).items, answers, progress)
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
        answers,
        answer_rows,
        states,
        labels,
        confidences,
        shown,
        {item_id: position for position, item_id in enumerate(shown)},
        Counter(states),
        Counter(labels),
        sum(not item.row and bool(item.path) and item.id not in pile.filed for item in pile.items),
    )


_STATES = {state.value: state for state in State}


def _outcomes(
    pile: Pile, answers: Answers | None, answer_rows: Mapping[int, int]
) -> tuple[list[State], list[str | None], list[float | None]]:
    """Each item's state, class and confidence: Shelver's, unless it was decided."""
    if answers and answers.items is pile.items:
        states = list(map(_STATES.__getitem__, answers.statuses))
        labels, confidences = answers.labels.copy(), answers.confidences.copy()
    else:
        states = [State.UNREADABLE if item.problem else State.WAITING for item in pile.items]
        labels, confidences = [None] * len(states), [None] * len(states)
        for item_id, row in pile.rows.items():
            if answers and (known := answer_rows.get(item_id)) is not None:
                states[row] = _STATES[answers.statuses[known]]
                labels[row], confidences[row] = answers.labels[known], answers.confidences[known]
    for item_id, decision in pile.decisions.items():
        if (row := pile.rows.get(item_id, -1)) >= 0:
            states[row] = State.CONFIRMED if decision.by_person else State.ACCEPTED
            labels[row], confidences[row] = decision.label, decision.confidence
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
    project: Project, items: Sequence[Item], answers: Answers | None, progress: Progress
) -> dict[int, int]:
    """By item id. `items` are those of the answers, if there are any yet."""
    from shelver_engine.evaluation.teaching import teaching_order

    texts, known = [item.text for item in items], load_examples(project).texts
    vectors = known_vectors = None
    if answers and (encoder := answers.classifier.vectors(project)):
        vectors, known_vectors = encoder.encode(texts, progress), encoder.encode(known, progress)
    rankings = answers.rankings if answers else None
    order = teaching_order(rankings, vectors, known_vectors, texts, known)
    return {items[row].id: rank for rank, row in enumerate(order.tolist())}
