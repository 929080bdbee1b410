"""The watched inbox folder."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from shelver_engine.documents.inbox import Inbox
from shelver_engine.documents.walk import Found, Listing
from shelver_engine.progress import Progress
from shelver_engine.project.answers import Answers
from shelver_engine.project.inbox import (
    drop_departed,
    give_up_class,
    lies_among_examples,
    sure_on_arrival,
    to_list,
)
from shelver_engine.project.pile import add_documents
from shelver_engine.stored_paths import shown
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.session import Session
from shelver_gui.sorting.filing_flow import FilingFlow
from shelver_gui.widgets.banner import Action, Banner
from shelver_gui.widgets.questions import choose_folder

_POLL_MILLISECONDS = 1_000


class InboxFlow(Flow):
    folders_changed = Signal()
    settings_requested = Signal()

    def __init__(self, session: Session, filing: FilingFlow, banner: Banner) -> None:
        super().__init__(session)
        self._filing = filing
        self._banner = banner
        self._inbox: Inbox | None = None
        self._offered: Answers | None = None  # The answers that automatic filing last acted on.
        self._among_examples = False
        self._timer = QTimer(self, singleShot=True, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        session.closed.connect(self._timer.stop)

    def start(self) -> None:
        self.session.changed.connect(self._follow)
        self.session.changed.connect(self._file_sure)
        self.session.reviewed.connect(self._file_sure)
        self._follow()

    def choose(self) -> None:
        choose_folder(self.window, self.tr("The folder where new documents arrive"), self.watch)

    def watch(self, folder: Path | None) -> None:
        """Another folder starts without automatic filing, whatever the last one had."""
        self.session.change_settings(inbox=folder and str(folder), file_automatically=False)
        self.window.show_page(Page.CLASSIFY)

    def _follow(self) -> None:
        settings = self.session.overview.settings
        folder = Path(settings.inbox) if settings.inbox else None
        if folder != (self._inbox and self._inbox.folder):
            self._inbox = Inbox(folder) if folder else None
            self._among_examples = False
            self._timer.start()
            if folder:
                self.folders_changed.emit()  # It may have been a class until now.
                self.session.bridge.run(
                    "", "read", lambda _: lies_among_examples(self.project, folder), self._located
                )
        if not settings.file_automatically:
            self._offered = None
        self._describe()

    def _located(self, among_examples: bool) -> None:
        self._among_examples = among_examples
        self._describe()

    def _describe(self) -> None:
        settings = self.session.overview.settings
        banner, inbox = self._banner, self._inbox
        if inbox is None:
            banner.clear()
            return
        name, kind = shown(inbox.folder.name), "info"
        if any(skip.path == inbox.folder for skip in inbox.skipped):
            text, kind = self.tr("The inbox “{}” cannot be read.").format(name), "warn"
        elif self._among_examples:
            text = self.tr("The inbox “{}” lies among the examples, so it lists nothing.")
            text, kind = text.format(name), "warn"
        elif settings.file_automatically and settings.inbox_root:
            text = self.tr("Watching “{}”, and filing what is sure into “{}”.")
            text = text.format(name, shown(Path(settings.inbox_root).name))
        elif settings.file_automatically:
            text = self.tr("Watching “{}”, and filing what is sure.").format(name)
        else:
            text = self.tr("Watching “{}”.").format(name)
        if text != banner.text():
            change: Action = (self.tr("Settings…"), self.settings_requested.emit)
            if self._among_examples:
                change = (self.tr("Unlearn it"), lambda: self._give_up_class(inbox.folder))
            banner.show_message(text, kind, [change, (self.tr("Stop"), lambda: self.watch(None))])

    def _give_up_class(self, folder: Path) -> None:
        def done(_: None) -> None:
            self._inbox = None  # So that the files that it passed over are listed after all.
            self._follow()

        self.session.work(
            self.tr("Rescanning"), lambda it: give_up_class(self.project, folder, it), done
        )

    def _poll(self) -> None:
        if self._inbox:
            self.session.bridge.run(
                "", "inbox", self._inbox.poll, self._take, ended=self._timer.start
            )

    def _take(self, arrived: list[Found]) -> None:
        self._describe()
        if (inbox := self._inbox) and inbox.has_lost_any:
            # In the lane of the moves, so that a file that is being filed does not count as gone.
            self.session.work("", lambda _: drop_departed(self.project, inbox.folder), lane="files")

        def read(progress: Progress) -> None:
            waiting = tuple(to_list(self.project, arrived))
            add_documents(self.project, Listing(waiting, (), ()), progress)

        if arrived:
            self.session.work(self.tr("Reading the inbox"), read)

    def _file_sure(self) -> None:
        review, answers = self.session.review, self.session.review.answers
        if not (self._inbox and self.session.overview.settings.file_automatically):
            return
        # Only a fully trained classifier's "sure" has been measured.
        if answers and answers is not self._offered and answers.classifier.origin:
            self._offered = answers
            folder = self._inbox.folder
            self.session.bridge.run(
                "",
                "files",
                lambda _: sure_on_arrival(self.project, review, folder),
                lambda candidates: self._filing.file_unasked(candidates) if candidates else None,
            )
