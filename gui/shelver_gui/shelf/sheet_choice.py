"""Picks a common sheet of labels, or takes the measures of another."""

from dataclasses import astuple

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from shelver_engine import LABEL_SHEETS, PAPERS, ROLL, LabelSheet
from shelver_gui.widgets.layout import row_of


def usual_paper() -> str:
    countries = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "Letter" if QLocale.system().territory() in countries else "A4"


class SheetChoice(QWidget):
    """It holds the measures. `names` goes into the dialog's own form."""

    changed = Signal()

    def __init__(self, sheet: LabelSheet | None) -> None:
        super().__init__()
        sheets = list(LABEL_SHEETS.values())
        sheet = sheet or next(one for one in sheets if one.paper == usual_paper())
        self.names = QComboBox()
        self.names.addItems([*LABEL_SHEETS, self.tr("Other measures")])
        self.names.setCurrentIndex(sheets.index(sheet) if sheet in sheets else len(sheets))
        self.paper = QComboBox()
        self.paper.addItems([*PAPERS, ROLL])
        self.counts = [QSpinBox(minimum=1, maximum=40) for _ in range(2)]
        self.lengths = [QDoubleSpinBox(maximum=300, suffix=" mm") for _ in range(4)]
        spins: list[QSpinBox | QDoubleSpinBox] = [*self.counts, *self.lengths]
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(self.tr("Paper"), self.paper)
        captions = (
            self.tr("Columns, rows"),
            self.tr("Width, height"),
            self.tr("Gaps across, down"),
        )
        for at, caption in enumerate(captions):
            form.addRow(caption, row_of(*spins[2 * at : 2 * at + 2], spacing=6))
            for spin in spins[2 * at : 2 * at + 2]:
                spin.setAccessibleName(caption)
        self._fill(sheet)
        for spin in spins:
            spin.valueChanged.connect(self.changed)
        self.paper.currentIndexChanged.connect(self.changed)
        self.names.currentIndexChanged.connect(self._follow_name)

    @property
    def is_other(self) -> bool:
        return self.names.currentText() not in LABEL_SHEETS

    @property
    def sheet(self) -> LabelSheet:
        columns, rows = (spin.value() for spin in self.counts)
        lengths = (spin.value() for spin in self.lengths)
        measured = LabelSheet(self.paper.currentText(), columns, rows, *lengths)
        return LABEL_SHEETS.get(self.names.currentText(), measured)

    def _follow_name(self) -> None:
        self._fill(self.sheet)
        self.changed.emit()

    def _fill(self, sheet: LabelSheet) -> None:
        self.paper.setCurrentText(sheet.paper)
        spins: list[QSpinBox | QDoubleSpinBox] = [*self.counts, *self.lengths]
        for spin, value in zip(spins, astuple(sheet)[1:], strict=True):
            spin.setValue(value)
