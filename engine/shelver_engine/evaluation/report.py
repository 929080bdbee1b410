"""The chosen method, measured on held-out examples."""

from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.evaluation.confusion import Confusion
from shelver_engine.evaluation.coverage import Coverage, SurePoint
from shelver_engine.evaluation.metrics import ClassScores, class_scores, wilson_interval
from shelver_engine.evaluation.problems import (
    ConfusedPair,
    Copy,
    TinyClass,
    conflicting_duplicates,
    confused_pairs,
    tiny_classes,
)
from shelver_engine.evaluation.slips import Slip, find_slips
from shelver_engine.evaluation.splits import Plan, plan_splits
from shelver_engine.evaluation.strangers import StrangerRisk, stranger_risk
from shelver_engine.evaluation.study import Splitting, Study
from shelver_engine.evaluation.suspects import Suspect, explain_worst, rank_suspects
from shelver_engine.evaluation.telling_words import telling_words
from shelver_engine.evaluation.trials import Outcomes, encode_ahead, run_trial
from shelver_engine.evaluation.wording import percent, quoted
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class ClassFigures:
    label: str
    examples: int
    precision: float | None
    recall: float | None
    f1: float | None
    telling_words: tuple[str, ...]


@dataclass(frozen=True)
class Figures:
    accuracy: float
    interval: tuple[float, float]  # 95%
    top_three: float
    macro_f1: float
    seconds: float  # To train and to classify, for one split.
    split_accuracies: tuple[float, ...]
    coverage: Coverage
    levels: tuple[float, ...]  # The accuracy at each level of the tree, from the top down.
    strangers: StrangerRisk | None


@dataclass(frozen=True)
class Report:
    study: Study
    plan: Plan
    classes: tuple[ClassFigures, ...]
    duplicates: tuple[tuple[Copy, ...], ...]  # Of each text that is filed under several classes.
    tiny_classes: tuple[TinyClass, ...]
    confusion: Confusion
    figures: Figures | None = None  # None with too few examples; no cell or suspect is known then.
    suspects: tuple[Suspect, ...] = ()  # Every example, worst first.
    confused_pairs: tuple[ConfusedPair, ...] = ()

    @property
    def accuracy(self) -> float | None:
        return self.figures.accuracy if self.figures else None

    @property
    def sure(self) -> SurePoint | None:
        return self.figures.coverage.at(self.study.sure_rate) if self.figures else None

    @property
    def likely_misfiled(self) -> list[Suspect]:
        return [suspect for suspect in self.suspects if suspect.likely]

    def at_sure_rate(self, sure_rate: float) -> "Report":
        """The same measurement, read at another sure rate."""
        return replace(self, study=replace(self.study, sure_rate=sure_rate))

    @property
    def sentence(self) -> str:
        """The result in plain words, or why there is none."""
        figures, sure = self.figures, self.sure
        if figures is None or sure is None:
            return self.plan.description
        low, high = figures.interval
        sentence = (
            f"Shelver’s first suggestion is right {percent(figures.accuracy)} of the time"
            f" (probably between {percent(low)} and {percent(high)})"
        )
        # Among three classes, the right one is always among the first three.
        if len(self.classes) > 3:
            sentence += f", the right class is among the first three {percent(figures.top_three)}"
            sentence += " of the time"
        if sure.precision is None:
            return f"{sentence}, and it is not yet sure enough to do any items alone."
        share = percent(sure.share) if sure.share >= 0.01 else "under 1%"
        return (
            f"{sentence}, and it can do {share} of items alone,"
            f" getting {percent(sure.precision)} of those right."
        )

    @property
    def strangers_sure(self) -> float | None:
        risk = self.figures.strangers if self.figures else None
        return risk.at(self.study.sure_rate) if risk else None

    @property
    def caveats(self) -> tuple[str, ...]:
        """How the broader classes fare, and items that belong to no class."""
        lines = []
        if self.figures and len(levels := self.figures.levels) > 1:
            figures = ", ".join(map(percent, levels))
            lines.append(f"Level by level, from the broadest classes down, it is right {figures}.")
        if (share := self.strangers_sure) is not None:
            lines.append(
                f"Of items that belong to none of your classes, about {percent(share)} would be "
                "sure all the same. That was measured by hiding whole classes."
            )
        return tuple(lines)

    @property
    def notes(self) -> tuple[str, ...]:
        """How the sentence was measured, and what it leaves out."""
        notes = [*self.caveats, self.plan.description] if self.figures else []
        if self.figures and self.study.options.method == "blend" and not self.study.uses_encoder:
            notes.append("The Blend worked on words alone, without the encoder.")
        for examples, note in enumerate(
            ("No examples, so neither learnt nor measured", "Only one example, too few to measure")
        ):
            if labels := [tiny.label for tiny in self.tiny_classes if tiny.examples == examples]:
                notes.append(f"{note}: {quoted(labels)}.")
        return tuple(notes)


