"""The report as one self-contained HTML file, and its figures as CSV."""

from collections.abc import Iterator
from datetime import date
from html import escape
from pathlib import Path

from shelver_engine.catalogue.export import export_table
from shelver_engine.catalogue.output import new_file
from shelver_engine.evaluation.comparison import chosen_method
from shelver_engine.evaluation.findings import Findings
from shelver_engine.evaluation.reports.charts import axes_chart, coverage_chart, learning_chart
from shelver_engine.evaluation.reports.svg import chart_svg, confusion_svg
from shelver_engine.evaluation.reports.tables import (
    Table,
    class_table,
    method_table,
    mistake_table,
    problem_tables,
)
from shelver_engine.methods.options import METHOD_TITLES

_MISTAKES_LISTED = 25
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 70em; margin: 2em auto; padding: 0 1em }
.sentence { font-size: 1.3em } .note { opacity: .75; margin: .2em 0 } h2 { margin-top: 1.8em }
table { border-collapse: collapse } .number { text-align: right }
th, td { padding: .25em .7em; border-bottom: 1px solid #8884 }
th, td { text-align: left; vertical-align: top }
figure { margin: 1em 0; overflow: auto }
svg text { font-size: 11px; fill: currentColor; pointer-events: none }
.grid { stroke: #8886; fill: none } .line { stroke: #2f7bd9; stroke-width: 2; fill: none }
.right { fill: #2f7bd9 } .wrong { fill: #e0721a }
.ring { fill: none; stroke: currentColor; stroke-width: 2 }
"""


def write_html(findings: Findings, target: Path, replace: bool = False) -> None:
    page = (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Shelver quality report</title><style>{_STYLE}</style></head>\n<body>\n"
        + "\n".join(_sections(findings))
        + "\n</body></html>\n"
    )
    with new_file(target, replace) as file:
        file.write(page.encode(errors="replace"))


def write_csv(findings: Findings, target: Path, replace: bool = False) -> None:
    """One figure a row, so that a spreadsheet can filter or pivot it. Shares run from 0 to 1."""
    rows = [
        (section, subject, figure, round(value, 4))
        for section, subject, figures in _figures(findings)
        for figure, value in figures.items()
        if value is not None
    ]
    export_table(("section", "subject", "figure", "value"), rows, target, replace)


def _sections(findings: Findings) -> Iterator[str]:
    report = findings.report
    method = METHOD_TITLES[report.study.options.method]
    yield "<h1>Shelver quality report</h1>"
    yield f'<p class="sentence">{escape(report.sentence)}</p>'
    for note in (*report.notes, f"Method: {method}. Written on {date.today().isoformat()}."):
        yield f'<p class="note">{escape(note)}</p>'
    if findings.out_of_date:
        yield "<p><strong>The examples or settings changed after this was measured.</strong></p>"
    yield _table(method_table(findings.methods or chosen_method(report)))
    if report.figures and report.sure:
        chart = coverage_chart(report.figures.coverage.curve(), report.sure)
        if chart:
            yield f"<h2>How much Shelver can do alone</h2>{chart_svg(chart)}"
    if findings.learning:
        yield f"<h2>Would more examples help?</h2><p>{escape(findings.learning.verdict)}</p>"
        yield chart_svg(learning_chart(findings.learning))
    if findings.axes:
        yield f"<h2>Symbolic: accuracy by axes</h2>{chart_svg(axes_chart(findings.axes))}"
    yield _table(class_table(report))
    if report.figures:
        yield "<h2>Confusion matrix</h2><p>Rows: filed under. Columns: suggested.</p>"
        yield confusion_svg(report.confusion)
        yield _table(mistake_table(report), _MISTAKES_LISTED)
    yield from map(_table, problem_tables(report))


def _table(table: Table, most: int | None = None) -> str:
    def line(cells: tuple[str, ...], tag: str) -> str:
        styles = (' class="number"' if at in table.numeric else "" for at in range(len(cells)))
        return "".join(
            f"<{tag}{style}>{escape(cell)}</{tag}>"
            for cell, style in zip(cells, styles, strict=True)
        )

    if not table.rows:
        return ""
    lines = [line(table.header, "th"), *(line(row, "td") for row in table.rows[:most])]
    body = "".join(f"<tr>{cells}</tr>\n" for cells in lines)
    return f"<h2>{escape(table.title)}</h2>\n<table>\n{body}</table>"


def _figures(findings: Findings) -> Iterator[tuple[str, str, dict[str, float | None]]]:
    report = findings.report
    method = METHOD_TITLES[report.study.options.method]
    yield "summary", method, {"examples": len(report.study.titles)}
    if (figures := report.figures) and (sure := report.sure):
        summary = {
            "accuracy": figures.accuracy,
            "interval low": figures.interval[0],
            "interval high": figures.interval[1],
            "top three": figures.top_three,
            "macro F1": figures.macro_f1,
            "sure rate": sure.sure_rate,
            "sure share": sure.share,
            "sure precision": sure.precision,
        }
        yield "summary", method, summary
        for point in figures.coverage.curve():
            shares = {"sure share": point.share, "sure precision": point.precision}
            yield "sure rate", str(point.sure_rate), shares
    for other in findings.methods:
        shares = {"accuracy": other.accuracy, "macro F1": other.macro_f1, "seconds": other.seconds}
        yield "method", METHOD_TITLES[other.method], shares
    for one in report.classes:
        shares = {"precision": one.precision, "recall": one.recall, "F1": one.f1}
        yield "class", one.label, {"examples": one.examples, **shares}
    for cell in report.confusion.cells.values():
        suggested = f"suggested {report.confusion.name(cell.suggested)}"
        yield "confusion", report.classes[cell.label].label, {suggested: cell.count}
    if learning := findings.learning:
        for size, accuracy in zip(learning.sizes, learning.accuracies, strict=True):
            yield "examples learnt from", str(size), {"accuracy": accuracy}
    if axes := findings.axes:
        for count, accuracy in zip(axes.counts, axes.accuracies, strict=True):
            yield "symbolic axes", str(count), {"accuracy": accuracy}
