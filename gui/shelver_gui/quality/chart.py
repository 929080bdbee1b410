"""Paints a line chart, and says which of its points was clicked."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from shelver_engine.quality import Chart, Point
from shelver_gui.widgets.theme import tint, tone

Align = Qt.AlignmentFlag


class ChartView(QWidget):
    """Hidden while it has no chart."""

    point_chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._chart: Chart | None = None
        self._hovered: Point | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFixedHeight(self.fontMetrics().height() * 12)

    def set_chart(self, chart: Chart | None) -> None:
        self._chart, self._hovered = chart, None
        self.setVisible(chart is not None)
        if chart:
            self.setAccessibleDescription("; ".join(point.caption for point in chart.points))
        self.update()

    def position_of(self, point: Point) -> QPointF:
        assert self._chart
        plot = self._plot()
        return QPointF(
            plot.left() + self._chart.across.place(point.x) * plot.width(),
            plot.bottom() - self._chart.up.place(point.y) * plot.height(),
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._chart:
            self._hovered = self._chart.points[self._nearest(self._chart, event.position())]
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._chart and event.button() == Qt.MouseButton.LeftButton:
            self.point_chosen.emit(self._nearest(self._chart, event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._chart:
            with QPainter(self) as painter:
                self._paint_scales(painter, self._chart)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_points(painter, self._chart)

    def _nearest(self, chart: Chart, position: QPointF) -> int:
        """Of points in one place, the last."""
        return min(
            reversed(range(len(chart.points))),
            key=lambda index: QLineF(position, self.position_of(chart.points[index])).length(),
        )

    def _plot(self) -> QRectF:
        metrics = self.fontMetrics()
        side, line = metrics.horizontalAdvance("100%"), metrics.height()
        return QRectF(self.rect()).adjusted(side + 10, 1.8 * line, -0.8 * side, -2.4 * line)

    def _paint_scales(self, painter: QPainter, chart: Chart) -> None:
        plot, line = self._plot(), self.fontMetrics().height()
        for value, name in chart.up.ticks:
            y = round(plot.bottom() - chart.up.place(value) * plot.height())
            painter.setPen(tone("line"))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(tone("muted"))
            painter.drawText(QRectF(0, y - line / 2, plot.left() - 8, line), Align.AlignRight, name)
        for value, name in chart.across.ticks:
            x = plot.left() + chart.across.place(value) * plot.width()
            painter.drawText(QRectF(x - 50, plot.bottom() + 5, 100, line), Align.AlignCenter, name)
        painter.drawText(self.rect(), Align.AlignLeft | Align.AlignTop, chart.up.title)
        painter.drawText(self.rect(), Align.AlignHCenter | Align.AlignBottom, chart.across.title)

    def _paint_points(self, painter: QPainter, chart: Chart) -> None:
        positions = [self.position_of(point) for point in chart.points]
        painter.setPen(QPen(tone("accent"), 2))
        painter.drawPolyline(positions)
        painter.setBrush(tone("accent"))
        for position in positions:
            painter.drawEllipse(position, 1.8, 1.8)
        painter.setBrush(tint("accent", 0.25))
        if self._hovered:
            painter.drawEllipse(self.position_of(self._hovered), 5, 5)
        painter.setPen(QPen(self.palette().text().color(), 1.5))
        for point in chart.ringed:
            painter.drawEllipse(self.position_of(point), chart.ring_radius, chart.ring_radius)
        caption = self._hovered.caption if self._hovered else chart.legend
        painter.drawText(self.rect(), Align.AlignRight | Align.AlignTop, caption)
