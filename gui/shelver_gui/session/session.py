"""An open project as the pages see it, kept up to date by background jobs."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from shelver_engine import Change, Project, Review, Settings, Snapshot, Suggestions, View
from shelver_engine.progress import Progress
from shelver_gui.session.frame import Frame
from shelver_gui.session.subject_trainer import SubjectTrainer
from shelver_gui.session.trainer import Trainer

Result = TypeVar("Result")


class Session(QObject):
    """An edit leads to a snapshot, that to a classifier, that to suggestions, then a review."""

    changed = Signal()  # A new snapshot.
    reviewed = Signal()
    batch_reached = Signal(int)  # Undo has come to a batch of moves.
    items_restored = Signal(list)  # The list items that an undo or redo concerned.
    journal_changed = Signal()  # Something was filed, taken back or exported.
    page_changed = Signal()  # The window's own signal, but silent once the project is closed.
    closed = Signal()

    def __init__(self, window: Frame, project: Project, snapshot: Snapshot) -> None:
        super().__init__(window)
        self.window = window
        self.bridge = window.bridge
        self.project = project
        self.snapshot = snapshot
        self.overview = snapshot.overview
        self.view = View()
        self.review = Review()
        self.scoring_cancelled = False
        self.trainer = Trainer(self.bridge, self.project, self)
        self.subjects = SubjectTrainer(self.bridge, self.project, self)
        self._suggestions: Suggestions | None = None
        self._awaiting: Callable[[], object] | None = None
        self.trainer.classifier_changed.connect(self.score)
        self.trainer.state_changed.connect(self._settle)
        self.reviewed.connect(self._settle)
        window.page_changed.connect(self.page_changed)
        window.encoder.changed.connect(self._use_encoder)

    @property
    def is_blank(self) -> bool:
        return not (
            self.overview.book.names
            or self.overview.layout
            or self.overview.subjects.vocabulary
            or self.snapshot.pile.items
            or self.bridge.jobs
        )

    @property
    def settings(self) -> Settings:
        """With the language that the latest training proposed, which may be after the snapshot."""
        settings, classifier = self.overview.settings, self.trainer.classifier
        if settings.language_chosen or classifier is None:
            return settings
        options = replace(settings.options, language=classifier.model.options.language)
        return replace(settings, options=options)

    def start(self) -> None:
        """Called once the pages are built, so that the workers do not compete with that."""
        self.trainer.start(self.overview)
        self._follow_subjects()
        self._arrange()

    def close(self) -> None:
        self.window.page_changed.disconnect(self.page_changed)
        self.window.encoder.changed.disconnect(self._use_encoder)
        self.trainer.stop()
        self.closed.emit()
        self.deleteLater()

    def edit(
        self,
        name: str,
        work: Callable[[], Change | None],
        then: Callable[[], object] | None = None,
    ) -> None:
        """A quick change. `name` completes "Undo …"."""
        if name:
            self.window.notice.clear()  # Its Undo would be of older work.
        self._look(lambda: self.project.edits.make(name, work), then)

    def work(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] | None = None,
        *,
        lane: str = "read",
        changes_items: bool = True,
    ) -> None:
        """A long change. `done` is called once the pages show its effect."""
        results: list[Result] = []

        def ended() -> None:
            self._look(
                lambda: self.project.edits.snapshot(items_changed=changes_items),
                lambda: done(results[0]) if done and results else None,
            )

        self.bridge.run(title, lane, work, results.append, ended=ended)

    def when_settled(self, action: Callable[[], object]) -> None:
        """For what acts on sure suggestions, which a provisional classifier's are not."""

        def go_on() -> None:
            if self.window.notice.text() == waiting:
                self.window.notice.clear()
            action()

        waiting = self.tr("Shelver is still learning, and goes on as soon as it is done.")
        self._awaiting = go_on
        self.trainer.hurry()
        self._settle()
        if self._awaiting is go_on:
            self.window.tell(waiting)

    def _settle(self) -> None:
        shown, classifier = self.review.suggestions, self.trainer.classifier
        is_due = self.trainer.busy or (classifier and not classifier.is_provisional)
        if self._awaiting and not (shown and shown.classifier.is_provisional and is_due):
            action, self._awaiting = self._awaiting, None
            action()

    def choose_method(self, method: str) -> None:
        self.edit("", lambda: self.project.configure(method=method))

    def change_settings(self, **changes: Any) -> None:
        self.edit("", lambda: self.project.configure(**changes))

    def note_filing(self, batch_id: int) -> None:
        name = self.tr("filing")
        self._look(lambda: self.project.edits.note_filing(name, batch_id), None)

    def undo(self) -> None:
        self._look(self.project.edits.undo, self._show_restored)

    def redo(self) -> None:
        self._look(self.project.edits.redo, self._show_restored)

    def show(self, **changes: object) -> None:
        """Change the filter or the order of the list."""
        self.view = replace(self.view, **changes)  # type: ignore[arg-type]
        self._arrange()

    def score(self) -> None:
        classifier, items = self.trainer.classifier, self.snapshot.pile.items
        self.scoring_cancelled = False
        if classifier is None or not items:
            self.bridge.drop("score")
            self._take_suggestions(None)
            return

        def ended() -> None:
            self.scoring_cancelled = job.error is not None
            self.changed.emit()

        job = self.bridge.run(
            self.tr("Classifying"),
            "score",
            lambda progress: self.project.learning.suggest(classifier, items, progress),
            self._take_suggestions,
            ended=ended,
            latest_only=True,
        )

    def _use_encoder(self) -> None:
        if self.window.encoder.installed and not self.window.encoder.busy:
            self.trainer.train()
            self._follow_subjects()
            self.changed.emit()

    def _follow_subjects(self) -> None:
        self.subjects.follow(self.snapshot, self.window.encoder.installations)

    def _look(self, work: Callable[[], Snapshot], then: Callable[[], object] | None) -> None:
        def done(snapshot: Snapshot) -> None:
            self._take_snapshot(snapshot)
            if then:
                then()

        self.bridge.run("", "edit", lambda _: work(), done)

    def _take_snapshot(self, snapshot: Snapshot) -> None:
        before, self.snapshot, self.overview = self.snapshot, snapshot, snapshot.overview
        self.trainer.follow(snapshot.overview, snapshot.change)
        self._follow_subjects()
        if snapshot.pile.items is not before.pile.items and not self.overview.example_count:
            self.trainer.train()  # The items may call for another encoder.
        if (
            snapshot.pile.items is not before.pile.items
            or self.overview.settings.sure_rate != before.overview.settings.sure_rate
            or self.overview.rules != before.overview.rules
        ):
            self.score()
        if (
            snapshot.pile is not before.pile
            or self.overview.revision != before.overview.revision
            or self.overview.has_only_subjects != before.overview.has_only_subjects
        ):
            self._arrange()
        self.changed.emit()

    def _take_suggestions(self, suggestions: Suggestions | None) -> None:
        self._suggestions = suggestions
        self._arrange()

    def _arrange(self) -> None:
        given = (self.snapshot.pile, self._suggestions, self.view)
        self.bridge.run(
            "",
            "arrange",
            lambda progress: self.project.review.arrange(*given, progress),
            self._take_review,
            latest_only=True,
        )

    def _take_review(self, review: Review) -> None:
        self.review = review
        self.reviewed.emit()

    def _show_restored(self) -> None:
        change = self.snapshot.change
        if change.batch_to_undo:
            self.batch_reached.emit(change.batch_to_undo)
        self.items_restored.emit(list(change.item_ids))
