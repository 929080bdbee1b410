"""The watched inbox folder."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from shelver_engine import FolderWatch, Found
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
    nothing_ready = Signal()  # Automatic filing has looked at the list, and left it.

    def __init__(self, session: Session, filing: FilingFlow, banner: Banner) -> None:
        super().__init__(session)
        self._filing = filing
        self._banner = banner
        self._inbox: FolderWatch | None = None
        self._offered: object = None  # What automatic filing last acted on.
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
        self.session.edit("", lambda: self.project.inbox.watch(folder))
        self.window.show_page(Page.CLASSIFY)

    def _follow(self) -> None:
        settings = self.session.overview.settings
        folder = Path(settings.inbox) if settings.inbox else None
        if folder != (self._inbox and self._inbox.folder):
            self._inbox = FolderWatch(folder) if folder else None
            self._among_examples = False
            self._timer.start()
            if folder:
                self.folders_changed.emit()  # It may have been a class until now.
                self.session.bridge.run(
                    "",
                    "read",
                    lambda _: self.project.inbox.lies_among_examples(folder),
                    self._located,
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
            self.tr("Rescanning"), lambda it: self.project.inbox.give_up_class(folder, it), done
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
            self.session.work(
                "", lambda _: self.project.inbox.drop_departed(inbox.folder), lane="files"
            )

        if arrived:
            self.session.work(
                self.tr("Reading the inbox"), partial(self.project.inbox.take, arrived)
            )

    def _file_sure(self) -> None:
        review, settings = self.session.review, self.session.overview.settings
        offer = review.suggestions or (review if review.rules else None)
        if settings.file_automatically and offer is not self._offered:
            self._offered = offer
            self.session.bridge.run(
                "",
                "files",
                lambda _: self.project.inbox.ready(review),
                lambda ready: (
                    self._filing.file_unasked(ready) if ready else self.nothing_ready.emit()
                ),
            )
