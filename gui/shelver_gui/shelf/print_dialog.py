"""Asks what to make of which books: spine labels, a shelf list, or a table of barcodes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QSpinBox,
    QWidget,
)

from shelver_engine import Books, LabelSheet, ShelverError
from shelver_gui.shelf.sheet_choice import SheetChoice
from shelver_gui.shelf.sheet_view import SheetView
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plurals import counted


class Product(Enum):
    LABELS = auto()
    SHELF_LIST = auto()
    BARCODES = auto()


@dataclass(frozen=True)
class Order:
    product: Product
    books: Books
    sheet: LabelSheet
    first: int  # The position of the first free label.


class PrintDialog(QDialog):
    chosen = Signal(Order)

    def __init__(
        self, offers: Mapping[str, Books], sheet: LabelSheet | None, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Labels and lists"))
        self._offers = list(offers.values())
        self.product = QComboBox()
        self.product.addItem(self.tr("Spine labels (PDF)"))
        self.product.addItem(self.tr("A shelf list (PDF)"))
        self.product.addItem(self.tr("Barcodes and call numbers (table)"))
        self.books = QComboBox()
        self.books.addItems([f"{name} ({len(it.holdings):,})" for name, it in offers.items()])
        self.measures = SheetChoice(sheet)
        self.first = QSpinBox(minimum=1)
        self.first.setToolTip(
            self.tr("Counted along the rows. You can also click it on the sheet.")
        )
        self.view = SheetView()
        self.summary = muted_label()
        self.notice = Banner()
        self.confirm = primary_button(self.tr("Save…"))
        self._lay_out()
        for combo in (self.product, self.books):
            combo.currentIndexChanged.connect(self._follow)
        self.measures.changed.connect(self._follow)
        self.first.valueChanged.connect(self._follow)
        self.view.picked.connect(lambda position: self.first.setValue(position + 1))
        self.accepted.connect(lambda: self.chosen.emit(self._order()))
        self._follow()

    def _lay_out(self) -> None:
        form = self._form = QFormLayout()
        form.setVerticalSpacing(8)
        form.addRow(self.tr("&Make:"), self.product)
        form.addRow(self.tr("&Books:"), self.books)
        form.addRow(self.tr("S&heet:"), self.measures.names)
        form.addRow("", self.measures)
        form.addRow(self.tr("&First label:"), self.first)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        choices = column_of(form, self.summary, self.notice, None, spacing=12)
        column = column_of(row_of(choices, self.view, spacing=20), buttons, on=self, spacing=12)
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.confirm.setDefault(True)  # Takes effect only once the button is in the dialog.

    def _order(self) -> Order:
        product, books = list(Product)[self.product.currentIndex()], self.books.currentIndex()
        return Order(product, self._offers[books], self.measures.sheet, self.first.value() - 1)

    def _follow(self) -> None:
        self.first.setMaximum(self.measures.sheet.count)
        order, fault = self._order(), ""
        books, sheet, is_labels = order.books, order.sheet, order.product is Product.LABELS
        self._form.setRowVisible(self.measures.names, is_labels)
        self._form.setRowVisible(self.measures, is_labels and self.measures.is_other)
        self._form.setRowVisible(self.first, is_labels and sheet.count > 1)
        self.view.setVisible(is_labels)
        lines = []
        if is_labels:
            try:
                sheet.check()
            except ShelverError as error:
                fault = str(error)
            shown = replace(books, holdings=books.holdings[: sheet.count]).labels()
            self.view.show_sheet(None if fault else sheet, shown, order.first)
            count = books.label_count
            pages = sheet.sheets_for(count, order.first)
            lines.append(
                self.tr("{}, one for each copy, on {}. Print at actual size, not to fit.").format(
                    counted(count, self.tr("1 label"), self.tr("{} labels")),
                    counted(pages, self.tr("1 page"), self.tr("{} pages")),
                )
            )
        if books.waiting:
            one, many = self.tr("1 is left out"), self.tr("{} are left out")
            lines.append(counted(books.waiting, one, many) + self.tr(" until you decide."))
        if books.unsettled:
            lines.append(self.tr("The sure ones get accepted, so that their numbers stay."))
        self.summary.setText(" ".join(lines))
        self.notice.show_message(fault, "warn")
        self.confirm.setEnabled(not fault)
