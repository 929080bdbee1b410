"""From a class to the number on the spine: the further digits that the most similar books have."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from shelver_engine.vocabulary.call_numbers.shelf import Holding
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, WHOLE, Scheme

Value = TypeVar("Value", bound=Hashable)


class Voter(NamedTuple):
    holding: Holding
    weight: float  # 1 for a book that is just similar enough to count as a neighbour.


def elected(votes: Iterable[tuple[Value, float]]) -> tuple[Value, float]:
    """With its weight. The first wins a tie."""
    totals: defaultdict[Value, float] = defaultdict(float)
    for value, weight in votes:
        totals[value] += weight
    return max(totals.items(), key=lambda pair: pair[1])


def voted_number(
    label: str, voters: Sequence[Voter], topic: str, scheme: Scheme, depth: int
) -> str:
    """Each further digit is taken if most of the weight agrees on it. The topic has a vote too.

    A class that is only a range goes down to a real number in any case.
    """
    written = [(voter.holding.call.number, voter.weight) for voter in voters]
    if topic and scheme.is_classed(topic) and label in _classes_of(topic, scheme, depth):
        written.append((topic, 1.0))
    votes = [(_steps(number, scheme), weight) for number, weight in written]
    is_range = label.endswith("-") or scheme.is_broad(label, depth)
    votes = [vote for vote in votes if vote[0] and (is_range or label in vote[0])]
    if not votes:
        is_narrower = is_range and topic and label in scheme.ranges(topic, WHOLE)
        return scheme.first_number(topic if is_narrower else label)
    if is_range:
        label, _ = elected((steps[0], weight) for steps, weight in votes)
        votes = [vote for vote in votes if vote[0][0] == label]
    half, number = sum(weight for _, weight in votes) / 2, label
    while further := [
        (steps[steps.index(number) + 1], weight) for steps, weight in votes if number in steps[:-1]
    ]:
        best, weight = elected(further)
        if weight <= half:
            break
        number = best
    return number if any(steps[-1] == number for steps, _ in votes) else scheme.number_for(number)


def cut_number(number: str, decimals: int, scheme: Scheme) -> str:
    """Only a decimal scheme's numbers can be shortened."""
    point = re.fullmatch(r"(\d{3})\.([\d.]+)", number) if scheme.is_decimal else None
    if point is None or len(point[2].replace(".", "")) <= decimals:
        return number
    return scheme.number_for(scheme.class_of(number, USUAL_DEPTH + decimals) or number)


@lru_cache(maxsize=20_000)
def _steps(number: str, scheme: Scheme) -> tuple[str, ...]:
    """The real numbers from the broadest down to this one."""
    deepest = scheme.class_of(number, WHOLE)
    steps: list[str] = []
    while deepest and deepest not in steps and len(steps) < WHOLE:
        steps.append(scheme.class_of(number, USUAL_DEPTH + len(steps)) or "")
    return tuple(filter(scheme.is_classed, steps))


def _classes_of(number: str, scheme: Scheme, depth: int) -> list[str | None]:
    return [scheme.class_of(number, depth), *scheme.ranges(number, WHOLE)]
