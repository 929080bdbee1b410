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

    def then(self, later: "Change") -> "Change":
        """Both as one, which one undo takes back."""
        first, second = later.undo, self.undo
        passing = set(self.added) & set(later.removed)
        return Change(
            (lambda: first().then(second())) if first and second else None,
            tuple(each for each in self.added if each not in passing) + later.added,
            self.removed + tuple(each for each in later.removed if each not in passing),
            tuple(dict.fromkeys(self.item_ids + later.item_ids)),
            self.texts_changed or later.texts_changed,
        )


def unchanged() -> Change:
    """An edit that does nothing, and does not cut the earlier ones off from undo."""
    return Change(unchanged)
