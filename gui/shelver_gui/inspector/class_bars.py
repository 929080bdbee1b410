"""A bar for each class, best first."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QKeyEvent, QPainter, QPalette, QPen

from shelver_engine import Inspection, confidence_text
from shelver_engine.methods.explanation import Explanation, SourcePart, SourceSplit
from shelver_gui.inspector.figures import figure
from shelver_gui.inspector.rows import RowList, is_bare
from shelver_gui.inspector.section import MoreButton, Section
from shelver_gui.inspector.text_block import Look, Run, TextBlock
from shelver_gui.widgets.painting import fill_rounded
from shelver_gui.widgets.theme import series, tint, tone

NUMBERED = 5  # The classes that have a key.


@dataclass(frozen=True)
class Bar:
    label: str
    caption: str
    score: float
    confidence: float | None
    parts: tuple[float, ...]  # By source of evidence; empty unless the method is the Blend.


def bars_of(inspection: Inspection) -> list[Bar]:
    """In the suggestion's order, which the keys follow, with the scores that are explained."""
    ranking = inspection.suggestion.ranking if inspection.suggestion else ()
    scores = {ranked.label: ranked.score for ranked in ranking}
    confidences = {ranked.label: ranked.confidence for ranked in ranking}
    parts: dict[str, tuple[float, ...]] = {}
    explanation = inspection.explanation
    if explanation and explanation.label is not None:
        scores.update(zip(explanation.classes, explanation.scores, strict=True))
        if isinstance(explanation.breakdown, SourceSplit):
            for column, label in enumerate(explanation.classes):
                parts[label] = tuple(part.values[column] for part in explanation.breakdown.parts)
    captions = inspection.captions
    return [
        Bar(label, captions.get(label, ""), score, confidences.get(label), parts.get(label, ()))
        for label, score in scores.items()
    ]


def sources_in_play(split: SourceSplit) -> dict[int, SourcePart]:
    """By series, without the sources that give these classes nothing but rounding noise."""
    sizes = [max(map(abs, part.values)) for part in split.parts]
    return {
        source: part for source, part in enumerate(split.parts) if sizes[source] > max(sizes) * 1e-6
    }


def are_distances(scores: Sequence[float]) -> bool:
    return any(scores) and max(scores) <= 0


def bar_lengths(bars: Sequence[Bar]) -> list[tuple[float, ...]]:
    """Each bar's signed pieces, on one scale.

    Scores that are all negative are distances. Drawn from zero, the best would be the shortest,
    so their bars show nearness instead: the best distance over the bar's own.
    """
    scores = [bar.score for bar in bars]
    if are_distances(scores) and not any(bar.parts for bar in bars):
        return [(max(scores) / score if score else 1,) for score in scores]
    return [bar.parts or (bar.score,) for bar in bars]


