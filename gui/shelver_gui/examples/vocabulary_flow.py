"""Choosing where subject headings come from."""

from pathlib import Path

from shelver_engine.stored_paths import shown
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.session import Session
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.questions import choose_file, confirm


class VocabularyFlow(Flow):
    def __init__(self, session: Session, note: Banner) -> None:
        super().__init__(session)
        self._note = note
        session.changed.connect(self._follow)
        session.subjects.changed.connect(self._follow)
        self._follow()

    def choose(self) -> None:
        choose_file(self.window, self.tr("A vocabulary of subjects: SKOS, or a table"), self.load)

    def load(self, path: Path) -> None:
        def done(_: object) -> None:
            if vocabulary := self.session.overview.subjects.vocabulary:
                text = self.tr("Found {1:,} subjects in {0}.")
                self.window.tell(text.format(vocabulary.name, vocabulary.size), "good")

        if self.window.page is Page.WELCOME:
            self.window.show_page(Page.CLASSIFY)
        self.session.work(
            self.tr("Reading {}").format(shown(path.name)),
            lambda progress: self.project.subjects.use_vocabulary(path, progress),
            done,
            changes_items=False,
        )

    def _remove(self) -> None:
        confirm(
            self.window,
            self.tr("Remove the vocabulary from the project?"),
            self.tr("Subjects then come from your records' headings. Those you chose stay."),
            self.tr("Remove"),
            lambda: self.session.edit("", lambda: self.project.subjects.use_vocabulary(None)),
        )

    def _follow(self) -> None:
        state = self.session.overview.subjects
        text = " ".join(
            (self.tr("Subjects come {}.").format(state.summary), *self.project.subjects.notes())
        )
        action = (self.tr("Use a vocabulary…"), self.choose)
        if state.vocabulary:
            action = (self.tr("Remove the vocabulary…"), self._remove)
        self._note.show_message("" if state.is_empty else text, "info", [action])
