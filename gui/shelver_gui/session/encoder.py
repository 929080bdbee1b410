"""Getting encoders."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from shelver_engine.encoders.table import EncoderKind
from shelver_engine.progress import Progress
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.questions import choose_folder


class EncoderFlow(QObject):
    changed = Signal()
    reported = Signal(str)

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(window)
        self.installed: set[str] | None = None  # Their names; None until they are known.
        self.installations = 0  # Since the window opened. Each may bring another encoder.
        self.busy = False
        self._bridge = bridge
        self._window = window

    def look(self) -> None:
        def work(_: Progress) -> set[str]:
            from shelver_engine.encoders.choice import all_installed

            return {encoder.kind.name for encoder in all_installed()}

        self._bridge.run("", "encoder", work, self._found)

    def lacks(self, kind: EncoderKind) -> bool:
        return self.installed is not None and kind.name not in self.installed

    def download(self, kind: EncoderKind) -> None:
        def work(progress: Progress) -> EncoderKind:
            from shelver_engine.encoders.install import fetch_encoder

            return fetch_encoder(progress, kind.name).kind

        self._install(self.tr("Downloading the encoder"), work)

    def choose(self) -> None:
        choose_folder(self._window, self.tr("The folder that holds the encoder"), self.use)

    def use(self, folder: Path) -> None:
        def work(progress: Progress) -> EncoderKind:
            from shelver_engine.encoders.install import use_encoder

            return use_encoder(folder, progress).kind

        self._install(self.tr("Installing the encoder"), work)

    def _install(self, title: str, work: Callable[[Progress], EncoderKind]) -> None:
        def done(kind: EncoderKind) -> None:
            self.installed = {kind.name, *(self.installed or ())}
            self.installations += 1
            self.reported.emit(self.tr("The {} encoder is installed.").format(kind.title))

        def ended() -> None:
            self.busy = False
            self.changed.emit()

        if not self.busy:
            self.busy = True
            self.changed.emit()
            self._bridge.run(title, "encoder", work, done, ended=ended)

    def _found(self, installed: set[str]) -> None:
        self.installed = installed
        self.changed.emit()
