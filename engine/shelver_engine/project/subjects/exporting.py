"""Which headings an export writes."""

from collections.abc import Sequence
from dataclasses import replace

from shelver_engine.catalogue.assignments import Assignment, ExportOptions
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.subjects.part import Subjects
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.headings import GivenHeading, headings_from_json


def with_headings(
    store: Store,
    subjects: Subjects,
    pairs: Sequence[tuple[Item, Assignment]],
    options: ExportOptions,
    progress: Progress,
) -> list[Assignment]:
    """Those that a person chose and, only on request, the likely ones of the other items."""
    if options.write_subjects and subjects.state.is_empty:
        raise ShelverError(
            "The project has no subjects: it needs records with headings, or a vocabulary."
        )
    decisions = store.subjects.decisions(item.id for item, _ in pairs if item.id)
    open_items = [item for item, _ in pairs if item.id not in decisions and options.write_subjects]
    suggested = iter(subjects.suggest(open_items, progress, options.language) if open_items else ())
    assignments = []
    for item, assignment in pairs:
        if item.id in decisions:
            chosen = decisions[item.id].headings
            assignment = replace(assignment, headings=chosen, headings_reviewed=True)
        elif options.write_subjects:
            likely = (GivenHeading(*each[:2]) for each in next(suggested) if each.is_likely)
            assignment = replace(assignment, headings=tuple(likely))
            new = assignment.new_headings(headings_from_json(item.headings))
            assignment = replace(assignment, headings=tuple(new))
        assignments.append(assignment)
    return assignments
