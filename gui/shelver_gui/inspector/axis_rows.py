"""The symbolic method's axes, each as a line with intervals and the item's point."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPalette, QPen

from shelver_engine.methods.explanation import Axis
from shelver_gui.inspector.figures import figure
from shelver_gui.inspector.rows import RowList
from shelver_gui.widgets.painting import fill_rounded
from shelver_gui.widgets.theme import series, tone


def most_telling_first(axes: Sequence[Axis], viewed: int, rival: int) -> list[Axis]:
    """Kept axes first, by how much nearer the item lies to one of the two classes."""

    def order(axis: Axis) -> tuple[bool, float]:
        first, second = (
            abs(axis.point - (axis.lows[column] + axis.highs[column]) / 2)
            for column in (viewed, rival)
        )
        spread = sum(axis.highs) - sum(axis.lows)
        return not axis.kept, -abs(first - second) / (spread or 1)

    return sorted(axes, key=order)


def is_inside(axis: Axis, column: int) -> bool:
    return axis.lows[column] <= axis.point <= axis.highs[column]


class AxisRows(RowList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._axes: Sequence[Axis] = ()
        self._viewed = self._rival = 0
        self._named_after_classes = False

    def show_axes(
        self, axes: Sequence[Axis], classes: Sequence[str], viewed: int, rival: int
    ) -> None:
        """`viewed` and `rival` are positions in `classes`, and equal when there is only one."""
        self._axes, self._viewed, self._rival = axes, viewed, rival
        self._named_after_classes = any(axis.name in classes for axis in axes)
        self.set_rows([self._describe(axis, classes) for axis in axes])

    def paint_lines(self, painter: QPainter, row: int, upper: QRect, lower: QRect) -> None:
        axis, viewed, rival = self._axes[row], self._viewed, self._rival
        inside = axis.kept and is_inside(axis, viewed)
        colour = tone("good" if inside else "muted")
        upper = self.write(painter, upper, self._standing(axis), colour, right=True)
        self.write(painter, upper, self._title(axis), None if axis.kept else tone("muted"))
        low, high = min(axis.point, *axis.lows), max(axis.point, *axis.highs)

        def across(value: float) -> float:
            share = (value - low) / (high - low) if high > low else 0.5
            return lower.left() + 5 + share * (lower.width() - 10)

        def band(column: int, top: float, height: float) -> QRectF:
            start, end = across(axis.lows[column]), across(axis.highs[column])
            return QRectF(start - 1, top, end - start + 2, height)

        middle = lower.center().y() - 0.5
        painter.setOpacity(1 if axis.kept else 0.4)
        painter.setPen(QPen(tone("line"), 1))
        painter.drawLine(QLineF(lower.left(), middle, lower.right(), middle))
        if rival != viewed:
            fill_rounded(painter, band(rival, middle + 6, 3), series(1), 1.5)
        fill_rounded(painter, band(viewed, middle - 4, 8), series(0), 2)
        painter.setPen(QPen(self.palette().color(QPalette.ColorRole.Base), 1.5))
        painter.setBrush(self.ink())
        painter.drawEllipse(QPointF(across(axis.point), middle), 4.5, 4.5)

    def _standing(self, axis: Axis) -> str:
        if not axis.kept:
            return self.tr("dropped")
        if is_inside(axis, self._viewed):
            return self.tr("in range")
        above = axis.point > axis.highs[self._viewed]
        return self.tr("above range") if above else self.tr("below range")

    def _title(self, axis: Axis) -> str:
        """A bare class name would read as if the range were that class's."""
        return self.tr("{0} axis").format(axis.name) if self._named_after_classes else axis.name

    def _describe(self, axis: Axis, classes: Sequence[str]) -> str:
        lines = [
            f"{self._title(axis)}: {self._standing(axis)}",
            self.tr("This item: {0}").format(figure(axis.point)),
        ]
        for column in dict.fromkeys((self._viewed, self._rival)):
            ends = figure(axis.lows[column]), figure(axis.highs[column])
            lines.append(self.tr("{0}: {1} to {2}").format(classes[column], *ends))
        return "\n".join(lines)
