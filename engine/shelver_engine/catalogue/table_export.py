"""A catalogue as a table: its own columns, and what was decided about each record."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import BinaryIO

from shelver_engine.catalogue.assignments import (
    Assignment,
    Decider,
    ExportOptions,
    Written,
    damage_note,
)
from shelver_engine.catalogue.reading import is_marc, read_catalogue, read_table
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.columns import find_column
from shelver_engine.catalogue.tables.earlier_export import EarlierExport, Outcome
from shelver_engine.catalogue.tables.subjects import SubjectColumns, subject_cells, subject_columns
from shelver_engine.catalogue.tables.table import Table, is_blank
from shelver_engine.catalogue.tables.writing import Cell, write_rows
from shelver_engine.counting import counted
from shelver_engine.progress import Progress


def write_table(
    file: CatalogueFile,
    layout: Layout,
    assignments: Mapping[int, Assignment],
    options: ExportOptions,
    suffix: str,
    output: BinaryIO,
    progress: Progress,
) -> Written:
    table = (_marc_table if is_marc(file) else read_table)(file, layout, progress)
    # The columns of an earlier export give way to the new ones.
    earlier = EarlierExport.find(table)
    columns = (*names.ADDED, *[names.ADDED_SPINE] * options.rules.is_numbered)
    replaced = {find_column(table, column) for column in (*columns, *names.ADDED_SUBJECTS)}
    own = [at for at, column in enumerate(table.header) if column not in replaced]
    label = find_column(table, layout.label) if layout.label else None
    given = table.header.index(label) if label and label not in replaced else None
    places = [find_column(table, column) for column in names.ADDED_SUBJECTS]
    has_subjects = any(places) or any(each.headings is not None for each in assignments.values())
    subjects = subject_columns(table, None, None) if has_subjects else SubjectColumns()
    records = classed = doubled = headings = 0

    def rows() -> Iterator[list[Cell]]:
        nonlocal records, classed, doubled, headings
        for position, row in enumerate(table.rows):
            if not position & 0xFF:
                progress.report("Writing records", position, len(table.rows))
            problem = table.problems.get(position)
            assignment = None if problem else assignments.get(position + 1)
            added = _added(assignment, problem, earlier.outcome(row) if earlier else None)
            if options.rules.is_numbered:
                is_new = assignment and assignment.written == added[0]
                spine = assignment.spine if assignment and is_new else ""
                kept = earlier.spine(row, str(added[0]), options.rules) if earlier else ""
                is_overruled = assignment and assignment.decider.value == added[3]
                added.append((spine or kept) if is_overruled else (kept or spine))
            classed += bool(added[0])
            doubled += bool(added[0] and given is not None and row[given].strip())
            new = 0
            if has_subjects:
                before = [row[table.header.index(column)] if column else "" for column in places]
                cells, new = subject_cells(assignment, subjects.headings(row), before)
                added, headings = [*added, *cells], headings + new
            if added[0] or new or not options.only_classed:
                records += 1
                surplus = row[len(table.header) :]
                yield [*(row[at] for at in own), *added, *(() if is_blank(surplus) else surplus)]

    header = [*(table.header[at] for at in own), *columns, *names.ADDED_SUBJECTS * has_subjects]
    # Where the comma is the decimal mark, spreadsheets expect the source's semicolons.
    notes = write_rows(header, rows(), suffix, output, ";" if table.separator == ";" else ",")
    if table.problems:
        fate = "left out of the output" if options.only_classed else "listed without a class"
        notes.append(damage_note([position + 1 for position in sorted(table.problems)], fate))
    if doubled:
        notes.append(f"“{label}” already held a class for {counted(doubled)}, and is unchanged.")
    notes += [note for note in table.notes if note.startswith(("Only the sheet", "Skipped"))]
    return Written(records, classed, tuple(notes), headings)


def _added(
    assignment: Assignment | None, problem: str | None, earlier: Outcome | None
) -> list[Cell]:
    if problem:
        return ["", None, "", f"{Decider.NOBODY}: {problem}", ""]
    if earlier and earlier.label:
        if earlier.is_guess and assignment is None:
            return [*earlier._replace(guess=earlier.label)]
        if not earlier.is_guess and (
            assignment is None or assignment.decider is not Decider.PERSON
        ):
            kept = "" if earlier.is_typed_over else earlier.confidence
            return [*earlier._replace(confidence=kept, decider=Decider.PERSON.value)]
    if assignment is None:
        return ["", None, "", "", ""]
    alternatives = assignment.alternatives
    if not assignment.written and assignment.label and assignment.label not in alternatives:
        alternatives = (assignment.label, *alternatives)
    confidence = None if assignment.confidence is None else round(assignment.confidence, 3)
    return [
        assignment.written,
        confidence,
        "; ".join(alternatives),
        assignment.decider.value,
        assignment.guess,
    ]


def _marc_table(file: CatalogueFile, layout: Layout, progress: Progress) -> Table:
    """A column for each tag. Repeated fields share a cell."""
    layout = replace(layout, label=None)
    records = read_catalogue(file, layout, progress, need_labels=False, with_fields=True).records
    header = sorted({name for record in records for name, _ in record.fields})
    rows = []
    for record in records:
        progress.check()
        cells: dict[str, list[str]] = {}
        for name, value in record.fields:
            cells.setdefault(name, []).append(value)
        rows.append((record.title, *(" | ".join(cells.get(name, ())) for name in header)))
    problems = {record.row - 1: record.problem for record in records if record.problem}
    return Table(("Title", *header), rows, problems)
