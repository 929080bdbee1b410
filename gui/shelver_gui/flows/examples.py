"""Relabelling, confirming and removing examples."""

from collections.abc import Sequence

from shelver_engine.project.examples import dismiss_suspect, relabel_examples, remove_examples
from shelver_engine.project.sorting import Proposal, propose_example_moves
from shelver_gui.dialogs.questions import confirm
from shelver_gui.flows.flow import Flow


class ExampleFlow(Flow):
    def relabel(self, ids: Sequence[int], label: str) -> None:
        def offer(proposal: Proposal) -> None:
            if proposal.requests:
                text = self.tr("Now in the class “{}”. Files still in their old folder: {:,}.")
                move = (
                    self.tr("Move them too…"),
                    lambda: self.workspace.filing.show_plan(proposal),
                )
                self.window.tell(text.format(label, len(proposal.requests)), "info", [move])

        self.session.edit(
            self.tr("changing the class"),
            lambda: relabel_examples(self.project, ids, label),
            lambda: self.session.bridge.run(
                "", "files", lambda _: propose_example_moves(self.project, ids), offer
            ),
        )

    def confirm(self, ids: Sequence[int]) -> None:
        self.session.edit(self.tr("confirming"), lambda: relabel_examples(self.project, ids, None))

    def dismiss(self, example_id: int) -> None:
        self.session.edit(self.tr("dismissing"), lambda: dismiss_suspect(self.project, example_id))

    def remove(self, ids: Sequence[int]) -> None:
        if ids:
            confirm(
                self.window,
                self.tr("Remove the selected examples ({:,}) from the project?").format(len(ids)),
                self.tr("Their text is erased from the project file. Your files are not touched."),
                self.tr("Remove"),
                lambda: self.session.edit("", lambda: remove_examples(self.project, ids)),
            )
