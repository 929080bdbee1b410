"""The first sheet as it will be printed. A click picks the first free label."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from shelver_engine import LabelSheet
from shelver_gui.shelf.pdf import label_rect, page_rect, paint_label

_OUTLINE, _USED = QColor("#b4b4b4"), QColor("#dcdcdc")  # Paper is white in either theme.


class SheetView(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._sheet: LabelSheet | None = None
        self._labels: Sequence[Sequence[str]] = ()
        self._first = 0
        self.setAccessibleName(self.tr("The first sheet"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(QSize(320, 440))

    def show_sheet(
        self, sheet: LabelSheet | None, labels: Sequence[Sequence[str]], first: int
    ) -> None:
        self._sheet, self._labels, self._first = sheet, labels, first
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (sheet := self._sheet) is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.from_paper(sheet))
            painter.setPen(QPen(_OUTLINE, 0))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(page_rect(sheet))
            for position in range(sheet.count):
                painter.setBrush(_USED if position < self._first else Qt.GlobalColor.white)
                painter.drawRoundedRect(label_rect(sheet, position), 50, 50)
            painter.setPen(Qt.GlobalColor.black)
            for position, lines in zip(range(self._first, sheet.count), self._labels, strict=False):
                paint_label(painter, lines, label_rect(sheet, position))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if sheet := self._sheet:
            for position in range(sheet.count):
                place = self.from_paper(sheet).mapRect(label_rect(sheet, position))
                if place.contains(event.position()):
                    self.picked.emit(position)

    def from_paper(self, sheet: LabelSheet) -> QTransform:
        page = page_rect(sheet)
        scale = min((self.width() - 2) / page.width(), (self.height() - 2) / page.height())
        return (
            QTransform().translate((self.width() - scale * page.width()) / 2, 1).scale(scale, scale)
        )
