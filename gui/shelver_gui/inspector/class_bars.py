"""A bar for each class, best first, as long as its confidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from shelver_engine import NONE_OF_THESE, Inspection, confidence_text
from shelver_gui.inspector.figures import figure
from shelver_gui.inspector.rows import RowList, is_bare
from shelver_gui.inspector.section import MoreButton, Section
from shelver_gui.widgets.painting import fill_rounded
from shelver_gui.widgets.theme import tint, tone

NUMBERED = 5  # The classes that have a key.
_LEAST_SHOWN = 0.01  # The chance from which "none of these" gets a bar.


@dataclass(frozen=True)
class Bar:
    label: str
    caption: str
    score: float | None  # None for "none of these", which no method scores.
    confidence: float | None


def bars_of(inspection: Inspection) -> list[Bar]:
    """In the suggestion's order, which the keys follow, with the scores that are explained."""
    ranking = inspection.suggestion.ranking if inspection.suggestion else ()
    scores = {ranked.label: ranked.score for ranked in ranking}
    confidences = {ranked.label: ranked.confidence for ranked in ranking}
    explanation, captions = inspection.explanation, inspection.captions
    if explanation and explanation.label is not None:
        scores.update(zip(explanation.classes, explanation.scores, strict=True))
    return [
        Bar(label, captions.get(label, ""), score, confidences.get(label))
        for label, score in scores.items()
    ]


class _BarRows(RowList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.bars: Sequence[Bar] = ()
        self._can_decide = False
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_bars(self, bars: Sequence[Bar], viewed: str | None, can_decide: bool) -> None:
        self.bars, self._can_decide = bars, can_decide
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
        if row < NUMBERED or bar.score is None:
            key = QRectF(upper.left(), upper.top() + 1, side - 1, side - 1)
            fill_rounded(painter, key, tint("muted", 0.16), 3)
            painter.setPen(self.ink())
            painter.drawText(
                key, Qt.AlignmentFlag.AlignCenter, "−" if bar.score is None else str(row + 1)
            )
        upper, lower = (line.adjusted(side + 6, 0, 0, 0) for line in (upper, lower))
        viewed = row == self._marked
        if bar.score is not None:
            upper = self.write(painter, upper, figure(bar.score), tone("muted"), right=True)
        cut = Qt.TextElideMode.ElideLeft if "/" in bar.label else Qt.TextElideMode.ElideRight
        upper = self.write(painter, upper, bar.label, bold=viewed, cut=cut)
        self.write(painter, upper, bar.caption, tone("muted"))
        if bar.confidence is not None:
            self.write(painter, lower, confidence_text(bar.confidence), bold=viewed, right=True)
            width = lower.width() - self.fontMetrics().horizontalAdvance(">99%") - 14
            track = QRectF(lower.left(), lower.center().y() - 3, width, 8)
            fill_rounded(painter, track, tint("muted", 0.12), 2)
            track.setWidth(width * bar.confidence)
            colour = "warn" if bar.score is None else "accent"
            fill_rounded(painter, track, tint(colour, 1 if viewed else 0.55), 2)

    def _numbered(self, event: QKeyEvent) -> bool:
        row = event.key() - Qt.Key.Key_1
        return (
            self._can_decide
            and is_bare(event)
            and 0 <= row < min(NUMBERED, sum(bar.score is not None for bar in self.bars))
        )

    def _describe(self, bar: Bar) -> str:
        lines = [bar.label, bar.caption]
        if bar.score is not None:
            lines.append(self.tr("Score {0}").format(figure(bar.score)))
        if bar.confidence is not None:
            lines.append(self.tr("Confidence {0}").format(confidence_text(bar.confidence)))
        return "\n".join(filter(None, lines))


class ClassBars(Section):
    viewed = Signal(str)
    taken = Signal(str)

    def __init__(self) -> None:
        super().__init__(self.tr("Classes"))
        self._bars: list[Bar] = []
        self._none: list[Bar] = []
        self._viewed: str | None = None
        self._can_decide = False
        self.rows = _BarRows(self.tr("Classes, best first"))
        self.rows.setAccessibleDescription(self.tr("Space explains a class, and Enter takes it."))
        self.rows.chosen.connect(self._view)
        self.rows.taken.connect(self._take)
        self.more = MoreButton()
        self.more.clicked.connect(self._fill)
        self.add(self.rows, self.more)

    def show_item(self, inspection: Inspection) -> None:
        self._bars = bars_of(inspection)
        self._viewed = inspection.explanation.label if inspection.explanation else None
        self._can_decide = inspection.can_decide
        self.setVisible(bool(self._bars))
        stranger = inspection.suggestion.stranger if inspection.suggestion else None
        self._none = []
        if stranger and stranger.chance >= _LEAST_SHOWN:
            under = self.tr("in {0}").format(stranger.under) if stranger.under else ""
            self._none = [Bar(self.tr("None of these"), under, None, stranger.chance)]
        if self._bars:
            self._fill()

    def _fill(self) -> None:
        few = [
            bar for row, bar in enumerate(self._bars) if row < NUMBERED or bar.label == self._viewed
        ]
        shown = self._bars if self.more.isChecked() else few
        self.rows.show_bars(shown + self._none, self._viewed, self._can_decide)
        rest = len(self._bars) - len(few)
        self.more.offer(self.tr("Show {0} more").format(rest) if rest else "")

    def _view(self, row: int) -> None:
        if self.rows.bars[row].score is not None:
            self.viewed.emit(self.rows.bars[row].label)

    def _take(self, row: int) -> None:
        bar = self.rows.bars[row]
        self.taken.emit(NONE_OF_THESE if bar.score is None else bar.label)
