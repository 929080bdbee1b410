"""A long table whose rows have ids, keep their selection across updates, and can be dragged."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QDrag, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from shelver_gui.widgets.drops import rows_mime
from shelver_gui.widgets.tables import Index, TableModel, tidy_table
from shelver_gui.widgets.theme import icon

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_CACHED_ROWS = 500
_JUMP_KEYS = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_Command = QItemSelectionModel.SelectionFlag


def selected_spans(view: QAbstractItemView) -> list[tuple[int, int]]:
    """The first and last row of each selected run. Qt's `selectedRows` visits every cell."""
    selection = view.selectionModel().selection()
    spans = map(selection.at, range(selection.count()))
    return sorted({(span.top(), span.bottom()) for span in spans})


class RowsModel(TableModel):
    """Painting asks for each cell many times, so a row's cells are worked out once."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[int] = ()  # Their ids.
        self.positions: Mapping[int, int] = {}
        self._cells: dict[int, Sequence[Mapping[int, Any]]] = {}

    def cells(self, position: int) -> Sequence[Mapping[int, Any]]:
        """For each column of the row, its data by role."""
        raise NotImplementedError

    def forget_cells(self) -> None:
        self._cells.clear()

    def set_ids(self, ids: Sequence[int], positions: Mapping[int, int]) -> None:
        self.forget_cells()
        if ids != self.rows:
            self.positions = positions
            self.set_rows(ids)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = 0) -> Any:
        position = index.row()
        if position not in self._cells:
            if len(self._cells) > _CACHED_ROWS:
                self._cells.clear()
            self._cells[position] = self.cells(position)
        return self._cells[position][index.column()].get(role)


class RowsTable(QTableView):
    picked = Signal()  # The current row or the selection changed.
    steered = Signal()  # The user did that, by a key or a click.

    def __init__(self, rows: RowsModel, mime_type: str) -> None:
        super().__init__()
        self._model = rows
        self._mime_type = mime_type
        self._from_top = False
        rows.setParent(self)
        self.setModel(rows)
        tidy_table(self)
        self.setDragEnabled(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.pressed.connect(self.steered)
        self.selectionModel().selectionChanged.connect(self.picked)
        self.selectionModel().currentRowChanged.connect(self.picked)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:  # Cells hold their colours.
            self._model.forget_cells()
        super().changeEvent(event)

    @property
    def current_id(self) -> int | None:
        """Always a selected row, since keys act on those: Ctrl can take the cursor elsewhere."""
        cursor, spans = self.currentIndex().row(), selected_spans(self)
        if any(top <= cursor <= bottom for top, bottom in spans):
            return self._model.rows[cursor]
        return self._model.rows[spans[0][0]] if spans else None

    def selected_ids(self) -> list[int]:
        spans = selected_spans(self)
        ids = (each for top, bottom in spans for each in self._model.rows[top : bottom + 1])
        return list(dict.fromkeys(ids))

    def select(self, ids: Iterable[int]) -> bool:
        """Select those of the rows that are in view, and scroll to the first."""
        positions = self._positions(ids)
        if positions:
            self._select(positions, positions[0])
            self.scrollTo(self.currentIndex())
        return bool(positions)

    def start_over(self) -> None:
        """The next rows to be shown are shown from the top."""
        self._from_top = True

    def show_rows(self, ids: Sequence[int], positions: Mapping[int, int]) -> None:
        """The selection stays on its rows; if they are gone, the row in their place gets it."""
        if self._from_top:
            self._from_top = False
            self._model.set_ids((), {})
        if ids == self._model.rows:
            self._model.set_ids(ids, positions)
            self.viewport().update()
            return
        before, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        selected, current = self.selected_ids(), self._model.rows[before] if before >= 0 else None
        current_was_in_view = (
            self.viewport().rect().intersects(self.visualRect(self.currentIndex()))
        )
        self._model.set_ids(ids, positions)
        if ids:
            now = positions.get(current or 0, min(max(before, 0), len(ids) - 1))
            self._select(self._positions(selected) or [now], now)
            self.verticalScrollBar().setValue(scrolled and scrolled + now - max(before, 0))
            if current_was_in_view:
                self.scrollTo(self.currentIndex())
        else:
            self.picked.emit()

    def moveCursor(self, action: QTableView.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        self.steered.emit()
        # Without Ctrl, Home and End would only change the column, which nobody sees.
        return super().moveCursor(action, keys | Qt.KeyboardModifier.ControlModifier)

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> _Command:
        """Qt's Ctrl+End would leave the selection behind, out of sight."""
        command = super().selectionCommand(index, event)
        if isinstance(event, QKeyEvent) and event.key() in _JUMP_KEYS and not command:
            return _Command.ClearAndSelect | _Command.Rows
        return command

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(rows_mime(self._mime_type, self.selected_ids()))
        drag.setPixmap(icon("document").pixmap(24))
        drag.exec(Qt.DropAction.CopyAction)

    def _positions(self, ids: Iterable[int]) -> list[int]:
        known = self._model.positions
        return sorted(known[each] for each in ids if each in known)

    def _select(self, positions: Sequence[int], current: int) -> None:
        rows, selection = self._model, QItemSelection()
        for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
            span = [position for _, position in run]
            selection.select(rows.index(span[0], 0), rows.index(span[-1], rows.columnCount() - 1))
        self.selectionModel().setCurrentIndex(rows.index(current, 0), _Command.NoUpdate)
        self.selectionModel().select(selection, _Command.ClearAndSelect)
