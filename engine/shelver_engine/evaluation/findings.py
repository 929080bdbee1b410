"""A report with whichever of the slower measurements have been made."""

from dataclasses import dataclass

from shelver_engine.evaluation.comparison import MethodFigures
from shelver_engine.evaluation.learning_curve import LearningCurve
from shelver_engine.evaluation.report import Report
from shelver_engine.methods.symbolic.axes import AxesCurve


@dataclass(frozen=True)
class Findings:
    report: Report
    methods: tuple[MethodFigures, ...] = ()
    learning: LearningCurve | None = None
    axes: AxesCurve | None = None
    out_of_date: bool = False  # The project has changed since.
