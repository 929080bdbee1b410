"""The sources of evidence, and the signals that each gives: one score for each item and class."""

from dataclasses import dataclass

from shelver_engine.arrays import Floats

WORDS = "Words"
WF_ICF = "WF-ICF"
MEANING = "Meaning"
SIMILAR = "Similar examples"
CLASS_NAME = "Class name"
BROADER = "Broader class"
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
# Of the nodes above a class, so that one with few examples borrows from its kin.
FAMILY_WORDS = Signal(BROADER, "words", 0.5)
FAMILY_MEANING = Signal(BROADER, "meaning", 3.0)
FAMILY_VOTES = Signal(BROADER, "votes", 0.3)

# What suits most small collections. A project's own fit starts from these. They are the result of
# tests/benchmarks/priors.py, but for the perceptron, which only a large corpus has.
USUAL_ON_WORDS: Weights = {
    PROJECTION: 4.3,
    LOG_PROJECTION: 1.1,
    WORD_SHARES: 0.57,
    WORD_ODDS: 0.09,
    FAMILY_WORDS: 1.0,
}
USUAL_WITH_ENCODER: Weights = {
    PROJECTION: 1.2,
    LOG_PROJECTION: 0.41,
    WORD_SHARES: 0.14,
    WORD_ODDS: 0.0,
    DIRECTION: 1.2,
    DISTANCE: 15.0,
    PERCEPTRON: 0.3,
    VOTES: 0.39,
    NAME_MATCH: 18.0,
    FAMILY_WORDS: 0.3,
    FAMILY_MEANING: 4.5,
    FAMILY_VOTES: 0.35,
}
USUAL_MULTILINGUAL: Weights = {
    PROJECTION: 2.2,
    LOG_PROJECTION: 0.48,
    WORD_SHARES: 0.1,
    WORD_ODDS: 0.0,
    DIRECTION: 0.0,
    DISTANCE: 12.0,
    PERCEPTRON: 0.3,
    VOTES: 0.34,
    NAME_MATCH: 12.0,
    FAMILY_WORDS: 0.3,
    FAMILY_MEANING: 4.5,
    FAMILY_VOTES: 0.35,
}
# In other languages an English encoder mostly sees spelling, and has to earn its weight.
USUAL_IN_OTHER_LANGUAGES: Weights = {
    PROJECTION: 3.2,
    LOG_PROJECTION: 1.2,
    WORD_SHARES: 0.02,
    WORD_ODDS: 0.0,
    DIRECTION: 3.3,
    DISTANCE: 4.1,
    PERCEPTRON: 0.1,
    VOTES: 0.07,
    NAME_MATCH: 18.0,
    FAMILY_WORDS: 0.3,
    FAMILY_MEANING: 4.5,
    FAMILY_VOTES: 0.35,
}
