"""What the topics and the examples each say of a class. Shapes: n items, K classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelver_engine.analysis.terms import Counts
from shelver_engine.arrays import Flags, Floats
from shelver_engine.methods.blend.mixing import Parts
from shelver_engine.methods.blend.signals import Signal, Signals, Weights
from shelver_engine.methods.blend.topics.places import Places
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.certainty.fitting import softmax
from shelver_engine.methods.profiles import ClassProfiles

TOPICS, EXAMPLES, COLLECTION = "Built-in topics", "Your examples", "Your collection"
TOPIC = Signal(TOPICS, "class", 0.3)
TOPIC_FAMILY = Signal(TOPICS, "family", 0.3)
LEARNT = Signal(EXAMPLES, "class", 0.3)
LEARNT_FAMILY = Signal(EXAMPLES, "family", 0.3)
HELD = Signal(COLLECTION, "class", 0.3)
HELD_FAMILY = Signal(COLLECTION, "family", 0.3)
# Where a project's own fit starts. That is how the topics give way as the examples grow.
USUAL: Weights = {
    TOPIC: 1.15,
    TOPIC_FAMILY: 0.2,
    LEARNT: 0.15,
    LEARNT_FAMILY: 0.2,
    HELD: 0.2,
    HELD_FAMILY: 0.2,
}
_LEAST_CHANCE = 1e-9
_EXAMPLES_FLOOR = 0.3  # Over their number: what the examples leave to a class that they lack.


@dataclass(frozen=True)
class Reckoning:
    """Some items before the topics and the examples are weighed against each other."""

    places: Places
    logits: Floats  # (n, T) of the topics
    learnt: Appraisal | None  # By the Blend, over the examples' classes. None without examples.
    has_evidence: Flags
    items: Counts
    strangeness: Floats  # (n,) the chance that each is like none of the examples

    @cached_property
    def profiles(self) -> ClassProfiles:
        none = ClassProfiles.of(self.items.known[:0], np.empty(0, np.int64), self.items.known[:0])
        return (self.learnt.profiles if self.learnt else none).with_classes(
            len(self.places.classes)
        )

    @cached_property
    def signals(self) -> Signals:
        lineages, sizes = self.places.lineages, self.profiles.sizes

        def with_family(own: Signal, family: Signal, values: Floats, floor: float) -> Signals:
            values = values.astype(np.float32)
            kin = lineages.inherited(np.log(lineages.pooled(values) + np.float32(floor)))
            logs = {own: np.log(values + np.float32(floor)), family: kin}
            shape = (len(self.logits), len(sizes))
            return {
                key: np.broadcast_to(each - each.mean(axis=1, keepdims=True), shape)
                for key, each in logs.items()
            }

        topical = self.places.chances(self.logits, sizes)
        signals = with_family(TOPIC, TOPIC_FAMILY, topical, _LEAST_CHANCE)
        if self.learnt and sizes.any():
            learnt = np.zeros_like(topical)
            learnt[:, : self.learnt.values.shape[1]] = (
                softmax(self.learnt.values) * self.learnt.has_evidence[:, None]
            )
            signals |= with_family(LEARNT, LEARNT_FAMILY, learnt, _EXAMPLES_FLOOR / sizes.sum())
            signals |= with_family(HELD, HELD_FAMILY, sizes[None].astype(np.float32), 1)
        return signals

    def parts(self, weights: Weights) -> Parts:
        """The examples show how to weigh items like themselves. For others, the topics decide."""
        parts: Parts = {}
        strange = self.strangeness[:, None].astype(np.float32)
        for signal, values in self.signals.items():
            alone = USUAL[signal] * (signal.source == TOPICS)
            weight = weights[signal] + strange * (alone - weights[signal])
            parts[signal.source] = parts.get(signal.source, 0.0) + weight * values
        return parts

    def appraise(self, values: Floats, is_copy: Flags | bool = False) -> Appraisal:
        evidence = self.has_evidence | is_copy
        return Appraisal(
            values, values, evidence, self.items, self.profiles, None, is_copy, is_complete=True
        )
