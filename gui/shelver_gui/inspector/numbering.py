"""Keeps the call number's box on the inspected item, and on what is typed into it."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from shelver_engine import ShelfPlace
from shelver_gui.inspector.call_number import CallNumberBox
from shelver_gui.session.flow import Flow
from shelver_gui.session.session import Session

_LANE = "place"


class NumberingFlow(Flow):
    drafted = Signal(int, str)  # An item's id, and the call number typed for it so far.
    confirmed = Signal(int)

    def __init__(self, session: Session, box: CallNumberBox) -> None:
        super().__init__(session)
        self.box = box
        self._item: int | None = None
        self._is_behind = False  # The box still shows the item before.
        box.edited.connect(self._place_typed)
        box.confirmed.connect(lambda: self._item and self.confirmed.emit(self._item))

    def follow(self, item: int | None) -> Callable[[], ShelfPlace | None]:
        """Returns the work that finds the item's place, for a worker to do."""
        if item != self._item:
            self._item, self._is_behind = item, True
            self.session.bridge.drop(_LANE)
            self.forget_typing()
        shelf, review, typed = self.project.shelf, self.session.review, self.box.typed
        return lambda: shelf.place(review, item, typed) if item else None

    def show(self, place: ShelfPlace | None) -> None:
        self._is_behind = False
        self.box.show_place(place)

    def forget_typing(self) -> None:
        self.box.forget_typing()
        self.drafted.emit(0, "")

    def edit(self) -> None:
        if self.box.isVisible():
            if self._is_behind:  # Quick fingers must not edit the other book's number.
                self.box.field.clear()
            self.box.setFocus()

    def _place_typed(self) -> None:
        if self._item:
            self.drafted.emit(self._item, self.box.typed)
            work = self.follow(self._item)
            self.session.bridge.run("", _LANE, lambda _: work(), self.show, latest_only=True)
