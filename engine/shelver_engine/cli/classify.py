"""`shelver-cli classify`"""

import json
import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from shelver_engine import (
    Dated,
    Item,
    Layout,
    Progress,
    Project,
    ShelverError,
    Suggestions,
    confidence_text,
)
from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.cli.opening import check_replaceable

_TEXT_SHOWN = 200
_LINES_AT_ONCE = 500
_JSON = json.JSONEncoder(check_circular=False)


def run(given: Namespace, progress: Progress) -> None:
    texts = tuple(given.text or ())
    layout = Layout(texts, encoding=given.encoding, sheet=given.sheet, lines=given.lines)
    with Project.open(given.project, read_only=True) as project:
        if target := given.output:
            project.export.check_spared(target, given.inputs)
            check_replaceable(target, given.replace or project.export.is_replaceable(target))
        suggestions = project.classify(given.inputs, layout, progress=progress)
        for note in suggestions.notes:
            say(note)
        if not suggestions.items:
            raise ShelverError("The input holds nothing to classify.")
        dates = project.dates.of(suggestions, progress) if given.json else ()
        if target:
            _export(project, given, suggestions, progress)
        if not project.close() and target:
            say("The project is read-only or in use, so its history does not list this export.")
    clear_progress()
    if given.json or not target:
        line = partial(_json_line, dates) if given.json else _plain_line
        count = len(suggestions.items)
        for start in range(0, count, _LINES_AT_ONCE):
            rows = range(start, min(start + _LINES_AT_ONCE, count))
            put("\n".join(line(suggestions, row) for row in rows))


def _export(
    project: Project, given: Namespace, suggestions: Suggestions, progress: Progress
) -> None:
    options = project.export.options()
    options = replace(
        options,
        field=given.field,
        edition=given.edition or options.edition,
        agency=given.agency or options.agency,
        abridged=given.abridged,
        utf8=given.utf8,
        only_classed=given.only_classed,
        write_broad=given.write_broad,
        replace=given.output.exists(),  # That has been allowed.
    )
    report = project.export.write(suggestions, given.output, options, progress)
    for line in (report.summary, *report.notes):
        say(line)


def _source(item: Item) -> str:
    return (item.path or b"").decode("utf-8", "replace").replace("/", os.sep)


def _json_line(dates: Sequence[Dated | None], batch: Suggestions, row: int) -> str:
    item, suggestion, broader = batch.items[row], batch.suggestion(row), batch.broader(row)
    line: dict[str, Any] = {
        "source": _source(item),
        "row": item.row,
        "text": item.text[:_TEXT_SHOWN],
        "date": (dated := dates[row]) and dated.day.isoformat(),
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
    return _JSON.encode(line)


def _plain_line(batch: Suggestions, row: int) -> str:
    item, suggestion, broader = batch.items[row], batch.suggestion(row), batch.broader(row)
    confidence = batch.confidences[row]
    cells = (
        suggestion.status,
        batch.labels[row] or "-",
        "-" if confidence is None else confidence_text(confidence),
        f"{_source(item)}:{item.row} {item.title[:80]}" if item.row else _source(item),
        (f"Somewhere in {broader.label}. " if broader else "") + (suggestion.reason or ""),
    )
    return "\t".join(map(printable, cells)).rstrip()
