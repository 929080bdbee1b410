"""A record's author, year and subjects, which open to all its fields."""

from PySide6.QtWidgets import QWidget

from shelver_engine import Inspection
from shelver_gui.inspector.section import MoreButton
from shelver_gui.inspector.text_block import Look, Run, TextBlock, shortened
from shelver_gui.widgets.layout import FLUSH, column_of

_FEW_FIELDS, _MOST_FIELDS = 3, 60
_BRIEF_LENGTH, _FIELD_LENGTH = 160, 400


class RecordFields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._inspection: Inspection | None = None
        self.text = TextBlock(self.tr("The record’s fields"), tab_stop=True)
        self.more = MoreButton()
        self.more.clicked.connect(self._fill)
        column_of(self.text, self.more, on=self, margins=FLUSH, spacing=2)

    def show_item(self, inspection: Inspection) -> None:
        self._inspection = inspection
        self.setVisible(bool(inspection.fields))
        self._fill()

    def _fill(self) -> None:
        if self._inspection is None:
            return
        fields, is_whole = self._inspection.fields, self.more.isChecked()
        others = tuple(field for field in fields if field[1] != self._inspection.title)
        brief = self._inspection.key_fields or others[:_FEW_FIELDS]
        shown = fields[:_MOST_FIELDS] if is_whole else brief
        runs: list[Run] = []
        for name, value in shown:
            runs.append((("\n" if runs else "") + shortened(name, 60) + "  ", Look.MUTED))
            runs.append(
                (shortened(value, _FIELD_LENGTH if is_whole else _BRIEF_LENGTH), Look.PLAIN)
            )
        if is_whole and len(fields) > _MOST_FIELDS:
            runs.append(("\n[…]", Look.MUTED))
        self.text.show_runs(runs)
        self.more.offer(self.tr("Show the whole record") if brief != others else "")
