"""The table of a filing plan: a row for each folder, and under it one for each file."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from shelver_engine import FilingPlan, Step
from shelver_engine.stored_paths import shown
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.rows_table import selected_spans
from shelver_gui.widgets.tables import Index, Role, TableModel, TickDelegate, tidy_table
from shelver_gui.widgets.theme import icon, tint, tone


class Column(IntEnum):
    FILE = 0
    DATE = 1
    NAME = 2


class Group(NamedTuple):
    rank: int  # Questions come first, and what cannot go comes last.
    folder: str
    is_new: bool = False


_ASKED, _GOING, _STAYING = range(3)


class PlanModel(TableModel):
    """Each of `rows` is a `Group`, or the position of a step."""

    include_asked = Signal(list, bool)

    def __init__(self) -> None:
        super().__init__()
        self.plan: FilingPlan | None = None
        self.headers = (self.tr("File"), self.tr("Date"), self.tr("Filed as"))
        self._icons = {
            _ASKED: icon("question", "warn"),
            _GOING: icon("folder", "accent"),
            _STAYING: icon("info", "muted"),
        }
        self._new_icon = icon("add", "good")
        self._bold = QFont()
        self._bold.setBold(True)

    def show_plan(self, plan: FilingPlan) -> bool:
        """Returns whether rows have moved."""
        groups = defaultdict(list)
        for row, step in enumerate(plan.steps):
            if step.request.question and not step.duplicate_of:
                group = Group(_ASKED, step.request.label)
            elif step.problem:
                group = Group(_STAYING, "")
            else:
                group = Group(_GOING, plan.folder_of(row), step.makes_folder)
            groups[group].append(row)
        in_order = sorted(groups, key=lambda one: (one.rank, one.folder.casefold().split("/")))
        rows = [each for group in in_order for each in (group, *groups[group])]
        self.plan = plan
        if have_moved := rows != self.rows:
            self.set_rows(rows)
        elif rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, Column.NAME))
        return have_moved

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or isinstance(self.rows[index.row()], Group):
            return Qt.ItemFlag.NoItemFlags  # So the arrow keys pass over it.
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.column() == Column.FILE else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if isinstance(row, Group):
            return self._heading(row).get(role) if column == Column.FILE else None
        if self.plan is None:
            return None
        step, dated = self.plan.steps[row], self.plan.placements[row].dated
        if role == Role.DisplayRole:
            texts = (shown(step.request.source.name), dated and dated.day.isoformat())
            return (*texts, self._outcome(step))[column]
        if role == Role.ToolTipRole:
            target = self._outcome(step) if step.problem else shown(step.target)
            return plain_tooltip((shown(step.request.source), "", target)[column])
        if role == Role.CheckStateRole and column == Column.FILE:
            return Qt.CheckState.Checked if step.included else Qt.CheckState.Unchecked
        return tone("muted") if role == Role.ForegroundRole and not step.included else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        is_ticked = Qt.CheckState(value) == Qt.CheckState.Checked
        self.include_asked.emit([self.rows[index.row()]], is_ticked)
        return True

    def _heading(self, group: Group) -> dict[int, Any]:
        captions = {
            _ASKED: self.tr("{}: which folder?"),
            _GOING: self.tr("{}  (new folder)") if group.is_new else "{}",
            _STAYING: self.tr("Cannot be filed"),
        }
        return {
            Role.DisplayRole: captions[group.rank].format(group.folder),
            Role.DecorationRole: self._new_icon if group.is_new else self._icons[group.rank],
            Role.FontRole: self._bold,
            Role.BackgroundRole: tint("muted", 0.12),
            Role.ForegroundRole: tone("good" if group.is_new else "accent"),
        }

    def _outcome(self, step: Step) -> str:
        if step.duplicate_of and not step.included:
            return self.tr("Duplicate of “{0}”").format(shown(step.duplicate_of.name))
        return step.problem or shown(step.target.name)


class PlanTable(QTableView):
    """It speaks of steps, by their positions in the plan."""

    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.steps = PlanModel()
        self.steps.setParent(self)
        self.setModel(self.steps)
        tidy_table(self)
        self.setItemDelegateForColumn(Column.FILE, TickDelegate(self))
        self.setAlternatingRowColors(False)
        self.setAccessibleName(self.tr("Files, by the folders that they will go to"))
        header, width = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setSectionsClickable(False)
        header.setSectionResizeMode(Column.NAME, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(Column.FILE, width("0" * 26))
        self.setColumnWidth(Column.DATE, width("0" * 12))
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def chosen(self) -> list[int]:
        spans = selected_spans(self)
        rows = (self.steps.rows[at] for first, last in spans for at in range(first, last + 1))
        return [row for row in rows if isinstance(row, int)]

    def show_plan(self, plan: FilingPlan) -> None:
        chosen, place = self.chosen, self.verticalScrollBar().value()
        if self.steps.show_plan(plan):
            self.clearSpans()
            for at, row in enumerate(self.steps.rows):
                if isinstance(row, Group):
                    self.setSpan(at, 0, 1, len(Column))
            self.verticalScrollBar().setValue(place)
            self.choose(chosen or self.steps.rows[1:2])

    def choose(self, steps: Sequence[int]) -> None:
        wanted, selection = set(steps), QItemSelection()
        indexes = [
            self.steps.index(at, 0) for at, row in enumerate(self.steps.rows) if row in wanted
        ]
        for index in indexes:
            selection.select(index, index)
        flags = QItemSelectionModel.SelectionFlag
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
            self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)

    def event(self, event: QEvent) -> bool:
        """Space puts the selected rows in or out, whichever column has the focus."""
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            if plan := self.steps.plan:
                rows = self.chosen
                self.steps.include_asked.emit(rows, not any(plan.steps[at].included for at in rows))
            return True
        return super().event(event)
