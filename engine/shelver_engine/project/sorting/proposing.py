"""Which documents may be filed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from shelver_engine.documents.stamps import stamp_of
from shelver_engine.documents.walk import walk
from shelver_engine.filing.plan import Request
from shelver_engine.progress import Progress
from shelver_engine.project.items.duplicates import find_duplicates
from shelver_engine.project.items.pile import filed_items
from shelver_engine.project.learning.suggestions import Result
from shelver_engine.project.overview import load_overview
from shelver_engine.project.sorting.destinations import Destinations, load_destinations
from shelver_engine.project.sorting.placing import Placer, load_naming
from shelver_engine.project.sorting.proposal import Candidate, Proposal, Staying
from shelver_engine.project.sources.examples import Examples
from shelver_engine.store.decisions import Decision
from shelver_engine.store.examples import Standing
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.store.wishes import Wish
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.labels import NONE_OF_THESE


def propose(
    store: Store, results: Iterable[Result], root: Path | None, progress: Progress
) -> Proposal:
    """Leave out what is filed already, and what is no longer the file that was classified."""
    results, filed = list(results), filed_items(store)
    twins = find_duplicates(store, [result.item for result in results], filed, root)
    files = {
        at: _place(file)
        for at, result in enumerate(results)
        if (file := result.item.file) and result.item.id not in filed
    }
    by_place = {place: results[at] for at, place in files.items()}
    twins_by_place = {files[at]: twin for at, twin in twins.items()}
    wishes = store.wishes.load(result.item.id for result in by_place.values())
    candidates = {
        place: Candidate(result.item, verdict, wishes.get(result.item.id, Wish()))
        for place, result in by_place.items()
        if (verdict := result.verdict)
    }
    undecided = [Staying(at, _doubt(one)) for at, one in by_place.items() if at not in candidates]
    destinations = load_destinations(store)
    overview = load_overview(store)
    labels = {*overview.classes, *(each.decision.label for each in candidates.values())}
    labels.discard(NONE_OF_THESE)
    sorted_places = destinations.under(root, labels) if root else frozenset()
    documents = {found.path: found for found in walk(list(candidates), progress).documents}
    vanished = _vanished_folders(destinations, overview.classes, root)
    requests, held_back = [], []
    for position, (file, (item, decision, wish)) in enumerate(candidates.items()):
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
            request = Request(
                position, file, decision.label, name=wish.name, included=wish.included
            )
            requests.append(replace(request, duplicate_of=twins_by_place.get(file)))
            continue
        held_back.append(Staying(file, reason))
    return Proposal(
        *(list(candidates.values()), requests, Placer(store, destinations), load_naming(store)),
        *(undecided, held_back, overview.tree_of(labels)),
    )


def _place(file: Path) -> Path:
    """Equal for a file that two inputs both hold."""
    return Path(os.path.realpath(file.parent), file.name)


def _doubt(result: Result) -> str:
    if result.decision:
        return "You said that it fits no class."
    if result.suggestion is None or result.suggestion.is_provisional:
        return "It is still being classified."
    if result.suggestion.rule:
        return result.suggestion.reason or ""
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
        and destinations.has_vanished(label)
    }


def propose_example_moves(store: Store, example_ids: Sequence[int]) -> Proposal:
    destinations = load_destinations(store)
    relabelled = {
        each.id: each.date
        for each in store.examples.get(example_ids)
        if each.standing == Standing.EXAMPLE
        and each.row is None
        and each.found_class_id not in (None, each.class_id)
    }
    candidates: list[Candidate] = []
    requests = []
    for example in Examples(store).details(list(relabelled)).values():
        if example.source and example.source.exists():
            request = destinations.placed(Request(len(candidates), example.source, example.label))
            # In a whole tree, a folder below the class's is another class.
            is_home = example.source.parent == request.folder or (
                not request.base and example.source.is_relative_to(request.folder or "")
            )
            if request.folder and not is_home:
                item = Item(example.title, example.text, date=relabelled[example.id])
                candidates.append(Candidate(item, Decision(example.label, by_person=True)))
                requests.append(request)
    tree = load_overview(store).tree_of(request.label for request in requests)
    return Proposal(candidates, requests, Placer(store, destinations), tree=tree)
