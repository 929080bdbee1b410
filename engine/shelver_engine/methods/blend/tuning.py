"""A Blend's weights and its judge, both fitted on held-out examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shelver_engine.arrays import Arrays, Integers
from shelver_engine.methods.blend.judging import fit_judge, load_judge
from shelver_engine.methods.blend.mixing import Evidence, total
from shelver_engine.methods.blend.signals import Weights
from shelver_engine.methods.blend.weights import fit_weights
from shelver_engine.methods.judge import Appraisal, Judge
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class Tuning:
    weights: Weights
    judge: Judge

    @classmethod
    def fit(
        cls, folds: Sequence[Evidence], labels: Integers, usual: Weights, progress: Progress
    ) -> "Tuning":
        """`labels` are those of the folds' items, one fold after the other."""
        if not folds:
            return cls(usual, Judge.unmeasured())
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
        held_out = Appraisal.joined([fold.appraise(total(fold.parts(weights))) for fold in folds])
        progress.check()
        return cls(weights, fit_judge(held_out, labels, folds[0].understood))

    def to_arrays(self, prefix: str) -> Arrays:
        arrays = {**self.judge.to_arrays(), "weights": np.array(list(self.weights.values()))}
        return {prefix + name: array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str, signals: Weights) -> "Tuning":
        own = {
            name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)
        }
        weights = dict(zip(signals, own["weights"].tolist(), strict=True))
        return cls(weights, load_judge(own))
