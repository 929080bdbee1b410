"""An open project as the pages see it, kept up to date by background jobs."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from shelver_engine.progress import Progress
from shelver_engine.project.answers import Answers, answer
from shelver_engine.project.change import Change
from shelver_engine.project.desk import Desk, Snapshot
from shelver_engine.project.review import Review, View, arrange
from shelver_engine.project.settings import change_options, change_settings
from shelver_gui.session.frame import Frame
from shelver_gui.session.trainer import Trainer

Result = TypeVar("Result")


class Session(QObject):
    """An edit leads to a snapshot, that to a classifier, that to answers, and those to a review."""

    changed = Signal()  # A new snapshot.
    reviewed = Signal()
    batch_reached = Signal(int)  # Undo has come to a batch of moves.
    items_restored = Signal(list)  # The list items that an undo or redo concerned.
    journal_changed = Signal()  # Something was filed, taken back or exported.
    page_changed = Signal()  # The window's own signal, but silent once the project is closed.
    closed = Signal()

    def __init__(self, window: Frame, desk: Desk, snapshot: Snapshot) -> None:
        super().__init__(window)
        self.window = window
        self.bridge = window.bridge
        self.project = desk.project
        self.snapshot = snapshot
        self.overview = snapshot.overview
        self.view = View()
        self.review = Review()
        self.scoring_cancelled = False
        self.trainer = Trainer(self.bridge, self.project, self)
        self._desk = desk
        self._answers: Answers | None = None
        self.trainer.classifier_changed.connect(self.score)
        window.page_changed.connect(self.page_changed)
        window.encoder.changed.connect(self._use_encoder)

    @property
    def is_blank(self) -> bool:
        return not (self.overview.book.names or self.snapshot.pile.items or self.bridge.jobs)

    def start(self) -> None:
        """Called once the pages are built, so that the workers do not compete with that."""
        self.trainer.start(self.overview)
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
        self._look(lambda: self._desk.edit(name, work), then)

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
                lambda: self._desk.look(items_changed=changes_items),
                lambda: done(results[0]) if done and results else None,
            )

        self.bridge.run(title, lane, work, results.append, ended=ended)

    def choose_method(self, method: str) -> None:
        self.edit("", lambda: change_options(self.project, method=method))

    def change_settings(self, **changes: Any) -> None:
        self.edit("", lambda: change_settings(self.project, **changes))

    def note_filing(self, batch_id: int) -> None:
        name = self.tr("filing")
        self._look(lambda: self._desk.note_filing(name, batch_id), None)

    def undo(self) -> None:
        self._look(self._desk.undo, self._show_restored)

    def redo(self) -> None:
        self._look(self._desk.redo, self._show_restored)

    def show(self, **changes: object) -> None:
        """Change the filter or the order of the list."""
        self.view = replace(self.view, **changes)  # type: ignore[arg-type]
        self._arrange()

    def score(self) -> None:
        classifier, items = self.trainer.classifier, self.snapshot.pile.items
        self.scoring_cancelled = False
        if classifier is None or not items:
            self.bridge.drop("score")
            self._take_answers(None)
            return

        def ended() -> None:
            self.scoring_cancelled = job.error is not None
            self.changed.emit()

        job = self.bridge.run(
            self.tr("Classifying"),
            "score",
            lambda progress: answer(self.project, classifier, items, progress),
            self._take_answers,
            ended=ended,
            latest_only=True,
        )

    def _use_encoder(self) -> None:
        if self.window.encoder.installed and not self.window.encoder.busy:
            self.trainer.train()
            self.changed.emit()

    def _look(self, work: Callable[[], Snapshot], then: Callable[[], object] | None) -> None:
        def done(snapshot: Snapshot) -> None:
            self._take_snapshot(snapshot)
            if then:
                then()

        self.bridge.run("", "edit", lambda _: work(), done)

    def _take_snapshot(self, snapshot: Snapshot) -> None:
        before, self.snapshot, self.overview = self.snapshot, snapshot, snapshot.overview
        self.trainer.follow(snapshot.overview, snapshot.change)
        if (
            snapshot.pile.items is not before.pile.items
            or self.overview.settings.sure_rate != before.overview.settings.sure_rate
        ):
            self.score()
        if snapshot.pile is not before.pile:
            self._arrange()
        self.changed.emit()

    def _take_answers(self, answers: Answers | None) -> None:
        self._answers = answers
        self._arrange()

    def _arrange(self) -> None:
        given = (self.project, self.snapshot.pile, self._answers, self.view)
        self.bridge.run(
            "",
            "arrange",
            lambda progress: arrange(*given, progress),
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