def evaluate(study: Study, splitting: Splitting, progress: Progress) -> Report:
    progress.report("Looking for duplicates")
    examples = study.examples
    plan = plan_splits(study, splitting)
    duplicates = conflicting_duplicates(study, plan.groups)
    tiny = tiny_classes(examples.classes, plan.distinct)
    if not plan.splits:
        classes = _class_figures(study, plan, None, progress)
        blank = Confusion(examples.classes, {}, (0,) * len(classes))
        return Report(study, plan, classes, duplicates, tiny, blank)

    encode_ahead(study, progress)
    parts, seconds = [], 0.0
    evidence: dict[int, list[str]] = {}
    slips: dict[int, Slip] = {}
    for done, split in enumerate(plan.splits):
        inner = progress.within("Testing on held-out examples", done, len(plan.splits))
        trial = run_trial(study, split, inner)
        parts.append(trial.outcomes)
        seconds += trial.seconds
        found = find_slips(study, trial.model, split.test, inner)
        evidence |= explain_worst(study, plan, trial, found, inner)
        slips |= found
        del trial  # Or two models would be in memory at once.

    outcomes = Outcomes.joined(parts)
    scores = class_scores(outcomes.labels, outcomes.suggested, len(examples.classes))
    confusion = Confusion.of(examples.classes, outcomes)
    # Testing a text twice, as a duplicate or in another repeat, adds no certainty.
    independent = len(np.unique(plan.groups[outcomes.rows]))
    figures = Figures(
        outcomes.accuracy,
        wilson_interval(outcomes.accuracy, independent),
        float(outcomes.in_top_three.mean()),
        scores.macro_f1,
        seconds / len(parts),
        tuple(part.accuracy for part in parts),
        Coverage.of(outcomes),
        tuple(outcomes.levels_right.mean(axis=0).tolist()),
        stranger_risk(study, progress),
    )
    return Report(
        study,
        plan,
        _class_figures(study, plan, scores, progress),
        duplicates,
        tiny,
        confusion,
        figures,
        rank_suspects(study, plan, outcomes, slips, evidence, duplicates),
        confused_pairs(confusion, plan.distinct),
    )


def _class_figures(
    study: Study, plan: Plan, scores: ClassScores | None, progress: Progress
) -> tuple[ClassFigures, ...]:
    examples = study.examples
    counts = np.bincount(examples.labels, minlength=len(examples.classes)).tolist()
    words = telling_words(examples, study.options.language, progress)
    shares = np.full((len(counts), 3), np.nan)
    if scores is not None:
        shares = np.column_stack([scores.precision, scores.recall, scores.f1])
        if plan.splitting.kind != "corpus":
            shares[plan.distinct < 2] = np.nan
    figures = []
    for position, label in enumerate(examples.classes):
        precision, recall, f1 = (
            None if share != share else share for share in shares[position].tolist()
        )
        figures.append(
            ClassFigures(label, counts[position], precision, recall, f1, words[position])
        )
    return tuple(figures)
