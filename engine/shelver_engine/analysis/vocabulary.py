"""Terms and their positions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

import numpy as np
from numpy.typing import NDArray

# Terms handled in one call. Python's other threads, the window among them, wait while it runs.
_SLICE = 50_000


class Vocabulary:
    """Immutable. Terms are numbered in the order given, and must be distinct."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self._positions = {term: position for position, term in enumerate(terms)}
        # Kept apart, so that extending a large vocabulary does not copy it.
        self._added: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._positions) + len(self._added)

    def __iter__(self) -> Iterator[str]:
        return chain(self._positions, self._added)

    def positions(self, terms: Sequence[str]) -> NDArray[np.int32]:
        """The position of each term; -1 for an unknown one."""
        found = np.empty(len(terms), np.int32)
        for start in range(0, len(terms), _SLICE):
            part = terms[start : start + _SLICE]
            unknown = map(self._added.get, part, repeat(-1))
            found[start : start + _SLICE] = list(map(self._positions.get, part, unknown))
        return found

    def extended(self, terms: Sequence[str]) -> "Vocabulary":
        """With the unknown ones of these distinct terms at the end."""
        new = [terms[index] for index in np.flatnonzero(self.positions(terms) < 0).tolist()]
        longer = Vocabulary()
        longer._positions = self._positions
        longer._added = self._added | {term: len(self) + index for index, term in enumerate(new)}
        return longer

    def to_array(self) -> NDArray[np.uint8]:
        """As UTF-8, a term a line. No term holds a line break."""
        terms, parts = iter(self), []
        while part := list(islice(terms, _SLICE)):
            parts.append("\n".join([*part, ""]).encode())
        return np.frombuffer(b"".join(parts), np.uint8)

    @classmethod
    def from_array(cls, stored: NDArray[np.uint8]) -> "Vocabulary":
        parts = np.split(stored, np.flatnonzero(stored == ord("\n"))[_SLICE::_SLICE] + 1)
        return cls(term for part in parts for term in part.tobytes().decode().split("\n")[:-1])
