"""How the files of a plan are named. The plan itself is the preview."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QPushButton, QWidget

from shelver_engine import NAME_FIELDS, FilingPlan, Naming, Proposal, ShelverError
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.plain import plain_caption, plain_label
from shelver_gui.widgets.typed_field import TypedField


class PlanNames(QWidget):
    changed = Signal(object)  # A `Naming`.
    refused = Signal(str)

    def __init__(self, proposal: Proposal) -> None:
        super().__init__()
        self._naming = proposal.naming
        self.alike = QCheckBox()
        self.alike.setChecked(self._naming.follows_habits)
        self.alike.hide()
        hint = self.tr("They keep their names. Or type a pattern: {date} {title}")
        self.pattern = TypedField(self.tr("Pattern for names"), hint)
        self.scope = QComboBox()
        self.scope.setAccessibleName(self.tr("The classes that the pattern is for"))
        self.scope.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.scope.setMinimumContentsLength(16)
        self.scope.addItem(self.tr("all classes"))
        for label in proposal.tree.nodes:
            self.scope.addItem(label, label)
        self.insert = QPushButton(self.tr("&Insert"))
        self.insert.setAutoDefault(False)
        menu = QMenu(self.insert)
        for name in NAME_FIELDS:
            menu.addAction(f"{{{name}}}", partial(self.pattern.insert, f"{{{name}}}"))
        self.insert.setMenu(menu)
        scope = (plain_label(self.tr("for"), wrap=False), self.scope)
        row = row_of(self.pattern, self.insert, *scope, grow=self.pattern)
        column_of(row, self.alike, on=self, margins=FLUSH, spacing=6)
        self._show_pattern()
        self.pattern.textEdited.connect(self._take_pattern)
        self.scope.activated.connect(self._show_pattern)
        self.alike.clicked.connect(
            lambda wanted: self._take(replace(self._naming, follows_habits=wanted))
        )

    def offer_habit(self, plan: FilingPlan) -> None:
        """Once offered it stays, so that the table does not move."""
        caption = self.tr("Name them li&ke the files in their folders")
        if plan.habit_name:
            caption += self.tr(", such as “{}”").format(plain_caption(plan.habit_name[:70]))
        if self.alike.isHidden() and (plan.habit_name or self.alike.isChecked()):
            self.alike.setText(caption)
            self.alike.show()

    def _show_pattern(self) -> None:
        label = self.scope.currentData()
        self.pattern.show_value(
            self._naming.by_class.get(label, "") if label else self._naming.pattern
        )

    def _take_pattern(self, typed: str) -> None:
        label, naming, pattern = self.scope.currentData(), self._naming, typed.strip()
        if typed.rfind("{") > typed.rfind("}"):
            return  # A field is being typed.
        try:
            if label:
                self._take(replace(naming, by_class={**naming.by_class, label: pattern}))
            else:
                self._take(replace(naming, pattern=pattern))
        except ShelverError as error:
            self.refused.emit(str(error))

    def _take(self, naming: Naming) -> None:
        self._naming = naming
        self.changed.emit(naming)
