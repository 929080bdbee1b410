"""The arrangement of widgets in rows and columns."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QLineEdit, QVBoxLayout, QWidget

from shelver_gui.widgets.theme import icon

# A number is a gap of that many pixels, and None a gap that takes the spare room.
Part = QWidget | QLayout | int | None
FLUSH = (0, 0, 0, 0)
PAGE_MARGINS = (16, 6, 16, 12)


class _Options(TypedDict, total=False):
    on: QWidget  # The widget to lay out.
    grow: Part  # The part that takes the spare room.
    margins: tuple[int, int, int, int]
    spacing: int


def row_of(*parts: Part, **options: Unpack[_Options]) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, options)


def column_of(*parts: Part, **options: Unpack[_Options]) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, options)


def _fill(box: QBoxLayout, parts: Sequence[Part], options: _Options) -> QBoxLayout:
    if "on" in options:
        options["on"].setLayout(box)
    if "margins" in options:
        box.setContentsMargins(*options["margins"])
    box.setSpacing(options.get("spacing", -1))
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is options.get("grow")))
        else:
            box.addWidget(part, int(part is options.get("grow")))
    return box


def search_field(purpose: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(purpose)
    field.setAccessibleName(purpose)
    field.setClearButtonEnabled(True)
    field.setAcceptDrops(False)
    field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    return field
