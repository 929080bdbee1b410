"""From signals to each source's part of the scores. Shapes: n items, K classes."""

from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.analysis.terms import Counts
from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.methods.blend.neighbours import Neighbours
from shelver_engine.methods.blend.signals import (
    CLASS_NAME,
    DIRECTION,
    NAME_MATCH,
    Signal,
    Signals,
    Weights,
)
from shelver_engine.methods.certainty.appraisal import Appraisal, Likeness
from shelver_engine.methods.profiles import ClassProfiles

Parts = dict[str, Floats]  # For each source, (n, K).

# The log odds that an item belongs to a class that has only a name, against all the taught ones.
# tests/benchmarks/priors.py fits them on small collections that lack one class's examples.
_UNTAUGHT_OWN_NAME = 18.0
_UNTAUGHT_RIVAL_NAME = -24.0
_UNTAUGHT_CLOSENESS = -5.0
_SMALL_COLLECTION = 100  # Examples.
# Held-out examples leave dozens of classes empty, which must not take a share between them.
_UNTAUGHT_NAMELESS = -20.0


@dataclass(frozen=True)
class Evidence:
    """All that the sources found about some items."""

    signals: Signals
    counts: Counts
    profiles: ClassProfiles
    has_features: Flags  # (n,) whether any part of any word is known
    neighbours: Neighbours | None = None  # None on words alone, as is `named`.
    named: Flags | None = None  # (K,)
    understood: bool = False  # Whether the encoder can tell what is familiar.

    def on_words(self) -> "Evidence":
        return replace(self, neighbours=None, named=None, understood=False)

    def centred(self, signal: Signal) -> Floats:
        """So that a part is positive where it speaks for a class more than for the average one."""
        values, taught = self.signals[signal], self.profiles.sizes > 0
        if not taught.any():
            return values
        centred: Floats = values - (values * taught).sum(axis=1, keepdims=True) / int(taught.sum())
        return centred

    def parts(self, weights: Weights) -> Parts:
        parts: Parts = {}
        for signal, weight in weights.items():
            if signal in self.signals:
                part = weight * self.centred(signal).astype(np.float64)
                parts[signal.source] = parts.get(signal.source, 0.0) + part
        taught = self.profiles.sizes > 0
        if self.neighbours is not None and taught.any() and not taught.all():
            self._judge_by_name(parts, self.neighbours, np.flatnonzero(~taught))
        return parts

    def _judge_by_name(self, parts: Parts, neighbours: Neighbours, untaught: Integers) -> None:
        """The other sources know nothing of a class without examples, and must not bury it."""
        others = total(parts)
        others[:, untaught] = -np.inf
        rival, match = others.argmax(axis=1), self.signals[NAME_MATCH]
        against = (
            -untaught_rarity(int(self.profiles.sizes.sum()))
            + _UNTAUGHT_RIVAL_NAME * self._name_match(rival)
            + _UNTAUGHT_CLOSENESS * neighbours.closeness(rival)
        )
        odds = against[:, None] + _UNTAUGHT_OWN_NAME * match
        odds = np.where(np.asarray(self.named), odds, _UNTAUGHT_NAMELESS)[:, untaught]
        for part in parts.values():
            part[:, untaught] = 0
        parts[CLASS_NAME][:, untaught] = np.logaddexp.reduce(others, axis=1)[:, None] + odds

    def _name_match(self, classes: Integers) -> Floats:
        """(n,) for one class each."""
        return self.signals[NAME_MATCH][np.arange(len(classes)), classes]

    def appraise(self, values: Floats, is_copy: Flags | bool = False) -> Appraisal:
        evidence = self.has_features if self.neighbours is None else self.counts.has_words
        likeness = None
        if self.neighbours is not None and self.understood:
            nearest = self.neighbours.nearest(values.shape[1])
            likeness = Likeness(self.signals[DIRECTION], nearest, self.signals[NAME_MATCH])
        return Appraisal(
            values, values, evidence | is_copy, self.counts, self.profiles, likeness, is_copy
        )


def untaught_rarity(example_count: int) -> float:
    """In log odds. The more examples there are, the rarer a class without any must be."""
    return float(np.log1p(example_count / _SMALL_COLLECTION)) / 2


def total(parts: Parts) -> Floats:
    first, *others = parts.values()
    return sum(others, first.copy())
