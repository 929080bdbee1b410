"""A table of figures, a column for each class, whose last row is the sum of those above."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QHeaderView, QSizePolicy, QTableView

from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import Index, Role, TableModel
from shelver_gui.widgets.theme import tint, tone

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_HEADING_LETTERS = 11


@dataclass(frozen=True)
class SumRow:
    name: str
    cells: tuple[str, ...]


class _Sums(TableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.rows: Sequence[SumRow] = ()
        self.marked = 0
        self.bold = QFont()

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
        name = self.headers[section] if across else self.rows[section].name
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
        if self.orientation() == Qt.Orientation.Horizontal:
            self._paint_class(painter, rect, section)
        else:
            self._paint_row_name(painter, rect, section)

    def _paint_class(self, painter: QPainter, rect: QRect, column: int) -> None:
        marked = column == self._sums.marked
        if marked:
            painter.fillRect(rect, tint("accent", 0.11))
        painter.setPen(tone("line"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        self._choose_pen(painter, marked)
        room, metrics = rect.adjusted(3, 0, -3, -3), painter.fontMetrics()
        # Class names often differ only at their end.
        lines = (
            metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room.width())
            for line in _heading_lines(self._sums.headers[column])
        )
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        painter.drawText(room, corner, "\n".join(lines))

    def _paint_row_name(self, painter: QPainter, rect: QRect, position: int) -> None:
        row, room = self._sums.rows[position], rect.adjusted(0, 1, -4, 0)
        self._choose_pen(painter, position == len(self._sums.rows) - 1)
        name = painter.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)

    def _choose_pen(self, painter: QPainter, strong: bool) -> None:
        painter.setFont(self._sums.bold if strong else self.font())
        painter.setPen(self.palette().color(QPalette.ColorRole.Text))


def _heading_lines(name: str) -> list[str]:
    """A long name in two lines, broken after the space or separator nearest to its middle."""
    breaks = [place + 1 for place, letter in enumerate(name[:-1]) if letter in " ./_-"]
    if len(name) <= _HEADING_LETTERS or not breaks:
        return [name]
    place = min(breaks, key=lambda place: abs(2 * place - len(name)))
    return [name[:place].rstrip(), name[place:]]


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
        sums.headers, sums.rows, sums.marked = columns, rows, marked
        sums.endResetModel()
        bold = QFontMetrics(sums.bold)
        line, widest_name = bold.height() + 5, bold.averageCharWidth() * _HEADING_LETTERS
        headings = [_heading_lines(name) for name in columns]
        self.horizontalHeader().setFixedHeight(max(map(len, headings)) * bold.height() + 5)
        self.verticalHeader().setDefaultSectionSize(line)
        names = max(self.fontMetrics().horizontalAdvance(row.name) for row in rows)
        self.verticalHeader().setFixedWidth(min(names + 10, widest_name * 3 // 2))
        for column, lines in enumerate(headings):
            longest = max((row.cells[column] for row in rows), key=len)
            heading = min(max(map(bold.horizontalAdvance, lines)), widest_name + 8)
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
