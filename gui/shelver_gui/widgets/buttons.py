"""The button for a page's main action."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QPushButton, QStyle, QStyleOptionButton, QStylePainter

from shelver_gui.widgets.painting import fill_rounded


def primary_button(text: str) -> QPushButton:
    """The button for a page's main action."""
    return _PrimaryButton(text)


class _PrimaryButton(QPushButton):
    """Drawn by the style as its default button, without taking over the Enter key."""

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(16, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        with painter:
            if self.isEnabled() and self.style().name() == "fusion":
                self._paint_filled(painter, option)
            else:
                option.features |= QStyleOptionButton.ButtonFeature.DefaultButton
                painter.drawControl(QStyle.ControlElement.CE_PushButton, option)

    def _paint_filled(self, painter: QStylePainter, option: QStyleOptionButton) -> None:
        """Fusion hardly marks a default button, so fill it with the accent colour."""
        ground = self.palette().color(QPalette.ColorRole.Highlight)
        ink = self.palette().color(QPalette.ColorRole.HighlightedText)
        ground = ground.darker(125 if self.isDown() else 110 if self.underMouse() else 100)
        fill_rounded(painter, QRectF(self.rect()).adjusted(0, 0.5, 0, -0.5), ground, 3)
        if self.hasFocus():
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
            painter.drawRect(self.rect().adjusted(2, 2, -3, -3))
        option.palette.setColor(QPalette.ColorRole.ButtonText, ink)
        if not self.icon().isNull():
            option.icon = QIcon(self.icon().pixmap(self.iconSize(), QIcon.Mode.Selected))
        painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)
