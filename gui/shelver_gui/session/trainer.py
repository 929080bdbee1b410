"""Keeps a classifier in step with the project, without a Train button."""

from PySide6.QtCore import QObject, QTimer, Signal

from shelver_engine import Change, Classifier, NothingToLearn, Overview, Project
from shelver_engine.progress import Progress
from shelver_gui.session.bridge import Bridge

# Corrections come in runs and already act at once, so training waits for a pause.
_PAUSE_MILLISECONDS = 1_500


class Trainer(QObject):
    classifier_changed = Signal()
    state_changed = Signal()

    def __init__(self, bridge: Bridge, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.classifier: Classifier | None = None
        self.busy = False
        self.problem: str | None = None  # Why the latest training gave no classifier.
        self._bridge = bridge
        self._project = project
        self._wanted: object = None
        self._corrections: list[Change] = []  # The first is being applied.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.train)

    def start(self, overview: Overview) -> None:
        """The stored model answers first, even if it is out of date."""

        def loaded(stored: Classifier | None) -> None:
            if stored and self.classifier is None:
                self._adopt(stored)

        self._wanted, self.busy = overview.learning_state, True
        self._bridge.run(
            self.tr("Loading the model"),
            "load",
            lambda _: self._project.learning.saved(),
            loaded,
            ended=self.train,
        )

    def follow(self, overview: Overview, change: Change) -> None:
        if overview.learning_state == self._wanted:
            return
        self._wanted = overview.learning_state
        if self.classifier and (change.added or change.removed):
            self._bridge.drop("train")
            self._set_state(busy=True)
            self._pause.start()
            self._corrections.append(change)
            if len(self._corrections) == 1:
                self._correct()
        else:
            self.train()

    def train(self) -> None:
        project, current, title = self._project, self.classifier, self.tr("Learning")

        def work(progress: Progress) -> Classifier | None:
            try:
                return project.learning.refresh(current, progress)
            except NothingToLearn:
                return None

        def ended() -> None:
            cancelled = self.tr("Learning was stopped.") if job.error else None
            self._set_state(busy=False, problem=self.problem or cancelled)

        def stopgap_ended() -> None:
            if any(each.progress.cancelled for each in stopgaps):
                for each in (*stopgaps, job):
                    each.cancel()

        self._pause.stop()
        self._set_state(busy=True)
        self._bridge.drop("train")
        learning = project.learning
        stopgaps = [
            self._bridge.run(
                title,
                "train",
                learn,
                lambda found: self._adopt(found) if found else None,
                failed=lambda _: None,  # The full training says the same.
                ended=stopgap_ended,
            )
            for learn in ([learning.stopgap] if current else [learning.sketch, learning.stopgap])
        ]
        job = self._bridge.run(
            title,
            "train",
            work,
            self._adopt,
            failed=lambda message: self._set_state(busy=False, problem=message),
            ended=ended,
        )

    def hurry(self) -> None:
        """Train now, if it is waiting for a pause."""
        if self._pause.isActive():
            self.train()

    def stop(self) -> None:
        self._pause.stop()

    def _adopt(self, classifier: Classifier | None) -> None:
        self._bridge.drop("correct")
        self._corrections.clear()
        if classifier != self.classifier:
            self.classifier = classifier
            self.classifier_changed.emit()
        self.state_changed.emit()

    def _correct(self) -> None:
        classifier, change = self.classifier, self._corrections[0]
        assert classifier

        def done(corrected: Classifier) -> None:
            self.classifier = corrected
            self.classifier_changed.emit()

        def ended() -> None:
            del self._corrections[0]
            if self._corrections:
                self._correct()

        self._bridge.run(
            "",
            "correct",
            lambda _: self._project.learning.corrected(classifier, change),
            done,
            ended=ended,
        )

    def _set_state(self, *, busy: bool, problem: str | None = None) -> None:
        self.busy, self.problem = busy, problem
        self.state_changed.emit()
