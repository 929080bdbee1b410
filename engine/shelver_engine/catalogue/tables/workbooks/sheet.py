"""A sheet's filled cells, and the rows of the table among them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from shelver_engine.catalogue.tables.cells import linked
from shelver_engine.catalogue.tables.table import MAX_CELLS, Row, check_cells
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

_FAR_ROWS = 1_000
_FAR_COLUMNS = 50


class Area(NamedTuple):
    """Counts from 0, and includes its last row and column."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Cells:
    """Holds only what is filled, so that a cell far away costs no more than another."""

    progress: Progress
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    _work: int = 0

    def put(self, row: int, column: int, text: str) -> None:
        if text and not text.isspace():
            self._count()
            self.rows.setdefault(row, {})[column] = text

    def merge(self, area: Area) -> None:
        """A class merged down over several rows belongs to each."""
        if text := self.rows.get(area.top, {}).get(area.left):
            for cells in self._filled_rows(area):
                cells[area.left] = text

    def link(self, area: Area, target: str | None) -> None:
        for cells in self._filled_rows(area):
            if area.left in cells:
                cells[area.left] = linked(cells[area.left], target)

    def _filled_rows(self, area: Area) -> list[dict[int, str]]:
        span = range(area.top, area.bottom + 1)
        numbers = span if len(span) < len(self.rows) else self.rows
        self._count(len(numbers))
        return [self.rows[row] for row in numbers if row in span and row in self.rows]

    def _count(self, cells: int = 1) -> None:
        self._work += cells
        if cells > 1 or not self._work & 0xFFF:
            self.progress.report("Reading rows")
            if self._work > MAX_CELLS:
                raise ShelverError(f"A sheet has more than {MAX_CELLS:,} cells.")

    def table_rows(self) -> tuple[list[Row], tuple[str, ...]]:
        """Empties the sheet. Returns its rows, and a note on stray cells."""
        strays = self._strays()
        notes: tuple[str, ...] = ()
        if strays:
            (text,) = self.rows[strays[0]].values()
            where = f"starting “{text[:60]}” in row {strays[0] + 1:,}"
            notes = (f"Skipped {counted(len(strays), 'cell')} outside the table, {where}.",)
        for row in strays:
            del self.rows[row]
        columns: list[int] = []
        for column in sorted({column for cells in self.rows.values() for column in cells}):
            is_near = columns and column - columns[-1] <= _FAR_COLUMNS
            columns += range(columns[-1] + 1 if is_near else column, column + 1)
        check_cells(len(self.rows), len(columns))
        filled = map(self.rows.pop, sorted(self.rows))
        return [tuple([cells.get(column, "") for column in columns]) for cells in filled], notes

    def _strays(self) -> list[int]:
        """Rows below the table's start with one cell, far from others or alone in its column."""
        uses = Counter(column for cells in self.rows.values() for column in cells)
        numbers = sorted(self.rows)
        strays, in_table = [], False
        for at, row in enumerate(numbers):
            cells = self.rows[row]
            in_table |= len(cells) > 1
            if at and len(cells) == 1:
                neighbours = (numbers[at - 1], *numbers[at + 1 : at + 2])
                is_far = all(abs(other - row) > _FAR_ROWS for other in neighbours)
                if is_far or ((in_table or at > 2) and uses[next(iter(cells))] == 1):
                    strays.append(row)
        return strays


class Sheet(NamedTuple):
    name: str
    visible: bool
    load: Callable[[], Cells]
