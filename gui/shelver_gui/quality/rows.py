"""A table over a plain list of rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import ROOT, Index, Role, TableModel, tidy_table


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[Any], str]
    width: int | None = None  # In characters. None: it shares the room that is left.
    value: Callable[[Any], float | None] | None = None  # Sorts it, in place of its text.


class _ListModel(TableModel):
    def __init__(self, columns: Sequence[Column], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.headers = [column.title for column in columns]

    def data(self, index: Index, role: int = 0) -> object:
        column, row = self.columns[index.column()], self.rows[index.row()]
        if role == Role.DisplayRole:
            return column.text(row)
        if role == Role.ToolTipRole:
            return plain_tooltip(column.text(row))
        return column.value(row) if role == Role.UserRole and column.value else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if column < 0:
            return
        text, value = self.columns[column].text, self.columns[column].value

        def key(row: Any) -> tuple[float, str]:
            number = value(row) if value else None
            return -1 if number is None else number, text(row).casefold()

        self.set_rows(sorted(self.rows, key=key, reverse=order == Qt.SortOrder.DescendingOrder))

    def drop_row(self, position: int) -> None:
        self.beginRemoveRows(ROOT, position, position)
        self.rows = [*self.rows[:position], *self.rows[position + 1 :]]
        self.endRemoveRows()


class ListTable(QTableView):
    current_changed = Signal()
    rows_changed = Signal()

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__()
        self._model = _ListModel(columns, self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        tidy_table(self)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header = self.horizontalHeader()
        for position, column in enumerate(columns):
            if column.width is None:
                header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
            else:
                self.set_width(position, column.width)
        self.selectionModel().selectionChanged.connect(self.current_changed)

    def set_width(self, column: int, characters: int) -> None:
        self.setColumnWidth(column, characters * self.fontMetrics().horizontalAdvance("0"))

    @property
    def rows(self) -> Sequence[Any]:
        return self._model.rows

    @property
    def current(self) -> Any:
        """The selected row, or None."""
        selected = self.selectionModel().selectedRows()
        return self.rows[selected[0].row()] if selected else None

    def set_rows(self, rows: Sequence[Any]) -> None:
        self._model.set_rows(rows)
        if self.isSortingEnabled():
            header = self.horizontalHeader()
            self._model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        self.rows_changed.emit()
        self.current_changed.emit()

    def drop_rows(self, settled: Callable[[Any], bool]) -> None:
        """Take rows out, and select the one that moves up into the first one's place."""
        positions = [position for position, row in enumerate(self.rows) if settled(row)]
        self.selectionModel().clear()
        for position in reversed(positions):
            self._model.drop_row(position)
        self.rows_changed.emit()
        if positions and self.rows:
            self.selectRow(min(positions[0], len(self.rows) - 1))
