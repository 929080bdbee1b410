"""From items that have no class to new classes."""

from PySide6.QtCore import Signal

from shelver_engine import LEAST_PILE, Grouping
from shelver_gui.groups.dialog import GroupsDialog
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.session import Session
from shelver_gui.widgets.questions import present


class GroupFlow(Flow):
    filing_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_due = False
        session.reviewed.connect(self._go_on)

    def offer(self, item_ids: list[int]) -> None:
        """A pile has arrived. With no class to suggest, groups are the way on."""
        overview, pile = self.session.overview, self.session.snapshot.pile
        if not (overview.classes or overview.layout) and len(item_ids) >= LEAST_PILE:
            self._is_due = bool((first := pile.item(item_ids[0])) and first.file)
            self._go_on()

    def find(self) -> None:
        self.window.show_page(Page.CLASSIFY)
        self.session.when_settled(self._find)

    def _go_on(self) -> None:
        if self._is_due and self.session.review.pile.items is self.session.snapshot.pile.items:
            self._is_due = False
            if not self.session.overview.classes:
                self._find()

    def _find(self) -> None:
        review = self.session.review
        self.session.bridge.run(
            self.tr("Finding groups"),
            "groups",
            lambda progress: self.project.groups.propose(review, progress),
            self._show,
            latest_only=True,
        )

    def _show(self, grouping: Grouping) -> None:
        if grouping.groups:
            dialog = GroupsDialog(self.session.bridge, grouping, self.window)
            dialog.chosen.connect(self._adopt)
            present(dialog)
        elif grouping.items:
            self.window.tell(
                self.tr(
                    "The items that fit no class form no group. Press + to make a class for one."
                )
            )
        else:
            self.window.tell(self.tr("The list holds no items that lack a class."))

    def _adopt(self, grouping: Grouping) -> None:
        def done() -> None:
            file = (self.tr("File them…"), self.filing_requested.emit)
            self.window.tell(
                self.tr("The groups are classes now, and Shelver learns from them."),
                "good",
                [file] if self.session.review.document_count else [],
            )

        self.session.edit(self.tr("groups"), lambda: self.project.groups.adopt(grouping), done)
