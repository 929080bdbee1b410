"""Examples whose held-out suggestion disagrees with their class, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.evaluation.problems import Copy
from shelver_engine.evaluation.slips import Slip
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
    filed_as: str = ""  # Its call number,
    call_number: str = ""  # and the one that it would have in the suggested class.


def explain_worst(
    study: Study, plan: Plan, trial: Trial, slips: Mapping[int, Slip], progress: Progress
) -> dict[int, list[str]]:
    """The words and neighbours behind a trial's worst disagreements, by row."""
    outcomes, examples = trial.outcomes, study.examples
    order, likely = _ranked(study, plan, outcomes, slips)
    reasons = {}
    for test in order[likely[order]][: _EXPLAINED // len(plan.splits)].tolist():
        progress.check()
        row = int(outcomes.rows[test])
        suggested = slips[row].label if row in slips else examples.classes[outcomes.suggested[test]]
        explanation = trial.model.explain(examples.texts[row], suggested, study.encoder)
        reasons[row] = _evidence(explanation, suggested) if explanation.label == suggested else []
    return reasons


def rank_suspects(
    study: Study,
    plan: Plan,
    outcomes: Outcomes,
    slips: Mapping[int, Slip],
    evidence: Mapping[int, Sequence[str]],
    duplicates: Sequence[Sequence[Copy]],
) -> tuple[Suspect, ...]:
    """Every example, worst first. Those that were dismissed or not tested come last."""
    examples = study.examples
    order, likely = _ranked(study, plan, outcomes, slips)
    filed_under = _classes_of_copies(duplicates)

    def unsuspected(row: int) -> Suspect:
        label, number = examples.classes[examples.labels[row]], study.call_numbers[row : row + 1]
        return Suspect(
            examples.ids[row], study.titles[row], label, None, None, False, (), "".join(number)
        )

    suspects: dict[int, Suspect] = {}
    for test in order.tolist():
        if (row := int(outcomes.rows[test])) in suspects:
            continue
        suspect, slip = unsuspected(row), slips.get(row)
        if slip and slip.odds > 1:
            suspect = _with_slip(suspect, slip, study.scheme.is_broad(slip.label, study.depth))
        elif (suggested := int(outcomes.suggested[test])) != NO_SUGGESTION:
            confidence, own = float(outcomes.confidence[test]), float(outcomes.own_confidence[test])
            suspect = _with_suggestion(suspect, examples.classes[suggested], confidence, own)
        reasons = [*suspect.reasons, *evidence.get(row, ())]
        classes = filed_under.get(suspect.example_id, ())
        if others := [name for name in classes if name != suspect.label]:
            reasons.append(f"The same text is also filed under {quoted(others)}.")
        suspects[row] = replace(suspect, likely=bool(likely[test]), reasons=tuple(reasons))
    untested = (unsuspected(row) for row in range(len(examples.ids)) if row not in suspects)
    return (*suspects.values(), *untested)


def _ranked(
    study: Study, plan: Plan, outcomes: Outcomes, slips: Mapping[int, Slip]
) -> tuple[Integers, Flags]:
    """The tests, worst first, and which of them are likely misfiled."""
    judged, suspicion = _judged(plan, outcomes), _suspicion(outcomes)
    strong = _strong(plan, outcomes)
    for test, row in enumerate(outcomes.rows.tolist() if slips else ()):
        slip = slips.get(row)
        judged[test] = slip is not None
        suspicion[test], strong[test] = (slip.odds, slip.is_likely) if slip else (0, False)
    judged &= ~np.isin(study.examples.ids, list(study.dismissed))[outcomes.rows]
    return np.lexsort((-suspicion, ~judged)), judged & strong


def _suspicion(outcomes: Outcomes) -> Floats:
    """How many times more probable the suggestion is than the example's own class.

    Without confidence, each place down the ranking counts as a factor of two. An example that is
    itself suggested gets its share of doubt, which is below 1.
    """
    own = outcomes.own_confidence
    odds = np.where(outcomes.own_place == 0, 1 - own, outcomes.confidence / (own + _SMALLEST))
    return np.where(np.isnan(odds), 2.0**outcomes.own_place, odds)


def _judged(plan: Plan, outcomes: Outcomes) -> Flags:
    """The tests that can say anything against their example."""
    is_large = plan.distinct[outcomes.labels] >= _LEAST_CLASS_SIZE
    judged: Flags = (outcomes.suggested != NO_SUGGESTION) & is_large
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


def _with_suggestion(suspect: Suspect, suggested: str, confidence: float, own: float) -> Suspect:
    is_known = confidence == confidence
    reason = f"The other examples suggest “{suggested}”"
    if is_known:
        reason += f" ({_share(confidence)}), not “{suspect.label}” ({_share(own)})"
    return replace(
        suspect,
        suggested=suggested,
        confidence=confidence if is_known else None,
        reasons=(f"{reason}.",) if suggested != suspect.label else (),
    )


def _with_slip(suspect: Suspect, slip: Slip, is_range: bool) -> Suspect:
    reason = (
        f"Its text suits “{slip.label}” ({_share(slip.confidence)}), and hardly “{suspect.label}”."
    )
    if is_range and not slip.is_swap:
        reason += " That is a range, so check the digits."
    return replace(
        suspect,
        suggested=slip.label,
        confidence=slip.confidence,
        reasons=("Two digits seem to be swapped. " * slip.is_swap + reason,),
        call_number=slip.call_number,
    )


def _share(confidence: float) -> str:
    return percent(confidence) if confidence >= 0.01 else "under 1%"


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
