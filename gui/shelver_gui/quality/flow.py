"""Keeps the Quality page up with the project."""

from shelver_gui.quality.page import QualityPage
from shelver_gui.quality.subjects import SubjectFigures
from shelver_gui.session.flow import Flow
from shelver_gui.session.session import Session


class QualityFlow(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.page = QualityPage(session.bridge)
        self.subjects = SubjectFigures(session)
        self.page.add_below(self.subjects)
        self.subjects.setHidden(session.overview.subjects.is_empty)
        self.page.method_chosen.connect(session.choose_method)
        self.page.sure_rate_chosen.connect(lambda rate: session.change_settings(sure_rate=rate))
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        overview = self.session.overview
        self.page.show_classes(not overview.has_only_subjects)
        self.page.set_study(
            self.project.evaluate if overview.example_count else None,
            (overview.learning_state, self.window.encoder.installations),
            overview.settings.sure_rate,
        )
