"""The sources of evidence, and the signals that each gives: one score for each item and class."""

from dataclasses import dataclass

from shelver_engine.methods.contract import Floats

WORDS = "Words"
WF_ICF = "WF-ICF"
MEANING = "Meaning"
SIMILAR = "Similar examples"
CLASS_NAME = "Class name"
SAME_TEXT = "Same text"


@dataclass(frozen=True)
class Signal:
    source: str
    name: str
    spread: float  # How far its weight is expected to differ from one project to another.


Signals = dict[Signal, Floats]  # Each is (n items, K classes).
Weights = dict[Signal, float]

PROJECTION = Signal(WORDS, "projection", 2.0)
LOG_PROJECTION = Signal(WORDS, "log projection", 0.5)
WORD_SHARES = Signal(WF_ICF, "shares", 0.3)
WORD_ODDS = Signal(WF_ICF, "odds", 0.1)
DIRECTION = Signal(MEANING, "direction", 1.5)
DISTANCE = Signal(MEANING, "distance", 4.0)
PERCEPTRON = Signal(MEANING, "perceptron", 0.3)
VOTES = Signal(SIMILAR, "votes", 0.15)
NAME_MATCH = Signal(CLASS_NAME, "match", 6.0)

# What suits most small collections. A project's own fit starts from these.
USUAL_ON_WORDS: Weights = {PROJECTION: 3.3, LOG_PROJECTION: 1.35, WORD_SHARES: 0.55, WORD_ODDS: 0.1}
USUAL_WITH_ENCODER: Weights = {
    PROJECTION: 1.8,
    LOG_PROJECTION: 0.35,
    WORD_SHARES: 0.1,
    WORD_ODDS: 0.02,
    DIRECTION: 1.5,
    DISTANCE: 12.0,
    PERCEPTRON: 0.3,
    VOTES: 0.4,
    NAME_MATCH: 20.0,
}
# In other languages the encoder mostly sees spelling, and has to earn its weight.
USUAL_IN_OTHER_LANGUAGES: Weights = {
    PROJECTION: 3.3,
    LOG_PROJECTION: 1.0,
    WORD_SHARES: 0.3,
    WORD_ODDS: 0.05,
    DIRECTION: 1.5,
    DISTANCE: 4.0,
    PERCEPTRON: 0.1,
    VOTES: 0.15,
    NAME_MATCH: 12.0,
}
