"""Which documents may be filed, and where each would go."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import walk
from shelver_engine.filing.plan import Plan, Request, Step, reclassed, renamed, with_included
from shelver_engine.progress import Progress
from shelver_engine.project.learning.suggestions import Result
from shelver_engine.project.overview import load_overview
from shelver_engine.project.sorting.destinations import Destinations, load_destinations
from shelver_engine.project.sources.examples import Examples
from shelver_engine.store.decisions import Decision
from shelver_engine.store.examples import Standing
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown


class Candidate(NamedTuple):
    item: Item
    decision: Decision


class Staying(NamedTuple):
    path: Path
    reason: str


@dataclass(frozen=True)
class Proposal:
    """A request's `item_id` is a position in `candidates`. A row is a position in `requests`."""

    candidates: Sequence[Candidate]
    requests: Sequence[Request]
    undecided: Sequence[Staying] = ()  # Neither sure nor decided.
    held_back: Sequence[Staying] = ()  # The candidates that have no request.
    classes: Mapping[str, Request] = field(default_factory=dict)  # A pattern for each class.
    has_example_folders: bool = True

    def renamed(self, row: int, name: str) -> "Proposal":
        return self._with(row, renamed(self.requests[row], name))

    def reclassed(self, row: int, label: str) -> "Proposal":
        return self._with(row, reclassed(self.requests[row], self.classes[label]))

    def _with(self, row: int, request: Request) -> "Proposal":
        return replace(self, requests=[*self.requests[:row], request, *self.requests[row + 1 :]])


@dataclass(frozen=True)
class FilingPlan(Plan):
    proposal: Proposal  # Its requests are those of the steps.

    @classmethod
    def of(cls, plan: Plan, proposal: Proposal) -> "FilingPlan":
        requests = [step.request for step in plan.steps]
        return cls(plan.steps, plan.root, plan.copy, replace(proposal, requests=requests))

    def including(self, rows: Iterable[int], included: bool) -> "FilingPlan":
        return self.of(with_included(self, rows, included), self.proposal)

    @property
    def staying(self) -> list[Staying]:
        """Every document that the plan leaves where it is."""
        left_out = [_staying(step) for step in self.steps if not step.included]
        return [*self.proposal.undecided, *self.proposal.held_back, *left_out]


def _staying(step: Step) -> Staying:
    twin = step.duplicate_of and f"The same file is filed already, as {shown(step.duplicate_of)}."
    return Staying(step.request.source, step.problem or twin or "It was left out.")


def propose(
    store: Store, results: Iterable[Result], root: Path | None, progress: Progress
) -> Proposal:
    """Leave out what is filed already, and what is no longer the file that was classified."""
    by_place = {_place(file): result for result in results if (file := result.item.file)}
    verdicts = {place: result.verdict for place, result in by_place.items()}
    candidates = {at: Candidate(by_place[at].item, one) for at, one in verdicts.items() if one}
    undecided = [Staying(at, _doubt(one)) for at, one in by_place.items() if at not in candidates]
    destinations = load_destinations(store)
    counts = load_overview(store).classes
    labels = {*counts, *(each.decision.label for each in candidates.values())}
    classes = {label: destinations.request(0, Path(), label) for label in sorted(labels)}
    sorted_places = destinations.under(root, labels) if root else frozenset()
    documents = {found.path: found for found in walk(list(candidates), progress).documents}
    vanished = _vanished_folders(destinations, counts, root)
    requests, held_back = [], []
    for position, (file, (item, decision)) in enumerate(candidates.items()):
        progress.report("Checking the files", position, len(candidates))
        if file not in documents:
            reason = "It is no longer there, or it is not a document."
        elif destinations.is_example(documents[file]):
            reason = "It lies among the examples."
        elif destinations.is_sorted(file, sorted_places):
            reason = "It is in a class folder already."
        elif folder := vanished.get(decision.label):
            reason = f"The folder “{shown(folder)}” was renamed or removed. Rescan or train first."
        elif item.stamp not in (None, stamp_of(documents[file])):
            reason = "It has changed since it was read. Add it again."
        else:
            requests.append(replace(classes[decision.label], item_id=position, source=file))
            continue
        held_back.append(Staying(file, reason))
    has_folders = bool(destinations.folders)
    return Proposal(list(candidates.values()), requests, undecided, held_back, classes, has_folders)


def _place(file: Path) -> Path:
    """Equal for a file that two inputs both hold."""
    return Path(os.path.realpath(file.parent), file.name)


def _doubt(result: Result) -> str:
    if result.suggestion is None:
        return "It is still being classified."
    ranking = result.suggestion.ranking
    guess = f", perhaps {ranking[0].label}" if ranking else ""
    return f"{result.suggestion.status}{guess}. {result.suggestion.reason or ''}"


def _vanished_folders(
    destinations: Destinations, counts: Mapping[str, int], root: Path | None
) -> dict[str, Path]:
    """The folders of taught classes that have gone. To make one again might split its class."""
    real = os.path.realpath(root) if root else None
    return {
        label: folder
        for label, folder in destinations.folders.items()
        if counts.get(label)
        and (real is None or folder.is_relative_to(real))
        and not os.path.lexists(folder)
    }


def propose_example_moves(store: Store, example_ids: Sequence[int]) -> Proposal:
    destinations = load_destinations(store)
    relabelled = [
        each.id
        for each in store.examples.get(example_ids)
        if each.standing == Standing.EXAMPLE
        and each.row is None
        and each.found_class_id not in (None, each.class_id)
    ]
    candidates: list[Candidate] = []
    requests = []
    for example in Examples(store).details(relabelled).values():
        if example.source and example.source.exists():
            request = destinations.request(len(candidates), example.source, example.label)
            if request.folder and not example.source.is_relative_to(request.folder):
                item = Item(example.title, example.text)
                candidates.append(Candidate(item, Decision(example.label, by_person=True)))
                requests.append(request)
    return Proposal(candidates, requests, classes={each.label: each for each in requests})
