"""Starting Shelver again brings back the window that is in the tray, whose project is locked.

The sleeper holds a lock and watches a file that names its project. Deleting that file wakes it.
"""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from shelver_engine.user_folder import append_privately, user_folder


def wake_sleeper(project: Path | None) -> bool:
    """Whether there is one, and it has this project or none is asked for."""
    if _lock().tryLock(0):
        return False
    with suppress(OSError):
        if project is None or project.samefile(os.fsdecode(_mark().read_bytes())):
            _mark().unlink()
            return True
    return False


class Sleeper(QObject):
    woken = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lock = _lock()
        self._watcher: QFileSystemWatcher | None = None

    def sleep(self, project: Path) -> None:
        if self._lock.tryLock(0):
            with suppress(OSError), append_privately(_mark()) as mark:
                mark.truncate(0)
                mark.write(os.fsencode(project))
            self._watcher = QFileSystemWatcher([str(_mark())], self)
            self._watcher.fileChanged.connect(self._look)

    def _look(self) -> None:
        if not _mark().exists():
            self.woken.emit()

    def stop(self) -> None:
        if self._watcher:
            self._watcher.blockSignals(True)
            self._watcher.deleteLater()
            self._watcher = None
            with suppress(OSError):
                _mark().unlink()
            self._lock.unlock()


def _mark() -> Path:
    return user_folder() / "in-tray"


def _lock() -> QLockFile:
    lock = QLockFile(str(user_folder() / "in-tray.lock"))
    lock.setStaleLockTime(0)  # Only the end of its process makes it stale.
    return lock
