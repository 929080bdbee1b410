"""The sources of evidence, and the signals that each gives: one score for each item and class."""

from dataclasses import dataclass

from shelver_engine.methods.contract import Floats

WORDS = "Words"
WF_ICF = "WF-ICF"
CLASS_SIZE = "Class size"
MEANING = "Meaning"
SIMILAR = "Similar examples"
CLASS_NAME = "Class name"
SAME_TEXT = "Same text"


@dataclass(frozen=True)
class Signal:
    source: str
    name: str


Signals = dict[Signal, Floats]  # Each is (n items, K classes).
Weights = dict[Signal, float]

PROJECTION = Signal(WORDS, "projection")
LOG_PROJECTION = Signal(WORDS, "log projection")
WORD_SHARES = Signal(WF_ICF, "shares")
WORD_ODDS = Signal(WF_ICF, "odds")
LOG_SIZE = Signal(CLASS_SIZE, "log size")
DIRECTION = Signal(MEANING, "direction")
DISTANCE = Signal(MEANING, "distance")
VOTES = Signal(SIMILAR, "votes")
NAME_MATCH = Signal(CLASS_NAME, "match")

# What suits most small collections. A project's own fit starts from these.
USUAL_ON_WORDS: Weights = {
    PROJECTION: 4.0,
    LOG_PROJECTION: 1.0,
    WORD_SHARES: 1.0,
    WORD_ODDS: 0.2,
    LOG_SIZE: 0.2,
}
USUAL_WITH_ENCODER: Weights = {
    PROJECTION: 2.0,
    LOG_PROJECTION: 0.3,
    WORD_SHARES: 0.3,
    WORD_ODDS: 0.1,
    LOG_SIZE: 0.2,
    DIRECTION: 2.0,
    DISTANCE: 6.0,
    VOTES: 0.25,
    NAME_MATCH: 10.0,
}
