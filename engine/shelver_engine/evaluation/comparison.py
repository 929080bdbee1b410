"""The methods side by side, on the same splits."""

from dataclasses import dataclass, replace

from shelver_engine.evaluation.metrics import class_scores
from shelver_engine.evaluation.report import Report
from shelver_engine.evaluation.trials import Outcomes, encode_ahead, run_trial
from shelver_engine.methods.options import METHOD_TITLES
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class MethodFigures:
    method: str
    accuracy: float
    macro_f1: float
    seconds: float  # To train and to classify, for one split.


def chosen_method(report: Report) -> tuple[MethodFigures, ...]:
    """The one method that the report itself measured, or none."""
    figures = report.figures
    if figures is None:
        return ()
    method = report.study.options.method
    return (MethodFigures(method, figures.accuracy, figures.macro_f1, figures.seconds),)


def compare_methods(report: Report, progress: Progress) -> tuple[MethodFigures, ...]:
    """Every method on the report's splits. Empty where the report has no figures."""
    known = {one.method: one for one in chosen_method(report)}
    if not known:
        return ()
    return tuple(known.get(name) or _measure(report, name, progress) for name in METHOD_TITLES)


def _measure(report: Report, method: str, progress: Progress) -> MethodFigures:
    study = replace(report.study, options=replace(report.study.options, method=method))
    splits = report.plan.splits
    encode_ahead(study, progress)
    parts, seconds = [], 0.0
    for done, split in enumerate(splits):
        inner = progress.within(f"Testing {METHOD_TITLES[method]}", done, len(splits))
        trial = run_trial(study, split, inner)
        parts.append(trial.outcomes)
        seconds += trial.seconds
        del trial  # Or two models would be in memory at once.
    outcomes = Outcomes.joined(parts)
    scores = class_scores(outcomes.labels, outcomes.suggested, len(study.examples.classes))
    return MethodFigures(method, outcomes.accuracy, scores.macro_f1, seconds / len(splits))
