"""How often "sure" is right when part of the pile fits no class, with default settings.

    python -m tests.benchmarks.strangers DATA_FOLDER [--vectors FOLDER] [--piles NAME...]

Prints a Markdown table, in percent. "At some level" counts an item whose class, or a node above
it, is sure.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from shelver_engine import DEFAULT_SURE_RATE, Options
from shelver_engine.methods import table
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.ranking import rank
from shelver_engine.progress import Progress
from tests.benchmarks.letters import LAYOUTS
from tests.benchmarks.open_piles import design_piles, dewey_titles, folders, letters, open_pile
from tests.benchmarks.sets import read_items
from tests.benchmarks.vectors import kept_encoder

_HEADER = (
    "Pile",
    "Sure is right",
    "Known sure",
    "Strangers sure",
    "Sure at some level",
    "Right there",
)


def news(data_folder):
    items = read_items(data_folder, "news-mini")
    classes = tuple(sorted({item["label"] for item in items}))
    labels = np.array([classes.index(item["label"]) for item in items])
    messages = Examples(range(len(items)), [item["text"] for item in items], labels, classes, ())
    chance = np.random.default_rng(1)
    return [folders("Five folders of 15 messages", messages, 5, 15, chance) for _ in range(40)]


def dewey(data_folder):
    halves = (dewey_titles(data_folder, training) for training in (True, False))
    return [open_pile("dewey at depth 3", *halves)]


PILES = {
    "news": news,
    "letters": lambda _: [letters(seed, layout) for layout in LAYOUTS for seed in range(6)],
    "dewey": dewey,
    "design": lambda data_folder: design_piles(data_folder, 3),
}


def outcomes(pile, encoder):
    """For each item: known, sure, right, sure at some level, and right there."""
    model = table.train(pile.examples, Options(), encoder, Progress())
    rankings = rank(model, pile.texts, encoder, Progress())
    for row, (place, known, sure) in enumerate(
        zip(pile.places, pile.is_known, rankings.sure(DEFAULT_SURE_RATE), strict=True)
    ):
        first, broader = (
            model.classes[rankings.best[row, 0]],
            rankings.broader(row, DEFAULT_SURE_RATE),
        )
        answer = first if sure else broader and broader.label
        yield known, sure, first == place[-1], answer is not None, answer in place


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--piles", nargs="+", choices=PILES, default=list(PILES)[:3])
    parser.add_argument("--words-only", action="store_true")
    arguments = parser.parse_args()
    encoder = None if arguments.words_only else kept_encoder(arguments.vectors)
    print(f"| {' | '.join(_HEADER)} |\n|{'---|' * len(_HEADER)}")
    for name in arguments.piles:
        kinds = defaultdict(list)
        for pile in PILES[name](arguments.data_folder):
            kinds[pile.kind] += outcomes(pile, encoder)
        for kind, rows in kinds.items():
            known, sure, right, answered, holds = np.array(rows, bool).T
            shares = right[sure], sure[known], sure[~known], answered, holds[answered]
            cells = (f"{100 * each.mean():.1f}" if len(each) else "" for each in shares)
            print(f"| {kind} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
