"""A side panel of named nodes with counts, whose classes take dropped rows and files."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMargins, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from shelver_gui.widgets.drops import local_paths, row_ids
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.theme import icon, tone

_ROW_MARGINS = QMargins(0, 4, 0, 4)


@dataclass(frozen=True)
class Node:
    key: Hashable
    text: str
    count: int
    icon: str = ""
    label: str | None = None  # The class that it stands for.
    tooltip: str = ""
    checked: bool | None = None
    muted: bool = False
    folded: bool = False
    children: tuple["Node", ...] = ()


def _with_descendants(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _with_descendants(node.children)


class ClassPanel(QTreeWidget):
    chosen = Signal()
    switched = Signal(object, bool)  # A node's key, and whether it is now checked.
    rows_dropped = Signal(str, list)
    files_dropped = Signal(str, list)

    def __init__(self, mime_type: str) -> None:
        super().__init__()
        self._mime_type = mime_type
        self._nodes: dict[Hashable, Node] = {}
        self.node_items: dict[Hashable, QTreeWidgetItem] = {}
        self._keys: dict[QTreeWidgetItem, Hashable] = {}
        self._target: QTreeWidgetItem | None = None
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(16)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setAcceptDrops(True)
        self.setAutoExpandDelay(600)  # So that a drag can reach a nested class.
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.currentItemChanged.connect(self.chosen)
        self.itemChanged.connect(self._switch)

    @property
    def current(self) -> Node | None:
        return self._node(self.currentItem())

    def choose(self, key: Hashable) -> None:
        if key in self.node_items:
            self.setCurrentItem(self.node_items[key])

    def show_nodes(self, roots: Sequence[Node], fallback: Hashable) -> None:
        """The current node stays so; if it is gone, `fallback` takes over."""
        before = self.current
        nodes = {node.key: node for node in _with_descendants(roots)}
        with QSignalBlocker(self):
            if list(nodes) != list(self._nodes):
                self._rebuild(roots)
            for key, node in nodes.items():
                if node != self._nodes.get(key):
                    self._fill(self.node_items[key], node)
            self._nodes = nodes
            key = before.key if before and before.key in nodes else fallback
            if self.currentItem() is not self.node_items[key]:
                self.setCurrentItem(self.node_items[key])
        widest = f"{max(node.count for node in nodes.values()):,}"
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(widest) + 14)
        if before is None or before.key != key:
            self.chosen.emit()

    def _rebuild(self, roots: Sequence[Node]) -> None:
        parents = (key for key, node in self._nodes.items() if node.children)
        expanded = {key: self.node_items[key].isExpanded() for key in parents}
        self.clear()
        self._nodes, self.node_items, self._target = {}, {}, None
        self.node_items.update({root.key: QTreeWidgetItem(self) for root in roots})
        for node in _with_descendants(roots):
            item = self.node_items[node.key]
            self.node_items.update({child.key: QTreeWidgetItem(item) for child in node.children})
            if node.children and expanded.get(node.key, not node.folded):
                item.setExpanded(True)
        self._keys = {item: key for key, item in self.node_items.items()}

    def _fill(self, item: QTreeWidgetItem, node: Node) -> None:
        item.setText(0, node.text)
        item.setText(1, f"{node.count:,}")
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        item.setToolTip(0, plain_tooltip(node.tooltip or node.text))
        item.setSizeHint(1, self.fontMetrics().size(0, "0").grownBy(_ROW_MARGINS))
        if node.icon:
            item.setIcon(0, icon(node.icon))
        font = item.font(0)
        font.setStrikeOut(node.muted)
        item.setFont(0, font)
        if node.checked is not None:
            item.setCheckState(
                0, Qt.CheckState.Checked if node.checked else Qt.CheckState.Unchecked
            )

    def _node(self, item: QTreeWidgetItem | None) -> Node | None:
        return self._nodes.get(self._keys.get(item)) if item else None

    def _switch(self, item: QTreeWidgetItem) -> None:
        if node := self._node(item):
            self.switched.emit(node.key, item.checkState(0) is Qt.CheckState.Checked)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        mime = event.mimeData()
        event.setAccepted(mime.hasFormat(self._mime_type) or bool(local_paths(mime)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # Scrolls near the edges.
        item = self.itemAt(event.position().toPoint())
        node = self._node(item)
        self._aim(item if node and node.label else None)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self._aim(None)
        node, mime = self._node(self.itemAt(event.position().toPoint())), event.mimeData()
        if node and node.label:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if ids := row_ids(mime, self._mime_type):
                self.rows_dropped.emit(node.label, ids)
            elif paths := local_paths(mime):
                self.files_dropped.emit(node.label, paths)

    def _aim(self, item: QTreeWidgetItem | None) -> None:
        self._target = item
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._target:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(tone("accent"), 2))
                row = self.visualItemRect(self._target)
                painter.drawRoundedRect(
                    1, row.top() + 1, self.viewport().width() - 2, row.height() - 2, 4, 4
                )
