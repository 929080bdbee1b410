"""Documents' dates, read by the habits of their senders."""

from datetime import date
from functools import cache, cached_property

from shelver_engine.documents.dates.dating import Dated, DateSource, habit_of, own_date
from shelver_engine.documents.dates.own_date import majority, written_date
from shelver_engine.store.archive import Paper
from shelver_engine.store.classes import ClassBook
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store

_SAMPLE = 200  # Examples enough to show any habit.


class Dates:
    """It looks at a class's examples once, and only if need be."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.papers = cache(self._papers)
        self._habit = cache(self._class_habit)

    def of(self, item: Item | Paper, label: str | None, given: str | None = None) -> Dated | None:
        if given:
            return Dated(date.fromisoformat(given), DateSource.PERSON)
        return own_date(item.text, item.date, lambda: self._habit(label), lambda: self._usual)

    @cached_property
    def _book(self) -> ClassBook:
        return self._store.classes.book()

    @cached_property
    def _usual(self) -> bool | None:
        letters = [written_date(paper.text) for paper in self._store.archive.sample(None, _SAMPLE)]
        proven = majority([letter.day_first for letter in letters])
        return majority([one.seems_day_first for one in letters]) if proven is None else proven

    def _papers(self, label: str | None) -> list[Paper]:
        return self._store.archive.sample(self._book.ids([label]), _SAMPLE) if label else []

    def _class_habit(self, label: str | None) -> bool | None:
        return habit_of([written_date(paper.text) for paper in self.papers(label)])
