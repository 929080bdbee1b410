"""What each line chart shows, for both the window and the HTML report to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import ceil, floor

from shelver_engine.evaluation.coverage import SurePoint
from shelver_engine.evaluation.learning_curve import LearningCurve
from shelver_engine.evaluation.wording import percent
from shelver_engine.methods.symbolic.axes import AxesCurve

_MOST_STEPS = 5


@dataclass(frozen=True)
class Scale:
    title: str
    ticks: tuple[tuple[float, str], ...]  # Ascending. The first and the last are its ends.

    def place(self, value: float) -> float:
        """From 0 at the scale's start to 1 at its end."""
        low, high = self.ticks[0][0], self.ticks[-1][0]
        return (value - low) / (high - low)


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    caption: str


@dataclass(frozen=True)
class Chart:
    across: Scale
    up: Scale
    points: tuple[Point, ...]
    ringed: tuple[Point, ...] = ()
    legend: str = ""  # What the rings mean.

    @property
    def ring_radius(self) -> float:
        return 6 if len(self.ringed) == 1 else 3.5


def coverage_chart(curve: Sequence[SurePoint], chosen: SurePoint) -> Chart | None:
    """One point for each rate at which anything is sure, in the curve's order."""
    points = [point for point in map(_sure_point, curve) if point]
    if not points:
        return None
    ringed = _sure_point(chosen)
    return Chart(
        _percent_scale("Share of items done alone", [0, 1]),
        _percent_scale("Right", [1, *(point.y for point in (*points, ringed) if point)]),
        tuple(points),
        (ringed,) if ringed else (),
        ringed.caption if ringed else "",
    )


def learning_chart(curve: LearningCurve) -> Chart:
    points = tuple(
        Point(size, accuracy, f"{size:,} examples: {percent(accuracy, 1)}")
        for size, accuracy in zip(curve.sizes, curve.accuracies, strict=True)
    )
    return _accuracy_chart("Examples learnt from", points)


def axes_chart(curve: AxesCurve) -> Chart:
    points = tuple(
        Point(count, accuracy, f"First {count:,}: {percent(accuracy, 1)}")
        for count, accuracy in zip(curve.counts, curve.accuracies, strict=True)
    )
    kept = tuple(compress(points, curve.kept))
    legend = f"Ringed: the {len(kept):,} kept of {len(points):,}"
    return replace(_accuracy_chart("Axes", points), ringed=kept, legend=legend)


def _accuracy_chart(title: str, points: tuple[Point, ...]) -> Chart:
    ticks = _round_ticks(0, max(point.x for point in points))
    return Chart(
        Scale(title, tuple((tick, f"{tick:,}") for tick in ticks)),
        _percent_scale("Right", [point.y for point in points]),
        points,
    )


def _sure_point(point: SurePoint) -> Point | None:
    if point.precision is None:
        return None
    caption = (
        f"Set to {percent(point.sure_rate)}: {percent(point.share)} alone,"
        f" {percent(point.precision, 1)} right"
    )
    return Point(point.share, point.precision, caption)


def _percent_scale(title: str, shares: Sequence[float]) -> Scale:
    # At least ten points tall, so that noise does not look like a trend.
    high = max(100 * max(shares), 10)
    ticks = _round_ticks(min(100 * min(shares), high - 10), high)
    return Scale(title, tuple((tick / 100, f"{tick}%") for tick in ticks))


def _round_ticks(low: float, high: float) -> range:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * _MOST_STEPS)
    return range(floor(low / step) * step, max(ceil(high / step), 1) * step + 1, step)
