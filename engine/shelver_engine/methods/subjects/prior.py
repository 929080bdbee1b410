"""The ranking before anything is learnt, which is all that a vocabulary alone has.

`python -m tests.benchmarks.subjects DATA_FOLDER --fit-prior` prints these weights.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shelver_engine.arrays import Floats

BIAS = "bias"
WITH_ENCODER = {
    BIAS: -6.8,
    "label cosine": 4.67,
    "label cosine gap": 4.65,
    "pieces": 2.56,
    "prominence": 0.34,
    "exact phrase": 0.91,
    "close example": 2.14,
}
WORDS_ONLY = {
    BIAS: -7.58,
    "pieces": 0.21,
    "stems": 1.51,
    "found weight": 4.6,
    "prominence": 1.71,
    "close example": 3.13,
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
