"""The documents to be filed, as a person may change them, and the plan that follows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from shelver_engine.filing.patterns import Naming
from shelver_engine.filing.plan import Plan, Request, Step, make_plan, renamed, with_included
from shelver_engine.progress import Progress
from shelver_engine.project.sorting.placing import Placement, Placer
from shelver_engine.store.decisions import Decision
from shelver_engine.store.items import Item
from shelver_engine.store.wishes import Wish
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.tree import ClassTree


class Candidate(NamedTuple):
    item: Item
    decision: Decision
    wish: Wish = Wish()


class Staying(NamedTuple):
    path: Path
    reason: str


@dataclass(frozen=True)
class Proposal:
    """A request's `item_id` is a position in `candidates`. A row is a position in `requests`."""

    candidates: Sequence[Candidate]
    requests: Sequence[Request]
    placer: Placer
    naming: Naming = field(default_factory=Naming)
    undecided: Sequence[Staying] = ()  # Neither sure nor decided.
    held_back: Sequence[Staying] = ()  # The candidates that have no request.
    tree: ClassTree = field(default_factory=ClassTree)  # Of the classes that a file can be given.

    @property
    def has_example_folders(self) -> bool:
        return bool(self.placer.destinations.folders)

    def candidate(self, row: int) -> Candidate:
        return self.candidates[self.requests[row].item_id]

    def named(self, naming: Naming) -> "Proposal":
        return replace(self, naming=naming)

    def renamed(self, row: int, name: str) -> "Proposal":
        """No name leaves it to the pattern again."""
        request = self.requests[row]
        return self._with({row: renamed(request, name) if name else replace(request, name=None)})

    def reclassed(self, rows: Iterable[int], label: str) -> "Proposal":
        return self._with({row: replace(self.requests[row], label=label) for row in rows})

    def dated(self, row: int, day: date | None) -> "Proposal":
        return self._wishing([row], date=day and day.isoformat(), folder=None)

    def put_into(self, rows: Iterable[int], folder: str) -> "Proposal":
        """`folder` is one of a placement's choices."""
        return self._wishing(rows, folder=folder)

    def _with(self, changed: Mapping[int, Request]) -> "Proposal":
        return replace(self, requests=[changed.get(*pair) for pair in enumerate(self.requests)])

    def _wishing(self, rows: Iterable[int], **changes: Any) -> "Proposal":
        candidates = list(self.candidates)
        for at in (self.requests[row].item_id for row in rows):
            candidates[at] = candidates[at]._replace(wish=candidates[at].wish._replace(**changes))
        return replace(self, candidates=candidates)


@dataclass(frozen=True)
class FilingPlan(Plan):
    proposal: Proposal  # Its requests are those of the steps.
    placements: Sequence[Placement]  # One for each step.
    habit_name: str | None  # What one of its files is called if it follows its folder's habit.

    def folder_of(self, row: int) -> str:
        """As a person would name it: from the destination down. Empty if it has none yet."""
        step = self.steps[row]
        if step.problem and not step.in_place:
            return ""
        folder = step.target.parent
        base = self.root or step.request.base or (step.request.folder or folder).parent
        return _below(folder, base)

    def including(self, rows: Iterable[int], included: bool) -> "FilingPlan":
        steps = with_included(self, rows, included).steps
        return replace(self, steps=steps, proposal=_as_planned(self.proposal, steps))

    @property
    def staying(self) -> list[Staying]:
        """Every document that the plan leaves where it is."""
        left_out = [_staying(step) for step in self.steps if not step.included]
        return [*self.proposal.undecided, *self.proposal.held_back, *left_out]


def plan_for(proposal: Proposal, root: Path | None, copy: bool, progress: Progress) -> FilingPlan:
    placer, habits = proposal.placer, Naming(follows_habits=True)
    requests, placements, habit_name = [], [], None
    for row, request in enumerate(proposal.requests):
        progress.report("Finding dates and folders", row, len(proposal.requests))
        item, _, wish = proposal.candidate(row)
        placed, placement = placer.place(request, item, wish, proposal.naming)
        requests.append(placed)
        placements.append(placement)
        if habit_name is None and not request.duplicate_of and placer.habit(request.label):
            habit_name = placer.place(request, item, wish, habits)[0].proposed_name
    steps = (plan := make_plan(requests, root, copy, progress)).steps
    return FilingPlan(steps, plan.root, copy, _as_planned(proposal, steps), placements, habit_name)


def _as_planned(proposal: Proposal, steps: Sequence[Step]) -> Proposal:
    return replace(proposal, requests=[step.request for step in steps])


def _staying(step: Step) -> Staying:
    twin = step.duplicate_of and f"It is the same file as {shown(step.duplicate_of)}."
    return Staying(step.request.source, twin or step.problem or "It was left out.")


@lru_cache(maxsize=10_000)
def _below(folder: Path, base: Path) -> str:
    return shown(folder.relative_to(base).as_posix() if folder.is_relative_to(base) else folder)
