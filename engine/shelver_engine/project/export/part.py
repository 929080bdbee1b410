"""Writing classified items out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from shelver_engine.catalogue.assignments import Assignment, Decider, ExportOptions, ExportReport
from shelver_engine.catalogue.export import (
    check_table_target,
    check_target,
    export_catalogue,
    export_table,
    is_marc_target,
    output_extensions,
    takes_call_numbers,
)
from shelver_engine.catalogue.marc.class_field import withholds_broad_classes
from shelver_engine.catalogue.output import check_writable
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.tables.column_names import ADDED_SPINE, ADDED_SUBJECTS, LISTED
from shelver_engine.catalogue.tables.subjects import subject_cells
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.filing.content import content_digest
from shelver_engine.filing.journal import BatchKind
from shelver_engine.filing.reasons import reason
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.learning.suggestions import Result, Suggestions
from shelver_engine.project.numbering.numberer import numbered_verdicts
from shelver_engine.project.overview import load_overview
from shelver_engine.project.part import Part
from shelver_engine.project.review.decisions import settle
from shelver_engine.project.review.review import Review, State
from shelver_engine.project.stock import load_stock
from shelver_engine.project.subjects.exporting import with_headings
from shelver_engine.project.subjects.part import Subjects
from shelver_engine.store.decisions import Decision
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored, shown
from shelver_engine.vocabulary.labels import NONE_OF_THESE
from shelver_engine.vocabulary.schemes.table import PLAIN

_ALTERNATIVES = 4


@dataclass(frozen=True)
class Records:
    """The results for one catalogue file, which can go back into its own form."""

    file: CatalogueFile
    layout: Layout
    results: Sequence[Result]
    outlook: str = ""  # What an export would hold.
    suggestions: Suggestions | None = None
    has_subjects: bool = False
    lacks_source: bool = False  # The project has a vocabulary whose code is not known.

    @property
    def extensions(self) -> tuple[str, ...]:
        """What they can be written as, the default first."""
        return output_extensions(self.file)

    def check(self, target: Path, options: ExportOptions | None = None) -> None:
        """Raise what writing them would."""
        check_target(self.file, target, options)

    def is_marc(self, target: Path) -> bool:
        return is_marc_target(target)

    def withholds_classes(self, target: Path, options: ExportOptions) -> bool:
        """Whether every class of the project's depth is too broad to be written there."""
        return is_marc_target(target) and withholds_broad_classes(options)


