"""What becomes of the documents in the watched folder."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import Found, Listing
from shelver_engine.errors import ShelverError
from shelver_engine.filing.filer import Outcome
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.items.part import inbox_mark, waiting_in
from shelver_engine.project.items.pile import add_documents, remove_items
from shelver_engine.project.learning.suggestions import Result
from shelver_engine.project.overview import load_overview
from shelver_engine.project.part import Part
from shelver_engine.project.review.review import NEEDS_PERSON, Review, State
from shelver_engine.project.sorting.destinations import load_destinations
from shelver_engine.project.sorting.part import Sorting
from shelver_engine.project.sources.folder_tree import with_inbox
from shelver_engine.project.sources.folders import scan_folder
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.stored_paths import from_stored, shown


class Inbox(Part):
    def watch(self, folder: Path | None) -> None:
        """Another folder starts without automatic filing, whatever the last one had."""
        self._store.settings.change(inbox=folder and str(folder), file_automatically=False)

    def take(self, arrived: Sequence[Found], progress: Progress = SILENT) -> list[int]:
        """List them, but for those in class folders, which it may contain, and those taken off."""
        store = self._store
        overview, destinations = load_overview(store), load_destinations(store)
        roots = {None, overview.settings.inbox_root, overview.settings.filing_root}
        places = frozenset().union(
            *(destinations.under(Path(root) if root else None, overview.classes) for root in roots)
        )
        unwanted = store.settings.passed_over()
        waiting = tuple(
            found
            for found in arrived
            if not (destinations.is_example(found) or destinations.is_sorted(found.path, places))
            and inbox_mark(found.path, stamp_of(found)) not in unwanted
        )
        return add_documents(store, Listing(waiting, (), ()), progress)

    def drop_departed(self, folder: Path) -> None:
        """Take off the list the undecided documents that were renamed or deleted there."""
        decided = self._store.decisions.item_ids()
        gone = [
            each.id
            for each in waiting_in(self._store, folder)
            if each.id not in decided and not os.path.lexists(from_stored(each.path))
        ]
        if gone and folder.is_dir():
            remove_items(self._store, gone)

    def lies_among_examples(self, folder: Path) -> bool:
        destinations = load_destinations(self._store)
        return destinations.is_sorted(folder, destinations.examples)

    def give_up_class(self, folder: Path, progress: Progress = SILENT) -> None:
        """Make a pile of the class folder that is being watched. Its files stay where they are."""
        place = Path(os.path.realpath(folder))
        for corpus in self._store.corpora.load(CorpusKind.FOLDER):
            if corpus.path == place.parent and corpus.folder_layout.holds_classes:
                layout = with_inbox(corpus.folder_layout, place.name)
                scan_folder(self._store, corpus.path, layout, progress, corpus)
                return
        raise ShelverError("Choose an inbox outside the class folders.")

    def ready(self, review: Review) -> list[Result]:
        """What may be filed unasked: what a fully trained classifier was sure of on arrival.

        One that has once waited for a person goes on waiting, or any edit that retrains could move
        a file that the user has seen stay. One in a subfolder may belong with those beside it.
        """
        settings, suggestions = self._store.settings.load(), review.suggestions
        if not (settings.inbox and settings.file_automatically):
            return []
        if suggestions and suggestions.classifier.is_provisional:
            return []
        states = {
            item.id: state
            for item, state in zip(review.pile.items, review.states, strict=True)
            if item.file and item.file.parent == Path(settings.inbox)
        }
        staying = NEEDS_PERSON | {State.LEFT_ALONE}
        doubtful = {item_id for item_id, state in states.items() if state in staying}
        waiting = self._store.settings.waiting_items()
        if not doubtful <= waiting:
            self._store.settings.set_waiting_items(doubtful | (waiting & review.pile.rows.keys()))
        sure = (item_id for item_id, state in states.items() if state is State.SURE)
        return [review.result(item_id) for item_id in sure if item_id not in waiting]

    def file(self, ready: Sequence[Result], progress: Progress = SILENT) -> Outcome:
        """One that has left the inbox before was put back on purpose, and stays."""
        before = {(text, from_stored(path).parent) for text, path in self._store.filings.sources()}
        new = [
            each
            for each in ready
            if (text_digest(each.item.text), (each.item.file or Path()).parent.resolve())
            not in before
        ]
        root = self._store.settings.load().inbox_root
        if new and root and not Path(root).is_dir():  # Its disk may be unplugged.
            raise ShelverError(f"The inbox cannot be filed: {shown(root)} cannot be found.")
        sorting = Sorting(self._store)
        plan = sorting.plan(new, root, progress=progress)
        if plan.obstacle and not plan.included:
            raise ShelverError(f"The inbox cannot be filed. {plan.obstacle}")
        outcome = sorting.apply(plan, progress, automatic=True)
        if asking := [step.request for step in plan.steps if step.request.question]:
            ids = {plan.proposal.candidates[request.item_id].item.id for request in asking}
            self._store.settings.set_waiting_items(self._store.settings.waiting_items() | ids)
        return replace(outcome, asking=tuple(shown(request.source.name) for request in asking))
