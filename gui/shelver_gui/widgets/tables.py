"""The look that all tables share."""

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from shelver_gui.widgets.painting import fill_rounded
from shelver_gui.widgets.theme import selected_ink, tone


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


class BarDelegate(QStyledItemDelegate):
    """Paints the cell's `UserRole`, from 0 to 1, as a slim bar beside its text."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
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

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(64, 0)
