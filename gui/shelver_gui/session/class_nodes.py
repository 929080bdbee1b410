"""A tree of classes as the nodes of a side panel."""

from collections.abc import Callable, Hashable, Mapping

from shelver_engine import ClassTree, Overview
from shelver_gui.widgets.class_panel import Node


def class_nodes(
    overview: Overview, tree: ClassTree, counts: Mapping[str, int], key: Callable[[str], Hashable]
) -> tuple[Node, ...]:
    """A node counts all that lies below it too."""
    totals = tree.totals(counts)

    def node(label: str) -> Node:
        own = tree.nodes[label]
        return Node(
            key(label),
            overview.titled(own),
            totals[label],
            label=label if own.is_class else None,
            tooltip=f"{label}\n{overview.descriptions.of_class(label)}".strip(),
            muted=label in overview.book.excluded,
            folded=True,
            children=tuple(map(node, own.children)),
        )

    return tuple(map(node, tree.roots))
