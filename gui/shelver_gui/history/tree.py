"""The journal as a tree: batches, and under each its files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, overload

from PySide6.QtCore import QAbstractItemModel, QDateTime, QLocale, QModelIndex, QObject, Qt
from PySide6.QtGui import QIcon

from shelver_engine import Batch, BatchKind, Move, MoveState
from shelver_engine.stored_paths import shown
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import ROOT, Index, Role
from shelver_gui.widgets.theme import icon

# A tree view visits every child of a row that is opened, so a long batch is split into groups.
GROUP_FILES = 500


class Column(IntEnum):
    WHAT = 0
    WHERE = 1
    STATE = 2
    NOTE = 3


@dataclass
class Branch:
    """A batch, or a group of a long batch's files."""

    batch: Batch
    span: range
    row: int
    number: int  # Its children's internal id. Rows at the top have 0.
    parent_number: int = 0
    groups: list["Branch"] = field(default_factory=list)

    @property
    def key(self) -> tuple[int, range]:
        return self.batch.id, self.span

    @property
    def moves(self) -> Sequence[Move]:
        return self.batch.moves[self.span.start : self.span.stop]


class HistoryModel(QAbstractItemModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.branches: list[Branch] = []  # By number, less one. The batches come first.
        self._batch_count = 0
        self._headings = (self.tr("What"), self.tr("Where"), self.tr("State"), self.tr("Note"))
        self._kind_icons = {
            BatchKind.MOVE: icon("move"),
            BatchKind.COPY: icon("document"),
            BatchKind.EXPORT: icon("export"),
        }
        self._kind_words = {
            BatchKind.MOVE: self.tr("Moved"),
            BatchKind.COPY: self.tr("Copied"),
            BatchKind.EXPORT: self.tr("Exported"),
        }
        unfinished = self.tr("Unfinished"), icon("warning", "warn")
        self._states = {
            MoveState.PENDING: unfinished,
            MoveState.UNDOING: unfinished,
            MoveState.DONE: (self.tr("Done"), icon("check", "good")),
            MoveState.FAILED: (self.tr("Not filed"), icon("warning", "bad")),
            MoveState.UNDONE: (self.tr("Undone"), icon("undo", "muted")),
            MoveState.KEPT: (self.tr("Kept"), icon("info", "warn")),
            MoveState.MISSING: (self.tr("Not found"), icon("question", "warn")),
        }

    def show_batches(self, batches: Sequence[Batch]) -> None:
        self.beginResetModel()
        self._batch_count = len(batches)
        self.branches = [
            Branch(batch, range(len(batch.moves)), row, row + 1)
            for row, batch in enumerate(batches)
        ]
        for top in [branch for branch in self.branches if len(branch.span) > GROUP_FILES]:
            for row, start in enumerate(top.span[::GROUP_FILES]):
                span = top.span[start : start + GROUP_FILES]
                top.groups.append(Branch(top.batch, span, row, len(self.branches) + 1, top.number))
                self.branches.append(top.groups[-1])
        self.endResetModel()

    def at(self, index: Index) -> Branch | Move:
        if not index.internalId():
            return self.branches[index.row()]
        above = self.branches[index.internalId() - 1]
        if above.groups:
            return above.groups[index.row()]
        return above.batch.moves[above.span[index.row()]]

    def index_of(self, branch: Branch) -> QModelIndex:
        return self.createIndex(branch.row, 0, branch.parent_number)

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column < len(self._headings)):
            return QModelIndex()
        above = self.at(parent) if parent.isValid() else None
        return self.createIndex(row, column, above.number if isinstance(above, Branch) else 0)

    @overload
    def parent(self, /) -> QObject | None: ...
    @overload
    def parent(self, child: Index, /) -> QModelIndex: ...
    def parent(self, child: Index | None = None, /) -> QObject | QModelIndex | None:
        if child is None:
            return super().parent()
        number = child.internalId()
        return self.index_of(self.branches[number - 1]) if number else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return self._batch_count
        entry = self.at(parent)
        return (
            len(entry.groups or entry.span)
            if isinstance(entry, Branch) and not parent.column()
            else 0
        )

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return self._headings[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Role.DisplayRole:
            return self._cells(self.at(index))[index.column()]
        if role == Role.ToolTipRole:
            return plain_tooltip(self._tip(self.at(index), index.column()))
        if role == Role.DecorationRole:
            return self._icon(self.at(index), index.column())
        return None

    def _cells(self, entry: Branch | Move) -> tuple[str, str, str, str]:
        if isinstance(entry, Move):
            state = self._states[entry.state][0]
            if entry.state is MoveState.DONE:
                state = self._kind_words[entry.kind]
            place = entry.location
            where = shown(place.relative_to(place.parent.parent))
            return shown(entry.source.name), where, state, entry.message
        if entry.parent_number:
            span = self.tr("Files {0:,} to {1:,}").format(entry.span.start + 1, entry.span.stop)
            return span, "", "", ""
        batch = entry.batch
        time = QDateTime.fromSecsSinceEpoch(int(batch.time.timestamp()))
        when = QLocale().toString(time, QLocale.FormatType.ShortFormat)
        title = f"{when}  ·  {self._title(batch)}"
        return title, self._destinations(batch), self._batch_state(batch)[0], self._note(batch)

    def _title(self, batch: Batch) -> str:
        if batch.kind is BatchKind.EXPORT:
            return self.tr("Export")
        if batch.kind is BatchKind.COPY:
            one, many = self.tr("Copy of 1 file"), self.tr("Copy of {0:,} files")
        else:
            one, many = self.tr("Move of 1 file"), self.tr("Move of {0:,} files")
        return one if len(batch.moves) == 1 else many.format(len(batch.moves))

    def _destinations(self, batch: Batch) -> str:
        if batch.kind is BatchKind.EXPORT:
            return shown(batch.moves[0].target.name)
        labels = dict.fromkeys(move.label for move in batch.moves[:GROUP_FILES])
        return ", ".join([*labels, "…"] if len(batch.moves) > GROUP_FILES else labels)

    def _batch_state(self, batch: Batch) -> tuple[str, QIcon]:
        undone = batch.counts[MoveState.UNDONE]
        if batch.counts[MoveState.PENDING] or batch.counts[MoveState.UNDOING]:
            return self._states[MoveState.PENDING]
        if not batch.standing:
            return self._states[MoveState.UNDONE if undone else MoveState.FAILED]
        if undone:
            return self.tr("Partly undone"), self._states[MoveState.UNDONE][1]
        if batch.counts[MoveState.FAILED]:
            return self.tr("Partly done"), self._states[MoveState.PENDING][1]
        return self._states[MoveState.DONE]

    def _note(self, batch: Batch) -> str:
        notes = [self.tr("Filed automatically") if batch.automatic else "", batch.summary]
        for state, words in (
            (MoveState.FAILED, self.tr("{0:,} not filed")),
            (MoveState.KEPT, self.tr("{0:,} kept")),
            (MoveState.MISSING, self.tr("{0:,} not found")),
        ):
            if batch.counts[state]:
                notes.append(words.format(batch.counts[state]))
        return "  ·  ".join(filter(None, notes))

    def _tip(self, entry: Branch | Move, column: int) -> str:
        if isinstance(entry, Move) and column in (Column.WHAT, Column.WHERE):
            return shown(entry.source if column == Column.WHAT else entry.location)
        return self._cells(entry)[column]

    def _icon(self, entry: Branch | Move, column: int) -> QIcon | None:
        if isinstance(entry, Move):
            return self._states[entry.state][1] if column == Column.STATE else None
        if entry.parent_number:
            return None
        if column == Column.STATE:
            return self._batch_state(entry.batch)[1]
        return self._kind_icons[entry.batch.kind] if column == Column.WHAT else None
