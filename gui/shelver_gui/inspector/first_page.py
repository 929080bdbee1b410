"""A picture of a PDF's first page."""

from pathlib import Path

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from shelver_engine import Inspection
from shelver_engine.progress import Progress
from shelver_gui.inspector.section import Section
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.theme import tone

_LANE = "page"
_WIDTH, _TALLEST = 250, 400
_PAUSE = 120  # Milliseconds. Someone who holds down an arrow key starts no rendering.


class _Sheet(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._image = QImage()

    def show_image(self, image: QImage) -> None:
        self._image = image
        self.setFixedHeight(self._place().height())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._place(), self._image)
            painter.setPen(tone("line"))
            painter.drawRect(self._place().adjusted(0, 0, -1, -1))

    def _place(self) -> QRect:
        size = self._image.size().scaled(_WIDTH, _TALLEST, Qt.AspectRatioMode.KeepAspectRatio)
        return QRect((self.width() - size.width()) // 2, 0, size.width(), size.height())


class FirstPage(Section):
    """Hidden until there is a picture. Why a PDF cannot be read is already in its status."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(self.tr("First page"))
        self._bridge = bridge
        self._path: Path | None = None
        self._sheet = _Sheet()
        self._sheet.setAccessibleName(self.tr("Picture of the first page"))
        self.add(self._sheet)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._request)
        self.hide()

    def show_item(self, inspection: Inspection) -> None:
        self.show_file(inspection.path)

    def show_file(self, path: Path | None) -> None:
        if path == self._path:
            return
        self._path = path
        self._bridge.drop(_LANE)
        self._pause.stop()
        self.hide()
        if path and path.suffix.lower() == ".pdf":
            self._pause.start()

    def _request(self) -> None:
        path, width = self._path, round(_WIDTH * self.devicePixelRatioF())
        # Nothing is started once the window, and with it the bridge, has closed.
        if path is None or not self.window().isVisible():
            self._path = None
            return

        def render(progress: Progress) -> QImage:
            from shelver_engine.documents.preview import first_page

            return QImage.fromData(first_page(path, width, progress) or b"")

        self._bridge.run("", _LANE, render, self._show, failed=lambda _: None, latest_only=True)

    def _show(self, image: QImage) -> None:
        if not image.isNull():
            self._sheet.show_image(image)
            self.show()
