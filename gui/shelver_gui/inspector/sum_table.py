"""A table of figures, a column for each class, whose last row is the sum of those above."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QHeaderView, QSizePolicy, QTableView

from shelver_gui.plain import plain_tooltip
from shelver_gui.theme import series, tint, tone
from shelver_gui.widgets import fill_rounded, scaled_font

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SWATCH = 14  # The room for a series' colour before a row's name.


@dataclass(frozen=True)
class SumRow:
    name: str
    cells: tuple[str, ...]
    series: int | None = None  # Makes the row its colour's entry in the legend.


class _Sums(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[str] = ()
        self.rows: Sequence[SumRow] = ()
        self.marked = 0
        self.bold = QFont()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.DisplayRole:
            return self.rows[index.row()].cells[index.column()]
        if role == Role.TextAlignmentRole:
            return _RIGHT
        if role == Role.FontRole and index.row() == len(self.rows) - 1:
            return self.bold
        if role == Role.BackgroundRole and index.column() == self.marked:
            return tint("accent", 0.11)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        name = self.columns[section] if across else self.rows[section].name
        return name if role == Role.DisplayRole else plain_tooltip(name)


class _FlatHeader(QHeaderView):
    """Names without the look of buttons. Being a header, it stays put while the figures scroll."""

    def __init__(self, orientation: Qt.Orientation, sums: _Sums) -> None:
        super().__init__(orientation)
        self._sums = sums
        self.setMinimumSectionSize(8)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Base)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        across = self.orientation() == Qt.Orientation.Horizontal
        strong = section == (self._sums.marked if across else len(self._sums.rows) - 1)
        room = rect.adjusted(3, 0, -3, 0) if across else rect.adjusted(0, 0, -4, 0)
        painter.setFont(self._sums.bold if strong else self.font())
        if across:
            name, side = self._sums.columns[section], _RIGHT
            if strong:
                painter.fillRect(rect, tint("accent", 0.11))
            painter.setPen(tone("line"))
            painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        else:
            row = self._sums.rows[section]
            name, side = row.name, Qt.AlignmentFlag.AlignVCenter
            if row.series is not None:
                swatch = QRect(room.left(), room.center().y() - 4, 9, 9).toRectF()
                fill_rounded(painter, swatch, series(row.series), 2)
                room.setLeft(room.left() + _SWATCH)
        painter.setPen(self.palette().color(QPalette.ColorRole.Text))
        # Class names often differ only at their end.
        mode = Qt.TextElideMode.ElideMiddle if across else Qt.TextElideMode.ElideRight
        painter.drawText(room, side, painter.fontMetrics().elidedText(name, mode, room.width()))


class SumTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._sums = _Sums(self)
        self.setAccessibleName(name)
        self.setModel(self._sums)
        self.setHorizontalHeader(_FlatHeader(Qt.Orientation.Horizontal, self._sums))
        self.setVerticalHeader(_FlatHeader(Qt.Orientation.Vertical, self._sums))
        small = scaled_font(self.font(), 0.92)
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.setFont(small)
        self._sums.bold = scaled_font(small, 1, bold=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # The corner between the headers is a button that no setting hides.
        for corner in self.findChildren(QAbstractButton):
            corner.setMask(QRect(-1, -1, 1, 1))

    def show_sums(self, columns: Sequence[str], rows: Sequence[SumRow], marked: int) -> None:
        sums = self._sums
        sums.beginResetModel()
        sums.columns, sums.rows, sums.marked = columns, rows, marked
        sums.endResetModel()
        bold = QFontMetrics(sums.bold)
        line, widest_name = bold.height() + 5, bold.averageCharWidth() * 11
        self.horizontalHeader().setFixedHeight(line)
        self.verticalHeader().setDefaultSectionSize(line)
        names = max(
            self.fontMetrics().horizontalAdvance(row.name) + (row.series is not None) * _SWATCH
            for row in rows
        )
        self.verticalHeader().setFixedWidth(min(names + 10, widest_name * 3 // 2 + _SWATCH))
        for column, name in enumerate(columns):
            longest = max((row.cells[column] for row in rows), key=len)
            heading = min(bold.horizontalAdvance(name), widest_name)
            self.setColumnWidth(column, max(bold.horizontalAdvance(longest), heading) + 10)
        self.updateGeometries()
        self._fit()
        self.horizontalScrollBar().setValue(0)
        self.scrollTo(sums.index(0, marked))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        across, down = self.horizontalHeader(), self.verticalHeader()
        scrolls = down.width() + across.length() > self.width()
        bar = self.horizontalScrollBar().sizeHint().height() + 2 if scrolls else 0
        self.setFixedHeight(across.height() + down.length() + bar)
