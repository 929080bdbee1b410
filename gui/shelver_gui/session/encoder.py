"""Getting the encoder."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from shelver_engine.progress import Progress
from shelver_gui.widgets.questions import choose_folder

if TYPE_CHECKING:
    from shelver_gui.shell.window import MainWindow


class EncoderFlow(QObject):
    changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.installed: bool | None = None  # None until it is known.
        self.installations = 0  # Since the window opened. Each may bring another encoder.
        self.busy = False
        self._window = window

    def look(self) -> None:
        def work(_: Progress) -> bool:
            from shelver_engine.encoders.install import installed_encoder

            return installed_encoder() is not None

        self._window.bridge.run("", "encoder", work, self._found)

    def download(self) -> None:
        def work(progress: Progress) -> None:
            from shelver_engine.encoders.install import fetch_encoder

            fetch_encoder(progress)

        self._install(self.tr("Downloading the encoder"), work)

    def choose(self) -> None:
        choose_folder(self._window, self.tr("The folder that holds the encoder"), self.use)

    def use(self, folder: Path) -> None:
        def work(_: Progress) -> None:
            from shelver_engine.encoders.install import use_encoder

            use_encoder(folder)

        self._install(self.tr("Installing the encoder"), work)

    def _install(self, title: str, work: Callable[[Progress], None]) -> None:
        def done(_: None) -> None:
            self.installed = True
            self.installations += 1
            self._window.tell(self.tr("The encoder is installed."), "good")

        def ended() -> None:
            self.busy = False
            self.changed.emit()

        if not self.busy:
            self.busy = True
            self.changed.emit()
            self._window.bridge.run(title, "encoder", work, done, ended=ended)

    def _found(self, installed: bool) -> None:
        self.installed = installed
        self.changed.emit()
