"""Getting the encoder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from shelver_engine.progress import Progress
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.questions import choose_folder


class EncoderFlow(QObject):
    changed = Signal()
    reported = Signal(str)

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(window)
        self.installed: bool | None = None  # None until it is known.
        self.installations = 0  # Since the window opened. Each may bring another encoder.
        self.busy = False
        self._bridge = bridge
        self._window = window

    def look(self) -> None:
        def work(_: Progress) -> bool:
            from shelver_engine.encoders.install import installed_encoder

            return installed_encoder() is not None

        self._bridge.run("", "encoder", work, self._found)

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
            self.reported.emit(self.tr("The encoder is installed."))

        def ended() -> None:
            self.busy = False
            self.changed.emit()

        if not self.busy:
            self.busy = True
            self.changed.emit()
            self._bridge.run(title, "encoder", work, done, ended=ended)

    def _found(self, installed: bool) -> None:
        self.installed = installed
        self.changed.emit()
