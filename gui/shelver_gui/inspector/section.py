"""A titled part of the Inspector, which folds away."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QVBoxLayout, QWidget

from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.theme import tone


class _TextButton(QAbstractButton):
    """A click leaves the keyboard where it was, so that a review goes on by keys."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _paint_text(self, painter: QPainter, indent: int) -> None:
        font = self.font()
        font.setUnderline(self.hasFocus())
        painter.setFont(font)
        place = self.contentsRect().adjusted(indent, 0, 0, 0)
        painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, self.text())

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 4 + self.contentsMargins().top())


class MoreButton(_TextButton):
    """Checked while the whole of something long is shown."""

    def offer(self, caption: str) -> None:
        """An empty caption means that there is no more."""
        self.setVisible(bool(caption))
        self.setText(self.tr("Show less") if self.isChecked() else caption)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(tone("accent"))
            self._paint_text(painter, 0)


class _Heading(_TextButton):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setText(title)
        self.setChecked(True)
        self.setFont(scaled_font(self.font(), 1, bold=True))
        self.setContentsMargins(0, 8, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(tone("line"))
            painter.drawLine(0, 1, self.width(), 1)
            painter.setPen(self.palette().color(QPalette.ColorRole.Text))
            self._paint_text(painter, 0)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(tone("muted"), 1.5))
            painter.translate(self.width() - 8, self.contentsRect().center().y() + 1)
            painter.rotate(0 if self.isChecked() else -90)
            painter.drawPolyline([QPointF(-4, -2), QPointF(0, 2), QPointF(4, -2)])


class Section(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = _Heading(title)
        self.tab_stops: list[QWidget] = [self.heading]
        body = QWidget()
        self.heading.toggled.connect(body.setVisible)
        self._body = QVBoxLayout(body)
        column = QVBoxLayout(self)
        for layout in (self._body, column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(4)
        column.addWidget(self.heading)
        column.addWidget(body)

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self._body.addWidget(widget)
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                self.tab_stops.append(widget)
