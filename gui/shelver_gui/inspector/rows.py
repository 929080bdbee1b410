"""A short list of painted rows. Being a list view, it has keys and speaks to screen readers."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from shelver_gui.widgets.painting import fill_rounded
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.theme import tint, tone

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_bare(event: QKeyEvent) -> bool:
    """Shift is allowed, since some keyboards need it for digits."""
    return not event.modifiers() & ~(
        Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier
    )


class RowList(QListWidget):
    """Two lines a row. A click or Space chooses a row; its button or Enter takes it."""

    chosen = Signal(int)
    taken = Signal(int)
    reached = Signal(QRect)  # The row that the keys moved to, for the panel to scroll to.

    def __init__(self, name: str) -> None:
        super().__init__()
        self._takeable: Sequence[bool] = ()
        self._marked: int | None = None
        self._pressed: tuple[int, bool] | None = None
        self.setAccessibleName(name)
        self.setItemDelegate(_RowDelegate(self))
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # A click leaves the keyboard in the table of items, so that a review goes on by keys.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def set_rows(
        self, descriptions: Sequence[str], takeable: Sequence[bool] = (), marked: int | None = None
    ) -> None:
        """A description says in words all that its row shows."""
        self._takeable = takeable or [False] * len(descriptions)
        self._marked = marked
        self._pressed = None
        self.clear()
        for description in descriptions:
            item = QListWidgetItem(description)
            item.setToolTip(plain_tooltip(description))
            self.addItem(item)
        self.setCurrentRow(marked or 0)
        self.setFixedHeight(self.row_height() * len(descriptions))

    def row_height(self) -> int:
        return 2 * self.fontMetrics().height() + 8

    def take_button(self, row: int) -> QRect:
        """Empty where the row cannot be taken."""
        if not self._takeable[row]:
            return QRect()
        place = self.visualItemRect(self.item(row))
        size = self.fontMetrics().size(0, self.tr("Take")) + QSize(16, 6)
        button = QRect(place.topLeft(), size)
        button.moveCenter(place.center())
        button.moveRight(place.right() - 4)
        return button

    def paint_lines(self, painter: QPainter, row: int, upper: QRect, lower: QRect) -> None:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, row: int, option: QStyleOptionViewItem) -> None:
        ground = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row == self._marked:
            fill_rounded(painter, ground, tint("accent", 0.11), 5)
        elif QStyle.StateFlag.State_MouseOver in option.state:
            fill_rounded(painter, ground, tint("muted", 0.08), 5)
        if QStyle.StateFlag.State_HasFocus in option.state:
            painter.setPen(tone("accent"))
            painter.drawRoundedRect(ground, 5, 5)
        upper = option.rect.adjusted(6, 4, -6, 0)
        upper.setHeight(self.fontMetrics().height())
        if button := self.take_button(row):
            upper.setRight(button.left() - 8)
            painter.setPen(tint("accent", 0.45))
            painter.drawRoundedRect(QRectF(button).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(tone("accent"))
            painter.drawText(button, Qt.AlignmentFlag.AlignCenter, self.tr("Take"))
        self.paint_lines(painter, row, upper, upper.translated(0, upper.height()))

    def ink(self) -> QColor:
        return self.palette().color(QPalette.ColorRole.Text)

    def write(
        self,
        painter: QPainter,
        room: QRect,
        text: str,
        colour: QColor | None = None,
        *,
        bold: bool = False,
        right: bool = False,
        cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> QRect:
        """Write at one end of `room`, elided to fit, and return the room that is left."""
        font = self.font()
        font.setBold(bold)
        painter.setFont(font)
        painter.setPen(colour or self.ink())
        metrics = painter.fontMetrics()
        shown = metrics.elidedText(text, cut, room.width())
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
        used = metrics.horizontalAdvance(shown) + 6 if shown else 0
        return room.adjusted(0, 0, -used, 0) if right else room.adjusted(used, 0, 0, 0)

    def handles(self, event: QKeyEvent) -> bool:
        return is_bare(event) and event.key() in (*_ENTER, Qt.Key.Key_Space)

    def event(self, event: QEvent) -> bool:
        # Otherwise a shortcut of the window would act on the item, not on the row in focus.
        overrides = event.type() == QEvent.Type.ShortcutOverride
        if overrides and isinstance(event, QKeyEvent) and self.handles(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentRow()
        if row >= 0 and self.handles(event):
            takes = event.key() in _ENTER and self._takeable[row]
            (self.taken if takes else self.chosen).emit(row)
        else:
            super().keyPressEvent(event)
            self.reached.emit(self.visualRect(self.currentIndex()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._target(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted, and the next item may already lie under the pointer."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed == self._target(event):
            row, on_button = pressed
            self.setCurrentRow(row)
            (self.taken if on_button else self.chosen).emit(row)

    def _target(self, event: QMouseEvent) -> tuple[int, bool] | None:
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        if row < 0 or event.button() != Qt.MouseButton.LeftButton:
            return None
        return row, self.take_button(row).contains(point)


class _RowDelegate(QStyledItemDelegate):
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        painter.save()
        self._rows().paint_row(painter, index.row(), option)
        painter.restore()

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(1, self._rows().row_height())

    def _rows(self) -> RowList:
        rows = self.parent()
        assert isinstance(rows, RowList)
        return rows