class _BarRows(RowList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.bars: Sequence[Bar] = ()
        self._lengths: list[tuple[float, ...]] = []
        self._low, self._high = 0.0, 1.0
        self._score_width = 0
        self._can_decide = False
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_bars(self, bars: Sequence[Bar], viewed: str | None, can_decide: bool) -> None:
        self.bars, self._can_decide = bars, can_decide
        self._lengths = bar_lengths(bars)
        self._low = min(sum(min(piece, 0) for piece in pieces) for pieces in self._lengths)
        self._high = max(sum(max(piece, 0) for piece in pieces) for pieces in self._lengths)
        metrics = self.fontMetrics()
        self._score_width = max(metrics.horizontalAdvance(figure(bar.score)) for bar in bars)
        marked = next((row for row, bar in enumerate(bars) if bar.label == viewed), None)
        self.set_rows([self._describe(bar) for bar in bars], [can_decide] * len(bars), marked)

    def handles(self, event: QKeyEvent) -> bool:
        return self._numbered(event) or super().handles(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._numbered(event):
            self.taken.emit(event.key() - Qt.Key.Key_1)
        else:
            super().keyPressEvent(event)

    def paint_lines(self, painter: QPainter, row: int, upper: QRect, lower: QRect) -> None:
        bar, side = self.bars[row], upper.height()
        if row < NUMBERED:
            key = QRectF(upper.left(), upper.top() + 1, side - 1, side - 1)
            fill_rounded(painter, key, tint("muted", 0.16), 3)
            painter.setPen(self.ink())
            painter.drawText(key, Qt.AlignmentFlag.AlignCenter, str(row + 1))
        upper, lower = (line.adjusted(side + 6, 0, 0, 0) for line in (upper, lower))
        viewed = row == self._marked
        if bar.confidence is not None:
            upper = self.write(
                painter, upper, confidence_text(bar.confidence), bold=viewed, right=True
            )
        upper = self.write(painter, upper, bar.label, bold=viewed)
        self.write(painter, upper, bar.caption, tone("muted"))
        self.write(painter, lower, figure(bar.score), tone("muted"), right=True)
        width = lower.width() - self._score_width - 8
        self._paint_bar(painter, row, QRectF(lower.left(), lower.center().y() - 3, width, 8))

    def _paint_bar(self, painter: QPainter, row: int, track: QRectF) -> None:
        bar = self.bars[row]
        scale = track.width() / ((self._high - self._low) or 1)
        zero = track.left() - self._low * scale
        fill_rounded(painter, track, tint("muted", 0.12), 2)
        hatching = QBrush(self.palette().color(QPalette.ColorRole.Base), Qt.BrushStyle.BDiagPattern)
        plain = tint("accent", 1 if row == (self._marked or 0) else 0.55)
        left = right = zero
        for source, piece in enumerate(self._lengths[row]):
            width = abs(piece) * scale
            if piece < 0:
                start = left = left - width
            else:
                start, right = right, right + width
            # A gap keeps neighbouring pieces apart without the help of colour.
            place = QRectF(start, track.top(), width - (width > 3), track.height())
            fill_rounded(painter, place, series(source) if bar.parts else plain, 1.5)
            if piece < 0:
                painter.fillRect(place, hatching)
        if self._low < 0:
            painter.setPen(QPen(tone("muted"), 1))
            painter.drawLine(QLineF(zero, track.top() - 2, zero, track.bottom() + 2))
        if bar.parts and self._low < 0:
            tip = QPointF(zero + bar.score * scale, track.bottom() - 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.ink())
            painter.drawPolygon([tip, tip + QPointF(4, 6), tip + QPointF(-4, 6)])

    def _numbered(self, event: QKeyEvent) -> bool:
        row = event.key() - Qt.Key.Key_1
        return self._can_decide and is_bare(event) and 0 <= row < min(NUMBERED, len(self.bars))

    def _describe(self, bar: Bar) -> str:
        lines = [bar.label, bar.caption, self.tr("Score {0}").format(figure(bar.score))]
        if bar.confidence is not None:
            lines.append(self.tr("Confidence {0}").format(confidence_text(bar.confidence)))
        return "\n".join(filter(None, lines))


class ClassBars(Section):
    viewed = Signal(str)
    taken = Signal(str)

    def __init__(self) -> None:
        super().__init__(self.tr("Classes"))
        self._bars: list[Bar] = []
        self._viewed: str | None = None
        self._can_decide = False
        self.rows = _BarRows(self.tr("Classes, best first"))
        self.rows.setAccessibleDescription(self.tr("Space explains a class, and Enter takes it."))
        self.rows.chosen.connect(self._view)
        self.rows.taken.connect(self._take)
        self.more = MoreButton()
        self.more.clicked.connect(self._fill)
        self.legend = TextBlock(self.tr("Sources of evidence"))
        self.add(self.rows, self.legend, self.more)

    def show_item(self, inspection: Inspection) -> None:
        self._bars = bars_of(inspection)
        self._viewed = inspection.explanation.label if inspection.explanation else None
        self._can_decide = inspection.can_decide
        self.setVisible(bool(self._bars))
        self._show_legend(inspection.explanation)
        if self._bars:
            self._fill()

    def _show_legend(self, explanation: Explanation | None) -> None:
        runs: list[Run] = []
        if explanation and isinstance(explanation.breakdown, SourceSplit):
            for source, part in sources_in_play(explanation.breakdown).items():
                name = f" {part.name}".replace(" ", "\N{NO-BREAK SPACE}")
                runs += [("■", source), (name + "   ", Look.MUTED)]
        self.legend.show_runs(runs)

    def _fill(self) -> None:
        few = [
            bar for row, bar in enumerate(self._bars) if row < NUMBERED or bar.label == self._viewed
        ]
        shown = self._bars if self.more.isChecked() else few
        self.rows.show_bars(shown, self._viewed, self._can_decide)
        rest = len(self._bars) - len(few)
        self.more.offer(self.tr("Show {0} more").format(rest) if rest else "")

    def _view(self, row: int) -> None:
        self.viewed.emit(self.rows.bars[row].label)

    def _take(self, row: int) -> None:
        self.taken.emit(self.rows.bars[row].label)
