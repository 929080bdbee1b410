"""Seeded small collections, drawn from the training items of the sets that have one trial."""

from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.methods.contract import Examples
from tests.benchmarks.sets import load_trials

# Model-written folder names for the classes that the sets know only by a code.
_NAMES = {
    "dewey": "000 Computing,020 Library science,070 Journalism,150 Psychology,170 Ethics,"
    "220 Bible,300 Sociology,320 Politics,330 Economics,340 Law,370 Education,380 Commerce,"
    "410 Linguistics,420 English language,510 Mathematics,520 Astronomy,530 Physics,540 Chemistry,"
    "550 Earth sciences,570 Biology,580 Plants,610 Medicine,620 Engineering,630 Agriculture,"
    "650 Management,660 Chemical engineering,720 Architecture,780 Music,940 European history",
    "gutenberg": "B Philosophy and religion,D World history,E American history,G Geography,"
    "H Social sciences,J Politics,K Law,L Education,M Music,N Art,P Literature,Q Science,"
    "R Medicine,S Agriculture,T Technology,U Military science,V Naval science,Z Bibliography",
}
_CLASS_COUNTS = (3, 4, 5, 6, 8)
_SIZES = (3, 5, 10, 20, 50)  # Examples a class.
_TESTS = 20  # Items a class, on average.
_UNNAMED = 0.15  # The share of collections whose class names say nothing.


@dataclass(frozen=True)
class Collection:
    language: str
    examples: Examples
    others: Examples  # More items of the same classes, in the same proportions.


def training_items(data_folder):
    """For each kind of collection. Classes that get no name have an empty one."""
    kinds = {}
    for name in ("abstracts", "dewey", "gutenberg", "news-bydate", "titles-german"):
        items = load_trials(data_folder, name)[0].train
        if name in _NAMES:
            names = dict(entry.split(" ", 1) for entry in _NAMES[name].split(","))
            items = replace(items, classes=tuple(names.get(code, "") for code in items.classes))
        kinds[name] = items
    titles = [text.partition("\n")[0] for text in kinds["abstracts"].texts]
    return kinds | {"abstracts' titles": replace(kinds["abstracts"], texts=titles)}


def small_collections(kinds, repeats, seed):
    """`repeats` for each kind and size. Every other one has classes of unequal sizes."""
    chance = np.random.default_rng(seed)
    for repeat in range(repeats):
        for kind, items in kinds.items():
            language = "german" if kind == "titles-german" else "english"
            for size in _SIZES:
                yield Collection(language, *_drawn(items, size, repeat % 2, chance))


def _drawn(items, size, unevenness, chance):
    available = np.bincount(items.labels)
    usable = [k for k, name in enumerate(items.classes) if name and available[k] >= size + _TESTS]
    chosen = chance.choice(usable, chance.choice(_CLASS_COUNTS), replace=False)
    sizes = np.rint(size * chance.lognormal(0, 0.6 * unevenness, len(chosen)))
    sizes = sizes.clip(_SIZES[0], _SIZES[-1]).astype(int)
    tests = np.ceil(_TESTS * sizes / sizes.mean()).astype(int)
    names = tuple(items.classes[label] for label in chosen)
    if chance.random() < _UNNAMED:
        names = tuple(map(str, range(len(chosen))))
    rows = [chance.permutation(np.flatnonzero(items.labels == label)) for label in chosen]

    def examples(parts):
        texts = [items.texts[row] for row in np.concatenate(parts)]
        labels = np.repeat(range(len(parts)), [len(part) for part in parts])
        return Examples(range(len(texts)), texts, labels, names, ("",) * len(names))

    return (
        examples([own[:count] for own, count in zip(rows, sizes, strict=True)]),
        examples([own[count:][:more] for own, count, more in zip(rows, sizes, tests, strict=True)]),
    )
