"""Ranked classes for one item, with a status."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

_PLAINLY_STRANGE = 0.85


class Status(StrEnum):
    SURE = "sure"
    UNSURE = "unsure"
    NO_EVIDENCE = "no-evidence"
    UNREADABLE = "unreadable"


def confidence_text(share: float) -> str:
    """An estimate is never rounded to a certainty."""
    if share > 0.99:
        return ">99%"
    return "<1%" if share < 0.01 else f"{share:.0%}"


class Ranked(NamedTuple):
    """A tuple, since a long list makes ten for each item."""

    label: str
    score: float
    confidence: float | None


class Broader(NamedTuple):
    """A node that is sure, above a class that is not."""

    label: str  # Such as "Bank", or "51-", which is not the class 510.
    confidence: float


class Stranger(NamedTuple):
    """The chance that an item fits no class, and the node where its class is likeliest missing."""

    under: str | None
    chance: float


@dataclass(frozen=True, slots=True)
class Suggestion:
    status: Status
    reason: str | None = None
    ranking: tuple[Ranked, ...] = ()
    stranger: Stranger | None = None  # None where there is no confidence.
    topic: str = ""  # The best built-in topic within the first class, such as 598.9 in 598.
    is_provisional: bool = False  # Its classifier has not been measured since it changed.
    rule: str = ""  # The conditions of the rule that decided it.

    @property
    def plain_stranger(self) -> Stranger | None:
        """Where it so plainly fits no class that its best one is not offered as the answer."""
        is_plain = self.stranger and self.stranger.chance > _PLAINLY_STRANGE
        return self.stranger if is_plain else None
