"""A report with whichever of the slower measurements have been made."""

from dataclasses import dataclass, replace

from shelver_engine.evaluation.axes_curve import axes_curve
from shelver_engine.evaluation.comparison import MethodFigures, compare_methods
from shelver_engine.evaluation.learning_curve import LearningCurve, learning_curve
from shelver_engine.evaluation.report import Report
from shelver_engine.methods.symbolic.axes import AxesCurve
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class Findings:
    report: Report
    methods: tuple[MethodFigures, ...] = ()
    learning: LearningCurve | None = None
    axes: AxesCurve | None = None
    out_of_date: bool = False  # The project has changed since.

    def with_methods(self, progress: Progress) -> "Findings":
        return replace(self, methods=compare_methods(self.report, progress))

    def with_learning(self, progress: Progress) -> "Findings":
        return replace(self, learning=learning_curve(self.report, progress))

    def with_axes(self, progress: Progress) -> "Findings":
        return replace(self, axes=axes_curve(self.report, progress))
