"""Keeps the Inspector's subjects on the inspected item, and saves what is ticked there."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal

from shelver_engine import Change, GivenHeading, Item, SubjectSheet
from shelver_gui.inspector.subjects import SubjectsSection
from shelver_gui.session.flow import Flow
from shelver_gui.session.project_page import Inspected
from shelver_gui.session.session import Session

_LANE, _FIND_LANE = "subject-sheet", "subject-find"


class SubjectFlow(Flow):
    confirmed = Signal(int)  # Enter, on this item's headings.

    def __init__(self, session: Session, section: SubjectsSection) -> None:
        super().__init__(session)
        self._section = section
        self._inspected = Inspected()
        self._asked: object = None
        self._unsaved = 0
        self._enters = False
        section.chosen.connect(self._save)
        section.sought.connect(self._find)
        section.confirmed.connect(self._confirm)
        session.changed.connect(self._refresh)
        session.subjects.changed.connect(self._refresh)

    def follow(self, inspected: Inspected) -> None:
        if inspected != self._inspected:
            self._inspected, self._unsaved, self._enters = inspected, 0, False
            self._section.show_waiting()
        self._refresh()

    def enter(self) -> None:
        self.session.subjects.resume()
        self._enters = self._section.sheet is None
        if self._section.isVisible():
            self._section.enter()

    def confirmation(self, ids: Sequence[int]) -> Callable[[], Change] | None:
        """The ticked headings on show are confirmed with their item, if it is decided alone."""
        section, sheet = self._section, self._section.sheet
        if not (sheet and list(ids) == [sheet.item_id] and section.heading.isChecked()):
            return None
        if section.ticked or self.session.overview.has_only_subjects:
            return partial(self.project.subjects.decide, sheet.item_id, list(section.ticked))
        return None

    def _confirm(self) -> None:
        if (sheet := self._section.sheet) and sheet.item_id:
            self.confirmed.emit(sheet.item_id)

    def _refresh(self) -> None:
        session, section, typed = self.session, self._section, self._inspected.typed
        item = (
            Item(typed, typed)
            if typed
            else session.snapshot.pile.item(self._inspected.item_id or 0)
        )
        is_shown = bool(item and not item.problem and not session.overview.subjects.is_empty)
        section.setVisible(is_shown)
        suggester = session.subjects.suggester
        if not (item and is_shown and suggester):
            self._asked = None
            session.bridge.drop(_LANE)
            if is_shown or section.sheet:
                section.show_waiting(session.subjects.problem or self.tr("Learning the subjects…"))
            return
        asked = (suggester, item, session.snapshot.pile.headings.get(item.id), self._unsaved)
        if asked != self._asked or (section.sheet is None and not self._is_loading):
            self._asked, subjects = asked, self.project.subjects
            work = partial(subjects.sheet, suggester, item)
            session.bridge.run("", _LANE, work, self._show, latest_only=True)

    @property
    def _is_loading(self) -> bool:
        return any(job.lane == _LANE for job in self.session.bridge.jobs)

    def _show(self, sheet: SubjectSheet) -> None:
        if not self._unsaved:  # An earlier state would take back ticks that are on their way.
            self._section.show_sheet(sheet)
        if self._enters:
            self.enter()

    def _save(self, ticked: list[GivenHeading]) -> None:
        def saved() -> None:
            self._unsaved = max(self._unsaved - 1, 0)
            self._refresh()

        assert self._section.sheet
        self._unsaved += 1
        work = partial(self.project.subjects.decide, self._section.sheet.item_id, list(ticked))
        self.session.edit(self.tr("subject heading"), work, saved)

    def _find(self, typed: str) -> None:
        suggester, sheet = self.session.subjects.suggester, self._section.sheet
        if suggester and sheet:
            self.session.bridge.run(
                "",
                _FIND_LANE,
                lambda _: suggester.find(typed, sheet),
                partial(self._section.show_found, typed),
                latest_only=True,
            )
