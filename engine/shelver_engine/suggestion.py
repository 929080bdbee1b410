"""Ranked classes for one item, with a status."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    SURE = "sure"
    UNSURE = "unsure"
    NO_EVIDENCE = "no-evidence"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Ranked:
    label: str
    score: float
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Suggestion:
    status: Status
    reason: str | None = None
    ranking: tuple[Ranked, ...] = ()
