"""A record's call number, to type over, between the books that would stand beside it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPalette
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from shelver_engine import ShelfPlace, Spine
from shelver_gui.inspector.text_block import TextBlock
from shelver_gui.widgets.labels import ElidedLabel, IconLabel
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.theme import icon


class _Field(QLineEdit):
    """Only Enter confirms: a number that is half typed must not be saved by a click elsewhere."""

    given_up = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.given_up.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Most corrections are to a part of it."""
        super().focusInEvent(event)
        self.deselect()


class CallNumberBox(QWidget):
    edited = Signal()
    confirmed = Signal()
    left = Signal()  # By Escape.
    patterns_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.place: ShelfPlace | None = None
        self.field = _Field()
        self.field.setAccessibleName(self.tr("Call number"))
        self.field.setPlaceholderText(self.tr("Type a call number"))
        self.field.setToolTip(self.tr("F2 edits the call number, and Enter confirms it."))
        self.field.setFont(scaled_font(self.font(), 1.2, bold=True))
        self.field.setAcceptDrops(False)
        self.patterns = QToolButton()
        self.patterns.setIcon(icon("settings"))
        self.patterns.setAutoRaise(True)
        self.patterns.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The Classify menu has it too.
        self.patterns.setAccessibleName(self.tr("Call number patterns"))
        self.patterns.setToolTip(self.patterns.accessibleName())
        self.before, self.after = ElidedLabel(), ElidedLabel()
        self.before.setAccessibleDescription(self.tr("The book to its left"))
        self.after.setAccessibleDescription(self.tr("The book to its right"))
        for label in (self.before, self.after):
            label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
            label.setContentsMargins(4, 0, 0, 0)
        self.warnings = TextBlock(self.tr("Warnings about the call number"))
        self._warning = QWidget()
        mark = IconLabel(icon("warning", "warn"), self.fontMetrics().height())
        row = row_of(on=self._warning, margins=(0, 2, 0, 0), spacing=6)
        row.addWidget(mark, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(self.warnings, 1)
        middle = row_of(self.field, self.patterns, grow=self.field, spacing=2)
        column_of(self.before, middle, self.after, self._warning, on=self, margins=FLUSH, spacing=3)
        self.setFocusProxy(self.field)
        self.field.textEdited.connect(self.edited)
        self.field.returnPressed.connect(self.confirmed)
        self.field.given_up.connect(self._give_up)
        self.patterns.clicked.connect(self.patterns_requested)
        self.hide()

    @property
    def typed(self) -> str:
        """Empty while it holds Shelver's own."""
        return self.field.text().strip() if self.field.isModified() else ""

    def forget_typing(self) -> None:
        self.field.setModified(False)

    def show_place(self, place: ShelfPlace | None) -> None:
        """What is being typed stays."""
        self.place = place
        self.setVisible(place is not None)
        if place is None:
            return
        if not self.field.isModified() and self.field.text() != place.call_number:
            self.field.setText(place.call_number)
        is_placed = bool(place.call_number) and not place.is_refused
        self.before.setText(_line(place.left, self.tr("First on its shelf") * is_placed))
        self.after.setText(_line(place.right, self.tr("Last on its shelf") * is_placed))
        self.warnings.show_text("\n".join(place.warnings))
        self._warning.setVisible(bool(place.warnings))

    def _give_up(self) -> None:
        self.forget_typing()
        self.edited.emit()
        self.left.emit()


def _line(spine: Spine | None, otherwise: str) -> str:
    return f"{spine.call_number}  ·  {spine.title[:200]}" if spine else otherwise
