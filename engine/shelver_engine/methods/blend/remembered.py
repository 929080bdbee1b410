"""Costly answers about items, kept because a list is judged again after every correction."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from shelver_engine.arrays import Floats

_MOST_BYTES = 50_000_000


class Remembered:
    def __init__(self) -> None:
        self._answers: dict[bytes, Floats] = {}

    def answers(
        self, items: NDArray[np.int8], work: Callable[[NDArray[np.int8]], Floats]
    ) -> Floats:
        """`work(items)`, which must answer each row by itself. It is given only the new rows."""
        keys = [item.tobytes() for item in items]
        new = [row for row, key in enumerate(keys) if key not in self._answers]
        fresh = work(items[new])
        answers = np.empty((len(items), *fresh.shape[1:]), fresh.dtype)
        for row, key in enumerate(keys):
            answers[row] = self._answers.get(key, 0)
        answers[new] = fresh
        for row, answer in zip(new, fresh, strict=True):
            if len(self._answers) * (answer.nbytes + len(keys[row])) < _MOST_BYTES:
                self._answers[keys[row]] = answer.copy()
        return answers
