"""The ranking before anything is learnt, which is all that a vocabulary alone has.

`python -m tests.benchmarks.subjects DATA_FOLDER --fit-prior lcsh-small stw` prints these weights.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shelver_engine.arrays import Floats

BIAS = "bias"
WITH_ENCODER = {
    BIAS: -5.99,
    "label cosine": 3.54,
    "label cosine gap": 4.36,
    "pieces": 2.36,
    "prominence": 0.67,
    "exact phrase": 1.01,
    "in the title": 0.08,
    "close example": 2.06,
}
WORDS_ONLY = {
    BIAS: -6.61,
    "stems": 0.95,
    "found weight": 2.94,
    "prominence": 2.01,
    "close example": 3.15,
}


def prior_logits(evidence: Mapping[str, NDArray[Any]], has_encoder: bool) -> Floats:
    """Evidence that is not given counts for nothing."""
    weights = WITH_ENCODER if has_encoder else WORDS_ONLY
    logits = np.full(len(evidence["stems"]), weights[BIAS], np.float32)
    for name in filter(evidence.__contains__, weights):
        logits += weights[name] * evidence[name]
    return logits


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances
