"""A record's fields, as its catalogue holds them."""

from shelver_engine import Inspection
from shelver_gui.inspector.section import Section
from shelver_gui.inspector.text_block import Look, Run, TextBlock, shortened

_MOST_FIELDS, _FIELD_LENGTH = 60, 400


class RecordFields(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("Record"))
        self.text = TextBlock(self.tr("The record’s fields"), tab_stop=True)
        self.add(self.text)

    def show_item(self, inspection: Inspection) -> None:
        runs: list[Run] = []
        for name, value in inspection.fields[:_MOST_FIELDS]:
            runs.append((("\n" if runs else "") + shortened(name, 60) + "  ", Look.MUTED))
            runs.append((shortened(value, _FIELD_LENGTH), Look.PLAIN))
        if len(inspection.fields) > _MOST_FIELDS:
            runs.append(("\n[…]", Look.MUTED))
        self.text.show_runs(runs)
        self.setVisible(bool(runs))
