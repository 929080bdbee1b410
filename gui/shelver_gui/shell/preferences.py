"""What the window remembers across projects."""

import json
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from shelver_engine.user_folder import user_folder

_RECENT = 8


class Preferences:
    def __init__(self) -> None:
        self._store = QSettings(str(user_folder() / "window.ini"), QSettings.Format.IniFormat)

    @property
    def theme(self) -> str:
        return str(self._store.value("theme", "system"))

    def set_theme(self, theme: str) -> None:
        self._store.setValue("theme", theme)

    @property
    def shows_breakdown(self) -> bool:
        return bool(self._store.value("breakdown", False, bool))

    def set_shows_breakdown(self, shown: bool) -> None:
        self._store.setValue("breakdown", shown)

    @property
    def recent(self) -> list[Path]:
        return [Path(path) for path in json.loads(str(self._store.value("recent", "[]")))]

    def forget(self, path: Path) -> None:
        self._set_recent([known for known in self.recent if known != path])

    def remember(self, path: Path) -> None:
        self._set_recent([path, *(known for known in self.recent if known != path)][:_RECENT])

    def layout(self, name: str) -> QByteArray:
        stored = self._store.value(f"layout/{name}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def set_layout(self, name: str, state: QByteArray) -> None:
        self._store.setValue(f"layout/{name}", state)

    def flush(self) -> None:
        self._store.sync()

    def _set_recent(self, paths: list[Path]) -> None:
        self._store.setValue("recent", json.dumps([str(path) for path in paths]))
