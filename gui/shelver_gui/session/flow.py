"""What every flow of an open project has to hand."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from shelver_gui.shell.workspace import Workspace


class Flow(QObject):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.window = workspace.window
        self.session = workspace.session
        self.project = workspace.session.project
