"""Every batch of moves and every export, with Undo."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractItemView,
    QPushButton,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from shelver_engine import Batch, BatchKind, Move
from shelver_engine.stored_paths import shown
from shelver_gui.history.tree import Branch, Column, HistoryModel
from shelver_gui.session.project_page import ProjectPage
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.labels import muted_label, page_title
from shelver_gui.widgets.layout import FLUSH, PAGE_MARGINS, column_of, row_of
from shelver_gui.widgets.opening import reveal
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.tables import Index
from shelver_gui.widgets.theme import icon

_WIDTHS = {Column.WHAT: 280, Column.WHERE: 190, Column.STATE: 120}


class HistoryPage(ProjectPage):
    undo_batch = Signal(int)
    undo_moves = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self._model = HistoryModel(self)
        self._opened: set[tuple[int, range]] = set()
        self.undo_button = primary_button("")
        self.undo_button.setIcon(icon("undo"))
        self.reveal_button = QPushButton(icon("folder"), self.tr("Show in folder"))
        self.banner = Banner()
        self.tree = QTreeView()
        self.details = plain_label()
        self.empty = EmptyState(
            "history",
            self.tr("Nothing has been filed yet"),
            self.tr(
                "Drop documents on the Classify page and file them, or export the results. "
                "Each batch is listed here, and can be undone at any time."
            ),
        )
        self._undo_action = self._action(self.undo_button)
        self._reveal_action = self._action(self.reveal_button)
        self.undo_button.clicked.connect(self._undo)
        self.reveal_button.clicked.connect(self._reveal)
        self._set_up_tree()
        self._lay_out()
        self.show_batches([])

    def show_batches(self, batches: Sequence[Batch]) -> None:
        """Open rows stay open, and the current row stays current unless a new batch has come."""
        newest = self._model.branches[0].batch.id if self._model.branches else None
        rows = []
        index = self.tree.currentIndex()
        while index.isValid():
            rows.append(index.row())
            index = index.parent()
        scrolled = self.tree.verticalScrollBar().value()

        self._model.show_batches(batches)
        for branch in self._model.branches:
            if branch.key in self._opened:
                self.tree.expand(self._model.index_of(branch))
        same = bool(batches and rows) and batches[0].id == newest
        for row in reversed(rows) if same else [0]:
            index = self._model.index(row, 0, index)
        self.tree.setCurrentIndex(index)
        self.tree.verticalScrollBar().setValue(scrolled if same else 0)
        self._stack.setCurrentIndex(1 if batches else 0)
        self.undo_button.setVisible(bool(batches))
        self.reveal_button.setVisible(bool(batches))
        self._follow_selection()

    def _action(self, button: QPushButton) -> QAction:
        """The button's twin in the context menu."""
        action = QAction(button.icon(), button.text(), self)
        action.triggered.connect(button.click)
        self.tree.addAction(action)
        return action

    def _set_up_tree(self) -> None:
        tree = self.tree
        self.setFocusProxy(tree)
        tree.setModel(self._model)
        tree.setAccessibleName(self.tr("Batches and their files"))
        tree.setUniformRowHeights(True)
        tree.setItemDelegate(_RoomyRows(tree))
        tree.setAlternatingRowColors(True)
        tree.setAllColumnsShowFocus(True)
        tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for column, width in _WIDTHS.items():
            tree.setColumnWidth(column, width)
        tree.selectionModel().selectionChanged.connect(self._follow_selection)
        tree.expanded.connect(lambda index: self._note_opened(index, opened=True))
        tree.collapsed.connect(lambda index: self._note_opened(index, opened=False))

    def _lay_out(self) -> None:
        head = row_of(page_title(self.tr("History")), None, self.reveal_button, self.undo_button)
        listing = QWidget()
        column_of(
            muted_label(self.tr("Undo a whole batch, or open it and select single files.")),
            self.tree,
            self.details,
            on=listing,
            grow=self.tree,
            margins=FLUSH,
        )
        # A long path must not widen the window.
        self.details.setMinimumWidth(1)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(listing)
        column_of(head, self.banner, self._stack, on=self, grow=self._stack, margins=PAGE_MARGINS)

    def _note_opened(self, index: QModelIndex, *, opened: bool) -> None:
        branch = self._model.at(index)
        if isinstance(branch, Branch):
            (self._opened.add if opened else self._opened.discard)(branch.key)

    def _selected(self) -> list[Branch | Move]:
        selection = self.tree.selectionModel().selection()
        return [
            self._model.at(self._model.index(row, 0, span.parent()))
            for span in map(selection.at, range(selection.count()))
            for row in range(span.top(), span.bottom() + 1)
        ]

    def _follow_selection(self) -> None:
        selected = self._selected()
        batch = _whole_batch(selected)
        count = batch.standing if batch else len(_standing_ids(selected))
        if batch and batch.kind is BatchKind.EXPORT:
            caption = self.tr("Undo export")
        elif batch:
            caption = self.tr("Undo batch")
        else:
            captions = self.tr("Undo"), self.tr("Undo 1 file"), self.tr("Undo {0:,} files")
            caption = captions[min(count, 2)].format(count)
        self.undo_button.setText(caption)
        self._undo_action.setText(caption)
        self.undo_button.setEnabled(count > 0)
        self._undo_action.setEnabled(count > 0)
        self.reveal_button.setEnabled(len(selected) == 1)
        self._reveal_action.setEnabled(len(selected) == 1)
        move = selected[0] if len(selected) == 1 else None
        self.details.setText(self._describe(move) if isinstance(move, Move) else "")
        self.details.setVisible(isinstance(move, Move))

    def _describe(self, move: Move) -> str:
        origin = self.tr("From: {0}").format(shown(move.source))
        lines = [self.tr("To: {0}").format(shown(move.target)), move.message]
        return "\n".join(filter(None, lines if move.kind is BatchKind.EXPORT else [origin, *lines]))

    def _undo(self) -> None:
        selected = self._selected()
        if batch := _whole_batch(selected):
            self.undo_batch.emit(batch.id)
        else:
            self.undo_moves.emit(_standing_ids(selected))

    def _reveal(self) -> None:
        entry = self._selected()[0]
        place = (entry if isinstance(entry, Move) else entry.moves[0]).location
        if reveal(place):
            self.banner.clear()
        else:
            message = self.tr("“{0}” is no longer there.").format(shown(place))
            self.banner.show_message(message, "warn", closable=True)


class _RoomyRows(QStyledItemDelegate):
    """Rows as high as those of the tables on other pages."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(super().sizeHint(option, index).width(), option.fontMetrics.height() + 12)


def _whole_batch(selected: Sequence[Branch | Move]) -> Batch | None:
    only = selected[0] if len(selected) == 1 else None
    return only.batch if isinstance(only, Branch) and not only.parent_number else None


def _standing_ids(selected: Sequence[Branch | Move]) -> list[int]:
    groups = ([entry] if isinstance(entry, Move) else entry.moves for entry in selected)
    return sorted({move.id for moves in groups for move in moves if move.stands})
