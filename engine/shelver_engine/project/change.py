"""What an edit did, and how to take it back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Lesson(NamedTuple):
    """An example as a model sees it."""

    id: int
    text: str
    label: str


@dataclass(frozen=True)
class Change:
    undo: Callable[[], "Change"] | None = None
    # The examples that came and went, for a model to reflect before it is trained again.
    added: tuple[Lesson, ...] = ()
    removed: tuple[Lesson, ...] = ()
    item_ids: tuple[int, ...] = ()  # The list items concerned.
    texts_changed: bool = False  # Those items are to be classified anew.
    # Undo has reached this batch of moves. Taking it back is long work, left to the caller.
    batch_to_undo: int | None = None
