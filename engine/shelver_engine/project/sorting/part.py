"""Filing classified documents, and taking that back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.filing import filer
from shelver_engine.filing.filer import Outcome
from shelver_engine.filing.journal import Batch, BatchKind, Move
from shelver_engine.filing.names import ClassFolders
from shelver_engine.filing.patterns import Naming
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.learning.suggestions import Result
from shelver_engine.project.part import Part
from shelver_engine.project.review.decisions import decide
from shelver_engine.project.sorting.placing import save_naming
from shelver_engine.project.sorting.proposal import FilingPlan, Proposal, plan_for
from shelver_engine.project.sorting.proposing import propose, propose_example_moves
from shelver_engine.project.sources.folder_tree import FolderTree
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.decisions import Decision, Filing
from shelver_engine.stored_paths import shown


class Sorting(Part):
    """`into` holds a folder for each class. None stands for the example folders."""

    def propose(
        self, results: Iterable[Result], into: Path | None = None, progress: Progress = SILENT
    ) -> Proposal:
        """The sure and the decided documents, for a person to change before they are planned."""
        return propose(self._store, results, into, progress)

    def propose_examples(self, example_ids: Sequence[int]) -> Proposal:
        """The moves that would bring relabelled examples into the folders of their classes."""
        return propose_example_moves(self._store, example_ids)

    def plan(
        self,
        results: Iterable[Result] | Proposal,
        into: Path | str | None = None,
        *,
        copy: bool = False,
        naming: Naming | None = None,
        progress: Progress = SILENT,
    ) -> FilingPlan:
        """Where each file would go, and under what name. Nothing is touched.

        `naming` stands in for the project's own.
        """
        root = None if into is None else Path(into)
        if not isinstance(results, Proposal):
            results = self.propose(results, root, progress)
        return plan_for(results.named(naming or results.naming), root, copy, progress)

    def keep(self, proposal: Proposal, *, ticks: bool = True) -> Change | None:
        """Save a person's changes, so that the next plan has them. A class is their decision."""
        wishes, classes = {}, {}
        for row, request in enumerate(proposal.requests):
            item, decision, wish = proposal.candidate(row)
            if item.id:
                included = request.included if ticks else None
                wishes[item.id] = wish._replace(name=request.name, included=included)
                if request.label != decision.label:
                    classes[item.id] = Decision(request.label, by_person=True)
        with self._store.transaction():
            if wishes:
                self._store.wishes.save(wishes)
                save_naming(self._store, proposal.naming)
            return decide(self._store, classes) if classes else None

    def apply(
        self, plan: FilingPlan, progress: Progress = SILENT, *, automatic: bool = False
    ) -> Outcome:
        """Who chose each class is noted first, so that no guess comes back as an example."""
        store, steps, changed = self._store, [], {}
        guesses: dict[int | None, tuple[int, Decision]] = {}  # By filing.
        with store.transaction():
            ids = store.classes.ids(step.request.label for step in plan.included)
            for step in plan.included:
                item, decision, _ = plan.proposal.candidates[step.request.item_id]
                if step.request.label != decision.label:  # Changed in the plan.
                    decision = changed[item.id] = Decision(step.request.label, by_person=True)
                own = (ids[decision.label], decision.by_person, text_digest(item.text))
                filing = store.filings.add(Filing(item.id or None, *own))
                if item.id and not decision.by_person:
                    guesses[filing] = item.id, decision
                steps.append(replace(step, request=replace(step.request, item_id=filing)))
            self._note_folder_names(plan)
            decide(store, changed)
        plan = replace(plan, steps=tuple(steps))
        outcome = filer.apply(plan, store.journal, progress, automatic=automatic)
        try:  # The list must go on showing where a file went, whatever a later model suggests.
            decide(store, dict(guesses[m.item_id] for m in outcome.done if m.item_id in guesses))
        except ShelverError as error:  # The moves have happened, and must be reported.
            return replace(outcome, problem=outcome.problem or str(error))
        return outcome

    def undo(
        self,
        progress: Progress = SILENT,
        *,
        batch_id: int | None = None,
        move_ids: Iterable[int] | None = None,
    ) -> Outcome:
        """Take back some moves, a batch, or by default the latest batch that still stands."""
        outcome = filer.undo(self._store.journal, progress, batch_id=batch_id, move_ids=move_ids)
        try:
            with self._store.transaction():
                self._follow_undo(outcome.done)
        except ShelverError as error:  # As in `apply`.
            return replace(outcome, problem=outcome.problem or str(error))
        return outcome

    def history(self) -> list[Batch]:
        """Every batch of moves and every export, the newest first."""
        return self._store.journal.batches()

    def was_interrupted(self) -> bool:
        return bool(self._store.journal.unfinished())

    def recover(self) -> Outcome:
        """Settle the moves that a crash left half done."""
        return filer.reconcile(self._store.journal)

    def _note_folder_names(self, plan: FilingPlan) -> None:
        """A class such as "a:b" gets a folder of a safer name, which must lead back to it."""
        folders = ClassFolders(plan.root) if plan.root else None
        by_period = plan.proposal.placer.destinations.homes
        for label, request in {step.request.label: step.request for step in plan.included}.items():
            folder = folders.find(label, request.levels) if folders else request.folder
            if folder and label not in by_period:
                name = "/".join(folder.parts[-max(len(request.levels), 1) :])
                self._store.classes.add_alias(name, label)

    def _follow_undo(self, undone: Sequence[Move]) -> None:
        store, filings, items = self._store, self._store.filings.load(), []
        for move in undone:
            if move.item_id in filings and (item_id := filings[move.item_id].item_id):
                items.append(item_id)
                if move.restored and move.restored != move.source:  # Its old name had been taken.
                    store.items.rename(item_id, move.restored, shown(move.restored.name))
        self._keep_corrections([move for move in undone if move.kind is BatchKind.MOVE])
        decisions = store.decisions.load(store.classes.book().names, items)
        store.decisions.delete(item for item, one in decisions.items() if not one.by_person)
        # While the file lay among the examples, it stood in for the person's decision.
        store.decisions.make_examples(items)

    def _keep_corrections(self, undone: Sequence[Move]) -> None:
        """An example that goes back to another class's folder keeps the class that a person gave.

        The next scan would take that for a move by hand, so it must not know where the file was.
        """
        for corpus in self._store.corpora.load(CorpusKind.FOLDER):
            tree = FolderTree(corpus.path, corpus.folder_layout)
            paths = [
                tree.below(move.target)
                for move in undone
                if move.source.is_relative_to(corpus.path)
                and move.target.is_relative_to(corpus.path)
                if not tree.is_pile(source := tree.below(move.source)) and tree.label(source)
            ]
            self._store.examples.forget_found_class(corpus.id, paths)
