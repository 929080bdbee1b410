"""Charts as inline SVG, coloured by the report's style sheet."""

from html import escape

from shelver_engine.evaluation.confusion import Confusion
from shelver_engine.evaluation.reports.charts import Chart, Point
from shelver_engine.evaluation.trials import NO_SUGGESTION

_WIDTH, _HEIGHT = 640, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 616, 28, 232
_NAMES = 170  # Room for the class names beside and above the matrix.
_NAME_LENGTH = 26


def chart_svg(chart: Chart) -> str:
    def across(value: float) -> float:
        return round(_LEFT + chart.across.place(value) * (_RIGHT - _LEFT), 1)

    def up(value: float) -> float:
        return round(_BOTTOM - chart.up.place(value) * (_BOTTOM - _TOP), 1)

    def dot(point: Point, radius: float, style: str) -> str:
        return (
            f'<circle class="{style}" cx="{across(point.x)}" cy="{up(point.y)}" r="{radius}">'
            f"<title>{escape(point.caption)}</title></circle>"
        )

    parts = [
        _text(chart.up.title, 8, 14, "start"),
        _text(chart.across.title, (_LEFT + _RIGHT) / 2, _HEIGHT - 8, "middle"),
    ]
    for value, name in chart.up.ticks:
        parts.append(f'<path class="grid" d="M{_LEFT} {up(value)}H{_RIGHT}"/>')
        parts.append(_text(name, _LEFT - 8, up(value) + 4, "end"))
    parts += (_text(name, across(x), _BOTTOM + 18, "middle") for x, name in chart.across.ticks)
    line = " ".join(f"{across(point.x)},{up(point.y)}" for point in chart.points)
    parts.append(f'<polyline class="line" points="{line}"/>')
    parts += (dot(point, 3, "right") for point in chart.points)
    parts += (dot(point, chart.ring_radius, "ring") for point in chart.ringed)
    parts.append(_text(chart.legend, _RIGHT, 14, "end"))
    return _svg(parts, _WIDTH, _HEIGHT, f"{chart.up.title} against: {chart.across.title}")


def confusion_svg(confusion: Confusion) -> str:
    """Only the cells that hold examples are drawn, so its size follows the data."""
    count = len(confusion.classes)
    side = 36 if count <= 12 else 24 if count <= 26 else 13
    columns = list(range(count))
    if any(cell.suggested == NO_SUGGESTION for cell in confusion.cells.values()):
        columns.append(NO_SUGGESTION)
    parts = [
        f'<rect class="grid" x="{_NAMES}" y="{_NAMES}" width="{side * len(columns)}"'
        f' height="{side * count}"/>'
    ]
    for place, position in enumerate(columns):
        name, middle = confusion.name(position), _NAMES + (place + 0.5) * side + 4
        name = name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…"
        parts.append(f'<g transform="rotate(-90)">{_text(name, 6 - _NAMES, middle, "start")}</g>')
        if position != NO_SUGGESTION:
            parts.append(_text(name, _NAMES - 6, middle, "end"))
    for cell in confusion.cells.values():
        column = count if cell.suggested == NO_SUGGESTION else cell.suggested
        x, y = _NAMES + column * side, _NAMES + cell.label * side
        style = "right" if cell.label == cell.suggested else "wrong"
        caption = (
            f"Filed under {confusion.name(cell.label)},"
            f" suggested {confusion.name(cell.suggested)}: {cell.count:,}"
        )
        parts.append(
            f'<rect class="{style}" x="{x}" y="{y}" width="{side}" height="{side}"'
            f' opacity="{confusion.shade(cell):.2f}">'
            f"<title>{escape(caption)}</title></rect>"
        )
        if 7 * len(str(cell.count)) < side:
            parts.append(_text(str(cell.count), x + side / 2, y + side / 2 + 4, "middle"))
    size = _NAMES + side * len(columns) + 1, _NAMES + side * count + 1
    return _svg(parts, *size, "Confusion matrix")


def _text(text: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _svg(parts: list[str], width: int, height: int, name: str) -> str:
    return (
        f'<figure><svg role="img" aria-label="{escape(name)}" width="{width}" height="{height}">'
        f"{''.join(parts)}</svg></figure>"
    )
