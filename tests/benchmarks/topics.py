"""The built-in topics, with no examples and with some, through a project's default settings.

    python -m tests.benchmarks.topics DATA_FOLDER [--design] [--words-only]

Prints a Markdown table, in percent. The test items are those of the dewey set, and every fifth
record of the UVA file. With --design they are training items, and those others stay unseen.
"""

import argparse
import random
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from shelver_engine import DEFAULT_SURE_RATE, CatalogueFile, Layout, Options, Project
from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.methods import table
from shelver_engine.methods.ranking import rank
from shelver_engine.progress import Progress
from shelver_engine.project.learning.classifier import load_examples
from shelver_engine.vocabulary.schemes.table import scheme_named
from tests.benchmarks.open_piles import dewey_titles
from tests.benchmarks.vectors import kept_encoder

UVA = "formats/marc21_marc8/solrmarc__uva_001_2000.mrc"


def uva(data_folder, scheme, design):
    layout = Layout(scheme=scheme, label="082" if scheme == "dewey" else None)
    records = read_catalogue(
        CatalogueFile.load(data_folder / UVA), layout, Progress(), need_labels=True
    ).records
    halves = [], []
    for number, record in enumerate(records):
        if record.label and record.text and not (design and number % 5 == 4):
            halves[number % 5 == 4 - design].append((record.text, record.label))
    return halves


def dewey(data_folder, design):
    filed, tests = (
        [(text, place[-1]) for text, place in dewey_titles(data_folder, half)]
        for half in (True, False)
    )
    random.Random(0).shuffle(filed)
    return (filed[3_000:], filed[:3_000]) if design else (filed, tests)


def figures(scheme, depth, filed, tests, encoder):
    """For each column of the table, whether each item counts."""
    rules = scheme_named(scheme)
    with (
        tempfile.TemporaryDirectory() as folder,
        Project.open(f"{folder}/a.shelver", create=True) as project,
    ):
        project.sources.start_with(scheme, depth)
        labels = [rules.class_of(label, depth, keep_marks=True) for _, label in filed]
        project.classes.add(set(labels))
        empty = load_examples(project._store)
    positions = np.array([empty.classes.index(label) for label in labels], np.int64)
    examples = replace(
        empty, ids=range(len(filed)), texts=[text for text, _ in filed], labels=positions
    )
    model = table.train(examples, Options(), encoder, Progress())
    rankings = rank(model, [text for text, _ in tests], encoder, Progress())
    seconds = np.array([rules.class_of(label, 2) or label for label in model.classes])
    rows = []
    for row, ((_, truth), sure) in enumerate(
        zip(tests, rankings.sure(DEFAULT_SURE_RATE), strict=True)
    ):
        first, broader = (
            model.classes[rankings.best[row, 0]],
            rankings.broader(row, DEFAULT_SURE_RATE),
        )
        hits = (
            seconds[rankings.best[row, :5]] == rules.class_of(truth, 2)
        ) & rankings.has_evidence[row]
        answer = first if sure else broader and broader.label
        place = [rules.class_of(truth, depth), *rules.ranges(truth, depth)]
        rows.append((hits[0], hits.any(), first in place, answer is not None, answer in place))
    first, five, exact, answered, holds = np.array(rows, bool).T
    return [first, five, exact, answered, holds[answered]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--design", action="store_true")
    parser.add_argument("--words-only", action="store_true")
    parser.add_argument("--most", type=int, default=100_000, help="examples")
    arguments = parser.parse_args()
    folder, design = arguments.data_folder, arguments.design
    encoder = None if arguments.words_only else kept_encoder(arguments.vectors)
    titles, by_082, by_lc = (
        dewey(folder, design),
        uva(folder, "dewey", design),
        uva(folder, "lcc", design),
    )
    runs = [
        *(("dewey", "dewey", 2, titles[0][:count], titles[1]) for count in (0, 200)),
        *(("dewey", "dewey", 3, titles[0][:count], titles[1]) for count in (0, 200, 2_000, None)),
        ("UVA, 082", "dewey", 3, [], by_082[0] + by_082[1]),
        *(("UVA, LC", "lcc", 3, by_lc[0][:count], by_lc[1]) for count in (0, None)),
    ]
    print(
        "| Set | Depth | Examples | Division or subclass | Among five | Class "
        "| Sure at some level | Right there |"
    )
    print("|---" * 8 + "|")
    for name, scheme, depth, filed, tests in runs:
        if len(filed) <= arguments.most:
            shares = figures(scheme, depth, filed, tests, encoder)
            cells = " | ".join(f"{100 * each.mean():.1f}" if len(each) else "" for each in shares)
            print(f"| {name} | {depth} | {len(filed):,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
