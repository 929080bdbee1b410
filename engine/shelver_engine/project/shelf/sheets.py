"""Sheets of labels, and where on one each label lies. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import NamedTuple

from shelver_engine.errors import ShelverError

_INCH = 25.4
PAPERS = {"A4": (210.0, 297.0), "Letter": (8.5 * _INCH, 11 * _INCH)}
ROLL = "Roll"  # Each label is a page of its own.
_SMALLEST = 8.0


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class LabelSheet:
    """The labels are centred on the paper, as they are on all common sheets."""

    paper: str
    columns: int
    rows: int
    width: float
    height: float
    gap_across: float = 0.0
    gap_down: float = 0.0

    @property
    def page(self) -> tuple[float, float]:
        return PAPERS.get(self.paper) or self._block

    @property
    def count(self) -> int:
        return self.columns * self.rows

    def check(self) -> None:
        if self.paper not in (*PAPERS, ROLL):
            raise ShelverError(f"The paper must be {', '.join(PAPERS)} or {ROLL}.")
        if min(self.width, self.height) < _SMALLEST or min(self.columns, self.rows) < 1:
            raise ShelverError(f"A sheet needs a label of at least {_SMALLEST:.0f} mm each way.")
        for way, needed, room in zip(("wide", "high"), self._block, self.page, strict=True):
            if needed > room + 0.05:
                raise ShelverError(
                    f"These labels are {needed:.1f} mm {way} in all, and the paper only {room:.1f}."
                )

    def box(self, position: int) -> Box:
        """Positions count from 0, along each row, and on over the following sheets."""
        row, column = divmod(position % self.count, self.columns)
        left, top = ((room - used) / 2 for room, used in zip(self.page, self._block, strict=True))
        left += column * (self.width + self.gap_across)
        return Box(left, top + row * (self.height + self.gap_down), self.width, self.height)

    def sheets_for(self, labels: int, first: int) -> int:
        return (first + labels - 1) // self.count + 1 if labels else 0

    @property
    def _block(self) -> tuple[float, float]:
        return (
            self.columns * (self.width + self.gap_across) - self.gap_across,
            self.rows * (self.height + self.gap_down) - self.gap_down,
        )


LABEL_SHEETS = {
    "Avery L7651: 65 of 38.1 × 21.2 mm": LabelSheet("A4", 5, 13, 38.1, 21.2, 2.54),
    "Avery L7654: 40 of 45.7 × 25.4 mm": LabelSheet("A4", 4, 10, 45.7, 25.4, 2.54),
    "Avery L7160: 21 of 63.5 × 38.1 mm": LabelSheet("A4", 3, 7, 63.5, 38.1, 2.54),
    "Avery 5160: 30 of 2⅝ × 1 in": LabelSheet("Letter", 3, 10, 2.625 * _INCH, _INCH, _INCH / 8),
    "Avery 5195: 60 of 1¾ × ⅔ in": LabelSheet("Letter", 4, 15, 44.45, 0.66 * _INCH, 0.3 * _INCH),
    "Avery 5167: 80 of 1¾ × ½ in": LabelSheet("Letter", 4, 20, 44.45, _INCH / 2, 0.3 * _INCH),
    "A roll of 1 × 1 in": LabelSheet(ROLL, 1, 1, _INCH, _INCH),
}
