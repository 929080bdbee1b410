"""The Examples page."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from shelver_engine import ExampleRow, Selection, Standing
from shelver_engine.progress import Progress
from shelver_gui.dialogs.class_picker import ClassPicker
from shelver_gui.examples.class_flow import ClassFlow
from shelver_gui.examples.example_flow import ExampleFlow
from shelver_gui.examples.nodes import EVERYTHING, example_nodes
from shelver_gui.examples.scope_bar import ScopeBar
from shelver_gui.examples.source_flow import SourceFlow
from shelver_gui.examples.table import ExamplesTable
from shelver_gui.session.frame import Page
from shelver_gui.session.project_page import Inspected, ProjectPage
from shelver_gui.session.session import Session
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.class_panel import ClassPanel
from shelver_gui.widgets.drops import EXAMPLE_ROWS
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.labels import muted_label, page_title
from shelver_gui.widgets.layout import FLUSH, PAGE_MARGINS, column_of, row_of, search_field
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.theme import icon

_Listing = tuple[list[ExampleRow], list[int], dict[int, int], bool]


class ExamplesPage(ProjectPage):
    panel: ClassPanel

    def __init__(
        self, session: Session, sources: SourceFlow, classes: ClassFlow, examples: ExampleFlow
    ) -> None:
        super().__init__()
        self._session = session
        self._sources, self._classes, self._examples = sources, classes, examples
        self._awaited: list[int] = []
        self.panel = ClassPanel(EXAMPLE_ROWS)
        self.panel.setAccessibleName(self.tr("Corpora and classes"))
        self.banner = Banner()
        self.subjects_note = Banner()
        self.scope = ScopeBar(session, sources, classes)
        self.search = search_field(self.tr("Search these examples"))
        self.table = ExamplesTable()
        self.count = muted_label()
        self.confirm = QPushButton(icon("check"), self.tr("Confirm"))
        self.change_class = QPushButton(icon("tag"), self.tr("Change class…"))
        self.remove = QPushButton(icon("remove"), self.tr("Remove…"))
        self.rescan = QPushButton(icon("rescan"), self.tr("Rescan"))
        self._body = QStackedWidget()
        self._body.addWidget(self._empty_state())
        self._body.addWidget(self._list())
        column_of(
            row_of(page_title(self.tr("Examples")), None, self.rescan, self._add_button()),
            self.banner,
            self.subjects_note,
            self._body,
            on=self,
            grow=self._body,
            margins=PAGE_MARGINS,
            spacing=8,
        )
        self.setFocusProxy(self.table)
        self._connect()

    def inspected(self) -> Inspected:
        return Inspected(example_id=self.table.current_id)

    def show_example(self, example_id: int) -> None:
        self._session.window.show_page(Page.EXAMPLES)
        self._awaited = [example_id]
        self.search.clear()
        self.panel.choose(EVERYTHING)
        self._list_examples()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _add_button(self) -> QPushButton:
        sources, classes = self._sources, self._classes
        button = QPushButton(icon("add"), self.tr("Add"))
        menu = QMenu(button)
        menu.addAction(self.tr("A &folder of class folders…"), sources.choose_folder)
        menu.addAction(self.tr("A &catalogue file…"), sources.choose_catalogue)
        menu.addSeparator()
        menu.addAction(self.tr("Classes by &name…"), classes.add)
        menu.addAction(self.tr("Ca&ptions for classes…"), classes.choose_captions)
        button.setMenu(menu)
        return button

    def _empty_state(self) -> EmptyState:
        empty = EmptyState(
            "examples",
            self.tr("Drop your sorted folders or a catalogue here"),
            self.tr("Shelver learns from what you have filed already. Your files are only read."),
        )
        empty.add_button(self.tr("Choose a folder…")).clicked.connect(self._sources.choose_folder)
        empty.add_button(self.tr("Name classes…")).clicked.connect(self._classes.add)
        return empty

    def _list(self) -> QWidget:
        buttons = row_of(self.count, self.confirm, self.change_class, self.remove, grow=self.count)
        body = QWidget()
        column_of(
            self.scope, self.search, self.table, buttons, on=body, grow=self.table, margins=FLUSH
        )
        return body

    def _connect(self) -> None:
        examples, table = self._examples, self.table
        self._session.changed.connect(self._follow)
        self.panel.chosen.connect(self._choose)
        self.panel.switched.connect(lambda key, on: self._sources.enable(key.corpus_id, on))
        self.panel.rows_dropped.connect(lambda label, ids: examples.relabel(ids, label))
        self._sources.selection_requested.connect(self.panel.choose)
        self.panel.customContextMenuRequested.connect(self._show_scope_menu)
        self.search.textChanged.connect(self._choose)
        self.rescan.clicked.connect(self._sources.rescan_all)
        self.confirm.clicked.connect(lambda: examples.confirm(table.selected_ids()))
        self.change_class.clicked.connect(self._pick_class)
        self.remove.clicked.connect(lambda: examples.remove(table.selected_ids()))
        table.picked.connect(self.inspected_changed)
        table.removal_asked.connect(self.remove.click)
        table.activated.connect(self._pick_class)
        table.customContextMenuRequested.connect(self._show_row_menu)

    def _selection(self) -> Selection:
        node = self.panel.current
        return node.key if node and isinstance(node.key, Selection) else EVERYTHING

    def _follow(self) -> None:
        if not self.isVisible():
            return
        overview = self._session.overview
        nodes = example_nodes(overview)
        self._body.setCurrentIndex(int(len(nodes) > 1 or bool(nodes[0].children)))
        self.panel.show_nodes(nodes, EVERYTHING)
        self._list_examples()
        lost = [part.corpus for part in overview.corpora if part.missing and part.corpus.enabled]
        waiting = sum(part.standings[Standing.UNCONFIRMED] for part in overview.corpora)
        if lost:
            text = self.tr("“{}” cannot be found. Its examples still count.").format(lost[0].name)
            action = (self.tr("Locate…"), lambda: self._sources.locate(lost[0]))
            self.banner.show_message(text, "warn", [action])
        elif waiting:
            one = self.tr("1 file that Shelver filed is not an example until you confirm it.")
            many = self.tr("{} files that Shelver filed are not examples until you confirm them.")
            action = (
                self.tr("Show"),
                lambda: self.panel.choose(Selection(standing=Standing.UNCONFIRMED)),
            )
            self.banner.show_message(counted(waiting, one, many), "info", [action])
        else:
            self.banner.clear()

    def _choose(self) -> None:
        self.table.start_over()
        self._list_examples()

    def _list_examples(self) -> None:
        project, node = self._session.project, self.panel.current
        selection = replace(self._selection(), search=self.search.text())
        self.scope.show_selection(selection, node.text if node else "")

        def work(_: Progress) -> _Listing:
            rows = project.examples.find(selection)
            ids = [row.id for row in rows]
            positions = {example_id: position for position, example_id in enumerate(ids)}
            return rows, ids, positions, any(row.standing == Standing.UNCONFIRMED for row in rows)

        self._session.bridge.run("", "examples", work, self._show_listing, latest_only=True)

    def _show_listing(self, listing: _Listing) -> None:
        rows, ids, positions, has_unconfirmed = listing
        self.table.listing.examples = rows
        self.table.show_rows(ids, positions)
        self.table.select(self._awaited)
        self._awaited = []
        self.count.setText(self.tr("{:,} listed").format(len(ids)) if ids else self.tr("None here"))
        self.confirm.setVisible(has_unconfirmed)
        for button in (self.change_class, self.remove):
            button.setEnabled(bool(ids))

    def _pick_class(self) -> None:
        if ids := self.table.selected_ids():
            relabel = self._examples.relabel
            ClassPicker(self.table, self._session.overview, "", lambda it: relabel(ids, it.label))

    def _show_scope_menu(self, at: QPoint) -> None:
        if not self.scope.menu.isEmpty():
            self.scope.menu.popup(self.panel.viewport().mapToGlobal(at))

    def _show_row_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for button in (self.confirm, self.change_class, self.remove):
            if button.isVisible() and button.isEnabled():
                menu.addAction(button.icon(), button.text(), button.click)
        menu.popup(self.table.viewport().mapToGlobal(at))
