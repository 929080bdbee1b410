"""Keeps the Inspector on what the user is looking at, and acts on what is taken in it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal

from shelver_engine import NEEDS_PERSON, Inspection, Outlook, ShelfPlace, typed_choice, typed_date
from shelver_engine.progress import Progress
from shelver_gui.inspector.numbering import NumberingFlow
from shelver_gui.inspector.panel import Inspector
from shelver_gui.inspector.subject_flow import SubjectFlow
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.project_page import Inspected, ProjectPage
from shelver_gui.session.session import Session

_LANE = "inspect"
_Found = tuple[Inspection | None, Outlook | None, ShelfPlace | None]


class InspectorFlow(Flow):
    item_decided = Signal(int, object)  # An item's id, and a `Choice`.
    text_decided = Signal(str, object)  # The same for a title that is only typed so far.

    def __init__(self, session: Session, pages: Mapping[Page, ProjectPage]) -> None:
        super().__init__(session)
        self.inspector = Inspector(session.bridge)
        self.numbering = NumberingFlow(session, self.inspector.call_number)
        self.subjects = SubjectFlow(session, self.inspector.subjects)
        self._pages = pages
        self._inspected: Inspected | None = None
        self._label: str | None = None  # The class whose reasons were asked for.
        self._shown_item: int | None = None
        self.inspector.class_viewed.connect(self._view_class)
        self.inspector.class_taken.connect(self._take)
        self.inspector.number_taken.connect(self._take)
        date = self.inspector.destination.date.field
        date.typed.connect(self._correct_date)
        date.left.connect(lambda: pages[Page.CLASSIFY].setFocus())
        self.inspector.call_number.left.connect(lambda: pages[Page.CLASSIFY].setFocus())
        session.reviewed.connect(self._follow)
        session.changed.connect(self._follow_document)
        session.page_changed.connect(self._follow)
        for page in pages.values():
            page.inspected_changed.connect(self._follow)

    def _follow(self) -> None:
        page, project = self._pages.get(self.window.page), self.project
        review, classifier = self.session.review, self.session.trainer.classifier
        inspected = (page and page.inspected()) or Inspected()
        if inspected != self._inspected:
            self._inspected, self._label = inspected, None
        label, only_subjects = self._label, self.session.overview.has_only_subjects
        self.subjects.follow(
            inspected if classifier or only_subjects else Inspected(item_id=inspected.item_id)
        )
        if example := inspected.example_id:
            self._show(lambda _: project.review.inspect_example(example))
        elif inspected.typed and classifier:
            self._show(
                lambda it: project.review.inspect_typed(classifier, inspected.typed, label, it)
            )
        elif (typed := inspected.typed) and only_subjects:
            self._show(lambda _: Inspection(typed, typed, None, (), "", None, None, (), {}, False))
        elif (item := inspected.item_id) and item in review.pile.rows:
            self._show(lambda _: project.review.inspect_item(review, item, label), item)
        elif self.window.page is Page.CLASSIFY:
            self._show_empty(self.tr("Select an item, or type a title, to see its scores and why."))
        else:
            self._show_empty(self.tr("Select an example to see its text."))

    def _follow_document(self) -> None:
        """A date, folder, name or call number can change while the list stays as it is."""
        if self.inspector.destination.isVisible() or self.inspector.call_number.isVisible():
            self._follow()

    def _show(self, work: Callable[[Progress], Inspection | None], item: int | None = None) -> None:
        review = self.session.review
        is_guess = bool(item) and review.states[review.pile.rows[item or 0]] in NEEDS_PERSON

        find_place = self.numbering.follow(item)

        def look(progress: Progress) -> _Found:
            """Together, so that nothing in the Inspector moves a moment after it appears."""
            outlook = self.project.dates.outlook(review, item, progress) if item else None
            return work(progress), outlook, find_place()

        def done(found: _Found) -> None:
            inspection, outlook, place = found
            self.numbering.show(place)
            if item != self._shown_item:
                self.inspector.destination.date.field.hand_in()
            self._shown_item = item
            self.inspector.destination.show_outlook(outlook, is_guess)
            if inspection is None:
                self.inspector.show_empty(self.tr("This example is no longer in the project."))
            elif inspection != self.inspector.inspection:
                self.inspector.show_item(inspection)

        self.session.bridge.run("", _LANE, look, done, latest_only=True)

    def _show_empty(self, text: str) -> None:
        self.session.bridge.drop(_LANE)
        self.numbering.follow(None)
        self.inspector.show_empty(text)

    def _view_class(self, label: str) -> None:
        self._label = label
        self._follow()

    def _correct_date(self, typed: str) -> None:
        if item := self._shown_item:
            dates = self.project.dates
            self.session.edit(self.tr("the date"), lambda: dates.correct(item, typed_date(typed)))

    def _take(self, class_or_number: str) -> None:
        choice = typed_choice(self.session.overview, class_or_number)
        if self._shown_item:
            self.item_decided.emit(self._shown_item, choice)
        elif self.inspector.inspection:
            self.text_decided.emit(self.inspector.inspection.text, choice)
