"""The preview of a filing: where each file will go, before anything is touched."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QPushButton,
    QRadioButton,
    QTableView,
    QWidget,
)

from shelver_engine import FilingPlan, Project, Proposal, Step
from shelver_engine.errors import ShelverError
from shelver_engine.stored_paths import shown
from shelver_gui.session.bridge import Bridge
from shelver_gui.sorting.plan_table import ClassChooser, Column, PlanModel
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import ElidedLabel, muted_label
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.questions import choose_folder
from shelver_gui.widgets.rows_table import selected_spans
from shelver_gui.widgets.tables import tidy_table
from shelver_gui.widgets.theme import icon

LANE = "plan"
_WIDTHS = {Column.FILE: 210, Column.CLASS: 120, Column.FOLDER: 160, Column.NAME: 195}


class PlanDialog(QDialog):
    confirmed = Signal(object)  # The `FilingPlan`.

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
        self.plan: FilingPlan | None = None  # None while there is none that could be confirmed.
        self.setWindowTitle(self.tr("File documents"))
        self.resize(960, 600)

        self.to_examples = QRadioButton(self.tr("The &example folders"))
        self.to_other = QRadioButton(self.tr("&Another folder:"))
        self.choose_button = QPushButton(icon("folder"), self.tr("C&hoose…"))
        self.move_choice = QRadioButton(self.tr("&Move them"))
        self.copy_choice = QRadioButton(self.tr("C&opy them, and keep the originals"))
        self._root_label = ElidedLabel(mode=Qt.TextElideMode.ElideMiddle)
        self.banner = Banner()
        self.table = QTableView()
        self.hint = muted_label()
        self.summary = plain_label()
        self.confirm_button = primary_button("")
        self._model = PlanModel(proposal.requests, self)

        self.to_examples.setEnabled(proposal.has_example_folders)
        if not proposal.has_example_folders:
            self.to_examples.setToolTip(self.tr("These classes do not come from folders."))
        into_examples = proposal.has_example_folders and root is None
        self._add_choice(self.to_examples, self.to_other, first=into_examples)
        self._add_choice(self.move_choice, self.copy_choice, first=True)
        self.choose_button.setAutoDefault(False)
        self.choose_button.clicked.connect(self._ask_for_root)
        self._set_up_table()
        self._lay_out()
        self._replan()
        self.table.selectRow(0)
        self.table.setFocus()

    def choose_root(self, root: Path) -> None:
        self._root = root
        if self.to_other.isChecked():
            self._replan()
        else:
            self.to_other.setChecked(True)

    def accept(self) -> None:
        self.table.setFocus()  # An open editor hands in its text, and the plan is shown anew.
        if self.plan and self.plan.included:
            plan, self.plan = self.plan, None
            super().accept()
            self.confirmed.emit(plan)

    def done(self, result: int) -> None:
        self._bridge.drop(LANE)
        super().done(result)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space puts the selected rows in or out, whichever column has the focus."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Space
        ):
            spans = selected_spans(self.table)
            rows = [row for first, last in spans for row in range(first, last + 1)]
            if self.plan:
                self._include(rows, not any(self.plan.steps[row].included for row in rows))
            return True
        return super().eventFilter(watched, event)

    def _add_choice(self, one: QRadioButton, other: QRadioButton, *, first: bool) -> None:
        group = QButtonGroup(self)
        group.addButton(one)
        group.addButton(other)
        (one if first else other).setChecked(True)
        other.toggled.connect(self._replan)

    def _set_up_table(self) -> None:
        self.table.setModel(self._model)
        tidy_table(self.table)
        self.table.setAccessibleName(self.tr("Files and where they will go"))
        self.table.setItemDelegateForColumn(
            Column.CLASS, ClassChooser(self._proposal.classes, self)
        )
        triggers = QAbstractItemView.EditTrigger
        self.table.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setSectionsClickable(False)
        for column, width in _WIDTHS.items():
            self.table.setColumnWidth(column, width)
        self.table.installEventFilter(self)
        self.table.selectionModel().currentRowChanged.connect(self._show_hint)
        self._model.include_asked.connect(lambda row, included: self._include([row], included))
        self._model.name_asked.connect(self._rename)
        self._model.class_asked.connect(self._reclass)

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
        choices.setColumnStretch(2, 1)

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
            self.table,
            self.hint,
            foot,
            on=self,
            grow=self.table,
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

    def _include(self, rows: Iterable[int], included: bool) -> None:
        if self.plan:
            self._show(self.plan.including(rows, included))

    def _rename(self, row: int, name: str) -> None:
        try:
            self._proposal = self._proposal.renamed(row, name)
        except ShelverError as error:
            self.banner.show_message(str(error), "warn", closable=True)
        else:
            self._replan()

    def _reclass(self, row: int, label: str) -> None:
        self._proposal = self._proposal.reclassed(row, label)
        self._replan()

    def _show(self, plan: FilingPlan | None) -> None:
        self.plan = plan
        if plan:
            self._proposal = plan.proposal
        self._model.show_plan(self._proposal.requests, plan)
        self._show_hint()
        count = len(plan.included) if plan else 0
        if self.copy_choice.isChecked():
            captions = self.tr("Copy files"), self.tr("Copy 1 file"), self.tr("Copy {0:,} files")
        else:
            captions = self.tr("Move files"), self.tr("Move 1 file"), self.tr("Move {0:,} files")
        self.confirm_button.setText(captions[min(count, 2)].format(count))
        self.confirm_button.setEnabled(count > 0)
        self.summary.setText(self._what_stays(plan.steps if plan else ()))

    def _show_hint(self) -> None:
        """The current row's problem in full, since its cell may cut it short."""
        row = self.table.currentIndex().row()
        problem = self.plan.steps[row].problem if self.plan and row >= 0 else None
        advice = self.tr(
            "Untick a file to leave it out. Double-click a class or a new name to change it. "
            "Nothing is overwritten, and History can undo it all."
        )
        self.hint.setText(problem or advice)

    def _what_stays(self, steps: Sequence[Step]) -> str:
        out = [step for step in steps if not step.included]
        filed = sum(step.in_place or step.duplicate_of is not None for step in out)
        blocked = sum(
            bool(step.problem) and not (step.in_place or step.duplicate_of) for step in out
        )
        sentences = (
            (
                len(self._proposal.undecided),
                self.tr("1 doubtful item stays where it is."),
                self.tr("{} doubtful items stay where they are."),
            ),
            (filed, self.tr("1 file is already filed."), self.tr("{} files are already filed.")),
            (blocked, self.tr("1 cannot be filed."), self.tr("{} cannot be filed.")),
            (len(out) - filed - blocked, self.tr("1 is left out."), self.tr("{} are left out.")),
        )
        return " ".join(counted(*sentence) for sentence in sentences if sentence[0])
