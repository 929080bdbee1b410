"""A report for the command line: as JSON, or as text."""

from dataclasses import asdict
from math import ceil
from typing import Any

from shelver_engine.evaluation.report import Report
from shelver_engine.evaluation.reports.tables import class_table, mistake_table, problem_tables
from shelver_engine.evaluation.trials import NO_SUGGESTION
from shelver_engine.evaluation.wording import percent
from shelver_engine.methods.options import METHOD_TITLES

_LISTED = 10  # Rows of a table in the text report.


def report_json(report: Report) -> dict[str, Any]:
    """Plain data. `suspects` holds the most doubtful tenth of the examples, worst first."""
    figures, sure, examples = report.figures, report.sure, report.study.examples
    return {
        "method": report.study.options.method,
        "summary": report.sentence,
        "notes": list(report.notes),
        "examples": len(examples.ids),
        "accuracy": report.accuracy,
        "interval": list(figures.interval) if figures else None,
        "top_three": figures.top_three if figures else None,
        "macro_f1": figures.macro_f1 if figures else None,
        "seconds": figures.seconds if figures else None,
        "sure": asdict(sure) if sure else None,
        "levels": list(figures.levels) if figures else [],
        "strangers_sure": report.strangers_sure,
        "coverage": [asdict(point) for point in figures.coverage.curve()] if figures else [],
        "classes": [asdict(one) for one in report.classes],
        "confusion": [
            {
                "label": examples.classes[cell.label],
                "suggested": (
                    None if cell.suggested == NO_SUGGESTION else examples.classes[cell.suggested]
                ),
                "count": cell.count,
            }
            for cell in report.confusion.cells.values()
        ],
        "suspects": [asdict(one) for one in report.suspects[: ceil(len(examples.ids) / 10)]],
        "duplicates": [[asdict(copy) for copy in copies] for copies in report.duplicates],
        "tiny_classes": [asdict(one) | {"reason": one.reason} for one in report.tiny_classes],
        "confused_pairs": [asdict(one) for one in report.confused_pairs],
    }


def report_text(report: Report) -> str:
    lines = [report.sentence, *report.notes]
    if report.figures:
        method = METHOD_TITLES[report.study.options.method]
        lines.append(
            f"{method}: accuracy {percent(report.figures.accuracy, 1)},"
            f" macro F1 {percent(report.figures.macro_f1, 1)}."
        )
    lines += class_table(report).lines(len(report.classes))
    for table in (mistake_table(report), *problem_tables(report)):
        lines += table.lines(_LISTED)
    # A title may hold characters that a terminal would take for commands.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
