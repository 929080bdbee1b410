"""The confusion matrix, ways to narrow it, and the examples in the selected cell."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QPushButton, QSplitter, QWidget

from shelver_engine.quality import Cell, Report
from shelver_gui.quality.matrix import MatrixView
from shelver_gui.quality.rows import Column, ListTable
from shelver_gui.widgets.labels import ElidedLabel
from shelver_gui.widgets.layout import column_of, row_of, search_field

_FEW = 10  # Classes in a narrowed matrix.
_MANY = 25  # With more, the matrix starts narrowed.


class ConfusionTab(QWidget):
    example_selected = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self._mistakes: list[Cell] = []
        self.scope = QComboBox()
        self.scope.addItems([self.tr("All classes"), self.tr("Most confused")])
        self.scope.setAccessibleName(self.tr("Classes to show"))
        self.scope.activated.connect(self._choose_scope)
        self.search = search_field(self.tr("Find a class"))
        self.search.textChanged.connect(self._narrow)
        self.next_button = QPushButton(self.tr("Next mistake"))
        self.next_button.setToolTip(self.tr("Go through the mistakes, the commonest first"))
        self.next_button.clicked.connect(self._select_next_mistake)
        self.matrix = MatrixView()
        self.matrix.cell_changed.connect(self._open_cell)
        self.caption = ElidedLabel()
        self.examples = ListTable(
            self.tr("Examples in the selected cell"), [Column(self.tr("Example"), self._title)]
        )
        self.examples.horizontalHeader().hide()
        self.examples.current_changed.connect(self._announce)
        self._lay_out()

    def show_report(self, report: Report) -> None:
        self.examples.set_rows([])
        self._report = report
        self.scope.setVisible(len(report.classes) > _FEW)
        self.scope.setCurrentIndex(len(report.classes) > _MANY)
        self._narrow()

    def _lay_out(self) -> None:
        controls = row_of(self.scope, self.search, self.next_button, grow=self.search)
        opened = QWidget()
        column_of(self.caption, self.examples, on=opened, margins=(0, 2, 0, 0))
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.setChildrenCollapsible(False)
        splitter.addWidget(self.matrix)
        splitter.addWidget(opened)
        splitter.setSizes([7_000, 3_000])
        column_of(controls, splitter, on=self, grow=splitter, margins=(0, 10, 0, 0))

    def _title(self, row: int) -> str:
        assert self._report
        return self._report.study.titles[row]

    def _choose_scope(self) -> None:
        self.search.clear()
        self._narrow()

    def _narrow(self) -> None:
        if self._report is None:
            return
        confusion = self._report.confusion
        sought = confusion.find(self.search.text())
        if self.search.text().strip():
            classes = confusion.most_confused(max(_FEW, len(sought)), sought) if sought else []
        elif self.scope.currentIndex():
            classes = confusion.most_confused(_FEW)
        else:
            classes = list(range(len(confusion.classes)))
        self.matrix.show_classes(confusion, classes)
        self._mistakes = confusion.mistakes_among(classes, sought)
        self.next_button.setEnabled(bool(self._mistakes))
        self._select_next_mistake()

    def _select_next_mistake(self) -> None:
        if self._mistakes:
            current = self.matrix.cell
            following = self._mistakes.index(current) + 1 if current in self._mistakes else 0
            self.matrix.select(self._mistakes[following % len(self._mistakes)])

    def _open_cell(self) -> None:
        cell = self.matrix.cell
        self.examples.set_rows(cell.rows.tolist() if cell else [])
        hint = self.tr("Rows: filed under. Columns: suggested. Select a cell for its examples.")
        self.caption.setText(
            (self.matrix.description or hint)
            if self.matrix.classes
            else self.tr("No class has such a name.")
        )

    def _announce(self) -> None:
        row = self.examples.current
        if self._report and row is not None:
            self.example_selected.emit(self._report.study.examples.ids[row])
