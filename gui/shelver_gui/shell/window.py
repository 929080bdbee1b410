"""The main window: sidebar, page, inspector and status bar."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from shelver_engine.progress import right_of_way
from shelver_engine.stored_paths import shown
from shelver_gui.session.bridge import Bridge
from shelver_gui.session.encoder import EncoderFlow
from shelver_gui.shell.job_bar import JobBar
from shelver_gui.shell.menus import Menus
from shelver_gui.shell.preferences import Preferences
from shelver_gui.shell.projects import EXTENSION, ProjectFlow
from shelver_gui.shell.sidebar import Page, Sidebar
from shelver_gui.welcome.page import WelcomePage
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.drops import local_paths
from shelver_gui.widgets.labels import ElidedLabel


class MainWindow(QMainWindow):
    page_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._painted = False
        self.preferences = Preferences()
        self.bridge = Bridge(self)
        self.encoder = EncoderFlow(self)
        self.projects = ProjectFlow(self)
        self.sidebar = Sidebar()
        self.notice = Banner()
        self.welcome = WelcomePage(self)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.inspector_holder = QStackedWidget()
        self.job_bar = JobBar(self.bridge)
        self._place = ElidedLabel(mode=Qt.TextElideMode.ElideMiddle)
        self.menus = Menus(self)
        self._lay_out()
        self.setAcceptDrops(True)
        self.bridge.refused.connect(lambda message: self.tell(message, "warn"))
        self.sidebar.page_chosen.connect(self._turn_to)
        self.projects.changed.connect(self._show_project)
        self._show_project()

    @property
    def page(self) -> Page:
        return Page(self.pages.currentIndex())

    def show_page(self, page: Page) -> None:
        self.sidebar.pages.setCurrentRow(page)

    def tell(
        self,
        message: str,
        kind: str = "info",
        actions: Sequence[tuple[str, Callable[[], object]]] = (),
    ) -> None:
        """Report how something ended, above whichever page is showing."""
        self.notice.show_message(message, kind, actions, closable=True)

    def take(self, mime: QMimeData) -> None:
        """Files or text that were dropped or pasted mean what the current page is for."""
        paths, workspace = local_paths(mime), self.projects.workspace
        if len(paths) == 1 and paths[0].suffix.lower() == EXTENSION:
            self.projects.open(paths[0])
        elif workspace and self.page is not Page.WELCOME:
            workspace.take(paths, "" if mime.hasUrls() else mime.text())
        elif paths:
            self.projects.start_from(paths)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        # Painting asks for the interpreter thousands of times, and each time a worker may have it.
        with right_of_way():
            return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:  # Looking loads libraries, which must not delay the first sight.
            self._painted = True
            QTimer.singleShot(0, self, self.encoder.look)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        mime = event.mimeData()
        is_text = mime.hasText() and not mime.hasUrls() and self.page is Page.CLASSIFY
        if local_paths(mime) or is_text:
            self.welcome.target.light(True)
            # Never a move: the drag's source would then delete the files.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.target.light(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.target.light(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set_layout("window", self.saveGeometry())
        self.preferences.set_layout("panes", self._panes.saveState())
        self.hide()  # Jobs may need a moment to stop.
        self.projects.shut()
        self.preferences.flush()
        event.accept()

    def _lay_out(self) -> None:
        notice_margin = QVBoxLayout()
        notice_margin.setContentsMargins(16, 10, 16, 0)
        notice_margin.addWidget(self.notice)
        middle = QWidget()
        column = QVBoxLayout(middle)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(notice_margin)
        column.addWidget(self.pages, 1)
        self._panes = QSplitter()
        self._panes.setChildrenCollapsible(False)
        for pane, stretch in ((self.sidebar, 0), (middle, 3), (self.inspector_holder, 1)):
            self._panes.addWidget(pane)
            self._panes.setStretchFactor(self._panes.count() - 1, stretch)
        self.setCentralWidget(self._panes)
        self._place.setContentsMargins(6, 3, 6, 3)
        self._place.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.statusBar().addWidget(self._place, 1)
        self.statusBar().addPermanentWidget(self.job_bar)
        if not self.restoreGeometry(self.preferences.layout("window")):
            room = self.screen().availableSize()
            # With room left for the title bar.
            self.resize(min(1280, room.width() - 16), min(800, room.height() - 48))
        if not self._panes.restoreState(self.preferences.layout("panes")):
            self._panes.setSizes([180, self.width() - 500, 320])

    def _turn_to(self, row: int) -> None:
        self.pages.setCurrentIndex(row)
        self.inspector_holder.setVisible(row in (Page.EXAMPLES, Page.CLASSIFY, Page.QUALITY))
        self.page_changed.emit()

    def _show_project(self) -> None:
        workspace = self.projects.workspace
        path: Path | None = workspace.session.project.path if workspace else None
        if path is None:
            self.show_page(Page.WELCOME)
        self.sidebar.set_project_open(path is not None)
        self.setWindowTitle(f"{shown(path.stem)} – Shelver" if path else "Shelver")
        self._place.setText(
            self.tr("Saved as you work, with a copy of your items' text, in {}").format(shown(path))
            if path
            else ""
        )
