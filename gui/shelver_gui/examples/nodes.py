"""The project's corpora and classes as a tree. A node's key is the selection that it makes."""

from PySide6.QtCore import QCoreApplication

from shelver_engine.project.corpora import Kind
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import Selection
from shelver_engine.project.overview import CorpusCounts, Overview
from shelver_engine.stored_paths import shown
from shelver_gui.widgets.class_tree import Node

EVERYTHING = Selection()
_ICONS = {Kind.FOLDER: "folder", Kind.CATALOGUE: "catalogue", Kind.DECISIONS: "person"}


def example_nodes(overview: Overview) -> list[Node]:
    parts = [
        part
        for part in overview.corpora
        if part.standings or part.corpus.kind is not Kind.DECISIONS
    ]
    nodes = [_corpus_node(overview, part) for part in parts]
    for standing, text, icon in (
        (Standing.UNCONFIRMED, QCoreApplication.translate("Examples", "Not confirmed"), "question"),
        (Standing.UNUSABLE, QCoreApplication.translate("Examples", "Not used"), "warning"),
    ):
        if count := sum(part.standings[standing] for part in parts):
            nodes.append(Node(Selection(standing=standing), text, count, icon))
    counts = dict(overview.classes)
    for name in sorted(overview.book.excluded):
        counts[name] = sum(part.classes[name] for part in parts)
    classes = tuple(_class_node(overview, None, *pair) for pair in counts.items())
    text = QCoreApplication.translate("Examples", "All classes")
    return [*nodes, Node(EVERYTHING, text, overview.example_count, "tag", children=classes)]


def _corpus_node(overview: Overview, part: CorpusCounts) -> Node:
    corpus = part.corpus
    names = sorted(part.classes, key=str.casefold)
    return Node(
        Selection(corpus.id),
        corpus.name,
        part.standings[Standing.EXAMPLE],
        "warning" if part.missing else _ICONS[corpus.kind],
        tooltip="" if corpus.kind is Kind.DECISIONS else shown(corpus.path),
        checked=corpus.enabled,
        folded=True,
        children=tuple(
            _class_node(overview, corpus.id, name, part.classes[name]) for name in names
        ),
    )


def _class_node(overview: Overview, corpus_id: int | None, name: str, count: int) -> Node:
    return Node(
        Selection(corpus_id, name),
        overview.titled(name),
        count,
        label=name,
        tooltip=f"{name}\n{overview.book.description(name)}".strip(),
        muted=name in overview.book.excluded,
    )
