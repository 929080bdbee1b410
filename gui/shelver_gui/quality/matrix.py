"""The confusion matrix. Only the cells in sight are painted, so 500 classes cost what 50 do."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from shelver_engine.quality import NO_SUGGESTION, Cell, Confusion
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import ROOT, Index, Role
from shelver_gui.widgets.theme import tint, tone

Align = Qt.AlignmentFlag

_PADDING = 6


class _MatrixModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.confusion = Confusion((), {}, ())
        self.rows: list[int] = []
        self.columns: list[int] = []

    def show(self, confusion: Confusion, classes: Sequence[int]) -> None:
        self.beginResetModel()
        self.confusion, self.rows, self.columns = confusion, list(classes), list(classes)
        if any((label, NO_SUGGESTION) in confusion.cells for label in classes):
            self.columns.append(NO_SUGGESTION)
        self.endResetModel()

    def place(self, index: Index) -> tuple[int, int]:
        return self.rows[index.row()], self.columns[index.column()]

    def describe(self, index: Index) -> str:
        label, suggested = self.place(index)
        cell = self.confusion.cells.get((label, suggested))
        if suggested == label:
            text = self.tr("Filed under “{0}” and suggested there: {2:,}")
        elif suggested == NO_SUGGESTION:
            text = self.tr("Filed under “{0}”, with no evidence for any class: {2:,}")
        else:
            text = self.tr("Filed under “{0}” but suggested as “{1}”: {2:,}")
        names = map(self.confusion.name, (label, suggested))
        return text.format(*names, cell.count if cell else 0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        classes = self.columns if orientation == Qt.Orientation.Horizontal else self.rows
        if role not in (Role.DisplayRole, Role.ToolTipRole) or section >= len(classes):
            return None
        name = self.confusion.name(classes[section])
        return name if role == Role.DisplayRole else plain_tooltip(name)

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == Role.ToolTipRole:
            return plain_tooltip(self.describe(index))
        return self.describe(index) if role == Role.AccessibleTextRole else None


class _CellPainter(QStyledItemDelegate):
    def __init__(self, model: _MatrixModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        confusion = self._model.confusion
        cell = confusion.cells.get(self._model.place(index))
        painter.fillRect(option.rect, option.palette.base())  # Over the style's selection colour.
        if cell:
            ground = "accent" if cell.label == cell.suggested else "bad"
            painter.fillRect(option.rect, tint(ground, confusion.shade(cell)))
            painter.setPen(option.palette.text().color())
            count = f"{cell.count:,}"
            if option.fontMetrics.horizontalAdvance(count) > option.rect.width():
                count = f"{cell.count / 1_000:.0f}k"
            painter.drawText(option.rect, Align.AlignCenter, count)
        painter.setPen(tint("line", 0.6))
        painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())
        painter.drawLine(option.rect.topRight(), option.rect.bottomRight())
        if QStyle.StateFlag.State_Selected in option.state:
            painter.setPen(QPen(option.palette.text().color(), 2))
            painter.drawRect(QRectF(option.rect).adjusted(1, 1, -1, -1))


class _Names(QHeaderView):
    """Class names, cut to a fixed depth, and upright where a column is too narrow for them."""

    def __init__(self, orientation: Qt.Orientation, view: QTableView) -> None:
        super().__init__(orientation, view)
        self._view = view
        self._depth = 0
        self._upright = False
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)

    def arrange(self, size: int, depth: int, upright: bool = False) -> None:
        self._depth, self._upright = depth, upright
        self.setDefaultSectionSize(size)
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(self._depth, self._depth)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        across = self.orientation() == Qt.Orientation.Horizontal
        current = self._view.currentIndex()
        chosen = section == (current.column() if across else current.row())
        painter.fillRect(rect, self.palette().window())
        if chosen:
            painter.fillRect(rect, tint("accent", 0.2))
        painter.setPen(self.palette().text().color() if chosen else tone("muted"))
        align = Align.AlignRight
        if self._upright:
            painter.translate(rect.left(), rect.bottom() + 1)
            painter.rotate(-90)
            rect, align = QRect(0, 0, rect.height(), rect.width()), Align.AlignLeft
        name = self.model().headerData(section, self.orientation(), Role.DisplayRole)
        if across and not self._upright:
            painter.drawText(rect, Align.AlignCenter | Qt.TextFlag.TextWordWrap, name)
            return
        rect = rect.adjusted(_PADDING, 0, -_PADDING, 0)
        # Names such as "Tax/2024" and "Tax/2025" differ only towards their end.
        nested = "/" in name or "." in name
        cut = Qt.TextElideMode.ElideMiddle if nested else Qt.TextElideMode.ElideRight
        name = self.fontMetrics().elidedText(name, cut, rect.width())
        painter.drawText(rect, align | Align.AlignVCenter, name)


class MatrixView(QTableView):
    cell_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = _MatrixModel(self)
        self._corner = muted_label(self.tr("Suggested →\nFiled under ↓"))
        self._corner.setParent(self)
        self._corner.setFont(scaled_font(self.font(), 0.85))
        self._corner.setAlignment(Align.AlignRight | Align.AlignBottom)
        self._corner.setMargin(3)
        self._corner.setAutoFillBackground(True)
        self._across = _Names(Qt.Orientation.Horizontal, self)
        self._down = _Names(Qt.Orientation.Vertical, self)
        self.setHorizontalHeader(self._across)
        self.setVerticalHeader(self._down)
        self.setModel(self._model)
        self.setItemDelegate(_CellPainter(self._model))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setAccessibleName(self.tr("Confusion matrix"))
        self.selectionModel().currentChanged.connect(self._announce)

    @property
    def classes(self) -> Sequence[int]:
        return self._model.rows

    @property
    def cell(self) -> Cell | None:
        index = self.currentIndex()
        return (
            self._model.confusion.cells.get(self._model.place(index)) if index.isValid() else None
        )

    @property
    def description(self) -> str:
        index = self.currentIndex()
        return self._model.describe(index) if index.isValid() else ""

    def show_classes(self, confusion: Confusion, classes: Sequence[int]) -> None:
        self._model.show(confusion, classes)
        self._arrange()
        self.cell_changed.emit()

    def select(self, cell: Cell) -> None:
        model = self._model
        index = model.index(model.rows.index(cell.label), model.columns.index(cell.suggested))
        self.setCurrentIndex(index)
        self.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _announce(self) -> None:
        self._across.viewport().update()
        self._down.viewport().update()
        self.cell_changed.emit()

    def _arrange(self) -> None:
        """Fill the view with few classes, and scroll with many."""
        metrics, model = self.fontMetrics(), self._model
        names = [model.confusion.name(position) for position in model.columns]
        line = metrics.height()
        longest = max(map(metrics.horizontalAdvance, names), default=0) + 2 * _PADDING + 2
        left = max(min(longest, self.width() // 4), 5 * line)
        room = self.width() - left - self.verticalScrollBar().sizeHint().width() - 4
        narrowest = metrics.horizontalAdvance("000") + 4
        width = max(min(room // max(len(names), 1), 6 * line), narrowest)
        level = all(self._fits(name, QSize(width - 2, 2 * line + 4)) for name in names)
        top = max(0 if level else min(longest, self.height() // 3), 2 * line + _PADDING)
        height = (self.height() - top - 4) // max(len(model.rows), 1)
        self._across.arrange(width, top, upright=not level)
        self._down.arrange(max(min(height, width, 3 * line), line + 2), left)
        self._corner.setGeometry(self.frameWidth(), self.frameWidth(), left, top)
        self.updateGeometries()

    def _fits(self, name: str, room: QSize) -> bool:
        box = QRect(0, 0, room.width(), room.height())
        needed = self.fontMetrics().boundingRect(box, Qt.TextFlag.TextWordWrap, name)
        return needed.width() <= room.width() and needed.height() <= room.height()
