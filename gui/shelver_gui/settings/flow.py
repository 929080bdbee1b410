"""Changing the project's settings."""

from shelver_gui.session.flow import Flow
from shelver_gui.settings.dialog import SettingsDialog
from shelver_gui.widgets.questions import present


class SettingsFlow(Flow):
    def start(self) -> None:
        dialog = SettingsDialog(self.session.settings, self.window.encoder, self.window)
        dialog.chosen.connect(lambda changes: self.session.change_settings(**changes))
        present(dialog)
