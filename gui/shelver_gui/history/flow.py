"""Keeps the History page up with the journal, while it is showing."""

from shelver_gui.history.page import HistoryPage
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.session import Session


class HistoryFlow(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.page = HistoryPage()
        session.page_changed.connect(self._follow)
        session.journal_changed.connect(self._follow)

    def _follow(self) -> None:
        if self.window.page is Page.HISTORY:
            filing, show = self.project.filing, self.page.show_batches
            self.session.bridge.run(
                "", "history", lambda _: filing.history(), show, latest_only=True
            )
