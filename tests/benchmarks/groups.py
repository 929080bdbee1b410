"""How well proposed groups match the true ones, with default settings and their number not given.

    python -m tests.benchmarks.groups DATA_FOLDER [--vectors FOLDER] [--words-only]

Prints a Markdown table. Each true group is paired with at most one proposed group, so splitting a
sender costs as much as mixing two, and an item that is in no group counts as wrong.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from shelver_engine import Progress, Project
from shelver_engine.documents.senders import opening_of
from shelver_engine.methods.groups.grouping import find_groups
from tests.benchmarks.archive import Household
from tests.benchmarks.sets import read_items
from tests.benchmarks.vectors import kept_encoder


def paired(truth, groups):
    """Counts: items in their kind's group, items that have a kind, groups and kinds."""
    kinds = list(dict.fromkeys(kind for kind in truth if kind is not None))
    table = np.zeros((len(kinds), len(groups)))
    for column, group in enumerate(groups):
        for row in group.rows:
            if truth[row] is not None:
                table[kinds.index(truth[row]), column] += 1
    right = table[linear_sum_assignment(-table)].sum()
    return right, sum(kind is not None for kind in truth), len(groups), len(kinds)


def household(seed, words_only, *, has_archive):
    """Its pile by itself, or only the new senders in it once the archive has been learnt."""
    with tempfile.TemporaryDirectory() as name:
        folder, made = Path(name).resolve(), Household(seed)
        with Project.open(folder / "a.shelver", create=True) as project:
            project.configure(words_only=words_only)
            if has_archive:
                made.write_archive(folder / "Archive")
                project.sources.add(folder / "Archive")
            senders = {}
            new = [made.correspondent(who.sender.trade) for who in made.known[:6]]
            for who in made.known + new:
                for _ in range(made.chance.randint(2, 10)):
                    path = folder / "Pile" / f"scan{len(senders):04}"
                    senders[made.write(path, who, made.pile_day())] = who
            senders |= dict.fromkeys(made.write_odd_papers(folder / "Pile", len(senders)))
            project.items.add_documents([folder / "Pile"])
            pile, suggestions = project.items.pile(), None
            if has_archive:
                suggestions = project.learning.suggest(project.learning.train(), pile.items)
            grouping = project.groups.propose(project.review.arrange(pile, suggestions))
    wanted = new if has_archive else made.known + new
    truth = [senders[item.file] for item in grouping.items]
    right, _, groups, _ = paired([who if who in wanted else None for who in truth], grouping.groups)
    return right, sum(who in wanted for who in senders.values()), groups, len(wanted)


def news(data_folder, encoder):
    items, chance = read_items(data_folder, "news-mini"), np.random.default_rng(1)
    labels = np.array([item["label"] for item in items])
    for _ in range(40):
        chosen = chance.choice(np.unique(labels), 6, replace=False)
        rows = [chance.permutation(np.flatnonzero(labels == label))[:40] for label in chosen]
        rows = chance.permutation(np.concatenate(rows))
        texts = [items[row]["text"] for row in rows]
        openings = [opening_of(text, "message.txt") for text in texts]
        meanings = encoder.encode(texts, Progress()) if encoder else None
        groups = find_groups(texts, openings, meanings, "english", Progress())
        yield paired(labels[rows].tolist(), groups)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--seeds", type=int, nargs=2, default=(100, 110), metavar=("FROM", "TO"))
    parser.add_argument("--words-only", action="store_true")
    given = parser.parse_args()
    seeds, words_only = range(*given.seeds), given.words_only
    encoder = None if words_only else kept_encoder(given.vectors)
    print("| Pile | Items in their own group | Groups proposed | True groups |\n|---|---|---|---|")
    for title, results in (
        ("Letters", (household(seed, words_only, has_archive=False) for seed in seeds)),
        ("New senders", (household(seed, words_only, has_archive=True) for seed in seeds)),
        ("Six news-mini groups of 40", news(given.data_folder, encoder)),
    ):
        right, items, groups, kinds = np.mean(list(results), axis=0)
        print(f"| {title} | {right / items:.1%} | {groups:.1f} | {kinds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
