"""The list of pages, with the current page's own panel below it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from shelver_gui.session.frame import Page
from shelver_gui.widgets.layout import column_of
from shelver_gui.widgets.theme import icon


class Sidebar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.titles = (
            self.tr("Welcome"),
            self.tr("Examples"),
            self.tr("Classify"),
            self.tr("Quality"),
            self.tr("History"),
        )
        height = self.fontMetrics().height() + 16
        self.pages = QListWidget()
        self.pages.setAccessibleName(self.tr("Pages"))
        self.pages.setFrameShape(QFrame.Shape.NoFrame)
        self.pages.setIconSize(QSize(20, 20))
        self.pages.setFixedHeight(height * len(Page) + 2)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        for page, title in zip(Page, self.titles, strict=True):
            item = QListWidgetItem(icon(page.name.lower()), title, self.pages)
            item.setSizeHint(QSize(0, height))
        self._column = column_of(self.pages, None, on=self, margins=(8, 12, 4, 8))
        self._panel: QWidget | None = None
        self.setMinimumWidth(150)

    def sizeHint(self) -> QSize:
        return QSize(180, 400)

    def set_project_open(self, is_open: bool) -> None:
        usable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        for page in list(Page)[1:]:
            self.pages.item(page).setFlags(usable if is_open else Qt.ItemFlag.NoItemFlags)

    def show_panel(self, panel: QWidget | None) -> None:
        if self._panel:
            self._panel.hide()
            self._column.removeWidget(self._panel)
        self._panel = panel
        if panel:
            self._column.insertWidget(1, panel, 1)
            panel.show()
