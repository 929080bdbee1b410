"""`shelver-cli classify`"""

import json
import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from shelver_engine import (
    Dated,
    Item,
    Layout,
    Progress,
    Project,
    Records,
    Result,
    ShelverError,
    Status,
    SuggestedHeading,
    Suggestions,
    confidence_text,
)
from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.cli.opening import check_replaceable
from shelver_engine.cli.subjects import subjects_cell, with_subjects

_TEXT_SHOWN = 200
_LINES_AT_ONCE = 500
_JSON = json.JSONEncoder(check_circular=False)


def run(given: Namespace, progress: Progress) -> None:
    texts = tuple(given.text or ())
    layout = Layout(texts, encoding=given.encoding, sheet=given.sheet, lines=given.lines)
    with Project.open(given.project, read_only=True) as project:
        target = given.output or given.barcodes
        if given.output and given.barcodes and given.output.resolve() == given.barcodes.resolve():
            raise ShelverError("--output and --barcodes name the same file.")
        for target in filter(None, (given.barcodes, given.output)):
            project.export.check_spared(target, given.inputs)
            check_replaceable(target, given.replace or project.export.is_replaceable(target))
        answer = _subjects_only if project.has_only_subjects else _classified
        lines, results = answer(project, given, layout, progress)
        if given.output:
            _export(project, given, results, progress)
        if not project.close() and target:
            say("The project is read-only or in use, so its history does not list this export.")
    clear_progress()
    while (given.json or not target) and (some := list(islice(lines, _LINES_AT_ONCE))):
        put("\n".join(some))


def _classified(
    project: Project, given: Namespace, layout: Layout, progress: Progress
) -> tuple[Iterator[str], Records | Iterable[Result]]:
    batch = project.classify(given.inputs, layout, progress=progress)
    _check_inputs(batch.items, batch.notes)
    rows = range(len(batch.items))
    if target := given.barcodes:
        books = project.printing.listed(batch, None, progress)
        report = project.printing.write_barcodes(books, target, target.exists())
        for line in (report.summary, *report.notes):
            say(line)
    if not given.json:
        return map(partial(_plain_line, batch), rows), batch
    dates, numbers = project.dates.of(batch, progress), project.shelf.call_numbers(batch, progress)
    lines = map(partial(_json_line, dates, numbers, batch), rows)
    if not project.subjects.state.is_empty:
        subjects = project.subjects.suggest(batch.items, progress, given.language)
        lines = map(with_subjects, lines, subjects)
    return map(_JSON.encode, lines), batch


def _subjects_only(
    project: Project, given: Namespace, layout: Layout, progress: Progress
) -> tuple[Iterator[str], Records | Iterable[Result]]:
    if given.barcodes:
        raise ShelverError("The project has no classes, and so no call numbers for --barcodes.")
    items, notes, catalogue = project.read(given.inputs, layout, progress)
    _check_inputs(items, notes)
    is_printed = given.json or not given.output
    subjects = project.subjects.suggest(items, progress, given.language) if is_printed else []

    def line(item: Item, suggested: Sequence[SuggestedHeading]) -> str:
        status = Status.UNREADABLE if item.problem else Status.NO_EVIDENCE
        if given.json:
            reason = item.problem or "The project has no classes, only subjects."
            answer: dict[str, Any] = {
                "call_number": None,
                "status": status,
                "reason": reason,
                "ranking": [],
            }
            return _JSON.encode(with_subjects(_item_json(item, None) | answer, suggested))
        cells = (subjects_cell(suggested) or "-", _place(item), item.problem or "")
        return "\t".join(map(printable, cells)).rstrip()

    results = [Result(item, None) for item in items]
    records = catalogue and Records(catalogue.file, catalogue.layout, results)
    return map(line, items, subjects), records or results


def _check_inputs(items: Sequence[Item], notes: Iterable[str]) -> None:
    for note in notes:
        say(note)
    if not items:
        raise ShelverError("The input holds nothing to classify.")


def _export(
    project: Project, given: Namespace, results: Records | Iterable[Result], progress: Progress
) -> None:
    options = project.export.options()
    options = replace(
        options,
        field=given.field,
        call_numbers=given.call_numbers,
        edition=given.edition or options.edition,
        agency=given.agency or options.agency,
        abridged=given.abridged,
        utf8=given.utf8,
        only_classed=given.only_classed,
        write_broad=given.write_broad,
        write_subjects=given.write_subjects,
        source=given.subject_source,
        language=given.language,
        replace=given.output.exists(),  # That has been allowed.
    )
    report = project.export.write(results, given.output, options, progress)
    for line in (report.summary, *report.notes):
        say(line)


def source_of(item: Item) -> str:
    return (item.path or b"").decode("utf-8", "replace").replace("/", os.sep)


def _place(item: Item) -> str:
    return f"{source_of(item)}:{item.row} {item.title[:80]}" if item.row else source_of(item)


def _item_json(item: Item, dated: Dated | None) -> dict[str, Any]:
    return {
        "source": source_of(item),
        "row": item.row,
        "text": item.text[:_TEXT_SHOWN],
        "date": dated and dated.day.isoformat(),
    }


def _json_line(
    dates: Sequence[Dated | None], numbers: Sequence[str | None], batch: Suggestions, row: int
) -> dict[str, Any]:
    item, suggestion, broader = batch.items[row], batch.suggestion(row), batch.broader(row)
    line = _item_json(item, dates[row]) | {
        "call_number": numbers[row],
        "status": suggestion.status,
        "reason": suggestion.reason,
        "ranking": [
            {"label": label, "score": score, "confidence": confidence}
            for label, score, confidence in suggestion.ranking
        ],
    }
    if broader:
        line["broader"] = {"label": broader.label, "confidence": broader.confidence}
    if stranger := suggestion.stranger:
        line["none_of_these"] = {"under": stranger.under, "confidence": stranger.chance}
    if suggestion.rule:
        line["rule"] = suggestion.rule
    if item.note:
        line["note"] = item.note
    return line


def _plain_line(batch: Suggestions, row: int) -> str:
    item, suggestion, broader = batch.items[row], batch.suggestion(row), batch.broader(row)
    confidence = batch.confidences[row]
    cells = (
        suggestion.status,
        batch.labels[row] or "-",
        "-" if confidence is None else confidence_text(confidence),
        _place(item),
        (f"Somewhere in {broader.label}. " if broader else "") + (suggestion.reason or ""),
    )
    return "\t".join(map(printable, cells)).rstrip()
