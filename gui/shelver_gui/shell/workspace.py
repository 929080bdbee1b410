"""An open project's pages and flows, and how they are joined."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from shelver_engine.project.desk import Desk, Snapshot
from shelver_engine.project.settings import change_options, change_settings
from shelver_engine.project.studying import load_study
from shelver_gui.classify.item_flow import ItemFlow
from shelver_gui.classify.page import ClassifyPage
from shelver_gui.examples.class_flow import ClassFlow
from shelver_gui.examples.example_flow import ExampleFlow
from shelver_gui.examples.page import ExamplesPage
from shelver_gui.examples.source_flow import SourceFlow
from shelver_gui.export.flow import ExportFlow
from shelver_gui.history.page import HistoryPage
from shelver_gui.quality.page import QualityPage
from shelver_gui.session.session import Session
from shelver_gui.settings.dialog import SettingsDialog
from shelver_gui.shell.inspecting import InspectorFlow
from shelver_gui.shell.sidebar import Page
from shelver_gui.sorting.filing_flow import FilingFlow
from shelver_gui.sorting.inbox_flow import InboxFlow
from shelver_gui.widgets.opening import reveal
from shelver_gui.widgets.questions import present

if TYPE_CHECKING:
    from shelver_gui.shell.window import MainWindow


class Workspace(QObject):
    def __init__(self, window: "MainWindow", desk: Desk, snapshot: Snapshot) -> None:
        super().__init__(window)
        self.window = window
        self.session = Session(window.bridge, desk, snapshot, self)
        self.sources = SourceFlow(self)
        self.classes = ClassFlow(self)
        self.examples = ExampleFlow(self)
        self.items = ItemFlow(self)
        self.filing = FilingFlow(self)
        self.inbox = InboxFlow(self)
        self.export = ExportFlow(self)
        self.examples_page = ExamplesPage(self)
        self.classify_page = ClassifyPage(self)
        self.quality_page = QualityPage(window.bridge)
        self.history_page = HistoryPage()
        self.inspecting = InspectorFlow(self)
        self._pages = (self.examples_page, self.classify_page, self.quality_page, self.history_page)
        for page in self._pages:
            window.pages.addWidget(page)
        window.inspector_holder.addWidget(self.inspecting.inspector)
        self._connect()
        self._follow()
        self.session.start()
        self.inbox.start()

    def resume(self) -> None:
        """Carry on with a project that was opened, not made."""
        self.window.show_page(Page.CLASSIFY if self.session.overview.classes else Page.EXAMPLES)
        self.filing.recover()
        self.sources.follow_folders()

    def dismantle(self) -> None:
        """The bridge has already been told to ignore this project's jobs."""
        window = self.window
        self.inbox.stop()
        self.session.trainer.stop()
        window.page_changed.disconnect(self._turn_page)
        window.encoder.changed.disconnect(self._use_encoder)
        window.show_page(Page.WELCOME)
        window.sidebar.show_panel(None)
        window.notice.clear()
        for dialog in window.findChildren(QDialog):
            dialog.blockSignals(True)
            dialog.reject()
        for page in self._pages:
            window.pages.removeWidget(page)
        inspector = self.inspecting.inspector
        window.inspector_holder.removeWidget(inspector)
        for part in (
            *self._pages,
            self.examples_page.panel,
            self.classify_page.panel,
            inspector,
            self,
        ):
            part.deleteLater()

    def take(self, paths: Sequence[Path], text: str) -> None:
        is_blank = not (self.session.overview.book.names or self.session.snapshot.pile.items)
        if self.window.page is Page.EXAMPLES and paths and is_blank and not self.window.bridge.jobs:
            self.window.projects.start_from(paths)  # So that it is named after what it holds.
        elif self.window.page is Page.EXAMPLES and paths:
            self.sources.add(paths)
        elif paths:
            self.items.add(paths)
        elif self.window.page is Page.CLASSIFY:
            self.items.add_lines(text)

    def find(self) -> None:
        if self.window.page is not Page.EXAMPLES:
            self.window.show_page(Page.CLASSIFY)
        page = self.examples_page if self.window.page is Page.EXAMPLES else self.classify_page
        page.search.setFocus()
        page.search.selectAll()

    def choose_method(self, method: str) -> None:
        self.session.edit("", lambda: change_options(self.session.project, method=method))

    def choose_sure_rate(self, rate: float) -> None:
        self.session.edit("", lambda: change_settings(self.session.project, sure_rate=rate))

    def settings(self) -> None:
        session = self.session
        dialog = SettingsDialog(session.overview.settings, self.window.encoder, self.window)
        dialog.chosen.connect(
            lambda changes: session.edit("", lambda: change_settings(session.project, **changes))
        )
        present(dialog)

    def reveal_project(self) -> None:
        reveal(self.session.project.path)

    def show_history(self) -> None:
        if self.window.page is Page.HISTORY:
            journal, show = self.session.project.journal, self.history_page.show_batches
            self.session.bridge.run(
                "", "history", lambda _: journal.batches(), show, latest_only=True
            )

    def _connect(self) -> None:
        quality, history = self.quality_page, self.history_page
        self.session.changed.connect(self._follow)
        self.session.editing.connect(self.window.notice.clear)  # Its Undo would be of older work.
        self.session.batch_reached.connect(self.filing.undo)
        self.window.page_changed.connect(self._turn_page)
        self.window.encoder.changed.connect(self._use_encoder)
        quality.method_chosen.connect(self.choose_method)
        quality.sure_rate_chosen.connect(self.choose_sure_rate)
        quality.relabel.connect(lambda example, label: self.examples.relabel([example], label))
        quality.dismiss.connect(self.examples.dismiss)
        quality.merge.connect(self.classes.merge)
        quality.teach_requested.connect(self._teach)
        history.undo_batch.connect(self.filing.undo)
        history.undo_moves.connect(lambda ids: self.filing.undo(move_ids=ids))

    def _follow(self) -> None:
        session, overview = self.session, self.session.overview
        self.window.menus.name_undo(session.snapshot.undo_name, session.snapshot.redo_name)
        self.quality_page.set_study(
            (lambda _: load_study(session.project)) if overview.example_count else None,
            (overview.learning_state, self.window.encoder.installations),
            overview.settings.sure_rate,
        )

    def _turn_page(self) -> None:
        panels = {Page.EXAMPLES: self.examples_page.panel, Page.CLASSIFY: self.classify_page.panel}
        self.window.sidebar.show_panel(panels.get(self.window.page))
        self.show_history()
        self.inspecting.follow()

    def _use_encoder(self) -> None:
        if self.window.encoder.installed and not self.window.encoder.busy:
            self.session.trainer.train()
            self._follow()

    def _teach(self) -> None:
        self.window.show_page(Page.CLASSIFY)
        self.classify_page.teach()
