"""An open project's pages and flows. This is the one place where features meet."""

from PySide6.QtWidgets import QDialog

from shelver_engine import Project, Snapshot
from shelver_gui.classify.item_flow import ItemFlow
from shelver_gui.classify.page import ClassifyPage
from shelver_gui.examples.class_flow import ClassFlow
from shelver_gui.examples.example_flow import ExampleFlow
from shelver_gui.examples.page import ExamplesPage
from shelver_gui.examples.source_flow import SourceFlow
from shelver_gui.examples.vocabulary_flow import VocabularyFlow
from shelver_gui.export.flow import ExportFlow
from shelver_gui.groups.flow import GroupFlow
from shelver_gui.history.flow import HistoryFlow
from shelver_gui.inspector.flow import InspectorFlow
from shelver_gui.quality.flow import QualityFlow
from shelver_gui.rules.flow import RuleFlow
from shelver_gui.session.frame import Frame, Page
from shelver_gui.session.project_page import ProjectPage
from shelver_gui.session.session import Session
from shelver_gui.settings.flow import SettingsFlow
from shelver_gui.shelf.flow import ShelfFlow
from shelver_gui.sorting.filing_flow import FilingFlow
from shelver_gui.sorting.inbox_flow import InboxFlow


class Workspace:
    def __init__(self, window: Frame, project: Project, snapshot: Snapshot) -> None:
        self._window = window
        self.session = session = Session(window, project, snapshot)
        self.sources = SourceFlow(session)
        self.classes = ClassFlow(session)
        self.examples = ExampleFlow(session)
        self.examples_page = ExamplesPage(session, self.sources, self.classes, self.examples)
        self.vocabulary = VocabularyFlow(session, self.examples_page.subjects_note)
        self.items = ItemFlow(session)
        self.classify_page = ClassifyPage(session, self.items)
        self.rules = RuleFlow(session)
        self.groups = GroupFlow(session)
        self.filing = FilingFlow(session)
        self.inbox = InboxFlow(session, self.filing, self.classify_page.inbox_note)
        self.export = ExportFlow(session, self.classify_page.export)
        self.shelf = ShelfFlow(session, self.classify_page.table.selected_ids)
        self.settings = SettingsFlow(session)
        self.quality_page = QualityFlow(session).page
        self.history_page = HistoryFlow(session).page
        self.pages: dict[Page, ProjectPage] = {
            Page.EXAMPLES: self.examples_page,
            Page.CLASSIFY: self.classify_page,
            Page.QUALITY: self.quality_page,
            Page.HISTORY: self.history_page,
        }
        self.inspecting = InspectorFlow(session, self.pages)
        self._join()
        session.start()
        self.inbox.start()

    def resume(self) -> None:
        """Carry on with a project that was opened, not made."""
        overview = self.session.overview
        self._window.show_page(
            Page.CLASSIFY
            if overview.classes or overview.has_topics or overview.has_only_subjects
            else Page.EXAMPLES
        )
        self.filing.recover()
        self.sources.follow_folders()

    def start_from_names(self) -> None:
        self.classify_page.teach()
        self.classes.add()

    def make_rule(self) -> None:
        self.rules.make(self.classify_page.table.current_id)

    def show_rules(self) -> None:
        self.rules.show_all(self.classify_page.table.current_id)

    def find(self) -> None:
        if self._window.page is not Page.EXAMPLES:
            self._window.show_page(Page.CLASSIFY)
        page = self.examples_page if self._window.page is Page.EXAMPLES else self.classify_page
        page.search.setFocus()
        page.search.selectAll()

    def dismantle(self) -> None:
        """The bridge must be told next to ignore this project's jobs."""
        self.session.close()
        self._window.show_page(Page.WELCOME)
        self._window.notice.clear()
        for dialog in self._window.findChildren(QDialog):
            dialog.blockSignals(True)
            dialog.reject()
        pages = self.pages.values()
        for part in (*pages, *(page.panel for page in pages), self.inspecting.inspector):
            if part:
                part.deleteLater()

    def _join(self) -> None:
        self.sources.documents_found.connect(self.items.add_documents)
        self.sources.list_found.connect(self.items.add_list)
        self.examples.moves_proposed.connect(self.filing.show_plan)
        self.examples_page.panel.files_dropped.connect(self.items.add_as)

        self.classify_page.inbox_requested.connect(self.inbox.choose)
        self.classify_page.rule_requested.connect(self.rules.make)
        self.classify_page.rules.clicked.connect(self.show_rules)
        self.classify_page.groups.clicked.connect(self.groups.find)
        self.items.listed.connect(self.groups.offer)
        self.groups.filing_requested.connect(self.filing.plan)
        self.classify_page.file.clicked.connect(self.filing.plan)
        self.classify_page.labels.clicked.connect(self.shelf.print_labels)
        self.classify_page.export.clicked.connect(self.export.start)

        self.filing.folders_changed.connect(self.sources.follow_folders)
        self.inbox.folders_changed.connect(self.sources.follow_folders)
        self.inbox.settings_requested.connect(self.settings.start)

        self.inspecting.item_decided.connect(self.classify_page.decide_item)
        self.classify_page.deciding.along_with = self.inspecting.subjects.confirmation
        self.inspecting.subjects.confirmed.connect(self.classify_page.deciding.confirm)
        self.inspecting.inspector.subjects.left.connect(self.classify_page.table.setFocus)
        self.inspecting.text_decided.connect(self.classify_page.decide_typed)
        self.inspecting.inspector.example_opened.connect(self.examples_page.show_example)

        numbering, deciding = self.inspecting.numbering, self.classify_page.deciding
        numbering.drafted.connect(deciding.note_draft)
        numbering.confirmed.connect(deciding.confirm)
        numbering.box.patterns_requested.connect(self.shelf.change_patterns)
        deciding.decided.connect(numbering.forget_typing)
        deciding.number_refused.connect(numbering.edit)

        self.quality_page.relabel.connect(lambda one, label: self.examples.relabel([one], label))
        self.quality_page.renumber.connect(self.shelf.renumber)
        self.quality_page.dismiss.connect(self.examples.dismiss)
        self.quality_page.merge.connect(self.classes.merge)
        self.quality_page.teach_requested.connect(self.classify_page.teach)

        self.history_page.undo_batch.connect(self.filing.undo)
        self.history_page.undo_moves.connect(lambda ids: self.filing.undo(move_ids=ids))
