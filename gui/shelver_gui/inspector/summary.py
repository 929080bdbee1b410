"""The head of the Inspector: which item this is, and how it stands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from shelver_engine import Inspection, Status, Suggestion
from shelver_gui.inspector.text_block import Look, Run, TextBlock, shortened
from shelver_gui.widgets.labels import IconLabel
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.theme import icon

_MARKS = {
    Status.SURE: ("check", "good"),
    Status.UNSURE: ("question", "warn"),
    Status.NO_EVIDENCE: ("blocked", "muted"),
    Status.UNREADABLE: ("warning", "bad"),
}


class _MarkedLine(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.mark = IconLabel(icon("tag", "accent"), self.fontMetrics().height())
        self.text = TextBlock(name)
        row = row_of(on=self, margins=FLUSH, spacing=6)
        row.addWidget(self.mark, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(self.text, 1)


class Summary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = TextBlock(self.tr("Title"))
        self.title.setFont(scaled_font(self.font(), 1.2, bold=True))
        self.status = _MarkedLine(self.tr("Status"))
        self.verdict = _MarkedLine(self.tr("Decision"))
        # The panel places the title, since the item itself stands between it and the status.
        column_of(self.status, self.verdict, on=self, margins=(0, 0, 0, 2), spacing=6)

    def show_item(self, inspection: Inspection) -> None:
        self.title.show_text(" ".join(shortened(inspection.title, 200).split()))
        self.verdict.text.show_text(shortened(inspection.verdict, 400))
        self.verdict.setVisible(bool(inspection.verdict))
        self.status.setVisible(inspection.suggestion is not None and not inspection.is_decided)
        if inspection.suggestion:
            mark = ("rule", "accent") if inspection.suggestion.rule else None
            self.status.mark.set_icon(icon(*(mark or _MARKS[inspection.suggestion.status])))
            self.status.text.show_runs(self._standing(inspection.suggestion))

    def _standing(self, suggestion: Suggestion) -> list[Run]:
        names = {
            Status.SURE: self.tr("Sure"),
            Status.UNSURE: self.tr("Unsure"),
            Status.NO_EVIDENCE: self.tr("No evidence"),
            Status.UNREADABLE: self.tr("Unreadable"),
        }
        runs: list[Run] = [(names[suggestion.status], Look.STRONG)]
        if suggestion.rule and suggestion.status is not Status.SURE:
            runs = [(self.tr("Left alone"), Look.STRONG)]
        elif suggestion.ranking and not suggestion.plain_stranger:
            best = "{0}" if suggestion.status is Status.SURE else self.tr("perhaps {0}")
            runs.append((" · " + best.format(suggestion.ranking[0].label), Look.PLAIN))
        if suggestion.reason:
            runs.append(("\n" + shortened(suggestion.reason, 600), Look.MUTED))
        return runs
