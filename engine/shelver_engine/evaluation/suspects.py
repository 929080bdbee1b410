"""Examples whose held-out suggestion disagrees with their class, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Flags, Floats
from shelver_engine.evaluation.problems import Copy
from shelver_engine.evaluation.splits import Plan
from shelver_engine.evaluation.study import Study
from shelver_engine.evaluation.trials import NO_SUGGESTION, Outcomes, Trial
from shelver_engine.evaluation.wording import percent, quoted
from shelver_engine.methods.explanation import Explanation
from shelver_engine.progress import Progress

# Likely misfiled: another class is more probable than not, and its own all but ruled out.
_LIKELY_CONFIDENCE = 0.5
_RULED_OUT = 0.02
_RULED_OUT_OF_CHANCE = 0.2  # With few classes a slip keeps more confidence: this share of 1 / K.
_LEAST_CLASS_SIZE = 3  # Held out from a smaller class, even a well filed example looks wrong.
_EXPLAINED = 200  # The worst suspects get words and neighbours too, which costs a call each.
_SMALLEST = 1e-9


@dataclass(frozen=True, slots=True)
class Suspect:
    example_id: int
    title: str
    label: str
    suggested: str | None  # None without evidence, or if it was not tested.
    confidence: float | None  # In the suggestion.
    likely: bool  # Strong enough to show as likely misfiled.
    reasons: tuple[str, ...]


def explain_worst(
    study: Study, plan: Plan, trial: Trial, progress: Progress
) -> dict[int, list[str]]:
    """The words and neighbours behind a trial's worst disagreements, by row."""
    outcomes, examples = trial.outcomes, study.examples
    order = np.argsort(-_suspicion(outcomes), kind="stable")
    worst = order[_judged(study, plan, outcomes)[order] & _strong(plan, outcomes)[order]]
    reasons = {}
    for test in worst[: _EXPLAINED // len(plan.splits)].tolist():
        progress.check()
        row, suggested = int(outcomes.rows[test]), examples.classes[outcomes.suggested[test]]
        explanation = trial.model.explain(examples.texts[row], suggested, study.encoder)
        reasons[row] = _evidence(explanation, suggested)
    return reasons


def rank_suspects(
    study: Study,
    plan: Plan,
    outcomes: Outcomes,
    evidence: Mapping[int, Sequence[str]],
    duplicates: Sequence[Sequence[Copy]],
) -> tuple[Suspect, ...]:
    """Every example, worst first. Those that were dismissed or not tested come last."""
    examples = study.examples
    judged = _judged(study, plan, outcomes)
    likely = judged & _strong(plan, outcomes)
    order = np.lexsort((-_suspicion(outcomes), ~judged))
    filed_under = _classes_of_copies(duplicates)
    suspects: dict[int, Suspect] = {}
    for test in order.tolist():
        row = int(outcomes.rows[test])
        if row in suspects:
            continue
        label, suggested = int(outcomes.labels[test]), int(outcomes.suggested[test])
        confidence = float(outcomes.confidence[test])
        known = suggested != NO_SUGGESTION and confidence == confidence
        reasons = []
        if suggested not in (label, NO_SUGGESTION):
            reasons = [_disagreement(outcomes, test, examples.classes), *evidence.get(row, ())]
        classes = filed_under.get(examples.ids[row], ())
        if others := [name for name in classes if name != examples.classes[label]]:
            reasons.append(f"The same text is also filed under {quoted(others)}.")
        suspects[row] = Suspect(
            examples.ids[row],
            study.titles[row],
            examples.classes[label],
            None if suggested == NO_SUGGESTION else examples.classes[suggested],
            confidence if known else None,
            bool(likely[test]),
            tuple(reasons),
        )
    untested = (
        Suspect(
            examples.ids[row], study.titles[row], examples.classes[label], None, None, False, ()
        )
        for row, label in enumerate(examples.labels.tolist())
        if row not in suspects
    )
    return (*suspects.values(), *untested)


def _suspicion(outcomes: Outcomes) -> Floats:
    """How many times more probable the suggestion is than the example's own class.

    Without confidence, each place down the ranking counts as a factor of two. An example that is
    itself suggested gets its share of doubt, which is below 1.
    """
    own = outcomes.own_confidence
    odds = np.where(outcomes.own_place == 0, 1 - own, outcomes.confidence / (own + _SMALLEST))
    return np.where(np.isnan(odds), 2.0**outcomes.own_place, odds)


def _judged(study: Study, plan: Plan, outcomes: Outcomes) -> Flags:
    """The tests that can say anything against their example."""
    dismissed = np.isin(study.examples.ids, list(study.dismissed))
    judged: Flags = (
        (outcomes.suggested != NO_SUGGESTION)
        & (plan.distinct[outcomes.labels] >= _LEAST_CLASS_SIZE)
        & ~dismissed[outcomes.rows]
    )
    return judged


def _strong(plan: Plan, outcomes: Outcomes) -> Flags:
    ruled_out = max(_RULED_OUT, _RULED_OUT_OF_CHANCE / int(np.count_nonzero(plan.distinct)))
    return (outcomes.confidence >= _LIKELY_CONFIDENCE) & (outcomes.own_confidence <= ruled_out)


def _classes_of_copies(duplicates: Sequence[Sequence[Copy]]) -> dict[int, list[str]]:
    filed_under: dict[int, list[str]] = {}
    for copies in duplicates:
        labels = sorted({copy.label for copy in copies})
        filed_under.update((copy.example_id, labels) for copy in copies)
    return filed_under


def _disagreement(outcomes: Outcomes, test: int, classes: Sequence[str]) -> str:
    opening = f"The other examples suggest “{classes[outcomes.suggested[test]]}”"
    confidence, own = float(outcomes.confidence[test]), float(outcomes.own_confidence[test])
    if confidence != confidence:
        return f"{opening}."
    return (
        f"{opening} ({percent(confidence)}), not “{classes[outcomes.labels[test]]}”"
        f" ({percent(own) if own >= 0.01 else 'under 1%'})."
    )


def _evidence(explanation: Explanation, suggested: str) -> list[str]:
    reasons = []
    if words := [word.word for word in explanation.words if word.weight > 0][:4]:
        reasons.append(f"Its words point to “{suggested}”: {', '.join(words)}.")
    similar = explanation.similar[:5]
    agreeing = sum(example.label == suggested for example in similar)
    if agreeing > max(len(similar) / 2, 1):
        reasons.append(
            f"{agreeing} of the {len(similar)} most similar examples are under “{suggested}”."
        )
    return reasons
