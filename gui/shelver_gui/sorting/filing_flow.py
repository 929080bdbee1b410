"""Filing documents, and taking that back."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal

from shelver_engine import BatchKind, FilingPlan, Outcome, Proposal, Result
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.session import Session
from shelver_gui.sorting.plan_dialog import PlanDialog
from shelver_gui.widgets.banner import Action
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.questions import present

_LANE = "files"


class FilingFlow(Flow):
    folders_changed = Signal()  # The example folders may no longer be as the project knows them.
    filed_unasked = Signal(object)  # An `Outcome`.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.batch_reached.connect(self.undo)

    def plan(self) -> None:
        self.session.when_settled(self._plan)

    def _plan(self) -> None:
        review, latest = self.session.review, self.session.overview.settings.filing_root
        root = Path(latest) if latest else None

        def proposed(proposal: Proposal) -> None:
            held = [f"{shown(path.name)}: {reason}" for path, reason in proposal.held_back]
            if held:
                text = counted(
                    len(held),
                    self.tr("1 document stays where it is."),
                    self.tr("{} documents stay where they are."),
                )
                self.window.tell(" ".join([text, *held[:3]]), "warn")
                self.folders_changed.emit()
            elif not review.document_count:
                self.window.tell(self.tr("The list holds no documents to file. Drop some on it."))
            elif not proposal.requests:
                self.window.tell(
                    self.tr("No document is ready to file. Decide the unsure ones first.")
                )
            if proposal.requests:
                self.show_plan(proposal, root)

        self.session.bridge.run(
            self.tr("Planning"),
            _LANE,
            lambda progress: self.project.filing.propose(review, root, progress),
            proposed,
        )

    def show_plan(self, proposal: Proposal, root: Path | None = None) -> None:
        def confirmed(plan: FilingPlan) -> None:
            def work(progress: Progress) -> Outcome:
                if any(each.item.id for each in proposal.candidates):  # Not for examples.
                    self.project.configure(filing_root=plan.root and str(plan.root))
                    self.project.filing.keep(plan.proposal, ticks=False)
                return self.project.filing.apply(plan, progress)

            self._run(self.tr("Filing"), work, filed)

        def filed(outcome: Outcome) -> None:
            """Ctrl+Z takes back what the user filed, never what the inbox did meanwhile."""
            if outcome.done and outcome.batch_id:
                self.session.note_filing(outcome.batch_id)
            self._filed(outcome)

        dialog = PlanDialog(self.session.bridge, self.project, proposal, root, self.window)
        dialog.confirmed.connect(confirmed)
        dialog.put_aside.connect(self._keep)
        present(dialog)

    def _keep(self, proposal: Proposal) -> None:
        self.session.edit(self.tr("the plan’s classes"), lambda: self.project.filing.keep(proposal))

    def file_unasked(self, ready: Sequence[Result]) -> None:
        def filed(outcome: Outcome) -> None:
            self._filed(outcome)
            self.filed_unasked.emit(outcome)

        self.folders_changed.emit()  # A renamed class folder would hold its files back.
        self._run(
            self.tr("Filing from the inbox"),
            lambda progress: self.project.inbox.file(ready, progress),
            filed,
        )

    def undo(self, batch_id: int | None = None, move_ids: Sequence[int] | None = None) -> None:
        def undone(outcome: Outcome) -> None:
            one, many = self.tr("1 file was taken back."), self.tr("{} files were taken back.")
            renamed = [move.message for move in outcome.done if move.message]
            text = counted(len(outcome.done), one, many)
            if renamed:
                one = self.tr("One has a new name, since its old name was taken.")
                many = self.tr("{} have new names, since their old names were taken.")
                text = f"{text} {counted(len(renamed), one, many)}"
            self._tell(text, outcome)

        self._run(
            self.tr("Undoing"),
            lambda it: self.project.filing.undo(it, batch_id=batch_id, move_ids=move_ids),
            undone,
        )

    def recover(self) -> None:
        """Settle the moves that a crash left half done."""

        def settled(outcome: Outcome) -> None:
            text = self.tr(
                "Shelver was interrupted while filing. History shows where each file is."
            )
            self.window.tell(text, "warn" if outcome.failed else "info", self._to_history())

        self._run("", lambda _: self.project.filing.recover(), settled, changes_items=False)

    def _run(
        self,
        title: str,
        work: Callable[[Progress], Outcome],
        report: Callable[[Outcome], None],
        *,
        changes_items: bool = True,
    ) -> None:
        def done(outcome: Outcome) -> None:
            if outcome.done or outcome.failed:
                report(outcome)
                self.session.journal_changed.emit()
                self.folders_changed.emit()

        self.session.work(title, work, done, lane=_LANE, changes_items=changes_items)

    def _filed(self, outcome: Outcome) -> None:
        def undo() -> None:
            self.undo(outcome.batch_id)

        if outcome.done and outcome.done[0].kind is BatchKind.COPY:
            one, many = self.tr("1 document was copied."), self.tr("{} documents were copied.")
        else:
            one, many = self.tr("1 document was filed."), self.tr("{} documents were filed.")
        actions = [(self.tr("Undo"), undo)] if outcome.done else []
        self._tell(counted(len(outcome.done), one, many), outcome, actions)

    def _tell(self, success: str, outcome: Outcome, actions: Sequence[Action] = ()) -> None:
        lines = [success] if outcome.done else []
        if outcome.cancelled:
            lines.append(self.tr("The rest was cancelled."))
        if outcome.failed:
            first = outcome.failed[0]
            one, many = self.tr("1 file was left alone."), self.tr("{} files were left alone.")
            lines.append(counted(len(outcome.failed), one, many))
            lines.append(f"{shown(first.source.name)}: {first.message}")
        if outcome.asking:
            asking = self.tr("Choose the folder of {} under File documents.")
            lines.append(asking.format(", ".join(outcome.asking[:3])))
        if outcome.problem:
            lines.append(outcome.problem)
        kind = "warn" if outcome.failed or outcome.problem or outcome.asking else "good"
        self.window.tell(" ".join(lines), kind, [*actions, *self._to_history()])

    def _to_history(self) -> list[Action]:
        if self.window.page is Page.HISTORY:
            return []
        return [(self.tr("History"), lambda: self.window.show_page(Page.HISTORY))]
