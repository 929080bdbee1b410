"""Each class's precision, recall and telling words."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QWidget

from shelver_engine.quality import ClassFigures, Report, percent
from shelver_gui.quality.rows import Column, ListTable
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.layout import column_of
from shelver_gui.widgets.tables import BarDelegate


class ClassesTab(QWidget):
    class_opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        columns = [
            Column(self.tr("Class"), lambda one: one.label, 18),
            Column(
                self.tr("Examples"), lambda one: f"{one.examples:,}", 10, lambda one: one.examples
            ),
            Column(
                self.tr("Precision"),
                lambda one: percent(one.precision),
                11,
                lambda one: one.precision,
            ),
            Column(self.tr("Recall"), lambda one: percent(one.recall), 11, lambda one: one.recall),
            Column(self.tr("Telling words"), lambda one: ", ".join(one.telling_words)),
        ]
        self.table = ListTable(self.tr("Figures for each class"), columns)
        for column in (2, 3):
            self.table.setItemDelegateForColumn(column, BarDelegate(self.table))
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.table.activated.connect(self._open)
        self.table.current_changed.connect(self._describe)
        self.detail = muted_label()
        column_of(self.table, self.detail, on=self, grow=self.table, margins=(0, 10, 0, 0))

    def show_report(self, report: Report) -> None:
        self.table.set_rows(report.classes)
        self.table.resizeColumnToContents(0)
        self.table.setColumnWidth(
            0, min(self.table.columnWidth(0) + 12, self.window().width() // 4)
        )

    def _open(self, index: QModelIndex) -> None:
        self.class_opened.emit(self.table.rows[index.row()].label)

    def _describe(self) -> None:
        one: ClassFigures | None = self.table.current
        text = self.tr(
            "Precision: how often a suggestion of the class is right. Recall: how many of its"
            " examples are found. Double-click a class to see what it is confused with."
        )
        if one and one.telling_words:
            text = self.tr("Telling words of “{0}”: {1}.").format(
                one.label, ", ".join(one.telling_words)
            )
        self.detail.setText(text)
