"""An unexpected exception, from any thread, reaches a log file and one dialog."""

import sys
import threading
import traceback
from contextlib import suppress
from datetime import datetime

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from shelver_engine.user_folder import append_privately, user_folder
from shelver_engine.version import VERSION


class CrashLog(QObject):
    _caught = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.path = user_folder() / "shelver.log"
        self.dialog: QMessageBox | None = None
        self._window = window
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = lambda _kind, error, _trace: self.record(error)
        threading.excepthook = lambda caught: self.record(caught.exc_value)

    def record(self, error: BaseException | None) -> None:
        details = "".join(traceback.format_exception(error))
        entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} Shelver {VERSION}\n{details}\n"
        with suppress(OSError), append_privately(self.path) as log:  # The dialog has it too.
            log.write(entry.encode("utf-8", "backslashreplace"))
        self._caught.emit(details)

    def _show(self, details: str) -> None:
        if self.dialog is None:
            self.dialog = QMessageBox(self._window)
            self.dialog.setIcon(QMessageBox.Icon.Warning)
            self.dialog.setTextFormat(Qt.TextFormat.PlainText)
            self.dialog.setText(
                self.tr(
                    "Something went wrong inside Shelver. Everything up to your last action is "
                    "saved.\n\nThe details are in {}."
                ).format(self.path)
            )
        if not self.dialog.isVisible():
            self.dialog.setDetailedText(details)
            self.dialog.open()
