"""A document's date, and where it was found."""

from PySide6.QtWidgets import QWidget

from shelver_engine import Dated, DateSource
from shelver_gui.widgets.labels import ElidedLabel
from shelver_gui.widgets.layout import FLUSH, row_of
from shelver_gui.widgets.typed_field import TypedField


class DateField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.field = TypedField(self.tr("Date"), self.tr("Type it"))
        self.field.setToolTip(self.tr("Type over it to correct it. Empty it to take that back."))
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("0000-00-00") + 20)
        self.source = ElidedLabel()
        self.source.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.setFocusProxy(self.field)
        row_of(self.field, self.source, on=self, grow=self.source, margins=FLUSH)

    def show_date(self, dated: Dated | None) -> None:
        sources = {
            DateSource.PERSON: self.tr("as you typed"),
            DateSource.TEXT: self.tr("in its text"),
            DateSource.MONTH: self.tr("no day given"),
            DateSource.MAIL: self.tr("when it was sent"),
            DateSource.FILE: self.tr("of the file only"),
        }
        self.field.show_value(dated.day.isoformat() if dated else "")
        self.source.setText(sources[dated.source] if dated else self.tr("none found"))
