"""The table of examples."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView

from shelver_engine import ExampleRow, Standing
from shelver_gui.widgets.drops import EXAMPLE_ROWS
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.rows_table import RowsModel, RowsTable
from shelver_gui.widgets.tables import Role
from shelver_gui.widgets.theme import icon


class ExamplesModel(RowsModel):
    def __init__(self) -> None:
        super().__init__()
        self.headers = (self.tr("Example"), self.tr("Class"), self.tr("Note"))
        self.examples: Sequence[ExampleRow] = ()
        self._icons: dict[str, object] = {
            Standing.UNCONFIRMED: icon("question", "warn"),
            Standing.UNUSABLE: icon("warning", "bad"),
        }

    def cells(self, position: int) -> Sequence[Mapping[int, Any]]:
        row = self.examples[position]
        note = row.reason or row.call_number
        if row.standing == Standing.UNCONFIRMED:
            note = self.tr("Not confirmed")
        cells: list[dict[int, Any]] = [
            {Role.DisplayRole: text[:300], Role.ToolTipRole: plain_tooltip(text[:1000])}
            for text in (row.title, row.label, note)
        ]
        cells[2][Role.DecorationRole] = self._icons.get(row.standing)
        return cells


class ExamplesTable(RowsTable):
    removal_asked = Signal()

    def __init__(self) -> None:
        self.listing = ExamplesModel()
        super().__init__(self.listing, EXAMPLE_ROWS)
        self.setAccessibleName(self.tr("Examples"))
        header = self.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, self.fontMetrics().averageCharWidth() * 19)
        header.resizeSection(2, self.fontMetrics().averageCharWidth() * 22)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_asked.emit()
        else:
            super().keyPressEvent(event)
