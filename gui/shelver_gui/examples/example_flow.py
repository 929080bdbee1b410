"""Relabelling, confirming and removing examples."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal

from shelver_engine import Proposal
from shelver_gui.session.flow import Flow
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.questions import confirm


class ExampleFlow(Flow):
    moves_proposed = Signal(object)  # A `Proposal`, for files to follow their new class.
    _relabelled: tuple[int, ...] = ()  # The offer to move covers the earlier ones too.

    def relabel(self, ids: Sequence[int], label: str) -> None:
        self._relabelled += tuple(ids)

        def propose(then: Callable[[Proposal], None]) -> None:
            self.session.bridge.run(
                "", "files", lambda _: self.project.filing.propose_examples(self._relabelled), then
            )

        def offer(proposal: Proposal) -> None:
            if count := len(proposal.requests):
                text = self.tr("The class is now “{}”.").format(label)
                one = self.tr("The file is still in its old folder.")
                many = self.tr("{} files are still in their old folders.")
                move = self.tr("Move it too…") if count == 1 else self.tr("Move them too…")
                # Proposed afresh, since the change of class may be undone before the click.
                actions = [(move, lambda: propose(plan))]
                self.window.tell(f"{text} {counted(count, one, many)}", "info", actions)

        def plan(proposal: Proposal) -> None:
            if proposal.requests:
                self.moves_proposed.emit(proposal)
            else:
                self.window.tell(self.tr("There is nothing left to move."))

        self.session.edit(
            self.tr("changing the class"),
            lambda: self.project.examples.relabel(ids, label),
            lambda: propose(offer),
        )

    def confirm(self, ids: Sequence[int]) -> None:
        self.session.edit(self.tr("confirming"), lambda: self.project.examples.relabel(ids, None))

    def dismiss(self, example_id: int) -> None:
        self.session.edit(
            self.tr("dismissing"), lambda: self.project.examples.dismiss_suspect(example_id)
        )

    def remove(self, ids: Sequence[int]) -> None:
        if ids:
            confirm(
                self.window,
                counted(
                    len(ids),
                    self.tr("Remove this example from the project?"),
                    self.tr("Remove these {} examples from the project?"),
                ),
                self.tr("The text is erased from the project file. Your files are not touched."),
                self.tr("Remove"),
                lambda: self.session.edit("", lambda: self.project.examples.remove(ids)),
            )
