"""A trained model with its encoder, and the examples as a method takes them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from shelver_engine.methods.options import sure_bar
from shelver_engine.project.learning.vectors import caching
from shelver_engine.project.overview import Overview, load_overview
from shelver_engine.project.sources.entries import check_class_count
from shelver_engine.store.cache import Origin
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.schemes.marks import MARKS
from shelver_engine.vocabulary.schemes.table import proposed_topics

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder
    from shelver_engine.encoders.kept import KeptEncoder
    from shelver_engine.methods.contract import Examples, Model, TopicChoice


@dataclass(frozen=True, eq=False)
class Classifier:
    model: "Model"
    encoder: "Encoder | None"
    origin: Origin | None  # None for a provisional one, which is never saved.

    @property
    def is_provisional(self) -> bool:
        """A stopgap, or corrected since its training. Its "sure" has not been measured."""
        return self.origin is None

    @property
    def uses_encoder(self) -> bool:
        return self.encoder is not None and self.model.uses(self.encoder)

    def coverage(self, sure_rate: float) -> float | None:
        """The share of its examples that were sure while they were held out, if any were."""
        held_out = self.model.held_out(self.encoder)
        return float((held_out >= sure_bar(sure_rate)).mean()) if len(held_out) else None

    def vectors(self, store: Store) -> "KeptEncoder | None":
        return caching(store, self.encoder if self.uses_encoder else None)


def load_examples(store: Store) -> "Examples":
    import numpy as np

    from shelver_engine.methods.contract import Examples

    with store.reading():
        overview, rows = load_overview(store), store.examples.in_use()
    classes, book = tuple(overview.classes), overview.book
    check_class_count(len(classes))
    position = {name: at for at, name in enumerate(classes)}
    rows = [row for row in rows if book.names[row[2]] in position]  # But for rare reference ones.
    labels = np.array([position[book.names[row[2]]] for row in rows], np.int64)
    ids, texts = [row[0] for row in rows], [row[1] for row in rows]
    descriptions, above = map(book.description, classes), map(overview.tree.holders, classes)
    return Examples(
        ids, texts, labels, classes, tuple(descriptions), tuple(above), _topics(overview)
    )


def _topics(overview: Overview) -> "TopicChoice | None":
    from shelver_engine.methods.contract import TopicChoice

    layout, book = overview.layout, overview.book
    if not (layout and overview.offers_topics):
        return None

    counts, kind_of = overview.classes, layout.rules.kind_of
    numbered = sum(count for name, count in counts.items() if kind_of(name) == "Fiction")
    keeps_novels_apart = counts.get(book.present("Fiction"), 0) > numbered

    def label_of(notation: str) -> str:
        if keeps_novels_apart and kind_of(notation) == "Fiction":
            notation = "Fiction"
        label = book.present(layout.rules.at_depth(notation, layout.depth) or notation)
        # In LC a novel has a number, unless the library itself says otherwise.
        is_usual = layout.keep_marks and layout.rules.is_decimal
        is_barred = notation in MARKS and not is_usual and label not in overview.classes
        return "" if is_barred or label in book.excluded else label

    labels = (label_of(topic.notation) for topic in proposed_topics(layout.rules.name))
    return TopicChoice(layout.rules.name, layout.depth, tuple(labels))
