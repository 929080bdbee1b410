"""Seeded collections whose piles hold strangers, from the training items of the one-trial sets."""

from dataclasses import dataclass

import numpy as np

from shelver_engine.methods.contract import Examples
from shelver_engine.vocabulary.schemes.table import DEWEY
from tests.benchmarks.letters import LAYOUTS, archive
from tests.benchmarks.sets import read_items
from tests.benchmarks.small_collections import training_items

_EACH = 90  # Items of a class that are drawn from, which bounds the encoding.
_TESTS = 20  # Items of each class in a pile.


@dataclass(frozen=True)
class OpenPile:
    kind: str
    examples: Examples
    texts: list[str]
    # For each text, the nodes that hold it and then its class, which may not be among the examples.
    places: list[tuple[str, ...]]

    @property
    def is_known(self):
        return np.array([place[-1] in self.examples.classes for place in self.places])


def open_pile(kind, filed, pile):
    """Both hold pairs of a text and its place."""
    places = sorted({place for _, place in filed})
    positions = {place: position for position, place in enumerate(places)}
    examples = Examples(
        range(len(filed)),
        [text for text, _ in filed],
        np.array([positions[place] for _, place in filed]),
        tuple(place[-1] for place in places),
        ("",) * len(places),
        tuple(place[:-1] for place in places),
    )
    return OpenPile(kind, examples, [text for text, _ in pile], [place for _, place in pile])


def folders(kind, items, count, size, chance, *, nested=False, numbered=False):
    """`count` folders of `size` items. A quarter of the pile comes from the other classes."""
    rows = {
        k: np.flatnonzero(items.labels == k)[:_EACH] for k, name in enumerate(items.classes) if name
    }
    rows = {k: chance.permutation(own) for k, own in rows.items() if len(own) >= size + _TESTS}
    order = chance.permutation(list(rows))

    def placed(picked):
        for row in picked:
            name = items.classes[items.labels[row]]
            label = str(items.labels[row]) if numbered else name
            yield items.texts[row], (name.split(".")[0], label) if nested else (label,)

    known = np.concatenate([rows[k][size:][:_TESTS] for k in order[:count]])
    strangers = chance.permutation(np.concatenate([rows[k] for k in order[count:]]))
    filed = np.concatenate([rows[k][:size] for k in order[:count]])
    return open_pile(
        kind, list(placed(filed)), list(placed([*known, *strangers[: len(known) // 3]]))
    )


def letters(seed, layout):
    made = archive(seed, layout)
    places = [
        (*[trade] * (layout == "nested" and trade is not None), label or "A stranger")
        for label, trade in zip(made.labels, made.trades, strict=True)
    ]
    return OpenPile(f"letters, {layout}", made.examples, made.pile, places)


def dewey_titles(data_folder, training):
    """Each title with its place at depth 3."""
    items = (
        each for each in read_items(data_folder, "dewey") if bool(each["train_in"]) == training
    )
    numbered = ((each["text"], DEWEY.class_of(each["ddc"].split(";")[0], 3)) for each in items)
    return [(text, (f"{one[0]}--", f"{one[:2]}-", one)) for text, one in numbered if one]


def design_piles(data_folder, repeats, seed=0):
    chance, kinds = np.random.default_rng(seed), training_items(data_folder)
    titles = dewey_titles(data_folder, training=True)
    news = kinds["news-bydate"]
    for repeat in range(repeats):
        for kind in ("abstracts", "news-bydate", "dewey", "gutenberg"):
            for size in (3, 5, 15, 50):
                count, numbered = chance.choice((3, 5, 8)), chance.random() < 0.15
                yield folders(
                    f"{kind}, {size}", kinds[kind], count, size, chance, numbered=numbered
                )
        for size in (3, 15):
            yield folders(f"news, nested, {size}", news, 12, size, chance, nested=True)
        for number, layout in enumerate((*LAYOUTS, "nested")):
            yield letters(1_000 + 4 * repeat + number, layout)
        size = (100, 400, 1_500)[repeat % 3]
        drawn = [titles[row] for row in chance.permutation(len(titles))[: size + 300]]
        yield open_pile(f"dewey, nested, {size}", drawn[:size], drawn[size:])
