"""The model and the look that tables share."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from shelver_gui.widgets.painting import fill_rounded
from shelver_gui.widgets.theme import is_dark, selected_ink, tone

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class TableModel(QAbstractTableModel):
    """A row for each of `rows`, under `headers`. A subclass gives the `data`."""

    headers: Sequence[str] = ()
    rows: Sequence[Any] = ()

    def set_rows(self, rows: Sequence[Any]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        wanted = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headers[section] if wanted else None


def tidy_table(view: QTableView) -> None:
    """The house style. Rows have one height, so that Qt never measures a long table."""
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setAlternatingRowColors(True)
    view.setTabKeyNavigation(False)
    rows = view.verticalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setDefaultSectionSize(view.fontMetrics().height() + 12)
    columns = view.horizontalHeader()
    columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    columns.setHighlightSections(False)
    if view.model():
        # A header that shares the selection visits every selected row each time it paints.
        columns.setSelectionModel(QItemSelectionModel(view.model(), view))


class TickDelegate(QStyledItemDelegate):
    """Fusion outlines an empty box in a darker window colour, which the dark theme swallows."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if is_dark():
            option.palette.setColor(QPalette.ColorRole.Window, tone("muted"))


class BarDelegate(QStyledItemDelegate):
    """Paints the cell's `UserRole`, from 0 to 1, as a slim bar beside its text."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        value = index.data(Qt.ItemDataRole.UserRole)
        if not isinstance(value, int | float) or not value >= 0:
            return
        metrics = option.fontMetrics
        text = str(index.data() or "")
        indent = max(metrics.horizontalAdvance(text), metrics.horizontalAdvance("100%")) + 12
        cell = QRectF(option.rect)
        width = min(cell.width() - indent - 8, 120)
        if width < 12:
            return
        selected = QStyle.StateFlag.State_Selected in option.state
        ink = selected_ink() if selected else tone("accent")
        faint = QColor(ink)
        faint.setAlphaF(0.2)
        bar = QRectF(cell.left() + indent, cell.center().y() - 2.5, width, 5)
        fill_rounded(painter, bar, faint, 2.5)
        bar.setWidth(width * min(value, 1))
        fill_rounded(painter, bar, ink, 2.5)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(64, 0)
