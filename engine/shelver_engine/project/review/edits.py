"""Edits in the order they were made, with undo and redo, and the project as each leaves it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from shelver_engine.project.change import Change
from shelver_engine.project.items.pile import Pile, load_pile
from shelver_engine.project.overview import Overview, load_overview
from shelver_engine.project.part import Part
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.store import Store

_UNDO_STEPS = 1_000

_Numbering = dict[int, tuple[str | None, int]]  # Each catalogue's scheme and depth.


class _Step(NamedTuple):
    name: str
    work: Callable[[], Change]
    batch_id: int | None = None


@dataclass(frozen=True)
class Snapshot:
    overview: Overview
    pile: Pile
    change: Change  # What led here.
    undo_name: str
    redo_name: str


class Edits(Part):
    """For one thread at a time."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pile: Pile | None = None
        self._numbering: _Numbering = {}
        self._done: deque[_Step] = deque(maxlen=_UNDO_STEPS)
        self._undone: deque[_Step] = deque()

    def make(self, name: str, work: Callable[[], Change | None]) -> Snapshot:
        """`work` returns None for a change of settings, which undo passes over."""
        change = work()
        if change and change.undo:
            self._done.append(_Step(name, change.undo))
            self._undone.clear()
        elif change:
            self._forget_edits()
        return self.snapshot(change=change)

    def note_filing(self, name: str, batch_id: int) -> Snapshot:
        """A batch that the user filed takes its turn among the edits."""
        self._done.append(_Step(name, lambda: Change(batch_to_undo=batch_id), batch_id))
        self._undone.clear()
        return self.snapshot()

    def undo(self) -> Snapshot:
        return self._step(self._done, self._undone)

    def redo(self) -> Snapshot:
        return self._step(self._undone, self._done)

    def _forget_edits(self) -> None:
        """After something that earlier edits cannot be taken back across."""
        self._done.clear()
        self._undone.clear()

    def snapshot(self, *, items_changed: bool = False, change: Change | None = None) -> Snapshot:
        items_changed = items_changed or bool(change and change.texts_changed)
        pile = load_pile(self._store, None if items_changed else self._pile)
        if self._pile and items_changed and pile.items == self._pile.items:
            pile = load_pile(self._store, self._pile)  # Suggestions for these items still hold.
        self._pile = pile
        overview = load_overview(self._store)
        _ = overview.tree  # Built here, and not by a window that is waiting for it.
        catalogues = (
            part.corpus for part in overview.corpora if part.corpus.kind is CorpusKind.CATALOGUE
        )
        layouts = {corpus.id: corpus.catalogue_layout for corpus in catalogues}
        numbering = {key: (layout.scheme, layout.depth) for key, layout in layouts.items()}
        if any(numbering.get(key, old) != old for key, old in self._numbering.items()):
            self._forget_edits()  # They would bring back classes of the old depth.
        self._numbering = numbering
        while self._done and (batch_id := self._done[-1].batch_id):
            if batch_id in self._store.journal.standing_batch_ids():
                break
            self._done.pop()  # It was taken back in History.
        return Snapshot(
            overview,
            pile,
            change or Change(),
            self._done[-1].name if self._done else "",
            self._undone[-1].name if self._undone else "",
        )

    def _step(self, source: deque[_Step], target: deque[_Step]) -> Snapshot:
        if not source:
            return self.snapshot()
        name, work, _ = source[-1]
        change = work()
        source.pop()  # Only now: a step that failed, as on a full disk, can be tried again.
        if change.undo:
            target.append(_Step(name, change.undo))
        return self.snapshot(change=change)
