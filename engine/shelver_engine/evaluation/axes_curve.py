"""The symbolic method's accuracy against its number of axes."""

from dataclasses import replace

from shelver_engine.evaluation.report import Report
from shelver_engine.methods.symbolic.axes import AxesCurve, accuracy_by_axes
from shelver_engine.progress import Progress


def axes_curve(report: Report, progress: Progress) -> AxesCurve | None:
    """On one split, since each has axes of its own. None where the report has no figures."""
    if report.figures is None:
        return None
    examples, split = report.study.examples, report.plan.splits[0]
    options = replace(report.study.options, method="symbolic")
    return accuracy_by_axes(
        examples.subset(split.train), examples.subset(split.test), options, progress
    )
