"""The Classify page."""

from itertools import islice

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from shelver_engine import NEEDS_PERSON, UNDECIDED, Choice, Order, State
from shelver_gui.classify.deciding import Deciding
from shelver_gui.classify.item_flow import ItemFlow
from shelver_gui.classify.method_bar import MethodChoice, ModelNote, SureRate
from shelver_gui.classify.table import COLUMN_ORDERS, ItemsTable
from shelver_gui.session.class_nodes import class_nodes
from shelver_gui.session.frame import Page
from shelver_gui.session.project_page import Inspected, ProjectPage
from shelver_gui.session.session import Session
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.class_panel import ClassPanel, Node
from shelver_gui.widgets.drops import ITEM_ROWS
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.labels import muted_label, page_title
from shelver_gui.widgets.layout import FLUSH, PAGE_MARGINS, column_of, row_of, search_field
from shelver_gui.widgets.opening import open_file, reveal
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.theme import icon

_ALL = ()  # The key of the side panel's root, which no class can have.


class ClassifyPage(ProjectPage):
    inbox_requested = Signal()
    rule_requested = Signal(int)  # From this document.
    panel: ClassPanel

    def __init__(self, session: Session, items: ItemFlow) -> None:
        super().__init__()
        self._session = session
        self._items = items
        self._typed_last = False
        self._awaited: list[int] = []
        self.filter = QComboBox()
        self.search = search_field(self.tr("Search the list"))
        self.table = ItemsTable()
        self.deciding = Deciding(self._session, self.table)
        self.panel = ClassPanel(ITEM_ROWS)
        self.panel.setAccessibleName(self.tr("Classes"))
        self.method = MethodChoice(session)
        self.note = ModelNote(session)
        self.sure_rate = SureRate(session)
        self.inbox_note = Banner()
        self.groups = QPushButton(icon("groups"), self.tr("Groups…"))
        self.groups.setToolTip(self.tr("Propose new classes for the documents that fit none"))
        self.rules = QPushButton(icon("rule"), self.tr("Rules…"))
        self.typing = QLineEdit()
        self.typing.setPlaceholderText(self.tr("Type a title to see its class"))
        self.typing.setAccessibleName(self.typing.placeholderText())
        self.typing.setClearButtonEnabled(True)
        self.typing.setMaxLength(1_000_000)
        self.typing.setAcceptDrops(False)
        self._body = QStackedWidget()
        self._body.addWidget(self._empty_state())
        self._body.addWidget(self._list())

        method_label = plain_label(self.tr("&Method"), wrap=False)
        method_label.setBuddy(self.method)
        column_of(
            row_of(
                page_title(self.tr("Classify")),
                None,
                self.groups,
                self.rules,
                method_label,
                self.method,
            ),
            self.note,
            row_of(self.typing, self._add_button()),
            self.inbox_note,
            self._body,
            on=self,
            grow=self._body,
            margins=PAGE_MARGINS,
            spacing=8,
        )
        self._connect()
        self._show_review()

    def inspected(self) -> Inspected:
        """The title being typed, unless the user has since turned to the list."""
        is_typing = self._typed_last and not self.table.hasFocus()
        typed = self.typing.text().strip() if is_typing else ""
        return Inspected(item_id=self.table.current_id, typed=typed)

    def decide_item(self, item_id: int, choice: Choice) -> None:
        self.deciding.give([item_id], choice)
        self.table.setFocus()

    def decide_typed(self, text: str, choice: Choice) -> None:
        self._items.add_lines(text, choice)
        self.typing.clear()

    def teach(self) -> None:
        self._session.window.show_page(Page.CLASSIFY)
        self.teaching.setChecked(True)
        self.table.setFocus()

    def _look_at(self, *, typed: bool) -> None:
        self._typed_last = typed
        self.inspected_changed.emit()

    def _bring_into_view(self, item_ids: list[int]) -> None:
        """Once the review holds them; a filter that would hide them is lifted."""
        self._awaited = item_ids[:1]
        self.filter.setCurrentIndex(0)
        self.search.clear()
        self.panel.choose(_ALL)
        self._show_review()

    def _add_button(self) -> QPushButton:
        items, button = self._items, QPushButton(icon("add"), self.tr("Add"))
        menu = QMenu(button)
        menu.addAction(self.tr("&Files or a catalogue…"), items.choose_files)
        menu.addAction(self.tr("A f&older…"), items.choose_folder)
        menu.addAction(self.tr("&Watch an inbox folder…"), self.inbox_requested.emit)
        button.setMenu(menu)
        return button

    def _empty_state(self) -> EmptyState:
        empty = EmptyState(
            "inbox",
            self.tr("Drop new documents or a catalogue here"),
            self.tr(
                "You can also paste a list of titles, or type one above. "
                "Shelver suggests a class for each, and moves nothing until you say so."
            ),
        )
        items = self._items
        empty.add_button(self.tr("Choose files…")).clicked.connect(items.choose_files)
        empty.add_button(self.tr("Choose a folder…")).clicked.connect(items.choose_folder)
        return empty

    def _list(self) -> QWidget:
        self._filters = [
            (self.tr("All"), frozenset(State)),
            (self.tr("To decide"), UNDECIDED),
            (self.tr("Need you"), NEEDS_PERSON),
            *((name, frozenset({state})) for state, name in self.table.items.state_names.items()),
        ]
        self.filter.setAccessibleName(self.tr("Show by status"))
        self.filter.addItems([name for name, _ in self._filters])
        self.filter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.filter.setMaxVisibleItems(len(self._filters))
        self.teaching = QCheckBox(self.tr("Teach me next"))
        self.teaching.setToolTip(self.tr("Put first the items whose answers teach Shelver most"))
        self.hint = muted_label()
        self.accept_sure = QPushButton(icon("check-all"), "")
        self.file = primary_button(self.tr("File documents…"))
        self.file.setIcon(icon("move"))
        self.export = QPushButton(icon("export"), self.tr("Export…"))
        self.labels = QPushButton(icon("tag"), self.tr("Labels…"))
        body = QWidget()
        column_of(
            row_of(self.filter, self.search, self.teaching),
            self.table,
            self.hint,
            self.sure_rate,
            row_of(self.accept_sure, None, self.labels, self.export, self.file),
            on=body,
            grow=self.table,
            margins=FLUSH,
        )
        return body

    def _connect(self) -> None:
        items, session = self._items, self._session
        items.listed.connect(self._bring_into_view)
        session.reviewed.connect(self._show_review)
        session.changed.connect(self._show_classes)
        self.filter.currentIndexChanged.connect(
            lambda at: session.show(states=self._filters[at][1])
        )
        self.search.textChanged.connect(lambda text: session.show(search=text))
        self.teaching.toggled.connect(self._order_to_teach)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._order_by_column)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.table.removal_asked.connect(lambda: items.remove(self.table.selected_ids()))
        self.table.doubleClicked.connect(lambda: self.deciding.pick())
        self.table.picked.connect(self.inspected_changed)
        self.table.pressed.connect(lambda: self._look_at(typed=False))
        self.typing.textChanged.connect(lambda: self._look_at(typed=True))
        self.typing.returnPressed.connect(self._list_typed)
        self.typing.textEdited.connect(self._list_pasted)
        self.accept_sure.clicked.connect(items.accept_sure)
        self.panel.chosen.connect(self._filter_by_class)
        self.panel.files_dropped.connect(items.add_as)
        self.panel.rows_dropped.connect(lambda label, ids: self.deciding.give(ids, Choice(label)))

    def _list_pasted(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            self._list_typed()

    def _list_typed(self) -> None:
        self._items.add_lines(self.typing.text())
        self.typing.clear()

    def _filter_by_class(self) -> None:
        key = self.panel.current and self.panel.current.key
        label = key if isinstance(key, str) else None
        if label != self._session.view.label:
            self._session.show(label=label)

    def _order_by_column(self, column: int, direction: Qt.SortOrder) -> None:
        with QSignalBlocker(self.teaching):
            self.teaching.setChecked(False)
        order = COLUMN_ORDERS[column] if column >= 0 else Order.ADDED
        self._session.show(order=order, descending=direction is Qt.SortOrder.DescendingOrder)

    def _order_to_teach(self, teach: bool) -> None:
        with QSignalBlocker(header := self.table.horizontalHeader()):
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.start_over()
        self.table.setFocus()
        self._session.show(order=Order.TEACHING if teach else Order.ADDED, descending=False)

    def _show_review(self) -> None:
        review = self._session.review
        counts = review.state_counts
        if (
            self.teaching.isChecked()
            and review.suggestions
            and not self.table.items.review.suggestions
        ):
            self.table.start_over()  # The first suggestions bring a whole new order.
        self.table.show_review(review)
        was_empty = self._body.currentIndex() == 0
        self._body.setCurrentIndex(1 if review.pile.items else 0)
        self.setFocusProxy(self.table if review.pile.items else self.typing)
        if was_empty and not self._awaited:  # The work resumes where it was left.
            self._awaited = list(islice(review.undecided_from(0), 1))
        if self.table.select(self._awaited) or was_empty:
            self._awaited = []
            if self.isVisible() and review.pile.items and not self.typing.isModified():
                self.table.setFocus()
        for at, (name, states) in enumerate(self._filters):
            self.filter.setItemText(at, f"{name} ({sum(counts[state] for state in states):,})")
        hint = self.tr(
            "Enter accepts, 1–5 takes another, Space finds any, + makes a class, − is none."
        )
        layout = self._session.overview.layout
        self.labels.setVisible(is_numbered := layout is not None and layout.rules.is_numbered)
        if is_numbered and not self._session.overview.subjects.is_empty:
            hint = self.tr("Enter or 1–5 confirms, with the ticked headings. F2 and F3 edit.")
        elif is_numbered:
            hint = self.tr(
                "Enter confirms, F2 edits the number, 1–5 takes another, Space finds any."
            )
        self.hint.setText(hint if review.shown else self.tr("No item matches the filter."))
        self._suit_subjects()
        self.accept_sure.setText(self.tr("Accept all sure ({:,})").format(counts[State.SURE]))
        self.accept_sure.setEnabled(counts[State.SURE] > 0)
        self.file.setVisible(review.document_count > 0)
        self.groups.setVisible(review.document_count > 0)
        self.rules.setVisible(review.document_count > 0 or bool(self._session.overview.rules))
        self._show_classes()

    def _suit_subjects(self) -> None:
        is_all = self._session.overview.has_only_subjects
        if is_all and self._session.review.shown:
            self.hint.setText(self.tr("Enter confirms the ticked headings, and F3 changes them."))
        typing = (
            self.tr("Type a title to see its subjects") if is_all else self.typing.accessibleName()
        )
        self.typing.setPlaceholderText(typing)
        items = self.table.items
        items.headers = (
            items.headers[0],
            self.tr("Subjects") if is_all else self.tr("Class"),
            *items.headers[2:],
        )
        self.table.setColumnHidden(2, is_all)
        for control in (self.accept_sure, self.sure_rate):
            control.setHidden(is_all)

    def _show_classes(self) -> None:
        review, overview = self._session.review, self._session.overview
        nodes = class_nodes(overview, review.tree, review.label_counts, str)
        root = Node(_ALL, self.tr("All classes"), len(review.pile.items), children=nodes)
        self.panel.show_nodes([root], _ALL)

    def _show_menu(self, at: QPoint) -> None:
        pile, items = self._session.review.pile, self._items
        item, ids = pile.item(self.table.current_id or 0), self.table.selected_ids()
        if item is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(self.tr("&Accept\tEnter"), lambda: self.deciding.take_rank(0))
        menu.addAction(self.tr("&Choose a class…\tSpace"), self.deciding.pick)
        menu.addAction(self.tr("Make a &new class…\t+"), self.deciding.make_class)
        menu.addAction(self.tr("None of &these\t-"), self.deciding.turn_down)
        if any(each in pile.decisions for each in ids):
            menu.addAction(self.tr("Clear the &decision"), self.deciding.take_back)
        if file := pile.filed.get(item.id, item.file):
            menu.addAction(self.tr("Make a r&ule…"), lambda: self.rule_requested.emit(item.id))
            menu.addSeparator()
            menu.addAction(self.tr("&Open"), lambda: open_file(file))
            menu.addAction(self.tr("Show in &folder"), lambda: reveal(file))
            menu.addAction(self.tr("Read as a &list of items…"), lambda: items.read_as_list(item))
        menu.addSeparator()
        menu.addAction(self.tr("&Remove from the list\tDelete"), lambda: items.remove(ids))
        menu.popup(self.table.viewport().mapToGlobal(at))
