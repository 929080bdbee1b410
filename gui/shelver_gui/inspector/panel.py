"""The Inspector: one item, its classes, and the reasons for them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QStackedLayout, QWidget

from shelver_engine import Inspection
from shelver_gui.inspector.breakdown import Breakdown
from shelver_gui.inspector.call_number import CallNumberBox
from shelver_gui.inspector.class_bars import ClassBars
from shelver_gui.inspector.destination import Destination
from shelver_gui.inspector.first_page import FirstPage
from shelver_gui.inspector.neighbours import SimilarExamples
from shelver_gui.inspector.passage import Passage
from shelver_gui.inspector.record_fields import RecordFields
from shelver_gui.inspector.rows import RowList
from shelver_gui.inspector.subjects import SubjectsSection
from shelver_gui.inspector.summary import Summary
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.opening import is_missing, open_file, reveal
from shelver_gui.widgets.theme import icon


class Inspector(QWidget):
    class_viewed = Signal(str)
    class_taken = Signal(str)
    number_taken = Signal(str)
    example_opened = Signal(int)

    def __init__(self, bridge: Bridge, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.inspection: Inspection | None = None
        self.setAccessibleName(self.tr("Inspector"))
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMinimumWidth(290)

        self.first_page = FirstPage(bridge)
        self.record = RecordFields()
        self.summary = Summary()
        self.destination = Destination()
        self.call_number = CallNumberBox()
        self.subjects = SubjectsSection()
        self.bars = ClassBars()
        self.similar = SimilarExamples()
        self.neighbours = self.similar.rows
        self.breakdown = Breakdown()
        self.passage = Passage()
        # From the top: the item, the answer and its alternatives, the neighbours, the reasons.
        self._parts = (
            self.first_page,
            self.record,
            self.summary,
            self.bars,
            self.similar,
            self.breakdown,
            self.passage,
        )
        self.notice = Banner()
        self.open_button = QPushButton(icon("open"), self.tr("Open file"))
        self.reveal_button = QPushButton(icon("folder"), self.tr("Show in folder"))
        self.scroller = QScrollArea()
        self._column = column_of(
            self.summary.title, *self._parts, None, margins=(12,) * 4, spacing=8
        )
        self._column.insertWidget(self._column.indexOf(self.summary) + 1, self.destination)
        self._column.insertWidget(self._column.indexOf(self.summary) + 1, self.call_number)
        self._column.insertWidget(self._column.indexOf(self.bars), self.subjects)
        self._footer = QWidget()
        self._empty = EmptyState("search", "", self.tr("Select an item to see it here."))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._item_page())

        self.setTabOrder(self.call_number.field, self.subjects.rows)
        self.bars.viewed.connect(self.class_viewed)
        self.bars.taken.connect(self.class_taken)
        self.neighbours.number_taken.connect(self.number_taken)
        self.neighbours.opened.connect(self.example_opened)
        self.open_button.clicked.connect(self._open)
        self.reveal_button.clicked.connect(self._reveal)
        for rows in self.findChildren(RowList):
            rows.reached.connect(self._scroll_to)

    def sizeHint(self) -> QSize:
        return QSize(350, 600)

    def show_empty(self, text: str) -> None:
        self.inspection = None
        self.first_page.view.show_document(None)
        self._empty.set_text("", text)
        self._pages.setCurrentIndex(0)

    def show_item(self, inspection: Inspection) -> None:
        """The same item again keeps its scroll position, and whatever was unfolded."""
        if self.inspection is None or _identity(self.inspection) != _identity(inspection):
            self.scroller.verticalScrollBar().setValue(0)
            self.notice.clear()
            for part in (self.bars, self.breakdown, self.passage):
                part.more.setChecked(False)
        self.inspection = inspection
        for shown in self._parts:
            shown.show_item(inspection)
        self._footer.setVisible(inspection.path is not None)
        self._pages.setCurrentIndex(1)

    def _item_page(self) -> QWidget:
        sheet = QWidget()
        sheet.setLayout(self._column)
        sheet.setBackgroundRole(QPalette.ColorRole.Base)
        self.scroller.setWidget(sheet)
        self.scroller.setWidgetResizable(True)
        self.scroller.setAccessibleName(self.tr("Details of the item"))
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        buttons = row_of(self.open_button, self.reveal_button)
        column_of(self.notice, buttons, on=self._footer, margins=(12, 8, 12, 8))
        self._footer.setBackgroundRole(QPalette.ColorRole.Window)
        self._footer.setAutoFillBackground(True)

        page = QWidget()
        column_of(
            self.scroller, self._footer, on=page, grow=self.scroller, margins=FLUSH, spacing=0
        )
        return page

    def _scroll_to(self, row: QRect) -> None:
        rows, sheet = self.sender(), self.scroller.widget()
        if isinstance(rows, RowList) and sheet:
            self.scroller.ensureVisible(0, rows.mapTo(sheet, row.center()).y(), 0, row.height())

    def _open(self) -> None:
        self._hand_over(open_file)

    def _reveal(self) -> None:
        self._hand_over(reveal)

    def _hand_over(self, action: Callable[[Path], bool]) -> None:
        path = self.inspection.path if self.inspection else None
        if path is None or action(path):
            self.notice.clear()
        elif is_missing(path):
            self.notice.show_message(self.tr("The file is no longer where it was."), "warn")
        else:
            self.notice.show_message(self.tr("No program is set up to open it."), "warn")


def _identity(inspection: Inspection) -> object:
    """Not by a record's text, which takes in the headings that are chosen for it."""
    return inspection.title, inspection.fields, inspection.path
