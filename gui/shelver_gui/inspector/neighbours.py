"""The most similar examples."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter

from shelver_engine import Inspection, Neighbour
from shelver_gui.inspector.rows import RowList
from shelver_gui.inspector.section import Section
from shelver_gui.inspector.text_block import shortened
from shelver_gui.widgets.theme import tone


class NeighbourRows(RowList):
    opened = Signal(int)
    number_taken = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._neighbours: Sequence[Neighbour] = ()
        self.setAccessibleDescription(
            self.tr("Space opens an example, and Enter takes its class number if it has one.")
        )
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.chosen.connect(self._open)
        self.taken.connect(self._take)

    def show_neighbours(self, neighbours: Sequence[Neighbour], can_decide: bool) -> None:
        self._neighbours = neighbours
        self.set_rows(
            [self._describe(neighbour) for neighbour in neighbours],
            [can_decide and bool(neighbour.class_number) for neighbour in neighbours],
        )

    def paint_lines(self, painter: QPainter, row: int, upper: QRect, lower: QRect) -> None:
        neighbour = self._neighbours[row]
        self.write(painter, upper, _title(neighbour), tone("accent"))
        # The number comes first: it is what a cataloguer copies, so it is the last to be cut.
        lower = self.write(painter, lower, neighbour.call_number, bold=True)
        alike = self._alike(neighbour)
        if lower.width() > 1.6 * self.fontMetrics().horizontalAdvance(alike):
            lower = self.write(painter, lower, alike, tone("muted"), right=True)
        if neighbour.is_reference:
            self.write(painter, lower, self.tr("reference"), tone("muted"))
        elif neighbour.label != neighbour.call_number:
            self.write(painter, lower, neighbour.label, tone("muted"))

    def _alike(self, neighbour: Neighbour) -> str:
        return self.tr("{0:.0%} alike").format(max(neighbour.similarity, 0))

    def _describe(self, neighbour: Neighbour) -> str:
        lines = (_title(neighbour), neighbour.label, neighbour.call_number, self._alike(neighbour))
        return "\n".join(filter(None, lines))

    def _open(self, row: int) -> None:
        self.opened.emit(self._neighbours[row].example_id)

    def _take(self, row: int) -> None:
        self.number_taken.emit(self._neighbours[row].class_number)


class SimilarExamples(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("Most similar examples"))
        self.rows = NeighbourRows(self.heading.text())
        self.add(self.rows)

    def show_item(self, inspection: Inspection) -> None:
        self.rows.show_neighbours(inspection.neighbours, inspection.can_decide)
        self.setVisible(bool(inspection.neighbours))


def _title(neighbour: Neighbour) -> str:
    return " ".join(shortened(neighbour.title, 300).split())
