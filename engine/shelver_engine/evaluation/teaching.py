"""Orders a pile so that each answer teaches the most."""

import numpy as np

from shelver_engine.methods.contract import Doubt, Floats, Integers
from shelver_engine.methods.ranking import Rankings


def teaching_order(
    rankings: Rankings, vectors: Floats | None, example_vectors: Floats | None
) -> Integers:
    """The pile's rows, most useful first."""
    if rankings.scores.shape[1] < 2:
        return np.arange(len(rankings.doubts))
    margin = rankings.scores[:, 0] - rankings.scores[:, 1]
    return np.lexsort((margin, rankings.doubts == Doubt.NO_WORDS))
