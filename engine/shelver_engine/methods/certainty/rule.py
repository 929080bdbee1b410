"""The one rule from scores to confidence.

Walk from the root down to the best class. At each step the item may belong to none of the nodes
there, or to another of them. A node's confidence is what is left after the steps down to it.
Shapes: n items, K classes, D steps, F measures.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.arrays import Arrays, Flags, Floats, Integers
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.certainty.fitting import (
    fit_logistic,
    fit_sharpness,
    log_odds_of,
    logistic,
    softmax,
)
from shelver_engine.methods.certainty.strangers import (
    WEIGHTS,
    Strangers,
    expected_shares,
    measures,
    stranger_inputs,
    stranger_log_odds,
)
from shelver_engine.methods.contract import Doubt, Scores
from shelver_engine.methods.lineages import BEYOND, ROOT, Lineages

_LEAST_TO_SCALE = 4  # Held-out examples, for scores that have no scale of their own.
_USUAL_TRUST = 0.85  # In a step's log odds, which a few examples make too bold.
_PULL = 5.0  # Of a step's correction towards that, so that one example swings nothing.
# In a whole scheme, some place at each step is a fair choice that another cataloguer would make.
_DISSENT = 0.02
_SMALLEST_SURE_CLASS = 2  # Examples. One does not show what they have in common.


@dataclass(frozen=True)
class Descent:
    """The steps from the root to each item's best class."""

    best: Integers  # (n,)
    shares: Floats  # (n, K) if every item belonged to some class
    nodes: Integers  # (n, D + 1)
    leads: Floats  # (n, D) the log odds of each step against its rivals
    has_rivals: Flags  # (n, D)
    signs: Floats  # (n, F) of being a stranger to the best class

    @property
    def is_class(self) -> Flags:
        is_class: Flags = self.nodes[:, 1:] == self.best[:, None] + 1
        return is_class

    @property
    def inputs(self) -> Floats:
        """(n, D, 2 + F) for the correction of each step."""
        inputs = stranger_inputs(self.signs, self.leads)
        inputs[..., 1] = self.leads
        return inputs


