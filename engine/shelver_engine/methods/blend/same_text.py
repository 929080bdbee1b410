"""An item whose text is an example's follows that example. Shapes: n items, K classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelver_engine.arrays import Floats, Integers
from shelver_engine.digests import text_digest
from shelver_engine.methods.blend.features import Keys

_LEAD = 6.0  # Log odds over all the other classes together.
_LEAST_DISPUTED_LEAD = 0.5


def text_keys(texts: Sequence[str]) -> Keys:
    return np.frombuffer(b"".join([text_digest(text.strip().lower())[:8] for text in texts]), "<u8")


@dataclass(frozen=True)
class SameTexts:
    keys: Keys  # One for each example.

    @cached_property
    def _order(self) -> Integers:
        return np.argsort(self.keys, kind="stable")

    def part(self, texts: Sequence[str], labels: Integers, values: Floats) -> Floats:
        """(n, K) what must be added to `values` to put the example's class well ahead.

        Where copies of one text disagree, the latest decides, by as much as the others agree.
        """
        part, keys = np.zeros_like(values), text_keys(texts)
        firsts = np.searchsorted(self.keys, keys, "left", self._order)
        ends = np.searchsorted(self.keys, keys, "right", self._order)
        for row in np.flatnonzero(ends > firsts) if values.shape[1] > 1 else ():
            given = labels[self._order[firsts[row] : ends[row]]]
            label, against = given[-1], np.count_nonzero(given != given[-1])
            lead = values[row, label] - np.logaddexp.reduce(np.delete(values[row], label))
            if against:
                odds = np.log((len(given) - against) / against)
                part[row, label] = max(odds, _LEAST_DISPUTED_LEAD) - lead
            else:
                part[row, label] = max(_LEAD - lead, 1.0)
        return part
