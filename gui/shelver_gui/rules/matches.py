"""The documents that a rule would match, beside the selected one's page."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView, QWidget

from shelver_engine import Match, Rule, has_condition
from shelver_gui.dialogs.page_view import PageView
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.labels import ElidedLabel
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.tables import Index, Role, TableModel, tidy_table
from shelver_gui.widgets.theme import icon


class _MatchesModel(TableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.headers = (self.tr("Document"), self.tr("Where it stands"))
        self.label = ""  # The rule's.

    def data(self, index: Index, role: int = 0) -> object:
        match: Match = self.rows[index.row()]
        text = self._standing(match) if index.column() else match.title
        if role == Role.DecorationRole and index.column() and self.disagrees(match):
            return icon("warning", "warn")
        if role == Role.ToolTipRole:
            return plain_tooltip(text)
        return text if role == Role.DisplayRole else None

    def disagrees(self, match: Match) -> bool:
        return bool(self.label) and match.label not in (None, self.label)

    def _standing(self, match: Match) -> str:
        if match.is_example:
            return self.tr("An example of {}").format(match.label)
        if match.label:
            return self.tr("Decided already: {}").format(match.label)
        return self.tr("An earlier rule takes it") if match.earlier else self.tr("On the list")


class Matches(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._model = _MatchesModel(self)
        self.summary = ElidedLabel()
        self.table = QTableView()
        self.table.setAccessibleName(self.tr("Matching documents"))
        self.table.setModel(self._model)
        tidy_table(self.table)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.page = PageView(bridge)
        self.page.setFixedWidth(260)
        self.page.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        column_of(self.summary, row_of(self.table, self.page), on=self, margins=FLUSH)
        self.table.selectionModel().currentRowChanged.connect(self._show_page)

    def show_matches(self, rule: Rule, matches: Sequence[Match]) -> None:
        self._model.label = rule.label
        self._model.set_rows(matches)
        self.table.selectRow(0)
        self._show_page()
        examples = [match for match in matches if match.is_example]
        text = self.tr("It matches {} on the list, and {}.").format(
            counted(len(matches) - len(examples), self.tr("1 document"), self.tr("{} documents")),
            counted(len(examples), self.tr("1 example"), self.tr("{} examples")),
        )
        if others := sum(map(self._model.disagrees, examples)):
            text += self.tr(" You filed {:,} of those otherwise; they stay.").format(others)
        self.summary.setText(
            text if has_condition(rule) else self.tr("Fill in a condition to see what it matches.")
        )

    def _show_page(self) -> None:
        row = self.table.currentIndex().row()
        match = self._model.rows[row] if row >= 0 else None
        self.page.show_document(match and match.file, match.text if match else "")