@dataclass(frozen=True)
class Certainty:
    sharpness: float  # 0 where too little was held out to give the scores a scale.
    strangers: Strangers
    corrections: Floats  # (D, 2 + F)
    held_out: Floats  # The confidence of each held-out example; 0 where a doubt overrules it.

    @classmethod
    def fit(
        cls,
        folds: Sequence[Appraisal],
        labels: Integers,
        lineages: Lineages,
        *,
        are_log_odds: bool = False,
    ) -> "Certainty":
        """`labels` are those of the folds' items, one fold after the other."""
        ends = np.cumsum([len(fold.values) for fold in folds], dtype=np.int64)
        pairs = list(zip(folds, np.split(labels, ends), strict=False))
        # An example that was alone in its class has shown a stranger, not a mix-up.
        usable = [fold.has_evidence & (fold.profiles.sizes[own] > 0) for fold, own in pairs]
        known = np.concatenate(
            [labels[:0], *(own[rows] for (_, own), rows in zip(pairs, usable, strict=True))]
        )
        own_measures = [measures(*pair)[rows] for pair, rows in zip(pairs, usable, strict=True)]
        strangers = Strangers.fit(
            np.vstack([np.empty((0, len(WEIGHTS) - 2)), *own_measures]), known, len(lineages.above)
        )
        sharpness = float(are_log_odds)
        if not are_log_odds and len(known) >= _LEAST_TO_SCALE:
            logits = [fold.logits[rows] for fold, rows in zip(folds, usable, strict=True)]
            sharpness = fit_sharpness(np.vstack(logits), known)
        usual = _USUAL_TRUST * np.eye(len(WEIGHTS))[1]
        steps = lineages.paths.shape[1] - 1
        plain = cls(sharpness, strangers, np.tile(usual, (steps, 1)), np.empty(0))
        if not (sharpness and folds):
            return plain

        descents = [plain.descend(fold, lineages) for fold in folds]
        cases = [_cases(one, *pair, lineages) for one, pair in zip(descents, pairs, strict=True)]
        inputs, counts, right = map(np.concatenate, zip(*cases, strict=True))
        corrections = [
            fit_logistic(inputs[rows, step], right[rows, step], usual, _PULL)
            for step, rows in enumerate(counts.T)
        ]
        fitted = replace(plain, corrections=np.array(corrections))
        judged = [fitted._judge(*pair, lineages) for pair in zip(folds, descents, strict=True)]
        held_out = [each.first_confidence * (each.doubts == Doubt.NONE) for each in judged]
        return replace(fitted, held_out=np.concatenate(held_out).astype(np.float32))

    def judge(self, appraisal: Appraisal, lineages: Lineages) -> Scores:
        return self._judge(appraisal, self.descend(appraisal, lineages), lineages)

    def descend(self, appraisal: Appraisal, lineages: Lineages) -> Descent:
        best = appraisal.values.argmax(axis=1)
        shares, nodes = softmax(self.sharpness * appraisal.logits), lineages.paths[best]
        masses = np.take_along_axis(shares @ lineages.members, nodes.clip(ROOT), axis=1)
        leads = log_odds_of(masses[:, 1:] / np.maximum(masses[:, :-1], 1e-300))
        class_counts = lineages.members.sum(axis=0)[nodes]
        has_rivals = (nodes[:, 1:] != BEYOND) & (class_counts[:, 1:] < class_counts[:, :-1])
        signs = self.strangers.signs(measures(appraisal, best), best)
        return Descent(best, shares, nodes, leads, has_rivals, signs)

    def _judge(self, appraisal: Appraisal, descent: Descent, lineages: Lineages) -> Scores:
        profiles, best, nodes = appraisal.profiles, descent.best, descent.nodes
        sizes, rows = profiles.sizes[best], np.arange(len(best))
        by_meaning = appraisal.likeness is not None
        said = stranger_log_odds(
            stranger_inputs(descent.signs, descent.leads), descent.is_class, by_meaning
        )
        expected = log_odds_of(expected_shares(profiles, lineages))[nodes[:, :-1]]
        none = logistic(expected + said * (sizes > 0)[:, None])
        none *= (nodes[:, 1:] != BEYOND) & np.logical_not(
            appraisal.is_copy | appraisal.is_complete
        ).reshape(-1, 1)
        # A correction may have made the tree deeper than it was in training.
        steps = np.arange(none.shape[1]).clip(max=len(self.corrections) - 1)
        right = logistic((descent.inputs * self.corrections[steps]).sum(axis=2))
        right *= 1 - _DISSENT * np.reshape(
            appraisal.is_complete & ~np.array(appraisal.is_copy), (-1, 1)
        )
        left = np.cumprod((1 - none) * np.where(descent.has_rivals, right, 1), axis=1)
        strays = none * np.column_stack([np.ones(len(best)), left[:, :-1]])

        first, others = left[:, -1:], descent.shares.copy()
        others[rows, best] = 0
        rest = np.maximum(1 - first - strays.sum(axis=1, keepdims=True), 0)
        others *= rest / np.maximum(others.sum(axis=1, keepdims=True), 1e-300)
        confidence = np.minimum(others, first)  # The scores alone order the classes.
        confidence[rows, best] = first[:, 0]
        causes = {
            Doubt.NO_WORDS: ~appraisal.items.has_words,
            Doubt.ONE_CLASS: (np.count_nonzero(profiles.sizes) == 1 and not appraisal.is_complete)
            & (sizes > 0)
            & profiles.knows_any(appraisal.items.known),
            Doubt.UNKNOWN_WORDS: ~appraisal.has_evidence,
            Doubt.SMALL_CLASS: sizes < _SMALLEST_SURE_CLASS,
            Doubt.SHARED_WORDS: profiles.mostly_boilerplate(appraisal.items, best)
            & np.logical_not(appraisal.is_copy),
        }
        doubts = np.select(list(causes.values()), list(causes), Doubt.NONE).astype(np.int8)
        unknown = 0 if self.sharpness else np.nan
        return Scores(
            appraisal.values,
            confidence + unknown,
            doubts,
            left + unknown,
            strays + unknown,
            np.full(len(best), ""),
        )

    def to_arrays(self, prefix: str = "") -> Arrays:
        parts = np.array([self.sharpness]), self.strangers.usual, self.corrections, self.held_out
        return {f"{prefix}certainty.{number}": part for number, part in enumerate(parts)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "") -> "Certainty":
        sharpness, usual, *rest = (arrays[f"{prefix}certainty.{number}"] for number in range(4))
        return cls(float(sharpness[0]), Strangers(usual), *rest)


def _cases(
    descent: Descent, fold: Appraisal, labels: Integers, lineages: Lineages
) -> tuple[Floats, Flags, Flags]:
    """Each step's inputs, whether it was a choice between known nodes, and whether it was right."""
    truth = lineages.paths[labels]
    agrees = descent.nodes == truth
    is_known = (fold.profiles.sizes @ lineages.members)[truth[:, 1:]] > 0
    is_known |= fold.is_complete
    counts = agrees[:, :-1] & is_known & descent.has_rivals & fold.has_evidence[:, None]
    return descent.inputs, counts, agrees[:, 1:]
