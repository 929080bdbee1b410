"""The table of items and their suggestions."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from shelver_engine import Order, Review, State, confidence_text
from shelver_engine.stored_paths import shown
from shelver_gui.widgets.drops import ITEM_ROWS
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.rows_table import RowsModel, RowsTable
from shelver_gui.widgets.tables import BarDelegate, Index, Role
from shelver_gui.widgets.theme import icon, tone

COLUMN_ORDERS = (Order.TITLE, Order.LABEL, Order.CONFIDENCE, Order.STATE)
_LOOKS = {
    State.WAITING: ("rescan", "muted"),
    State.SURE: ("check", "good"),
    State.UNSURE: ("question", "warn"),
    State.NO_EVIDENCE: ("blocked", "muted"),
    State.UNREADABLE: ("warning", "bad"),
    State.ACCEPTED: ("check-all", "good"),
    State.CONFIRMED: ("person", "accent"),
    State.LEFT_ALONE: ("blocked", "muted"),
    State.DUPLICATE: ("info", "warn"),
    State.FILED: ("folder", "muted"),
}
_ELIDING = Role.UserRole + 1
_LEFT = Qt.TextElideMode.ElideLeft
_SHORTCUT_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class ItemsModel(RowsModel):
    def __init__(self) -> None:
        super().__init__()
        self.headers = (self.tr("Item"), self.tr("Class"), self.tr("Confidence"), self.tr("Status"))
        self.review = Review()
        self.state_names = {
            State.UNSURE: self.tr("Unsure"),
            State.NO_EVIDENCE: self.tr("No evidence"),
            State.UNREADABLE: self.tr("Unreadable"),
            State.WAITING: self.tr("Waiting"),
            State.SURE: self.tr("Sure"),
            State.ACCEPTED: self.tr("Accepted"),
            State.CONFIRMED: self.tr("Confirmed"),
            State.LEFT_ALONE: self.tr("Left alone"),
            State.DUPLICATE: self.tr("Duplicate"),
            State.FILED: self.tr("Filed"),
        }
        self._icons = {state: icon(*look) for state, look in _LOOKS.items()}

    def cells(self, position: int) -> Sequence[Mapping[int, Any]]:
        review, item_id = self.review, self.rows[position]
        row = review.pile.rows[item_id]
        item, state, confidence = (
            review.pile.items[row],
            review.states[row],
            review.confidences[row],
        )
        decision, suggestion = review.pile.decisions.get(item_id), review.suggestion(item_id)
        reason = (suggestion.reason if suggestion and not decision else None) or item.problem
        if decision and decision.by_person:
            confidence = None  # Shelver's view no longer matters.
        label = (decision and decision.call_number) or review.labels[row] or ""
        if review.suggestions is None:
            label = label or review.pile.headings.get(item_id, "")
        by_rule = self.tr("By rule") if item_id in review.rules and not decision else ""
        if state is State.LEFT_ALONE:
            label = ""
        if broader := review.broader(item_id):
            sure = self.tr("Sure that it is somewhere in {}.").format(broader)
            reason = f"{sure} {reason}"
            if not label.startswith(broader):
                label = self.tr("{} (in {})").format(label, broader)
        stranger = suggestion.plain_stranger if suggestion and not decision else None
        if stranger:
            under, confidence = stranger.under, stranger.chance
            label = self.tr("New in {}?").format(under) if under else self.tr("None of these?")
        if twin := review.pile.duplicates.get(item_id):
            reason = self.tr("The same file as {}.").format(shown(twin))
        file = review.pile.filed.get(item_id, item.file)
        return (
            {
                Role.DisplayRole: item.title[:300] or self.tr("Record {}").format(item.row),
                _ELIDING: Qt.TextElideMode.ElideMiddle if file else None,
                Role.ToolTipRole: plain_tooltip(shown(file) if file else item.title[:1000]),
            },
            {
                Role.DisplayRole: label or reason,
                _ELIDING: _LEFT if "/" in label and file and not stranger else None,
                Role.ForegroundRole: None if label and not stranger else tone("muted"),
                Role.ToolTipRole: plain_tooltip(label or reason or ""),
            },
            {
                Role.DisplayRole: by_rule if confidence is None else confidence_text(confidence),
                Role.UserRole: confidence,
            },
            {
                Role.DisplayRole: self.state_names[state],
                Role.DecorationRole: self._icons[state],
                Role.ToolTipRole: plain_tooltip(" ".join(filter(None, (reason, item.note)))),
                Role.AccessibleDescriptionRole: reason,
            },
        )


class _NameDelegate(QStyledItemDelegate):
    """Files' names and nested classes often differ only at the end, and titles at the start."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if (mode := index.data(_ELIDING)) is not None:
            option.textElideMode = Qt.TextElideMode(mode)


class ItemsTable(RowsTable):
    accepted = Signal()
    typed = Signal(str)
    removal_asked = Signal()

    def __init__(self) -> None:
        self.items = ItemsModel()
        super().__init__(self.items, ITEM_ROWS)
        self.setAccessibleName(self.tr("Items to classify"))
        for column in (0, 1):
            self.setItemDelegateForColumn(column, _NameDelegate(self))
        self.setItemDelegateForColumn(2, BarDelegate(self))
        header, width = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, width("New in Money/Insurance?") + 14)
        header.resizeSection(2, width(self.items.headers[2]) + 14)
        header.resizeSection(3, max(map(width, self.items.state_names.values())) + 30)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def show_review(self, review: Review) -> None:
        self.items.review = review
        self.show_rows(review.shown, review.positions)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = event.key(), event.text()
        if event.modifiers() & _SHORTCUT_KEYS:
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accepted.emit()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_asked.emit()
        elif text and text.isprintable():
            self.typed.emit(text.strip())
        else:
            super().keyPressEvent(event)
