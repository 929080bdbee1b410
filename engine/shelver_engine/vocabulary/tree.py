"""The one tree in which a project's classes stand, be they folders, names or class numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from shelver_engine.vocabulary.labels import label_key, tidy_label
from shelver_engine.vocabulary.schemes.table import scheme_named

_LEVEL_BREAK = re.compile(" > ")
_LEVEL_OR_FOLDER_BREAK = re.compile(" > |/")


@dataclass(frozen=True)
class ClassNode:
    label: str  # Names it in the whole tree, such as "Money/Bank" or "51-".
    name: str  # Names it under its parent, such as "Bank".
    parent: str | None
    children: tuple[str, ...]  # In shelf order.
    is_class: bool  # If not, it only holds other nodes, and nothing is filed under it directly.


@dataclass(frozen=True)
class ClassTree:
    nodes: Mapping[str, ClassNode] = field(default_factory=dict)  # Each before those below it.
    roots: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        labels: Iterable[str],
        parents: Mapping[str, str] | None = None,
        scheme: str | None = None,
        depth: int = 3,
    ) -> "ClassTree":
        """`parents` places the nested names. A class number has its place by its scheme."""
        classes, named, rules = set(labels), parents or {}, scheme_named(scheme)
        above: dict[str, str | None] = {}
        for label in sorted(classes):
            line = [label]
            while line[-1] in named:
                line.append(named[line[-1]])
            if len(line) == 1:
                line = list(dict.fromkeys([label, *reversed(rules.ranges(label, depth))]))
            above.update(zip(line, [*line[1:], None], strict=True))
        children = defaultdict(list)
        for label in sorted(above, key=rules.shelf_key):
            children[above[label]].append(label)
        nodes, waiting = {}, children[None][::-1]
        while waiting:
            label = waiting.pop()
            name = _own_name(label, named[label]) if label in named else label
            below = children[label]
            nodes[label] = ClassNode(label, name, above[label], tuple(below), label in classes)
            waiting += below[::-1]
        return cls(nodes, tuple(children[None]))

    @property
    def classes(self) -> list[str]:
        """In shelf order."""
        return [label for label, node in self.nodes.items() if node.is_class]

    def ancestors(self, label: str) -> tuple[str, ...]:
        """From the top down. Empty for a label that the tree lacks."""
        parent = self.nodes[label].parent if label in self.nodes else None
        return () if parent is None else (*self.ancestors(parent), parent)

    def holders(self, label: str) -> tuple[str, ...]:
        """The ancestors, and the class itself if it holds others beside its own items."""
        is_holder = label in self.nodes and self.nodes[label].children
        return (*self.ancestors(label), label) if is_holder else self.ancestors(label)

    def branch(self, label: str) -> Iterator[str]:
        """The label, and all below it."""
        yield label
        for child in self.nodes[label].children if label in self.nodes else ():
            yield from self.branch(child)

    def renamed(self, old: str, new: str) -> dict[str, str]:
        """The new label of a node and of each name nested in it. Numbers keep their own."""
        labels = {old: new}
        for label in self.branch(old):
            node = self.nodes.get(label)
            if node and node.parent in labels and node.name != label:
                joint = "/" if label.removesuffix(node.name).rstrip().endswith("/") else " > "
                labels[label] = f"{labels[node.parent]}{joint}{node.name}"
        # A class that is merged into one of its own takes no other along.
        return {old: new} if label_key(new) in map(label_key, labels.keys() - {old}) else labels

    def levels(self, label: str) -> tuple[str, ...]:
        """The names of the nested folders that hold the class. A number's ranges get none."""
        node = self.nodes.get(label)
        if node is None or node.parent is None or node.name == label:
            return (label,)
        return (*self.levels(node.parent), node.name)

    def totals(self, counts: Mapping[str, int]) -> Counter[str]:
        """Each node's own count together with those below it."""
        totals = Counter({label: counts.get(label, 0) for label in self.nodes})
        for node in reversed(list(self.nodes.values())):
            if node.parent is not None:
                totals[node.parent] += totals[node.label]
        return totals


def lineage(label: str, *, is_path: bool) -> list[str]:
    """The labels from the top down to this one: "A > B" gives "A" and "A > B".

    A slash parts levels only in a path of folders, so that a table's "TCP/IP" stays one name.
    """
    label = tidy_label(label)
    breaks = _LEVEL_OR_FOLDER_BREAK if is_path else _LEVEL_BREAK
    if not all(map(str.strip, breaks.split(label))):
        return [label]
    return [*(label[: found.start()].rstrip() for found in breaks.finditer(label)), label]


def _own_name(label: str, parent: str) -> str:
    levels = len(_LEVEL_OR_FOLDER_BREAK.split(parent))
    return _LEVEL_OR_FOLDER_BREAK.split(label, levels)[-1].strip()
