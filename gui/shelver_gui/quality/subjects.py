"""How good the suggested subjects are, in a few sentences."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from shelver_engine import SubjectQuality
from shelver_gui.session.session import Session
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.labels import section_title
from shelver_gui.widgets.layout import FLUSH, column_of
from shelver_gui.widgets.plain import plain_label


class SubjectFigures(QWidget):
    """Like the classes' figures, they are measured when first seen and never replaced unasked."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._measured: object = None
        self._has_figures = False
        self.text = plain_label()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.banner = Banner()
        title = section_title(self.tr("Subject headings"))
        column_of(title, self.text, self.banner, on=self, margins=FLUSH, spacing=4)
        session.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        state = self._session.overview.subjects
        if self.isHidden() != state.is_empty:
            self.setHidden(state.is_empty)
        if self.isVisible() and state != self._measured:
            if self._has_figures:
                self._offer(self.tr("Out of date: the headings have changed."))
            else:
                self._measure()

    def _offer(self, cause: str) -> None:
        self.banner.show_message(
            cause, "warn", [(self.tr("Measure subjects again"), self._measure)]
        )

    def _measure(self) -> None:
        session = self._session

        def done(quality: SubjectQuality | None) -> None:
            self._has_figures = quality is not None
            self.text.setText(" ".join(quality.sentences) if quality else SubjectQuality.TOO_FEW)

        def ended() -> None:
            if job.error:
                self.text.clear()
                self._offer(self.tr("Measuring was stopped."))

        self._measured = session.overview.subjects
        self.banner.clear()
        self.text.setText(self.tr("Measuring…"))
        title, work = self.tr("Measuring subjects"), session.project.subjects.evaluate
        job = session.bridge.run(
            title, "quality-subjects", work, done, ended=ended, latest_only=True
        )
