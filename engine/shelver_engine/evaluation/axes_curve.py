"""The symbolic method's accuracy against its number of axes."""

from dataclasses import replace

from shelver_engine.errors import ShelverError
from shelver_engine.evaluation.report import Report
from shelver_engine.evaluation.splits import sixty_forty
from shelver_engine.methods.symbolic.axes import AxesCurve, accuracy_by_axes
from shelver_engine.progress import Progress


def axes_curve(report: Report, progress: Progress) -> AxesCurve | None:
    """On the test corpus or one 60/40 split, since each split has axes of its own.

    None where the report has no figures.
    """
    if report.figures is None:
        return None
    examples, plan = report.study.examples, report.plan
    by_corpus = plan.splitting.kind == "corpus"
    split = plan.splits[0] if by_corpus else sixty_forty(examples.labels, plan.groups)
    options = replace(report.study.options, method="symbolic")
    curve = accuracy_by_axes(
        examples.subset(split.train), examples.subset(split.test), options, progress
    )
    if not curve.counts:
        raise ShelverError("The examples share too few words to give the symbolic method an axis.")
    return curve
