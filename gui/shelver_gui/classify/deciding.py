"""Deciding the selected items, one key each, and moving on."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from shelver_engine import (
    NONE_OF_THESE,
    Change,
    Choice,
    Order,
    ShelverError,
    new_class_for,
    numbered_choice,
    unchanged,
)
from shelver_gui.classify.table import ItemsTable
from shelver_gui.dialogs.class_picker import ClassPicker
from shelver_gui.session.session import Session

# Digits that follow each other this closely are one Dewey number, not one answer each.
_NUMBER_SECONDS = 0.6


class _Digit(NamedTuple):
    text: str
    time: float
    ids: list[int]
    decided: bool


class _Draft(NamedTuple):
    item_id: int = 0
    call_number: str = ""


class Deciding(QObject):
    decided = Signal()
    number_refused = Signal()

    def __init__(self, session: Session, table: ItemsTable) -> None:
        super().__init__(table)
        self._session = session
        self._decisions = session.project.decisions
        self._table = table
        self._unsaved: set[int] = set()  # Decided, but not yet shown so.
        self._draft = _Draft()
        # What else is confirmed when these items are decided, if anything.
        self.along_with: Callable[[Sequence[int]], Callable[[], Change] | None] = lambda _: None
        self._last_digit = _Digit("", -math.inf, [], False)
        table.steered.connect(self._end_number)
        table.accepted.connect(self._end_number)
        table.accepted.connect(lambda: self.take_rank(0))
        table.typed.connect(self._take_key)
        session.reviewed.connect(self._forget_saved)
        session.items_restored.connect(self._return_to)

    def take_rank(self, rank: int) -> bool:
        """Rank 0 is the class as shown, and 1 to 5 are the Inspector's bars."""
        ids, review = self._open(self._table.selected_ids()), self._session.review
        if rank == 0 and ids == [self._draft.item_id] and self._draft.call_number:
            return self._take_draft()
        if taken := list(review.acceptances(ids, rank)):
            self._decide(taken, lambda: self._decisions.accept(review, ids, rank))
        elif rank == 0 and self._session.overview.has_only_subjects:
            taken = ids if self.along_with(ids) else []
            self._decide(taken, unchanged)
        elif rank == 0 and len(ids) == 1:
            suggestion = review.suggestion(ids[0])
            (self.make_class if suggestion and suggestion.plain_stranger else self.pick)()
        return bool(taken)

    def note_draft(self, item_id: int, call_number: str) -> None:
        """While the box holds a typed number, that is what Enter confirms."""
        self._draft = _Draft(item_id, call_number)

    def confirm(self, item_id: int) -> None:
        self._table.select([item_id])
        if self.take_rank(0):
            self._table.setFocus()

    def _take_draft(self) -> bool:
        (item_id, typed), session = self._draft, self._session
        review = session.review
        try:
            numbered_choice(session.overview, typed, review.labels[review.pile.rows[item_id]])
        except ShelverError:  # The box says why.
            self.number_refused.emit()
            return False
        self._decide([item_id], lambda: self._decisions.number(review, item_id, typed))
        return True

    def _take_key(self, text: str) -> None:
        last, layout = self._last_digit, self._session.overview.layout
        is_decimal = layout is not None and layout.rules.is_decimal
        if is_decimal and text.isdigit() and time.monotonic() - last.time < _NUMBER_SECONDS:
            if last.decided:
                self._session.undo()
            self._end_number()
            self._table.select(last.ids)
            self.pick(last.text + text)
        elif text == "-":
            self.turn_down()
        elif text == "+":
            self.make_class()
        elif text in tuple("12345"):
            ids = self._table.selected_ids()
            self._last_digit = _Digit(text, time.monotonic(), ids, self.take_rank(int(text)))
        else:
            self.pick(text)

    def _end_number(self) -> None:
        self._last_digit = self._last_digit._replace(time=-math.inf)

    def pick(self, typed: str = "") -> None:
        if ids := self._open(self._table.selected_ids()):
            ClassPicker(self._table, self._session.overview, typed, lambda it: self.give(ids, it))

    def turn_down(self) -> None:
        self.give(self._table.selected_ids(), Choice(NONE_OF_THESE))

    def make_class(self) -> None:
        """A new class where the current item misses one, under a name that can be typed over."""
        session, current = self._session, self._table.current_id
        if current and (ids := self._open(self._table.selected_ids())):
            start, name = new_class_for(session.overview, session.review.result(current))
            picker = ClassPicker(
                self._table, session.overview, start + name, partial(self.give, ids)
            )
            picker.field.setSelection(len(start), len(name))

    def give(self, ids: Sequence[int], choice: Choice) -> None:
        ids, review = self._open(ids), self._session.review
        self._decide(
            ids,
            lambda: self._decisions.choose(ids, choice.label, choice.call_number, review),
            alone=choice.label == NONE_OF_THESE,
        )

    def take_back(self) -> None:
        ids = self._open(self._table.selected_ids())
        self._session.edit(self.tr("clearing"), lambda: self._decisions.clear(ids))

    def _open(self, ids: Sequence[int]) -> list[int]:
        waiting = [each for each in ids if each not in self._session.review.pile.filed]
        if ids and not waiting:
            self._session.window.tell(
                self.tr(
                    "That is filed already. Change its class on Examples, or undo it in History."
                )
            )
        return waiting

    def _decide(self, ids: Sequence[int], work: Callable[[], Change], alone: bool = False) -> None:
        if ids:
            more = None if alone else self.along_with(ids)
            self._session.edit(
                self.tr("decision"), partial(self._both, work, more) if more else work
            )
            self._unsaved.update(ids)
            self.decided.emit()
            if self._table.current_id in ids:
                self._move_on(ids)

    def _both(self, first: Callable[[], Change], second: Callable[[], Change]) -> Change:
        with self._session.project.transaction():
            return first().then(second())

    def _move_on(self, decided: Sequence[int]) -> None:
        review = self._session.review
        last = max(review.positions.get(item_id, 0) for item_id in decided)
        # Each answer changes what is most worth asking, and that stands at the top.
        start = 0 if self._session.view.order is Order.TEACHING else last + 1
        undecided = review.undecided_from(start, decided[0])
        waiting = (each for each in undecided if each not in self._unsaved)
        self._table.select(list(islice(waiting, 1)) or review.shown[last + 1 : last + 2])

    def _forget_saved(self) -> None:
        pile = self._session.review.pile
        self._unsaved -= (
            pile.headings if self._session.overview.has_only_subjects else pile.decisions
        ).keys()

    def _return_to(self, ids: Sequence[int]) -> None:
        self._unsaved.difference_update(ids)
        self._table.select(ids)
