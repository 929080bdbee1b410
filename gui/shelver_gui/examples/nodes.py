"""The project's corpora and classes as a tree. A node's key is the selection that it makes."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication

from shelver_engine import CorpusCounts, CorpusKind, Overview, Selection, Standing
from shelver_engine.stored_paths import shown
from shelver_gui.session.class_nodes import class_nodes
from shelver_gui.widgets.class_panel import Node

EVERYTHING = Selection()
_ICONS = {
    CorpusKind.FOLDER: "folder",
    CorpusKind.CATALOGUE: "catalogue",
    CorpusKind.DECISIONS: "person",
}


def example_nodes(overview: Overview) -> list[Node]:
    parts = [
        part
        for part in overview.corpora
        if part.standings or part.corpus.kind is not CorpusKind.DECISIONS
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
    classes = _class_nodes(overview, None, counts)
    text = QCoreApplication.translate("Examples", "All classes")
    return [*nodes, Node(EVERYTHING, text, overview.example_count, "tag", children=classes)]


def _corpus_node(overview: Overview, part: CorpusCounts) -> Node:
    corpus = part.corpus
    return Node(
        Selection(corpus.id),
        corpus.name,
        part.standings[Standing.EXAMPLE],
        "warning" if part.missing else _ICONS[corpus.kind],
        tooltip="" if corpus.kind is CorpusKind.DECISIONS else shown(corpus.path),
        checked=corpus.enabled,
        folded=True,
        children=_class_nodes(overview, corpus.id, part.classes),
    )


def _class_nodes(
    overview: Overview, corpus_id: int | None, counts: Mapping[str, int]
) -> tuple[Node, ...]:
    return class_nodes(overview, overview.tree_of(counts), counts, partial(Selection, corpus_id))
