"""A Blend's weights and its certainty, both fitted on held-out examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Arrays, Floats, Integers
from shelver_engine.methods.blend.mixing import Evidence, total
from shelver_engine.methods.blend.signals import Weights
from shelver_engine.methods.blend.weights import fit_weights
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.lineages import Lineages
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class Tuning:
    weights: Weights
    certainty: Certainty

    @classmethod
    def fit(
        cls,
        folds: Sequence[Evidence],
        labels: Integers,
        lineages: Lineages,
        usual: Weights,
        progress: Progress,
    ) -> "Tuning":
        """`labels` are those of the folds' items, one fold after the other."""
        if not folds:
            return cls(usual, Certainty.fit([], labels, lineages, are_log_odds=True))
        taught = np.vstack(
            [np.tile(fold.profiles.sizes > 0, (len(fold.has_features), 1)) for fold in folds]
        )
        # No weights can find a class whose only example is the one held out.
        learnable = taught[np.arange(len(labels)), labels]
        prior = {signal: weight for signal, weight in usual.items() if signal in folds[0].signals}
        signals = np.stack(
            [np.vstack([fold.centred(signal) for fold in folds])[learnable] for signal in prior]
        )
        weights = usual | fit_weights(
            signals, labels[learnable], taught[learnable], prior, progress
        )
        held_out = [fold.appraise(total(fold.parts(weights))) for fold in folds]
        progress.check()
        return cls(weights, Certainty.fit(held_out, labels, lineages, are_log_odds=True))

    def appraise(self, evidence: Evidence) -> Appraisal:
        return evidence.appraise(total(evidence.parts(self.weights)))

    def strangeness(self, appraisal: Appraisal, lineages: Lineages) -> Floats:
        """(n,) the chance that each item fits none of the classes."""
        chances: Floats = self.certainty.judge(appraisal, lineages).strays.sum(axis=1)
        return chances

    def to_arrays(self, prefix: str) -> Arrays:
        weights = np.array(list(self.weights.values()))
        return {**self.certainty.to_arrays(prefix), f"{prefix}weights": weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str, signals: Weights) -> "Tuning":
        weights = dict(zip(signals, arrays[f"{prefix}weights"].tolist(), strict=True))
        return cls(weights, Certainty.from_arrays(arrays, prefix))
