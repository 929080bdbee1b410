"""The report's tables as text, for the terminal and the HTML report alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from shelver_engine.evaluation.comparison import MethodFigures
from shelver_engine.evaluation.report import Report
from shelver_engine.evaluation.wording import percent
from shelver_engine.methods.options import METHOD_TITLES

_WIDEST_COLUMN = 40


@dataclass(frozen=True)
class Table:
    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    numeric: tuple[int, ...] = ()  # The columns to align to the right.

    def lines(self, most: int) -> list[str]:
        """In columns for a terminal, after a blank line. A table without rows has none."""
        if not self.rows:
            return []
        rows = [self.header, *self.rows[:most]]
        widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*rows, strict=True)]
        lines = ["", self.title]
        for row in rows:
            cells = [
                cell.rjust(width) if column in self.numeric else _fitted(cell, width)
                for column, (cell, width) in enumerate(zip(row, widths, strict=True))
            ]
            if len(row) - 1 not in self.numeric:
                cells[-1] = row[-1]  # Nothing follows it, so it may run on.
            lines.append(f"  {'  '.join(cells).rstrip()}")
        if len(self.rows) > most:
            lines.append(f"  and {len(self.rows) - most:,} more")
        return lines


def _fitted(text: str, width: int) -> str:
    return text.ljust(width) if len(text) <= width else f"{text[: width - 1]}…"


def method_table(methods: Sequence[MethodFigures]) -> Table:
    rows = [
        (
            METHOD_TITLES[one.method],
            percent(one.accuracy, 1),
            percent(one.macro_f1, 1),
            f"{one.seconds:.2f} s",
        )
        for one in methods
    ]
    return Table("Methods", ("Method", "Accuracy", "Macro F1", "Time"), rows, (1, 2, 3))


def class_table(report: Report) -> Table:
    rows = [
        (
            one.label,
            f"{one.examples:,}",
            *(percent(share) for share in (one.precision, one.recall, one.f1)),
            ", ".join(one.telling_words),
        )
        for one in report.classes
    ]
    header = ("Class", "Examples", "Precision", "Recall", "F1", "Telling words")
    return Table("Classes", header, rows, (1, 2, 3, 4))


def mistake_table(report: Report) -> Table:
    name = report.confusion.name
    rows = [
        (name(cell.label), name(cell.suggested), f"{cell.count:,}")
        for cell in report.confusion.mistakes
    ]
    return Table("Commonest mistakes", ("Filed under", "Suggested", "Times"), rows, (2,))


def problem_tables(report: Report) -> list[Table]:
    """Those that have rows."""
    misfiled = [
        (
            one.title,
            one.filed_as or one.label,
            one.call_number or one.suggested or "",
            " ".join(one.reasons),
        )
        for one in report.likely_misfiled
    ]
    duplicates = [
        (copies[0].title, "; ".join(sorted({copy.label for copy in copies})))
        for copies in report.duplicates
    ]
    tiny = [(one.label, one.reason) for one in report.tiny_classes]
    pairs = [(one.smaller, one.larger, one.reason) for one in report.confused_pairs]
    tables = [
        Table("Likely misfiled", ("Example", "Filed under", "Suggested", "Why"), misfiled),
        Table("Duplicates filed under several classes", ("Example", "Classes"), duplicates),
        Table("Classes too small to learn", ("Class", "Why"), tiny),
        Table("Classes that might be merged", ("Class", "With", "Why"), pairs),
    ]
    return [table for table in tables if table.rows]
