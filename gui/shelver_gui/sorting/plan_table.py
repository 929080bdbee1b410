"""The table of a filing plan: a row for each file."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from shelver_engine import FilingPlan, Request, Step
from shelver_engine.stored_paths import shown
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import Index, Role, TableModel
from shelver_gui.widgets.theme import icon, tone

_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Column(IntEnum):
    FILE = 0
    CLASS = 1
    FOLDER = 2
    NAME = 3
    NOTE = 4


_FLAGS: dict[int, Qt.ItemFlag] = {
    Column.FILE: _READ_ONLY | Qt.ItemFlag.ItemIsUserCheckable,
    Column.CLASS: _READ_ONLY | Qt.ItemFlag.ItemIsEditable,
    Column.NAME: _READ_ONLY | Qt.ItemFlag.ItemIsEditable,
}


class PlanModel(TableModel):
    """Shows a plan, or only the requests until there is one. Edits leave as signals."""

    include_asked = Signal(int, bool)
    name_asked = Signal(int, str)
    class_asked = Signal(int, str)

    def __init__(self, requests: Sequence[Request], parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Sequence[Request] = requests
        self._plan: FilingPlan | None = None
        self.headers = (
            self.tr("File"),
            self.tr("Class"),
            self.tr("Folder"),
            self.tr("Filed as"),
            self.tr("Note"),
        )
        self._problem_icon = icon("warning", "bad")
        self._duplicate_icon = icon("info", "warn")

    def show_plan(self, requests: Sequence[Request], plan: FilingPlan | None) -> None:
        self.rows, self._plan = requests, plan
        last = self.index(len(self.rows) - 1, Column.NOTE)
        if last.isValid():
            self.dataChanged.emit(self.index(0, 0), last)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS.get(index.column(), _READ_ONLY) if self._plan else _READ_ONLY

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        request = self.rows[row]
        step = self._plan.steps[row] if self._plan else None
        if role == Role.DisplayRole:
            return self._text(request, step, column)
        if role == Role.EditRole:
            if column == Column.NAME and step:
                return shown(request.name or request.source.name)
            return request.label
        if role == Role.ToolTipRole:
            return plain_tooltip(self._tip(request, step, column))
        if step is None:
            return None
        if role == Role.CheckStateRole and column == Column.FILE:
            return Qt.CheckState.Checked if step.included else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and not step.included and column != Column.NOTE:
            return tone("muted")
        if role == Role.DecorationRole and column == Column.NOTE:
            if step.problem and not step.in_place:
                return self._problem_icon
            return self._duplicate_icon if step.duplicate_of else None
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.include_asked.emit(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        elif value != self.data(index, Role.EditRole):
            asked = self.name_asked if index.column() == Column.NAME else self.class_asked
            asked.emit(index.row(), value)
        return True

    def _text(self, request: Request, step: Step | None, column: int) -> str:
        if column == Column.FILE:
            return shown(request.source.name)
        if column == Column.CLASS:
            return request.label
        if step is None:
            return ""
        if column == Column.NOTE:
            return self._note(step)
        if step.problem and not step.in_place:
            return ""
        return shown(step.target.name if column == Column.NAME else self._short_folder(step))

    def _short_folder(self, step: Step) -> Path:
        """From the destination folder down, or for an example folder from its parent down."""
        folder, own = step.target.parent, step.request.folder
        root = self._plan.root if self._plan else None
        base = root or (own.parent.parent if own else folder.parent)
        return folder.relative_to(base) if folder.is_relative_to(base) else folder

    def _tip(self, request: Request, step: Step | None, column: int) -> str:
        if column == Column.FILE:
            return shown(request.source)
        if step and column in (Column.FOLDER, Column.NAME) and not step.problem:
            return shown(step.target)
        if step and column == Column.NOTE and step.duplicate_of:
            return self.tr("The same bytes as {0}").format(shown(step.duplicate_of))
        return self._text(request, step, column)

    def _note(self, step: Step) -> str:
        if step.problem:
            return step.problem
        if step.duplicate_of:
            return self.tr("Already filed as “{0}”").format(shown(step.duplicate_of.name))
        if step.companions:
            return self.tr("With “{0}”").format(shown(", ".join(step.companions)))
        if step.target.name != (step.request.name or step.request.source.name):
            return self.tr("Numbered: the name is taken")
        return ""


class ClassChooser(QStyledItemDelegate):
    def __init__(self, classes: Mapping[str, Request], parent: QObject) -> None:
        super().__init__(parent)
        self._labels = sorted(classes, key=str.casefold)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QComboBox(parent)
        box.setAccessibleName(self.tr("Class"))
        box.addItems(self._labels)
        box.activated.connect(lambda: self._finish(box))
        # Closed, the box would take the first letter typed for the choice, and the Enter that
        # follows would confirm the whole plan.
        QTimer.singleShot(0, box, box.showPopup)
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentText())

    def _finish(self, box: QComboBox) -> None:
        self.commitData.emit(box)
        self.closeEditor.emit(box)
