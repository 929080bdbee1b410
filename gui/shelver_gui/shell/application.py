"""The Qt application around the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from shelver_engine.version import VERSION
from shelver_gui.shell.crash_log import CrashLog
from shelver_gui.shell.preferences import Preferences
from shelver_gui.shell.waking import wake_sleeper
from shelver_gui.shell.window import MainWindow
from shelver_gui.widgets.theme import app_icon, apply_theme


def keep_responsive() -> None:
    """Keep the interpreter from holding up the window while workers are busy."""
    # Painting calls into Python thousands of times, and each call may wait this long.
    sys.setswitchinterval(0.00005)
    # A full collection stops every thread while it visits each row of a long list. Rows are freed
    # by their reference counts, so it is put off until a project is closed.
    gc.set_threshold(2_000, 10, 1_000_000_000)


class Application(QApplication):
    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        keep_responsive()
        self.setApplicationName("Shelver")
        self.setApplicationVersion(VERSION)
        self.setDesktopFileName("shelver")
        self.setWindowIcon(app_icon())
        apply_theme(self, Preferences().theme)
        self.main_window = MainWindow()
        # The window may be hidden in the tray, where closing the manual must not end the inbox.
        self.setQuitOnLastWindowClosed(False)
        self.main_window.closed.connect(self.exit)

    def run(self, project: Path | None) -> int:
        if wake_sleeper(project):
            return 0
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Every action is a transaction.
        CrashLog(self.main_window).install()
        self.main_window.show()
        self.main_window.projects.prepare()
        if project:
            self.main_window.projects.open(project)
        return self.exec()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # How macOS passes a double-clicked project.
            self.main_window.tray.reopen()
            self.main_window.projects.open(Path(event.file()))
        elif event.type() == QEvent.Type.Quit:  # From the system, which no tray may hold up.
            self.main_window.quit()
        return super().event(event)
