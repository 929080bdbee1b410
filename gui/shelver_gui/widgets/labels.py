"""Titles, and labels for text and icons."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QWidget

from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.plain import plain_label, plain_tooltip


def page_title(text: str) -> QLabel:
    return heading(text, 1.55, wrap=False)


def section_title(text: str) -> QLabel:
    return heading(text, 1.05, wrap=False)


def muted_label(text: str = "") -> QLabel:
    label = plain_label(text)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def heading(text: str, scale: float, *, wrap: bool) -> QLabel:
    label = plain_label(text, wrap=wrap)
    label.setFont(scaled_font(label.font(), scale, bold=True))
    return label


class IconLabel(QWidget):
    """An icon on its own. Unlike a label with a pixmap, it follows the theme and the screen."""

    def __init__(self, picture: QIcon, side: int) -> None:
        super().__init__()
        self._picture = picture
        self.setFixedSize(side, side)

    def set_icon(self, picture: QIcon) -> None:
        self._picture = picture
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._picture.paint(painter, self.rect())


class ElidedLabel(QLabel):
    """One line of plain text that gives way when room is short; its tooltip then holds it all."""

    def __init__(
        self,
        text: str = "",
        parent: QWidget | None = None,
        *,
        mode: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__(parent)
        self._mode = mode
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)

    def shown_text(self) -> str:
        line = " ".join(self.text().splitlines())
        return self.fontMetrics().elidedText(line, self._mode, self.contentsRect().width())

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width() + 2, self.minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        margins = self.contentsMargins()
        return QSize(0, self.fontMetrics().height() + margins.top() + margins.bottom())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and not self.toolTip():
            self.setToolTip(plain_tooltip("" if self.shown_text() == self.text() else self.text()))
            handled = super().event(event)
            self.setToolTip("")
            return handled
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text())
