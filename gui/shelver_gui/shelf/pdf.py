"""Painting spine labels and shelf lists. Nothing here touches a widget, so a worker can do it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPageSize, QPainter, QPdfWriter

from shelver_engine import LabelSheet, ListLine, Progress

_DOTS = 40  # To the millimetre, so that even a small font has many of them.
_POINT = 25.4 / 72 * _DOTS
_LARGEST_POINTS, _LIST_POINTS = 13, 9.5
_INSET = 1.5  # Millimetres. No printer feeds a sheet exactly.
_LEADING = 1.12
_MARGIN, _LIST_GAP = 18, 3
_COLUMN_SHARES = (0.24, 0.2, 0.41, 0.15)


def labels_pdf(
    labels: Sequence[Sequence[str]], sheet: LabelSheet, first: int, progress: Progress
) -> bytes:
    """`first` is the position of the first free label on the first sheet."""

    def paint(painter: QPainter, writer: QPdfWriter) -> None:
        for position, lines in enumerate(labels, first):
            progress.report("Making the labels", position - first, len(labels))
            if position > first and position % sheet.count == 0:
                writer.newPage()
            paint_label(painter, lines, label_rect(sheet, position))

    return _pdf(sheet.page, "Spine labels", paint)


def label_rect(sheet: LabelSheet, position: int) -> QRectF:
    left, top, width, height = (length * _DOTS for length in sheet.box(position))
    return QRectF(left, top, width, height)


def page_rect(sheet: LabelSheet) -> QRectF:
    return QRectF(0, 0, sheet.page[0] * _DOTS, sheet.page[1] * _DOTS)


def paint_label(painter: QPainter, lines: Sequence[str], label: QRectF) -> None:
    """The lines start one below the other, and shrink together until they fit."""
    font = _font(_LARGEST_POINTS, bold=True)
    metrics, inset = QFontMetricsF(font), 2 * _INSET * _DOTS
    width = max(map(metrics.horizontalAdvance, lines), default=1) or 1
    step = font.pixelSize() * _LEADING
    height = step * (len(lines) - 1) + metrics.capHeight()
    scale = min(1, (label.width() - inset) / width, (label.height() - inset) / height)
    painter.save()
    painter.setFont(font)
    painter.translate(label.center())
    painter.scale(scale, scale)
    for at, line in enumerate(lines):
        painter.drawText(QPointF(-width / 2, at * step + metrics.capHeight() - height / 2), line)
    painter.restore()


def shelf_list_pdf(
    lines: Sequence[ListLine],
    headers: Sequence[str],
    title: str,
    page: tuple[float, float],
    progress: Progress,
) -> bytes:
    body = QRectF(0, 0, page[0] * _DOTS, page[1] * _DOTS) - QMarginsF(*[_MARGIN * _DOTS] * 4)
    plain, bold = _font(_LIST_POINTS), _font(_LIST_POINTS, bold=True)
    step = plain.pixelSize() * 1.6
    each_page = int(body.height() / step) - 3
    # A number or a barcode is never cut, so further barcodes have rows of their own.
    rows = [
        (*(line[:3] if at == 0 else ("", "", "")), barcode)
        for line in lines
        for at, barcode in enumerate(line.barcodes or [""])
    ]
    pages = max(-(-len(rows) // each_page), 1)

    def paint_row(painter: QPainter, cells: Sequence[str], at: int, is_header: bool) -> None:
        left = body.left()
        for column, (cell, share) in enumerate(zip(cells, _COLUMN_SHARES, strict=True)):
            font = bold if is_header or column == 0 else plain
            metrics, room = QFontMetricsF(font), body.width() * share - _LIST_GAP * _DOTS
            if column in (1, 2):
                cell = metrics.elidedText(" ".join(cell.split()), Qt.TextElideMode.ElideRight, room)
            painter.save()
            painter.setFont(font)
            painter.translate(left, body.top() + (at + 1) * step)
            painter.scale(min(1, room / max(metrics.horizontalAdvance(cell), 1)), 1)
            painter.drawText(QPointF(), cell)
            painter.restore()
            left += body.width() * share

    def paint(painter: QPainter, writer: QPdfWriter) -> None:
        for number in range(pages):
            progress.report("Making the shelf list", number, pages)
            if number:
                writer.newPage()
            painter.setFont(plain)
            painter.drawText(body, Qt.AlignmentFlag.AlignLeft, title)
            painter.drawText(body, Qt.AlignmentFlag.AlignRight, f"{number + 1} / {pages}")
            paint_row(painter, headers, 1, is_header=True)
            rule = body.top() + 2.3 * step
            painter.fillRect(QRectF(body.left(), rule, body.width(), 6), Qt.GlobalColor.black)
            for at, cells in enumerate(rows[number * each_page : (number + 1) * each_page], 2):
                paint_row(painter, cells, at, is_header=False)

    return _pdf(page, title, paint)


def _font(points: float, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(round(points * _POINT))
    font.setBold(bold)
    return font


def _pdf(
    page: tuple[float, float], title: str, paint: Callable[[QPainter, QPdfWriter], None]
) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Shelver")
    writer.setResolution(round(25.4 * _DOTS))
    writer.setPageSize(QPageSize(QSizeF(*page), QPageSize.Unit.Millimeter))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        paint(painter, writer)
    return bytes(buffer.data().data())
