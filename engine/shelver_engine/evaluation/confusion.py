"""Which class is taken for which. Only the cells that hold examples are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shelver_engine.arrays import Integers
from shelver_engine.evaluation.trials import NO_SUGGESTION, Outcomes
from shelver_engine.vocabulary.labels import label_key


@dataclass(frozen=True, eq=False)
class Cell:
    label: int
    suggested: int  # NO_SUGGESTION for the examples that gave no evidence.
    count: int  # Tests, which under repeated splits can exceed the examples.
    rows: Integers  # Its examples' positions in the study, each once.


@dataclass(frozen=True)
class Confusion:
    classes: tuple[str, ...]
    cells: Mapping[tuple[int, int], Cell]  # By label and suggestion.
    tested: tuple[int, ...]  # Each row's total.

    @staticmethod
    def of(classes: tuple[str, ...], outcomes: Outcomes) -> "Confusion":
        labels, suggested = outcomes.labels, outcomes.suggested
        order = np.lexsort((suggested, labels))
        changes = np.flatnonzero((np.diff(labels[order]) != 0) | (np.diff(suggested[order]) != 0))
        cells = {}
        for run in np.split(order, changes + 1):
            place = int(labels[run[0]]), int(suggested[run[0]])
            cells[place] = Cell(*place, len(run), np.unique(outcomes.rows[run]))
        tested = np.bincount(labels, minlength=len(classes))
        return Confusion(classes, cells, tuple(tested.tolist()))

    @cached_property
    def mistakes(self) -> tuple[Cell, ...]:
        """The cells off the diagonal, the fullest first."""
        wrong = (cell for cell in self.cells.values() if cell.label != cell.suggested)
        return tuple(sorted(wrong, key=lambda cell: -cell.count))

    def name(self, position: int) -> str:
        return "(none)" if position == NO_SUGGESTION else self.classes[position]

    def share(self, cell: Cell) -> float:
        return cell.count / self.tested[cell.label]

    def shade(self, cell: Cell) -> float:
        """An opacity at which a rare mistake still shows, and text on a full cell still reads."""
        return float(0.06 + 0.5 * np.sqrt(self.share(cell)))

    def find(self, text: str) -> list[int]:
        """The class of this name, or else those whose names hold it."""
        sought, keys = label_key(text), [label_key(name) for name in self.classes]
        if sought in keys:
            return [keys.index(sought)]
        return [position for position, key in enumerate(keys) if sought and sought in key]

    def most_confused(self, most: int, around: Sequence[int] = ()) -> list[int]:
        """The classes of the commonest mistakes; with `around`, those and their partners."""
        chosen = set(around)
        for cell in self.mistakes_among(range(len(self.classes)), around):
            if len(chosen) >= most:
                break
            chosen |= {cell.label, cell.suggested} - {NO_SUGGESTION}
        return sorted(chosen) or list(range(min(most, len(self.classes))))

    def mistakes_among(self, classes: Sequence[int], involving: Sequence[int] = ()) -> list[Cell]:
        shown, needed = {*classes, NO_SUGGESTION}, set(involving or classes)
        return [
            cell
            for cell in self.mistakes
            if cell.label in shown
            and cell.suggested in shown
            and (cell.label in needed or cell.suggested in needed)
        ]
