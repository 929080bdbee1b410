"""What the window asks of each page of an open project."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget


@dataclass(frozen=True)
class Inspected:
    """What the user is looking at. With nothing in it, the Inspector says what to select."""

    example_id: int | None = None
    item_id: int | None = None
    typed: str = ""


class ProjectPage(QWidget):
    inspected_changed = Signal()
    panel: QWidget | None = None  # Shown in the sidebar, below the list of pages.

    def inspected(self) -> Inspected | None:
        """None for a page that has no Inspector beside it."""
        return None
