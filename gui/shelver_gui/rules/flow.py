"""Making and changing rules."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from shelver_engine import Rule, rule_describing
from shelver_gui.rules.list_dialog import RuleListDialog
from shelver_gui.rules.rule_dialog import RuleDialog
from shelver_gui.session.flow import Flow
from shelver_gui.widgets.questions import present


class RuleFlow(Flow):
    def make(self, item_id: int | None, over: QWidget | None = None) -> None:
        """From that document, if it is one."""
        review = self.session.review
        item = review.pile.item(item_id or 0)
        dialog = RuleDialog(self.session, (), over or self.window)
        if item and item.file:
            label = review.labels[review.pile.rows[item.id]]
            dialog.offer(rule_describing(item, label), label is not None)
        dialog.chosen.connect(
            lambda rule: self.session.edit(self.tr("rule"), lambda: self.project.rules.add(rule))
        )
        present(dialog)

    def show_all(self, item_id: int | None) -> None:
        """With no rule yet, there is only the first one to make."""
        if not self.session.overview.rules:
            self.make(item_id)
            return
        dialog = RuleListDialog(self.session, self.window)
        dialog.new.clicked.connect(lambda: self.make(item_id, dialog))
        dialog.edit_asked.connect(lambda position: self._edit(position, dialog))
        dialog.changed.connect(self._save)
        present(dialog)

    def _edit(self, position: int, over: QWidget) -> None:
        rules = self.session.overview.rules
        before, after = rules[:position], rules[position + 1 :]
        dialog = RuleDialog(self.session, before, over)
        dialog.show_rule(rules[position])
        dialog.chosen.connect(lambda rule: self._save([*before, rule, *after]))
        present(dialog)

    def _save(self, rules: Sequence[Rule]) -> None:
        self.session.edit(self.tr("rule"), lambda: self.project.rules.save(rules))
