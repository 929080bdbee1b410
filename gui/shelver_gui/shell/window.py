"""The main window: sidebar, page, inspector and status bar."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from shelver_engine.progress import right_of_way
from shelver_engine.stored_paths import shown
from shelver_gui.session.frame import Frame, Page
from shelver_gui.shell.job_bar import JobBar
from shelver_gui.shell.menus import Menus
from shelver_gui.shell.preferences import Preferences
from shelver_gui.shell.projects import ProjectFlow
from shelver_gui.shell.sidebar import Sidebar
from shelver_gui.shell.tray import Tray
from shelver_gui.welcome.page import WelcomePage
from shelver_gui.widgets.drops import local_paths
from shelver_gui.widgets.labels import ElidedLabel
from shelver_gui.widgets.layout import FLUSH, column_of

if TYPE_CHECKING:
    from shelver_gui.shell.workspace import Workspace


class MainWindow(Frame):
    closed = Signal()  # For good, and not into the tray.

    def __init__(self) -> None:
        super().__init__()
        self._painted = False
        self.preferences = Preferences()
        self.projects = projects = ProjectFlow(self, self.preferences)
        self.sidebar = Sidebar()
        self.welcome = WelcomePage(self.encoder)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.inspector_holder = QStackedWidget()
        self.job_bar = JobBar(self.bridge)
        self._place = ElidedLabel(mode=Qt.TextElideMode.ElideMiddle)
        self.menus = Menus(self, projects, self.preferences, self.sidebar.titles)
        self.tray = Tray(self, projects)
        self._lay_out()
        self.setAcceptDrops(True)
        self.welcome.target.chosen.connect(projects.start_from)
        self.welcome.sample_chosen.connect(projects.try_sample)
        self.welcome.scheme_chosen.connect(projects.start_with)
        self.welcome.name_classes.clicked.connect(projects.start_from_names)
        self.welcome.open_project.clicked.connect(projects.choose)
        self.welcome.project_chosen.connect(projects.open)
        self.sidebar.pages.currentRowChanged.connect(lambda row: self.show_page(Page(row)))
        self.menus.page_reached.connect(lambda: (self.pages.currentWidget() or self).setFocus())
        self.page_changed.connect(self._turn_page)
        projects.opened.connect(self._mount)
        projects.changed.connect(self._show_project)
        self._show_project()
        self._turn_page()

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
        self.projects.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set_layout("window", self.saveGeometry())
        self.preferences.set_layout("panes", self._panes.saveState())
        if not self.is_quitting and self.tray.take_over():
            event.ignore()
            return
        self.hide()  # Jobs may need a moment to stop.
        self.tray.shut()
        self.projects.shut()
        self.preferences.flush()
        event.accept()
        self.closed.emit()

    def _lay_out(self) -> None:
        notice_margin = column_of(self.notice, margins=(16, 10, 16, 0))
        middle = QWidget()
        column_of(notice_margin, self.pages, on=middle, grow=self.pages, margins=FLUSH, spacing=0)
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

    def _mount(self, workspace: "Workspace") -> None:
        for page in workspace.pages.values():
            self.pages.addWidget(page)
        self.inspector_holder.addWidget(workspace.inspecting.inspector)
        self.inspector_holder.setCurrentWidget(workspace.inspecting.inspector)
        breakdown = workspace.inspecting.inspector.breakdown.heading
        breakdown.setChecked(self.preferences.shows_breakdown)
        breakdown.toggled.connect(lambda shown: self.preferences.set_shows_breakdown(shown))

    def _turn_page(self) -> None:
        workspace = self.projects.workspace
        page = workspace.pages.get(self.page) if workspace else None
        self.sidebar.pages.setCurrentRow(self.page)
        self.pages.setCurrentWidget(page or self.welcome)
        self.sidebar.show_panel(page.panel if page else None)
        self.inspector_holder.setVisible(bool(page and page.inspected()))

    def _show_project(self) -> None:
        workspace = self.projects.workspace
        path: Path | None = workspace.session.project.path if workspace else None
        self.welcome.show_recent(self.preferences.recent)
        self.sidebar.set_project_open(path is not None)
        self.setWindowTitle(f"{shown(path.stem)} – Shelver" if path else "Shelver")
        self._place.setText(
            self.tr("Saved as you work, with a copy of your items' text, in {}").format(shown(path))
            if path
            else ""
        )
