"""Changing the call number patterns."""

from collections.abc import Mapping

from shelver_engine import Patterns
from shelver_gui.session.flow import Flow
from shelver_gui.shelf.patterns_dialog import PatternsDialog
from shelver_gui.widgets.questions import present


class ShelfFlow(Flow):
    def change_patterns(self) -> None:
        shelf = self.project.shelf

        def choose(texts: Mapping[str, str]) -> None:
            self.session.edit(self.tr("the patterns"), lambda: shelf.choose_patterns(texts))

        def ask(patterns: Patterns) -> None:
            dialog = PatternsDialog(patterns, self.window)
            dialog.chosen.connect(choose)
            present(dialog)

        self.session.bridge.run("", "files", lambda _: shelf.patterns(), ask)
