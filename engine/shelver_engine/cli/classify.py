"""`shelver-cli classify`"""

import json
import os
from argparse import Namespace
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from shelver_engine.catalogue.reading import is_catalogue
from shelver_engine.catalogue.records import Catalogue, Layout
from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.cli.opening import answering_classifier, check_exist, check_replaceable
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.answers import Answers, answer
from shelver_engine.project.file import Project, open_project
from shelver_engine.project.intake import Item, read_backlog, read_inputs
from shelver_engine.stored_paths import shown, to_stored

_TEXT_SHOWN = 200
_LINES_AT_ONCE = 500
_JSON = json.JSONEncoder(check_circular=False)


def run(given: Namespace, progress: Progress) -> None:
    check_exist(given.inputs)
    with open_project(given.project, writable=False) as project:
        classifier = answering_classifier(project, progress)
        items, catalogue = _read(project, given, progress)
        if not items:
            raise ShelverError("The input holds nothing to classify.")
        if given.output:
            _check_output(project, given, catalogue)
        answers = answer(project, classifier, items, progress)
        summary = _export(project, given, catalogue, answers, progress) if given.output else None
    if summary:
        _enter_in_history(given.project, given.output, summary)
    clear_progress()
    if given.json or not given.output:
        line = _json_line if given.json else _plain_line
        for start in range(0, len(items), _LINES_AT_ONCE):
            rows = range(start, min(start + _LINES_AT_ONCE, len(items)))
            put("\n".join(line(answers, row) for row in rows))


def _read(
    project: Project, given: Namespace, progress: Progress
) -> tuple[list[Item], Catalogue | None]:
    """The items, and their catalogue if that is the only input."""

    def as_lines(path: Path) -> bool:
        return bool(given.lines) and not is_catalogue(path) and _may_be_text(path)

    def is_list(path: Path) -> bool:
        return path.is_file() and (as_lines(path) or is_catalogue(path))

    items: list[Item] = []
    catalogue = None
    layout = Layout(tuple(given.text or ()), encoding=given.encoding, sheet=given.sheet)
    for are_lists, paths in groupby(given.inputs, is_list):
        if not are_lists:
            items += read_inputs(project, list(paths), progress)
            continue
        for path in paths:
            try:
                backlog = read_backlog(
                    project, path, replace(layout, lines=as_lines(path)), progress
                )
            except ShelverError as error:
                if len(given.inputs) == 1:
                    raise
                items.append(Item(shown(path.name), "", to_stored(path), problem=str(error)))
                continue
            for note in (*backlog.catalogue.notes, *backlog.warnings):
                say(f"{shown(path.name)}: {note}")
            items += backlog.items
            catalogue = backlog.catalogue if len(given.inputs) == 1 else None
    return items, catalogue


def _may_be_text(path: Path) -> bool:
    """Lists come with any extension, so only the known formats of documents are ruled out."""
    from shelver_engine.documents.formats import TEXT, claimed_format

    try:
        return claimed_format(path) in (TEXT, None)
    except OSError:
        return False  # As a document, it gets a row that says why it cannot be read.


def _check_output(project: Project, given: Namespace, catalogue: Catalogue | None) -> None:
    from shelver_engine.catalogue.export import check_target
    from shelver_engine.project.exporting import check_spared, is_own_export

    target = given.output
    check_spared(project, target, given.inputs)
    if catalogue:
        check_target(catalogue.file, target)
    elif target.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise ShelverError(
            "Documents, or several inputs at once, can be written to .csv or .xlsx. "
            "For another format, give one catalogue file."
        )
    check_replaceable(target, given.replace or is_own_export(project, target))


def _export(
    project: Project,
    given: Namespace,
    catalogue: Catalogue | None,
    answers: Answers,
    progress: Progress,
) -> str:
    from shelver_engine.project import exporting

    results = [
        exporting.Result(item, answers.suggestion(row)) for row, item in enumerate(answers.items)
    ]
    may_replace = given.output.exists()  # `_check_output` has allowed it.
    if catalogue:
        options = exporting.default_options(project)
        options = replace(
            options,
            field=given.field,
            edition=given.edition or options.edition,
            agency=given.agency or options.agency,
            abridged=given.abridged,
            utf8=given.utf8,
            only_classed=given.only_classed,
            write_broad=given.write_broad,
            replace=may_replace,
        )
        source = catalogue.file, catalogue.layout
        report = exporting.export_records(project, source, results, given.output, options, progress)
    else:
        report = exporting.export_list(project, results, given.output, may_replace)
    for line in (report.summary, *report.notes):
        say(line)
    return report.summary


def _enter_in_history(path: Path, export: Path, summary: str) -> None:
    """Apart from the job itself, so that several commands can classify side by side."""
    try:
        with open_project(path) as project:
            project.journal.record_export(export, summary)
    except ShelverError:
        say("The project is read-only or in use, so its history does not list this export.")


def _source(item: Item) -> str:
    return (item.path or b"").decode("utf-8", "replace").replace("/", os.sep)


def _json_line(answers: Answers, row: int) -> str:
    item, suggestion, broader = answers.items[row], answers.suggestion(row), answers.broader(row)
    line: dict[str, Any] = {
        "source": _source(item),
        "row": item.row,
        "text": item.text[:_TEXT_SHOWN],
        "status": suggestion.status,
        "reason": suggestion.reason,
        "ranking": [
            {"label": label, "score": score, "confidence": confidence}
            for label, score, confidence in suggestion.ranking
        ],
    }
    if broader:
        line["broader"] = {"label": broader.label, "confidence": broader.confidence}
    if item.note:
        line["note"] = item.note
    return _JSON.encode(line)


def _plain_line(answers: Answers, row: int) -> str:
    item, suggestion, broader = answers.items[row], answers.suggestion(row), answers.broader(row)
    confidence = answers.confidences[row]
    cells = (
        suggestion.status,
        answers.labels[row] or "-",
        "-" if confidence is None else f"{confidence:.0%}",
        f"{_source(item)}:{item.row} {item.title[:80]}" if item.row else _source(item),
        f"Somewhere in {broader.label}." if broader else suggestion.reason or "",
    )
    return "\t".join(map(printable, cells)).rstrip()
