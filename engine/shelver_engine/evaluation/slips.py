"""Class numbers that are likely slips.

Most numbers have few examples, and good cataloguers differ between neighbouring ones. So it says
little that another class is more probable. What counts is how much better some slip explains the
text than the number itself does: two swapped digits, or a number taken at random.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shelver_engine.arrays import Floats, Integers
from shelver_engine.evaluation.study import Study
from shelver_engine.methods.contract import Model
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.call_numbers.slips import moved_to, with_digits_swapped
from shelver_engine.vocabulary.labels import NONE_OF_THESE

# A number's chance is its own, and a share of those of its narrowest and its broadest range.
_OWN, _NARROWEST, _BROADEST = 0.85, 0.1, 0.05
_LEAST_CHANCE = 1e-7
_COPIED = 0.2
# If one number in fifty is a slip, about one in three is at these odds.
_LIKELY_ODDS = 20.0
_BATCH = 500
_RANKED = 50


class Slip(NamedTuple):
    odds: float  # How many times better a slip explains the text.
    label: str  # The class that was likeliest meant,
    call_number: str  # and the call number there.
    confidence: float
    own_confidence: float
    is_swap: bool

    @property
    def is_likely(self) -> bool:
        return self.odds >= _LIKELY_ODDS


def find_slips(study: Study, model: Model, rows: Integers, progress: Progress) -> dict[int, Slip]:
    """By row, for held-out examples. Empty for plain names, and where confidence is not known."""
    examples, slips = study.examples, {}
    for start in range(0, len(rows) if study.scheme.is_numbered else 0, _BATCH):
        some = rows[start : start + _BATCH].tolist()
        scores = model.score([examples.texts[row] for row in some], study.encoder, progress)
        chances = _Chances(study, model, np.nan_to_num(scores.confidence))
        for at, row in enumerate(some):
            if scores.confidence[at].sum() > 0:
                slips[row] = _slip(study, row, chances, at, str(scores.topics[at]))
    return slips


class _Chances:
    """For some items: the chance of any number, given that one of them is right."""

    def __init__(self, study: Study, model: Model, confidence: Floats) -> None:
        lineages = model.lineages
        self._study, self.classes = study, model.classes
        self.shares = confidence / np.maximum(confidence.sum(axis=1, keepdims=True), _LEAST_CHANCE)
        self._means = self.shares @ lineages.members / lineages.members.sum(axis=0)
        examples = study.examples
        sizes = np.bincount(examples.labels, minlength=len(examples.classes))
        shares: list[float] = (sizes / sizes.sum()).tolist()
        self._use = dict(zip(examples.classes, shares, strict=True))
        self._positions = {label: at for at, label in enumerate(model.classes)}
        self._holders = {one: at for at, one in enumerate(lineages.holders, len(self.classes) + 1)}

    def at_random(self, label: str) -> float:
        """A wrong number is now and then another book's."""
        return (1 - _COPIED) / len(self.classes) + _COPIED * self._use[label]

    def of(self, at: int, label: str) -> float:
        scheme, depth = self._study.scheme, self._study.depth
        own = self.shares[at, self._positions[label]] if label in self._positions else 0.0
        nodes = (self._holders.get(one) for one in scheme.ranges(label, depth))
        means: Sequence[float] = [self._means[at, node] for node in nodes if node] or [own]
        return float(_OWN * own + _NARROWEST * means[-1] + _BROADEST * means[0] + _LEAST_CHANCE)


def _slip(study: Study, row: int, chances: _Chances, at: int, topic: str) -> Slip:
    scheme, depth, examples = study.scheme, study.depth, study.examples
    label = examples.classes[examples.labels[row]]
    written, own = study.call_numbers[row] or label, chances.of(at, label)
    swaps = with_digits_swapped(written, scheme, depth)
    by_swap = {other: chances.of(at, other) / len(swaps) for other in swaps}
    at_random = (1 - own) * chances.at_random(label)
    odds = (sum(by_swap.values()) + at_random) / own
    meant = max(by_swap, key=by_swap.__getitem__, default="")
    if meant and by_swap[meant] > at_random:
        return Slip(odds, meant, swaps[meant], chances.of(at, meant), own, True)
    ranked = [chances.classes[position] for position in np.argsort(-chances.shares[at])[:_RANKED]]
    meant = next((other for other in ranked if other not in (label, NONE_OF_THESE)), label)
    confidence = chances.of(at, meant)
    if scheme.is_broad(meant, depth):  # A number in use there is a better fix than its first.
        inside = (other for other in ranked if meant in scheme.ranges(other, depth))
        meant = next(
            (one for one in inside if not scheme.is_broad(one, depth) and one != label), meant
        )
    number = moved_to(written, meant, topic, scheme, depth)
    return Slip(odds, meant, number, confidence, own, False)
