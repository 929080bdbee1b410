"""A flow is a task of several steps: it asks what it must, runs engine jobs, and reports."""

from PySide6.QtCore import QObject

from shelver_gui.session.session import Session


class Flow(QObject):
    """What it needs of another feature it asks for by a signal, which the workspace connects."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.window = session.window
        self.project = session.project
