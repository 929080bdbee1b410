"""The selected file of a plan: its page, and what can be changed about its filing."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from shelver_engine import FilingPlan, Placement, Step
from shelver_engine.stored_paths import shown
from shelver_gui.dialogs.date_field import DateField
from shelver_gui.dialogs.page_view import PageView
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.layout import FLUSH, column_of
from shelver_gui.widgets.typed_field import TypedField


class PlanDetails(QWidget):
    def __init__(self, bridge: Bridge, classes: Sequence[str]) -> None:
        super().__init__()
        self.page = PageView(bridge)
        self.label, self.folder = QComboBox(), QComboBox()
        self.label.addItems(classes)
        self.folder.setPlaceholderText(self.tr("Choose one"))
        self.date = DateField()
        self.name = TypedField(self.tr("Name"))
        self.note = muted_label()
        self.note.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.note.setAlignment(self.note.alignment().AlignTop)
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(self.tr("C&lass"), self.label)
        form.addRow(self.tr("&Date"), self.date)
        form.addRow(self.tr("&Folder"), self.folder)
        form.addRow(self.tr("&Name"), self.name)
        for box in (self.label, self.folder):
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        column_of(self.page, form, self.note, on=self, grow=self.page, margins=FLUSH, spacing=8)
        self.setMinimumWidth(300)

    def show_rows(self, plan: FilingPlan | None, rows: Sequence[int]) -> None:
        """The first of them. A class or a folder is chosen for them all."""
        self.setEnabled(bool(plan and rows))
        if not (plan and rows):
            self.page.show_document(None)
            return
        step, placement = plan.steps[rows[0]], plan.placements[rows[0]]
        self.page.show_document(step.request.source, plan.proposal.candidate(rows[0]).item.text)
        self.label.setCurrentIndex(self.label.findText(step.request.label))
        self.date.show_date(placement.dated)
        self.name.show_value(shown(step.request.wanted_name))
        self.folder.clear()
        self.folder.addItems(placement.choices or [plan.folder_of(rows[0])])
        self.folder.setEnabled(bool(placement.choices))
        own = self.folder.findText(shown("/".join(step.request.levels))) if placement.choices else 0
        self.folder.setCurrentIndex(-1 if step.request.question else own)
        for field in (self.date, self.name):
            field.setEnabled(len(rows) == 1)
        several = self.tr("A class or folder that you choose goes for all {:,}.").format(len(rows))
        self.note.setText(several if rows[1:] else self._note(step, placement))

    def _note(self, step: Step, placement: Placement) -> str:
        if step.problem:
            return step.problem
        if step.duplicate_of:
            return self.tr("The same file as {0}").format(shown(step.duplicate_of))
        if step.companions:
            return self.tr("It goes with “{0}”.").format(shown(", ".join(step.companions)))
        if step.target.name != step.request.wanted_name:
            return self.tr("It is numbered, since its name is taken.")
        if placement.lacks_date and not step.request.name:
            return self.tr("It keeps its name, since the new one needs a date.")
        return ""
