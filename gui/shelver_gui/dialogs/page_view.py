"""A document's first page: as it looks, or else its opening text."""

import re
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QSizePolicy, QWidget

from shelver_engine.progress import Progress
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.theme import tint, tone

_PIXELS = 900  # Across. Enough for a wide panel, or a narrow one on a dense screen.
_PAUSE = 120  # Milliseconds. Someone who holds down an arrow key starts no rendering.
_CHARACTERS = 2_000
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n){2,}")


class PageView(QWidget):
    """It shows as much from the top as it has room for, so a picture's arrival moves nothing."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._lane = f"page {id(self)}"
        self._path: Path | None = None
        self.text = ""
        self.image = QImage()
        self.setAccessibleName(self.tr("The first page"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._request)

    def show_document(self, path: Path | None, text: str = "") -> None:
        text = _BLANK_LINES.sub("\n\n", text[:_CHARACTERS]).expandtabs(4)
        if (path, text) == (self._path, self.text):
            return
        self._path, self.text, self.image = path, text, QImage()
        self._bridge.drop(self._lane)
        self._pause.stop()
        if path:
            self._pause.start()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            place = self.rect()
            if self.image.isNull():
                self._paint_text(painter)
            else:
                size = self.image.size().scaled(
                    QSize(self.width(), 10**6), Qt.AspectRatioMode.KeepAspectRatio
                )
                # The painter's own smoothing drops the thin strokes of small print.
                sharp = self.image.scaled(
                    size * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
                )
                painter.drawImage(QRect(place.topLeft(), size), sharp)
                place.setHeight(min(size.height(), self.height()))
            painter.setPen(tone("line"))
            painter.drawRect(place.adjusted(0, 0, -1, -1))

    def _paint_text(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), tint("muted", 0.06))
        painter.setFont(scaled_font(self.font(), 0.9))
        place, line = self.rect().adjusted(10, 8, -10, -4), painter.fontMetrics().lineSpacing()
        place.setHeight(place.height() // line * line)
        if self.text.strip():
            painter.setPen(self.palette().color(QPalette.ColorRole.Text))
            painter.drawText(place, Qt.TextFlag.TextWordWrap, self.text)
        elif self._path:
            painter.setPen(tone("muted"))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, self.tr("No text to show"))

    def _request(self) -> None:
        path = self._path
        # Nothing is started once the window, and with it the bridge, has closed.
        if path is None or not self.window().isVisible():
            self._path = None
            return

        def render(progress: Progress) -> QImage:
            from shelver_engine.documents.preview import first_page

            return QImage.fromData(first_page(path, _PIXELS, progress) or b"")

        self._bridge.run(
            "", self._lane, render, self._show, failed=lambda _: None, latest_only=True
        )

    def _show(self, image: QImage) -> None:
        self.image = image
        self.update()
