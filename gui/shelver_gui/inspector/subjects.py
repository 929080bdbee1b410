"""An item's subject headings: ticking suggested ones, and finding any other."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStyle, QStyleOptionButton

from shelver_engine import (
    FoundHeading,
    GivenHeading,
    Heading,
    SubjectSheet,
    SuggestedHeading,
    confidence_text,
)
from shelver_gui.inspector.rows import RowList, is_bare
from shelver_gui.inspector.section import MoreButton, Section
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.theme import tone

_FEW = 3  # Rows, beside any further ticked ones, so that the classes below stay in view.
_FOUND = 7
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Row(NamedTuple):
    heading: Heading
    confidence: float | None
    why: tuple[str, ...]
    short_text: str = ""  # In place of the whole heading, where all rows start alike.


class HeadingRows(RowList):
    confirmed = Signal()
    left = Signal()
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(self.tr("Subject headings"))
        self.rows: Sequence[Row] = ()
        self._ticked: set[str] = set()
        self._box = QCheckBox()  # The style draws a box in this one's colours.

    def show_rows(self, rows: Sequence[Row], ticked: set[str], marked: int | None = None) -> None:
        current = self.currentRow()
        self.rows, self._ticked = rows, ticked
        self.set_rows(list(map(self._describe, rows)), marked=marked)
        if marked is None:
            self.setCurrentRow(max(min(current, len(rows) - 1), 0))

    def paint_lines(self, painter: QPainter, row: int, upper: QRect, lower: QRect) -> None:
        heading, confidence, why, short_text = self.rows[row]
        is_ticked, box = heading.key in self._ticked, QStyleOptionButton()
        box.initFrom(self._box)
        box.state |= QStyle.StateFlag.State_On if is_ticked else QStyle.StateFlag.State_Off
        side = self.style().pixelMetric(QStyle.PixelMetric.PM_IndicatorWidth)
        box.rect = QRect(upper.left(), upper.center().y() - side // 2 + 1, side, side)
        self.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, box, painter)
        upper, lower = (line.adjusted(side + 7, 0, 0, 0) for line in (upper, lower))
        if confidence is not None:
            upper = self.write(painter, upper, confidence_text(confidence), right=True)
        self.write(painter, upper, short_text or heading.text, bold=is_ticked)
        self.write(painter, lower, " · ".join(why), tone("muted"))

    def handles(self, event: QKeyEvent) -> bool:
        return (
            is_bare(event)
            and (event.key() in _ENTER or event.text().isprintable())
            and bool(event.text())
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, row = event.text().strip(), self.currentRow()
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif self.handles(event) and event.key() in _ENTER:
            self.confirmed.emit()
        elif self.handles(event) and text:
            self.typed.emit(
                f"{self.rows[row].heading.label} -- " if text == "-" and row >= 0 else text
            )
        else:
            super().keyPressEvent(event)

    def _describe(self, row: Row) -> str:
        state = self.tr("Ticked") if row.heading.key in self._ticked else self.tr("Not ticked")
        confidence = "" if row.confidence is None else f", {confidence_text(row.confidence)}"
        return "\n".join((row.heading.text, state + confidence, *row.why))


class SubjectsSection(Section):
    chosen = Signal(list)  # All the ticked headings, after a change.
    sought = Signal(str)
    confirmed = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__(self.tr("Subjects"))
        self.sheet: SubjectSheet | None = None
        self.ticked: list[GivenHeading] = []
        self._offered: list[Row] = []
        self._few = _FEW
        self._found: list[Row] | None = None  # None until the latest typing has been looked up.
        self._adds_when_found = False
        self.rows = HeadingRows()
        self.more = MoreButton()
        self.note = muted_label()
        self.field = QLineEdit(placeholderText=self.tr("Find a heading (F3)"))
        self.field.setAccessibleName(self.tr("Find a subject heading"))
        self.field.setToolTip(
            self.tr("Type any of its words. Two hyphens after it list subdivisions.")
        )
        self.field.setAcceptDrops(False)
        self.add(self.field, self.rows, self.more, self.note)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._seek)
        self.field.returnPressed.connect(self._add_current)
        self.more.toggled.connect(self._show_rows)
        self.rows.chosen.connect(self._toggle)
        self.rows.typed.connect(self._start_typing)
        self.rows.confirmed.connect(self.confirmed)
        self.rows.left.connect(self.left)
        self.hide()

    @property
    def is_in_use(self) -> bool:
        return self.rows.hasFocus() or self.field.hasFocus() or self.rows.underMouse()

    def enter(self) -> None:
        self.heading.setChecked(True)
        self.more.setChecked(True)
        (self.rows if self.rows.rows else self.field).setFocus()

    def show_waiting(self, note: str = "") -> None:
        """Without a note the rows keep their room, so that nothing below them jumps."""
        height = self.rows.height() if self.rows.rows and not note else 0
        self.sheet, self.ticked, self._offered, self._adds_when_found = None, [], [], False
        self.field.clear()
        self.more.setChecked(False)
        self.rows.show_rows([], set())
        self.rows.setFixedHeight(height)
        if note:
            self.more.offer("")
            self._say(note)

    def show_sheet(self, sheet: SubjectSheet) -> None:
        """Rows stay where they are once a person has begun on them."""
        has_begun = self.sheet is not None and (sheet.chosen is not None or self.is_in_use)
        if not has_begun:
            self._offered = [
                Row(it.heading, it.confidence, self._why(it)) for it in sheet.suggested
            ]
            self._few = _FEW
        # Without a decision, new ticks would appear that nobody asked for.
        if not (has_begun and sheet.chosen is None and self.sheet and self.sheet.chosen is None):
            self.ticked = list(sheet.ticked)
        self.sheet = sheet
        self._offer_ticked()
        self.field.setVisible(bool(sheet.item_id))
        self._show_rows()

    def show_found(self, typed: str, found: Sequence[FoundHeading]) -> None:
        if typed == self.field.text():
            self._found = [
                Row(it, None, (remark,), it.text[len(it.label) + 1 :])
                for it, remark in found[:_FOUND]
            ]
            self._show_rows()
            if self._adds_when_found:
                self._add_current()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.field.clear()
            (self.rows.setFocus if self.rows.rows else self.left.emit)()
        elif event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return False
        elif self._is_seeking:
            QCoreApplication.sendEvent(self.rows, event)
            self.rows.show_rows(self.rows.rows, self._keys, max(self.rows.currentRow(), 0))
        else:
            self.rows.setFocus()
        return True

    @property
    def _is_seeking(self) -> bool:
        return bool(self.field.text().strip())

    @property
    def _keys(self) -> set[str]:
        return {each.heading.key for each in self.ticked}

    def _why(self, suggested: SuggestedHeading) -> tuple[str, ...]:
        lines = [self.tr("As in “{}”").format(title[:150]) for title in suggested.similar]
        if suggested.words:
            words = self.tr("Matches “{}”").format(" ".join(suggested.words))
            label = suggested.matched_label
            lines.insert(0, self.tr("{}, for {}").format(words, label) if label else words)
        return tuple(lines) or (self.tr("Its label is near to the text"),)

    def _offer_ticked(self) -> None:
        offered = {row.heading.key for row in self._offered}
        new = [each for each in self.ticked if each.heading.key not in offered]
        self._offered[:0] = [Row(*each, (self.tr("Your choice"),)) for each in new]
        keys = self._keys
        last = max(
            (at for at, row in enumerate(self._offered) if row.heading.key in keys), default=0
        )
        self._few = max(self._few, last + 1)

    def _show_rows(self) -> None:
        if self.sheet is None:
            return
        if self._is_seeking:
            rows = self._found or []
            self.rows.show_rows(rows, self._keys, 0)
            self.more.offer("")
            self._say("" if rows else self.tr("No heading has these words."))
            return
        rest = len(self._offered) - self._few
        self.rows.show_rows(
            self._offered[: None if self.more.isChecked() else self._few], self._keys
        )
        self.more.offer(self.tr("Show {} more").format(rest) if rest > 0 else "")
        self._say("" if self._offered else self.tr("No heading suggests itself."))

    def _say(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def _start_typing(self, text: str) -> None:
        self.field.setFocus()
        self.field.setText(text)

    def _seek(self, typed: str) -> None:
        self._found = None
        if self._is_seeking:
            self.sought.emit(typed)
        else:
            self._show_rows()

    def _add_current(self) -> None:
        self._adds_when_found = self._is_seeking and self._found is None
        if not self._is_seeking:
            self.confirmed.emit()
        elif self._found:
            self._toggle(self.rows.currentRow())

    def _toggle(self, row: int) -> None:
        if not (self.sheet and self.sheet.item_id):
            return
        heading, confidence, *_ = self.rows.rows[row]
        was_sought, was_ticked = self._is_seeking, heading.key in self._keys
        # A heading with a subdivision takes the place of the bare one.
        gone = {heading.key, heading._replace(subdivisions=()).key}
        if was_ticked and not was_sought:
            self.ticked = [each for each in self.ticked if each.heading.key != heading.key]
        elif not was_ticked:
            kept = [each for each in self.ticked if each.heading.key not in gone]
            self.ticked = [*kept, GivenHeading(heading, confidence)]
        self._offer_ticked()
        self.field.clear()
        self._show_rows()
        if was_sought:
            self.rows.setFocus()
            self.rows.setCurrentRow([each.heading.key for each in self._offered].index(heading.key))
        self.chosen.emit(self.ticked)
