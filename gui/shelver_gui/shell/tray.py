"""The icon from which an inbox goes on filing while the window is closed."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from shelver_engine.stored_paths import shown
from shelver_gui.session.frame import Frame, Page
from shelver_gui.shell.projects import ProjectFlow
from shelver_gui.shell.waking import Sleeper
from shelver_gui.widgets.plain import plain_caption
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.theme import app_icon

if TYPE_CHECKING:
    from shelver_engine import Outcome
    from shelver_gui.shell.workspace import Workspace


def has_tray() -> bool:
    return QSystemTrayIcon.isSystemTrayAvailable()


class Tray(QObject):
    """Its notices hold no user's text: desktops read them as markup, and keep them."""

    noticed = Signal(str)

    def __init__(self, window: Frame, projects: ProjectFlow) -> None:
        super().__init__(window)
        self._window, self._projects = window, projects
        self._sleeper = Sleeper(self)
        self._batch_id: int | None = None  # The inbox's latest.
        self._waiting = 0  # As the user last heard or saw.
        self._trouble = ""  # Likewise.
        self.menu = QMenu(window)
        self._state = self.menu.addAction("")
        self._state.setEnabled(False)
        self.open = self.menu.addAction(self.tr("&Open Shelver"), self.reopen)
        self.undo = self.menu.addAction(self.tr("&Undo the last batch"), self._undo)
        self.menu.addSeparator()
        self.quit = self.menu.addAction(self.tr("&Quit Shelver"), window.quit)
        self.icon: QSystemTrayIcon | None = None  # Made once it is needed.
        self._sleeper.woken.connect(self.reopen)
        window.bridge.refused.connect(self._tell_trouble)
        projects.opened.connect(self._mount)
        projects.changed.connect(self._follow)

    def take_over(self) -> bool:
        """Put the window away, if there is an inbox to file and a tray to be found in."""
        self._follow()
        if not (self.icon and self.icon.isVisible() and self._projects.workspace and has_tray()):
            return False
        self._window.hide()
        self._waiting, self._trouble = self._count_waiting(), ""
        self._sleeper.sleep(self._projects.workspace.session.project.path)
        self._notice(self.tr("Shelver goes on filing the inbox. Open or quit it from this icon."))
        return True

    def reopen(self) -> None:
        self._sleeper.stop()
        window = self._window
        if window.isHidden():
            window.show_page(Page.CLASSIFY)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def shut(self) -> None:
        self._sleeper.stop()
        if self.icon:
            self.icon.hide()

    def _mount(self, workspace: "Workspace") -> None:
        self._offer_undo(None)
        workspace.session.changed.connect(self._follow)
        workspace.filing.filed_unasked.connect(self._tell_filed)
        workspace.inbox.nothing_ready.connect(self._tell_waiting)

    def _follow(self) -> None:
        workspace = self._projects.workspace
        settings = workspace.session.overview.settings if workspace else None
        inbox = settings.inbox if settings and settings.file_automatically else None
        if inbox and self.icon is None and has_tray():
            self.icon = QSystemTrayIcon(app_icon(), self)
            self.icon.setToolTip(self.tr("Shelver is filing the inbox"))
            self.icon.setContextMenu(self.menu)
            self.icon.activated.connect(self._activated)
            self.icon.messageClicked.connect(self.reopen)
        if inbox:
            name = plain_caption(shown(Path(inbox).name))
            self._state.setText(self.tr("Filing what arrives in “{}”").format(name))
        if self.icon:
            self.icon.setVisible(bool(inbox))

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS every click opens the menu.
        if reason is not QSystemTrayIcon.ActivationReason.Context and sys.platform != "darwin":
            self.reopen()

    def _tell_filed(self, outcome: "Outcome") -> None:
        lines = []
        if outcome.done:
            self._offer_undo(outcome.batch_id)
            self._trouble = ""
            one, many = self.tr("1 document was filed."), self.tr("{} documents were filed.")
            lines.append(counted(len(outcome.done), one, many))
        if outcome.failed:
            lines.append(self.tr("{:,} could not be moved.").format(len(outcome.failed)))
        if outcome.asking:
            one, many = self.tr("1 needs a folder from you."), self.tr("{} need a folder from you.")
            lines.append(counted(len(outcome.asking), one, many))
        click = self.tr("Click to look, or to undo.") if outcome.done else self.tr("Click to look.")
        self._notice(" ".join([*lines, *self._newly_waiting(), click]))

    def _tell_waiting(self) -> None:
        if lines := self._newly_waiting():
            self._notice(lines[0])

    def _tell_trouble(self, message: str) -> None:
        """Once, though each arrival runs into it again."""
        if message != self._trouble:
            self._trouble = message
            self._notice(self.tr("Shelver cannot go on filing. Click to see why."))

    def _newly_waiting(self) -> list[str]:
        before, self._waiting = self._waiting, self._count_waiting()
        one, many = self.tr("1 document waits for you."), self.tr("{} documents wait for you.")
        return [counted(self._waiting, one, many)] if self._waiting > before else []

    def _count_waiting(self) -> int:
        from shelver_engine import NEEDS_PERSON

        workspace = self._projects.workspace
        counts = workspace.session.review.state_counts if workspace else {}
        return sum(counts.get(state, 0) for state in NEEDS_PERSON)

    def _notice(self, text: str) -> None:
        """An open window says so itself."""
        if self.icon and self.icon.isVisible() and self._window.isHidden():
            self.icon.showMessage("Shelver", text, QSystemTrayIcon.MessageIcon.NoIcon)
            self.noticed.emit(text)

    def _offer_undo(self, batch_id: int | None) -> None:
        self._batch_id = batch_id
        self.undo.setEnabled(batch_id is not None)

    def _undo(self) -> None:
        if workspace := self._projects.workspace:
            self.reopen()
            workspace.filing.undo(self._batch_id)
            self._offer_undo(None)
