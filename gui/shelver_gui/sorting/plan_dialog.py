"""The preview of a filing: where each file will go, before anything is touched."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QPushButton,
    QRadioButton,
    QSplitter,
    QWidget,
)

from shelver_engine import FilingPlan, Project, Proposal, Step, typed_date
from shelver_engine.errors import ShelverError
from shelver_engine.stored_paths import shown
from shelver_gui.session.bridge import Bridge
from shelver_gui.sorting.plan_details import PlanDetails
from shelver_gui.sorting.plan_names import PlanNames
from shelver_gui.sorting.plan_table import PlanTable
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import ElidedLabel
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.questions import choose_folder
from shelver_gui.widgets.theme import icon

LANE = "plan"


class PlanDialog(QDialog):
    confirmed = Signal(object)  # The `FilingPlan`.
    put_aside = Signal(object)  # The `Proposal`, if it was changed and then cancelled.

    def __init__(
        self,
        bridge: Bridge,
        project: Project,
        proposal: Proposal,
        root: Path | None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._filing = project.filing
        self._proposal = proposal
        self._root = root
        self._rows: list[int] = []  # Those that the details show.
        self._is_changed = False
        self.plan: FilingPlan | None = None  # None while there is none that could be confirmed.
        self.setWindowTitle(self.tr("File documents"))
        self.resize(1000, 660)

        self.to_examples = QRadioButton(self.tr("The &example folders"))
        self.to_other = QRadioButton(self.tr("&Another folder:"))
        self.choose_button = QPushButton(icon("folder"), self.tr("C&hoose…"))
        self.move_choice = QRadioButton(self.tr("&Move them"))
        self.copy_choice = QRadioButton(self.tr("C&opy them, and keep the originals"))
        self._root_label = ElidedLabel(mode=Qt.TextElideMode.ElideMiddle)
        self.banner = Banner()
        self.names = PlanNames(proposal)
        self.table = PlanTable()
        self.details = PlanDetails(bridge, proposal.tree.classes)
        self.summary = plain_label()
        self.confirm_button = primary_button("")

        self.to_examples.setEnabled(proposal.has_example_folders)
        if not proposal.has_example_folders:
            self.to_examples.setToolTip(self.tr("These classes do not come from folders."))
        into_examples = proposal.has_example_folders and root is None
        self._add_choice(self.to_examples, self.to_other, first=into_examples)
        self._add_choice(self.move_choice, self.copy_choice, first=True)
        self.choose_button.setAutoDefault(False)
        self.choose_button.clicked.connect(self._ask_for_root)
        self._connect()
        self._lay_out()
        self._replan()
        self.table.setFocus()

    def choose_root(self, root: Path) -> None:
        self._root = root
        if self.to_other.isChecked():
            self._replan()
        else:
            self.to_other.setChecked(True)

    def accept(self) -> None:
        self.table.setFocus()  # A field hands in its text, and the plan is shown anew.
        if self.plan and self.plan.included:
            plan, self.plan = self.plan, None
            super().accept()
            self.confirmed.emit(plan)

    def reject(self) -> None:
        self.table.setFocus()
        if self._is_changed:
            self.put_aside.emit(self._proposal)
        super().reject()

    def done(self, result: int) -> None:
        self._bridge.drop(LANE)
        self.details.page.show_document(None)
        super().done(result)

    def _add_choice(self, one: QRadioButton, other: QRadioButton, *, first: bool) -> None:
        group = QButtonGroup(self)
        group.addButton(one)
        group.addButton(other)
        (one if first else other).setChecked(True)
        other.toggled.connect(self._replan)

    def _connect(self) -> None:
        table, details = self.table, self.details
        table.steps.include_asked.connect(self._include)
        table.picked.connect(self._show_details)
        table.doubleClicked.connect(lambda: details.name.setFocus(Qt.FocusReason.TabFocusReason))
        details.label.textActivated.connect(
            lambda label: self._change(self._proposal.reclassed(self._rows, label))
        )
        details.folder.textActivated.connect(
            lambda folder: self._change(self._proposal.put_into(self._rows, folder))
        )
        details.name.typed.connect(self._rename)
        details.date.field.typed.connect(self._correct_date)
        for field in (details.name, details.date.field, self.names.pattern):
            field.left.connect(table.setFocus)
        self.names.changed.connect(lambda naming: self._change(self._proposal.named(naming)))
        self.names.refused.connect(self._warn)

    def _lay_out(self) -> None:
        other = row_of(self.to_other, self._root_label, self.choose_button, grow=self._root_label)
        choices = QGridLayout()
        choices.setHorizontalSpacing(18)
        choices.addWidget(plain_label(self.tr("Where"), wrap=False), 0, 0)
        choices.addWidget(self.to_examples, 0, 1)
        choices.addLayout(other, 0, 2)
        choices.addWidget(plain_label(self.tr("How"), wrap=False), 1, 0)
        choices.addWidget(self.move_choice, 1, 1)
        choices.addWidget(self.copy_choice, 1, 2)
        if any(each.item.id for each in self._proposal.candidates):  # Examples keep their names.
            caption = plain_label(self.tr("Names"), wrap=False)
            caption.setMinimumHeight(self.names.pattern.sizeHint().height())
            choices.addWidget(caption, 2, 0, Qt.AlignmentFlag.AlignTop)
            choices.addWidget(self.names, 2, 1, 1, 2)
        choices.setColumnStretch(2, 1)
        panes = QSplitter(childrenCollapsible=False, handleWidth=12)
        panes.addWidget(self.table)
        panes.addWidget(self.details)
        panes.setSizes([610, 350])

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.confirm_button, QDialogButtonBox.ButtonRole.AcceptRole)
        # Otherwise Cancel takes the Enter key whenever the focus passes over it.
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        foot = row_of(self.summary, grow=self.summary)
        foot.addWidget(buttons, 0, Qt.AlignmentFlag.AlignBottom)

        column_of(
            choices,
            self.banner,
            panes,
            foot,
            on=self,
            grow=panes,
            margins=(16, 16, 16, 16),
            spacing=10,
        )
        # Only now, since a button tells its dialog, and must be in it to do so.
        self.confirm_button.setDefault(True)

    def _ask_for_root(self) -> None:
        choose_folder(self, self.tr("File into"), self.choose_root, self._root or Path.home())

    def _replan(self) -> None:
        self._root_label.setText(shown(self._root) if self._root else self.tr("none chosen"))
        self.banner.clear()
        self._show(None)
        root = self._root if self.to_other.isChecked() else None
        if root is None and self.to_other.isChecked():
            self._bridge.drop(LANE)
            self.banner.show_message(
                self.tr("Choose a folder. Each class gets a folder of its own inside it."),
                actions=[(self.tr("Choose folder…"), self._ask_for_root)],
            )
            return
        self.summary.setText(self.tr("Looking at the folders…"))
        proposal, copy = self._proposal, self.copy_choice.isChecked()
        self._bridge.run(
            self.tr("Planning"),
            LANE,
            lambda progress: self._filing.plan(proposal, root, copy=copy, progress=progress),
            self._show,
            failed=self._refuse,
            latest_only=True,
        )

    def _refuse(self, message: str) -> None:
        self._show(None)
        self.banner.show_message(message, "warn")

    def _warn(self, message: str) -> None:
        self.banner.show_message(message, "warn", closable=True)
        self._show_details()

    def _include(self, rows: Iterable[int], included: bool) -> None:
        if self.plan:
            self._is_changed = True
            self._show(self.plan.including(rows, included))

    def _change(self, proposal: Proposal) -> None:
        self._proposal, self._is_changed = proposal, True
        self._replan()

    def _rename(self, name: str) -> None:
        try:
            self._change(self._proposal.renamed(self._rows[0], name))
        except ShelverError as error:
            self._warn(str(error))

    def _correct_date(self, typed: str) -> None:
        try:
            self._change(self._proposal.dated(self._rows[0], typed_date(typed)))
        except ShelverError as error:
            self._warn(str(error))

    def _show_details(self) -> None:
        self._rows = self.table.chosen
        self.details.show_rows(self.table.steps.plan, self._rows)

    def _show(self, plan: FilingPlan | None) -> None:
        """The table keeps the last plan while the next is being made."""
        self.plan = plan
        if plan:
            self._proposal = plan.proposal
            self.table.show_plan(plan)
            self.names.offer_habit(plan)
            self._show_details()
        count = len(plan.included) if plan else 0
        if self.copy_choice.isChecked():
            captions = self.tr("Copy files"), self.tr("Copy 1 file"), self.tr("Copy {0:,} files")
        else:
            captions = self.tr("Move files"), self.tr("Move 1 file"), self.tr("Move {0:,} files")
        self.confirm_button.setText(captions[min(count, 2)].format(count))
        self.confirm_button.setEnabled(count > 0)
        self.summary.setText(self._what_stays(plan.steps if plan else ()))

    def _what_stays(self, steps: Sequence[Step]) -> str:
        out = [step for step in steps if not step.included]
        filed = sum(step.in_place for step in out)
        twins = sum(step.duplicate_of is not None for step in out)
        others = [step for step in out if step.problem and not (step.in_place or step.duplicate_of)]
        asked = sum(bool(step.request.question) for step in others)
        sentences = (
            (asked, self.tr("1 needs a folder from you."), self.tr("{} need a folder from you.")),
            (
                len(self._proposal.undecided),
                self.tr("1 without a class stays."),
                self.tr("{} without a class stay."),
            ),
            (twins, self.tr("1 duplicate stays."), self.tr("{} duplicates stay.")),
            (filed, self.tr("1 file is already filed."), self.tr("{} files are already filed.")),
            (len(others) - asked, self.tr("1 cannot be filed."), self.tr("{} cannot be filed.")),
            (
                len(out) - filed - twins - len(others),
                self.tr("1 is left out."),
                self.tr("{} are left out."),
            ),
        )
        return " ".join(counted(*sentence) for sentence in sentences if sentence[0])
