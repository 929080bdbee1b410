"""Each document's date, and where it would be filed by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from shelver_engine.documents.dates.dating import Dated
from shelver_engine.errors import ShelverError
from shelver_engine.filing.plan import Request
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.learning.suggestions import Suggestions
from shelver_engine.project.part import Part
from shelver_engine.project.review.review import Review, State
from shelver_engine.project.sorting.dates import Dates
from shelver_engine.project.sorting.destinations import load_destinations
from shelver_engine.project.sorting.placing import Placer, load_naming
from shelver_engine.project.sorting.proposal import Candidate, Proposal, plan_for
from shelver_engine.store.decisions import Decision
from shelver_engine.store.wishes import Wish
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.labels import NONE_OF_THESE


@dataclass(frozen=True)
class Outlook:
    """What filing would do with one document, in the class that the list shows."""

    dated: Dated | None
    folder: str = ""  # Empty if it has no class yet, or must stay.
    name: str = ""  # Empty if it keeps its own.
    makes_folder: bool = False
    problem: str | None = None


class Dating(Part):
    def of(self, suggestions: Suggestions, progress: Progress = SILENT) -> Sequence[Dated | None]:
        """One for each item. Only a document has a date."""
        dates, items = Dates(self._store), suggestions.items
        found: list[Dated | None] = [None] * len(items)
        wishes = self._store.wishes.load(item.id for item in items if item.id)
        for row, item in enumerate(items):
            if item.path and item.row is None:
                progress.report("Finding dates", row, len(items))
                given = wishes.get(item.id, Wish()).date
                found[row] = dates.of(item, suggestions.labels[row], given)
        return found

    def correct(self, item_id: int, day: date | None) -> Change:
        """None leaves the date to Shelver again."""
        wish = self._wish(item_id)
        return self._set_wish(item_id, wish._replace(date=str(day) if day else None, folder=None))

    def outlook(self, review: Review, item_id: int, progress: Progress = SILENT) -> Outlook | None:
        """None for a record, and for a document that is filed."""
        store, row = self._store, review.pile.rows[item_id]
        item, label, wish = review.pile.items[row], review.labels[row], self._wish(item_id)
        if item.file is None or item_id in review.pile.filed:
            return None
        dated, root = Dates(store).of(item, label, wish.date), store.settings.load().filing_root
        if twin := review.pile.duplicates.get(item_id):
            return Outlook(dated, problem=f"It is the same file as {shown(twin)}.")
        if review.states[row] is State.LEFT_ALONE:
            return Outlook(dated, problem="It is left where it is.")
        doubtful = review.suggestion(item_id) if review.states[row] is State.UNSURE else None
        stranger = doubtful.stranger if doubtful else None
        fits_none = stranger and stranger.chance > (review.confidences[row] or 0)
        if label is None or label == NONE_OF_THESE or fits_none:
            return Outlook(dated)
        proposal = Proposal(
            [Candidate(item, Decision(label, by_person=False), wish)],
            [Request(0, item.file, label, name=wish.name)],
            Placer(store, load_destinations(store)),
            load_naming(store),
        )
        try:
            plan = plan_for(proposal, Path(root) if root else None, False, progress)
        except ShelverError as error:
            return Outlook(dated, problem=str(error))
        (step,) = plan.steps
        name = "" if step.target.name == item.file.name else shown(step.target.name)
        return Outlook(dated, plan.folder_of(0), name, step.makes_folder, step.problem)

    def _wish(self, item_id: int) -> Wish:
        return self._store.wishes.load([item_id]).get(item_id, Wish())

    def _set_wish(self, item_id: int, wish: Wish) -> Change:
        before = self._wish(item_id)
        self._store.wishes.save({item_id: wish})
        return Change(lambda: self._set_wish(item_id, before), item_ids=(item_id,))
