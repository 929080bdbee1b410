"""Writing classified items out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.assignments import Assignment, Decider, ExportOptions, ExportReport
from shelver_engine.catalogue.export import export_catalogue, export_table
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.tables.column_names import LISTED
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.filing.content import content_digest
from shelver_engine.filing.journal import Kind
from shelver_engine.progress import Progress
from shelver_engine.project import corpora
from shelver_engine.project.file import Project
from shelver_engine.project.intake import Item
from shelver_engine.project.pile import Decision
from shelver_engine.project.review import Review, State
from shelver_engine.project.settings import load_settings
from shelver_engine.stored_paths import from_stored, shown
from shelver_engine.suggestion import Status, Suggestion

_ALTERNATIVES = 4


@dataclass(frozen=True)
class Result:
    item: Item
    suggestion: Suggestion | None
    decision: Decision | None = None


def results_of(review: Review, list_id: int | None = None) -> list[Result]:
    """Of one catalogue's records, or of the whole list."""
    return [
        Result(item, review.suggestion(item.id), review.pile.decisions.get(item.id))
        for item in review.pile.items
        if list_id in (None, item.list_id)
    ]


def outlook(review: Review, list_id: int) -> str:
    """What an export of this catalogue would hold."""
    pairs = zip(review.pile.items, review.states, strict=True)
    states = Counter(state for item, state in pairs if item.list_id == list_id)
    confirmed, unreviewed = states[State.CONFIRMED], states[State.SURE] + states[State.ACCEPTED]
    undecided = states.total() - confirmed - unreviewed
    return (
        f"Of {counted(states.total())} on the list, you confirmed {confirmed:,}, and "
        f"{unreviewed:,} {'is' if unreviewed == 1 else 'are'} sure or accepted in bulk. "
        f"That leaves {undecided:,} without a class."
    )


def default_options(project: Project) -> ExportOptions:
    settings, layout = load_settings(project), corpora.catalogue_layout(project) or Layout()
    return ExportOptions(
        layout.scheme or "plain", layout.depth, edition=settings.edition, agency=settings.agency
    )


def check_spared(project: Project, target: Path, sources: Sequence[Path] = ()) -> None:
    """No export is ever written over the project, its catalogues or the export's own inputs."""
    kept = [project.path, *sources, *(corpus.path for corpus in corpora.load_corpora(project))]
    if target.exists() and any(path.exists() and target.samefile(path) for path in kept):
        raise ShelverError(f"{shown(target)} is one of the inputs. Write to a new file.")


def is_own_export(project: Project, target: Path) -> bool:
    """Whether the file is empty, or an earlier export that nobody has changed."""
    if not target.is_file():
        return False
    exports = {
        move.digest
        for batch in project.journal.batches()
        if batch.kind is Kind.EXPORT
        for move in batch.moves
    }
    return not target.stat().st_size or content_digest(target, Progress()) in exports


def export_records(
    project: Project,
    source: tuple[CatalogueFile, Layout],
    results: Sequence[Result],
    target: Path,
    options: ExportOptions,
    progress: Progress,
) -> ExportReport:
    check_spared(project, target)
    assignments: Mapping[int, Assignment] = {
        result.item.row: _assignment(result) for result in results if result.item.row
    }
    report = export_catalogue(*source, assignments, target, options, progress)
    _record(project, target, report)
    return report


def export_list(
    project: Project, results: Sequence[Result], target: Path, may_replace: bool
) -> ExportReport:
    """A table of documents, typed titles or the records of several files."""
    sources = {from_stored(result.item.path) for result in results if result.item.path}
    check_spared(project, target, list(sources))
    rows = []
    for result in results:
        item, assignment = result.item, _assignment(result)
        source = shown(from_stored(item.path)) if item.path else ""
        confidence = assignment.confidence
        rows.append(
            (
                item.title,
                f"{source}, record {item.row}" if item.row else source,
                assignment.written,
                "" if confidence is None else f"{confidence:.2f}",
                "; ".join(assignment.alternatives),
                assignment.decider.value,
                (result.suggestion and result.suggestion.reason) or item.problem or "",
                assignment.guess,
            )
        )
    notes = export_table(LISTED, rows, target, may_replace)
    classed = sum(bool(row[2]) for row in rows)
    summary = (
        f"Wrote {counted(len(rows), 'item')} to {shown(target.name)}, {classed:,} with a class."
    )
    report = ExportReport(summary, notes, len(rows), classed)
    _record(project, target, report)
    return report


def _record(project: Project, target: Path, report: ExportReport) -> None:
    if project.writable:
        project.journal.record_export(target, report.summary)


def _assignment(result: Result) -> Assignment:
    ranking = result.suggestion.ranking if result.suggestion else ()
    labels = tuple(ranked.label for ranked in ranking)
    confidence = ranking[0].confidence if ranking else None
    if decision := result.decision:
        decider = Decider.PERSON if decision.by_person else Decider.BULK
    elif result.suggestion and result.suggestion.status is Status.SURE:
        decision, decider = Decision(labels[0], False, "", confidence), Decider.SURE
    else:
        return Assignment(None, confidence, labels[: _ALTERNATIVES + 1], Decider.NOBODY)
    others = tuple(label for label in labels if label != decision.label)[:_ALTERNATIVES]
    # After a change of depth, a decision may hold a range such as 51- in place of a number.
    is_range = decision.call_number.endswith("-") or decision.call_number.isalpha()
    number = "" if is_range else decision.call_number
    return Assignment(decision.label, decision.confidence, others, decider, number)
