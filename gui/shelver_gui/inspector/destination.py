"""A document's date, and the folder and name that filing would give it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from shelver_engine import Outlook
from shelver_gui.dialogs.date_field import DateField
from shelver_gui.inspector.text_block import Look, Run, TextBlock, shortened
from shelver_gui.widgets.labels import muted_label


class Destination(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.date = DateField()
        self.place = TextBlock(self.tr("Where it goes"))
        self._caption = muted_label(self.tr("Goes to"))
        self._caption.setWordWrap(False)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.addWidget(muted_label(self.tr("Date")), 0, 0)
        grid.addWidget(self.date, 0, 1)
        grid.addWidget(self._caption, 1, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.place, 1, 1)
        grid.setColumnStretch(1, 1)
        self.hide()

    def show_outlook(self, outlook: Outlook | None, is_guess: bool = False) -> None:
        self.setVisible(outlook is not None)
        if outlook is None:
            return
        self.date.show_date(outlook.dated)
        runs: list[Run] = [(outlook.folder, Look.STRONG)]
        if outlook.makes_folder:
            runs.append((self.tr(" (new folder)"), Look.MUTED))
        if outlook.name:
            runs.append(("\n" + outlook.name, Look.PLAIN))
        caption = self.tr("Perhaps") if is_guess else self.tr("Goes to")
        if outlook.problem or not outlook.folder:
            caption = self.tr("Stays")
            runs = [
                (shortened(outlook.problem or self.tr("It has no class yet."), 300), Look.PLAIN)
            ]
        self._caption.setText(caption)
        self.place.show_runs(runs)