class Export(Part):
    def __init__(self, store: Store, subjects: Subjects) -> None:
        super().__init__(store)
        self._subjects = subjects

    def options(self) -> ExportOptions:
        """Those that suit the project."""
        settings, layout = self._store.settings.load(), self._store.corpora.catalogue_layout()
        scheme, depth = (layout.scheme, layout.depth) if layout else (None, Layout().depth)
        return ExportOptions(
            scheme or PLAIN.name, depth, edition=settings.edition, agency=settings.agency
        )

    def records(self, review: Review, list_id: int) -> Records:
        """Of one of the catalogues on the list."""
        pairs = zip(review.pile.items, review.states, strict=True)
        own = {item.id: state for item, state in pairs if item.list_id == list_id}
        states = Counter(own.values())
        confirmed, unreviewed = (
            states[State.CONFIRMED],
            states[State.SURE] + states[State.ACCEPTED],
        )
        outlook = (
            f"Of {counted(len(own))} on the list, you confirmed {confirmed:,}, and "
            f"{unreviewed:,} {'is' if unreviewed == 1 else 'are'} sure or accepted in bulk. "
            f"That leaves {len(own) - confirmed - unreviewed:,} without a class."
        )
        state, headed = self._subjects.state, len(own.keys() & review.pile.headings.keys())
        if not state.is_empty:
            only = load_overview(self._store).has_only_subjects
            start = f"Of {counted(len(own))} on the list, you" if only else f"{outlook} You"
            outlook = f"{start} reviewed the subjects of {headed:,}."
        file, layout = self._store.lists.source(list_id)
        results = list(map(review.result, own))
        return Records(
            file,
            layout,
            results,
            outlook,
            review.suggestions,
            not state.is_empty,
            self._subjects.lacks_source,
        )

    def remembered_options(self) -> ExportOptions:
        """As `options`, but writing MARC where the latest export did, or the library's way."""
        settings, stock = self._store.settings.load(), load_stock(self._store)
        is_whole = settings.writes_call_numbers
        if is_whole is None:
            is_whole = bool(stock and stock.numbers_items)
        return replace(self.options(), field=settings.marc_field or None, call_numbers=is_whole)

    def remember(self, target: Path, options: ExportOptions) -> None:
        if is_marc_target(target):
            self._store.settings.change(
                edition=options.edition,
                agency=options.agency,
                marc_field=options.field or "",
                writes_call_numbers=options.call_numbers,
            )

    def write(
        self,
        results: Records | Iterable[Result],
        target: Path | str,
        options: ExportOptions | None = None,
        progress: Progress = SILENT,
    ) -> ExportReport:
        """The extension picks the format. All but the records of one file go into a table."""
        target, options = Path(target), options or self.options()
        if isinstance(results, Suggestions) and (catalogue := results.catalogue):
            results = Records(catalogue.file, catalogue.layout, list(results), suggestions=results)
        suggestions = results if isinstance(results, Suggestions) else None
        if isinstance(results, Records | Review):
            suggestions = results.suggestions
        listed = list(results.results if isinstance(results, Records) else results)
        numbered = {}
        if takes_call_numbers(target, options):
            numbered = numbered_verdicts(self._store, listed, suggestions, progress)
        pairs = [
            (result.item, _assignment(result, numbered.get(at) or result.verdict, options))
            for at, result in enumerate(listed)
        ]
        assignments = with_headings(self._store, self._subjects, pairs, options, progress)
        if isinstance(results, Records):
            self.check_spared(target)
            rows = {
                it.item.row: own for it, own in zip(listed, assignments, strict=True) if it.item.row
            }
            report = export_catalogue(results.file, results.layout, rows, target, options, progress)
        else:
            report = self._write_table(listed, assignments, target, options)
        settle(self._store, {listed[at].item.id: verdict for at, verdict in numbered.items()})
        self.note_written(target, report.summary)
        return report

    def note_written(self, target: Path, summary: str) -> None:
        """In the project's history."""
        try:
            entry = target.absolute(), content_digest(target, SILENT), summary
        except OSError as error:
            raise ShelverError(f"“{shown(target)}” cannot be read back. {reason(error)}") from error
        self._store.write_when_possible(lambda store: store.journal.record_export(*entry))

    def check_spared(self, target: Path, sources: Iterable[Path] = ()) -> None:
        """No export is ever written over the project, its catalogues or the export's own inputs."""
        kept = [self._store.path, *sources, *(corpus.path for corpus in self._store.corpora.load())]
        if target.exists() and any(path.exists() and target.samefile(path) for path in kept):
            raise ShelverError(f"{shown(target)} is one of the inputs. Write to a new file.")

    def check_writable(self, target: Path, *, as_table: bool) -> None:
        """Before long work, raise what writing its report would."""
        (check_table_target if as_table else check_writable)(target, replace=True)

    def is_replaceable(self, target: Path) -> bool:
        """Whether the file is empty, or an earlier export that nobody has changed."""
        if not target.is_file():
            return False
        batches = (
            batch for batch in self._store.journal.batches() if batch.kind is BatchKind.EXPORT
        )
        exports = {move.digest for batch in batches for move in batch.moves}
        return not target.stat().st_size or content_digest(target, SILENT) in exports

    def _write_table(
        self,
        results: Sequence[Result],
        assignments: Sequence[Assignment],
        target: Path,
        options: ExportOptions,
    ) -> ExportReport:
        if target.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
            raise ShelverError(
                "Documents, or several inputs at once, can be written to .csv or .xlsx. "
                "For another format, give one catalogue file."
            )
        self.check_spared(target, {from_stored(r.item.path) for r in results if r.item.path})
        rows, has_spines = [], options.rules.is_numbered
        has_subjects = any(each.headings is not None for each in assignments)
        for result, assignment in zip(results, assignments, strict=True):
            item = result.item
            source = shown(from_stored(item.path)) if item.path else ""
            rows.append(
                (
                    item.title,
                    f"{source}, record {item.row}" if item.row else source,
                    assignment.written,
                    "" if assignment.confidence is None else f"{assignment.confidence:.2f}",
                    "; ".join(assignment.alternatives),
                    assignment.decider.value,
                    (result.suggestion and result.suggestion.reason) or item.problem or "",
                    assignment.guess,
                    *[assignment.spine] * has_spines,
                    *(subject_cells(assignment, ())[0] if has_subjects else ()),
                )
            )
        header = (*LISTED, *[ADDED_SPINE] * has_spines, *ADDED_SUBJECTS * has_subjects)
        notes = export_table(header, rows, target, options.replace)
        classed, items = sum(bool(row[2]) for row in rows), counted(len(rows), "item")
        summary = f"Wrote {items} to {shown(target.name)}, {classed:,} with a class."
        return ExportReport(summary, notes, len(rows), classed)


def _assignment(result: Result, verdict: Decision | None, options: ExportOptions) -> Assignment:
    ranking = result.suggestion.ranking if result.suggestion else ()
    labels = tuple(ranked.label for ranked in ranking if ranked.label != NONE_OF_THESE)
    if verdict is None:
        confidence = ranking[0].confidence if ranking else None
        return Assignment(None, confidence, labels[: _ALTERNATIVES + 1], Decider.NOBODY)
    unreviewed = Decider.BULK if result.decision else Decider.SURE
    others = tuple(label for label in labels if label != verdict.label)[:_ALTERNATIVES]
    # After a change of depth, a decision may hold a range such as 51- in place of a number.
    is_range = verdict.call_number.endswith("-") or verdict.call_number.isalpha()
    spine = "" if is_range else verdict.call_number
    return Assignment(
        verdict.label,
        verdict.confidence,
        others,
        Decider.PERSON if verdict.by_person else unreviewed,
        (options.rules.class_number(spine) or spine) if verdict.by_person else "",
        spine=spine if options.rules.is_numbered else "",
    )
