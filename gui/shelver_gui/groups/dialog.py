"""Proposed groups, to be renamed, merged or turned down before they become classes."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QTableView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from shelver_engine import Group, Grouping, merged
from shelver_gui.dialogs.page_view import PageView
from shelver_gui.groups.members import MembersModel
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import ElidedLabel, muted_label, section_title
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_label, plain_tooltip
from shelver_gui.widgets.plurals import counted
from shelver_gui.widgets.tables import TickDelegate, tidy_table


class GroupsDialog(QDialog):
    chosen = Signal(object)  # A `Grouping`, as the person has left it.

    def __init__(self, bridge: Bridge, grouping: Grouping, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Groups"))
        self.resize(min(1180, parent.width() - 40), min(720, parent.height() - 80))
        self._grouping = grouping
        self._groups: dict[QTreeWidgetItem, Group] = {}  # Under the names that were proposed.
        self.list = self._group_list()
        self.merge = QPushButton(self.tr("&Merge the selected"), autoDefault=False)
        self.name = QLineEdit(maxLength=200)
        self.words = ElidedLabel()
        self.members = MembersModel(grouping.items, self)
        self.table = self._member_table()
        self.page = PageView(bridge)
        self.summary = plain_label()
        self.confirm = primary_button("")
        self._lay_out()
        self.list.currentItemChanged.connect(self._show_group)
        self.list.itemSelectionChanged.connect(self._sum_up)
        self.list.itemChanged.connect(self._sum_up)
        self.list.itemDoubleClicked.connect(self._type_name)
        self.merge.clicked.connect(self._merge)
        self.name.textEdited.connect(self._rename)
        self.name.returnPressed.connect(self._next)
        self.members.ticked.connect(self._sum_up)
        self.table.selectionModel().currentRowChanged.connect(self._show_page)
        self.accepted.connect(lambda: self.chosen.emit(replace(grouping, groups=self.groups)))
        self.list.setCurrentItem(next(iter(self._groups)))
        self.list.setFocus()

    @property
    def groups(self) -> list[Group]:
        """What is ticked."""
        ticked = (row for row in self._groups if row.checkState(0) is Qt.CheckState.Checked)
        return [group for group in map(self._as_changed, ticked) if group.rows]

    def done(self, result: int) -> None:
        self.page.show_document(None)
        super().done(result)

    def _as_changed(self, row: QTreeWidgetItem) -> Group:
        kept = (each for each in self._groups[row].rows if each not in self.members.left_out)
        return replace(self._groups[row], name=row.text(0), rows=tuple(kept))

    def _group_list(self) -> QTreeWidget:
        tree = QTreeWidget()
        tree.setItemDelegate(TickDelegate(tree))
        tree.setRootIsDecorated(False)
        tree.setAccessibleName(self.tr("Groups"))
        tree.setHeaderLabels([self.tr("Group"), self.tr("Items")])
        tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        tree.setFixedWidth(290)
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        for group in self._grouping.groups:
            row = QTreeWidgetItem(tree, [group.name, f"{len(group.rows):,}"])
            row.setCheckState(0, Qt.CheckState.Checked)
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            row.setSizeHint(0, QSize(0, self.fontMetrics().height() + 12))
            row.setToolTip(0, plain_tooltip(group.name))
            self._groups[row] = group
        return tree

    def _member_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName(self.tr("The group’s items"))
        table.setModel(self.members)
        tidy_table(table)
        table.setItemDelegateForColumn(0, TickDelegate(table))
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.horizontalHeader().resizeSection(0, 150)
        table.horizontalHeader().setStretchLastSection(True)
        return table

    def _lay_out(self) -> None:
        label = plain_label(self.tr("&Name"), wrap=False)
        label.setBuddy(self.name)
        self.words.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.page.setFixedWidth(280)
        self.page.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        shown = row_of(self.table, self.page)
        details = column_of(row_of(label, self.name), self.words, shown, grow=shown)
        body = row_of(column_of(self.list, self.merge), details, grow=details, spacing=12)
        column_of(
            section_title(self.tr("These seem to belong together")),
            muted_label(
                self.tr(
                    "Rename the groups, merge them, and untick what does not fit. Each becomes a "
                    "class, with its items as examples. No file is moved yet."
                )
            ),
            body,
            row_of(self.summary, buttons, grow=self.summary),
            on=self,
            grow=body,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a name must not end the whole dialog."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.list.hasFocus():
            self._type_name()

    def _show_group(self) -> None:
        if (row := self.list.currentItem()) and (group := self._groups.get(row)):
            self.name.setText(row.text(0))
            self.words.setText(self.tr("Telling words: {}").format(", ".join(group.words)))
            self.members.set_rows(group.rows)
            self.table.selectRow(0)

    def _show_page(self) -> None:
        item = self._grouping.items[self.members.rows[max(self.table.currentIndex().row(), 0)]]
        self.page.show_document(item.file, item.text)

    def _type_name(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self, name: str) -> None:
        if row := self.list.currentItem():
            row.setText(0, name.strip() or self._groups[row].name)

    def _next(self) -> None:
        if (row := self.list.currentItem()) and (following := self.list.itemBelow(row)):
            self.list.setCurrentItem(following)
        self.name.selectAll()

    def _merge(self) -> None:
        first, *others = (row for row in self._groups if row.isSelected())
        self._groups[first] = merged([self._groups[first], *map(self._groups.pop, others)])
        for row in others:
            self.list.invisibleRootItem().removeChild(row)
        first.setText(1, f"{len(self._groups[first].rows):,}")
        first.setCheckState(0, Qt.CheckState.Checked)
        self.list.setCurrentItem(first)
        self._show_group()
        self._type_name()

    def _sum_up(self) -> None:
        groups = self.groups
        left = len(self._grouping.items) - sum(len(group.rows) for group in groups)
        one = self.tr("1 item is in no group, and stays on the list.")
        many = self.tr("{} items are in no group, and stay on the list.")
        self.summary.setText(counted(left, one, many) if left else "")
        classes = len({group.name.casefold() for group in groups})
        self.confirm.setText(
            counted(classes, self.tr("Make 1 &class"), self.tr("Make {} &classes"))
        )
        self.confirm.setEnabled(bool(groups))
        self.merge.setEnabled(len(self.list.selectedItems()) > 1)
