"""The manual, read from the copy that comes with the program."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QPushButton, QTextBrowser, QWidget

import shelver_resources
from shelver_gui.widgets.layout import column_of, row_of

_PICTURE_WIDTH = 760


def manual_folder() -> Path:
    """An installed Shelver has docs/ among its resources; a checkout has it at the top."""
    resources = Path(shelver_resources.__file__).parent
    packaged = resources / "manual"
    return packaged if packaged.is_dir() else resources.parents[1] / "docs"


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(self.tr("Shelver manual"))
        self.resize(840, 660)
        self.browser = _Browser()
        self.browser.setAccessibleName(self.tr("Manual"))
        self.browser.setOpenExternalLinks(True)
        self.browser.document().setDocumentMargin(18)
        back, contents = QPushButton(self.tr("&Back")), QPushButton(self.tr("&Contents"))
        back.setEnabled(False)
        back.clicked.connect(self.browser.backward)
        contents.clicked.connect(self.browser.home)
        self.browser.backwardAvailable.connect(back.setEnabled)
        self.browser.setSource(QUrl.fromLocalFile(manual_folder() / "README.md"))
        row = row_of(back, contents, None)
        column_of(row, self.browser, on=self)


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Screenshots are wider than the page."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(manual_folder() / "images" / QUrl(name).fileName())
        ratio = self.devicePixelRatio()
        width = round(min(picture.width(), _PICTURE_WIDTH) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture
