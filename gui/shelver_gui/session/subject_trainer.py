"""Keeps a suggester of subjects in step with the project. Without subjects it does nothing."""

from PySide6.QtCore import QObject, Signal

from shelver_engine import Project, Snapshot, Suggester
from shelver_gui.session.bridge import Bridge

_LANE = "subjects"
_TELLING_ITEMS = 200


class SubjectTrainer(QObject):
    changed = Signal()

    def __init__(self, bridge: Bridge, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.suggester: Suggester | None = None
        self.problem: str | None = None
        self._bridge, self._project = bridge, project
        self._snapshot: Snapshot | None = None
        self._wanted: object = None
        self._is_busy = self._is_due = False

    def follow(self, snapshot: Snapshot, installations: int) -> None:
        """`installations` counts the encoders that were installed meanwhile."""
        before, self._snapshot = self._snapshot, snapshot
        state, settings = snapshot.overview.subjects, snapshot.overview.settings
        wanted = (state, settings.for_learning, installations, bool(snapshot.pile.items))
        if state.is_empty or (before and before.overview.subjects.vocabulary != state.vocabulary):
            self._bridge.drop(_LANE)  # What it would suggest may no longer be given.
            self.suggester, self._is_busy, self._wanted = None, False, None
        if wanted != self._wanted and not state.is_empty:
            self._wanted = wanted
            self._learn()

    def resume(self) -> None:
        if self.problem:
            self._learn()
            self.changed.emit()

    def _learn(self) -> None:
        """Decisions come in runs. Cancelling for each would never let a long learning end."""
        self._is_due = self._is_busy
        if self._is_busy or self._snapshot is None:
            return
        items, subjects = self._snapshot.pile.items[:_TELLING_ITEMS], self._project.subjects

        def ended() -> None:
            self._is_busy = False
            if job.error:
                self.problem = self.problem or self.tr("Learning was stopped. F3 resumes it.")
            elif self._is_due:
                self._learn()
            self.changed.emit()

        self._is_busy, self.problem = True, None
        job = self._bridge.run(
            self.tr("Learning the subjects"),
            _LANE,
            lambda progress: subjects.suggester(progress, items),
            lambda suggester: setattr(self, "suggester", suggester),
            failed=lambda message: setattr(self, "problem", message),
            ended=ended,
        )
