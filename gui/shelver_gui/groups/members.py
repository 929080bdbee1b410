"""The items of one group, each with a tick."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal

from shelver_engine import Item
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import Index, Role, TableModel

_OPENING = 200  # Characters.


class MembersModel(TableModel):
    """Its rows are positions in `items`."""

    ticked = Signal()

    def __init__(self, items: Sequence[Item], parent: QObject) -> None:
        super().__init__(parent)
        self.headers = (self.tr("Item"), self.tr("It begins"))
        self._items = items
        self.left_out: set[int] = set()

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = 0) -> object:
        row = self.rows[index.row()]
        item = self._items[row]
        if role == Role.CheckStateRole and not index.column():
            return Qt.CheckState.Unchecked if row in self.left_out else Qt.CheckState.Checked
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = " ".join((item.text if index.column() else item.title)[:_OPENING].split())
        return text if role == Role.DisplayRole else plain_tooltip(text)

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if role != Role.CheckStateRole:
            return False
        self.left_out ^= {self.rows[index.row()]}
        self.dataChanged.emit(index, index)
        self.ticked.emit()
        return True
