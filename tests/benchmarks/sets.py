"""The benchmark sets: DATA_FOLDER/sets/NAME.jsonl.gz, with one item a line.

Each item has `id`, `label`, `text` and `train_in`, the trials in which it is an example. In the
other trials it is a test item.
"""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from shelver_engine.methods.contract import Examples

SET_NAMES = (
    "titles-300",
    "titles-5-each",
    "news-mini",
    "abstracts",
    "dewey",
    "titles-german",
    "news-bydate",
    "gutenberg",
)
# Measured only when they are asked for.
FEW_GERMAN = "titles-german-5-each"
SOME_NEWS = "news-bydate-quarter"  # Every fourth item.
FURTHER_SET_NAMES = (FEW_GERMAN, SOME_NEWS, "headlines-chinese")
_FEW_EXAMPLES, _FEW_TRIALS = 5, 10


@dataclass(frozen=True)
class Trial:
    """Both halves have the same classes. Their ids are positions in `read_items`."""

    train: Examples
    test: Examples


def read_items(data_folder, name):
    """The set's items as dictionaries."""
    if name == SOME_NEWS:
        return read_items(data_folder, "news-bydate")[::4]
    with gzip.open(Path(data_folder) / "sets" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def few_of_each_class(trial):
    """Seeded trials with a few of its examples, and all of its test items."""
    chance, labels = np.random.default_rng(0), trial.train.labels
    members = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    for _ in range(_FEW_TRIALS):
        rows = np.concatenate([chance.permutation(own)[:_FEW_EXAMPLES] for own in members])
        yield Trial(trial.train.subset(rows), trial.test)


def load_trials(data_folder, name):
    if name == FEW_GERMAN:
        return list(few_of_each_class(*load_trials(data_folder, "titles-german")))
    items = read_items(data_folder, name)
    classes = tuple(sorted({item["label"] for item in items}))
    positions = {label: position for position, label in enumerate(classes)}
    everything = Examples(
        range(len(items)),
        [item["text"] for item in items],
        np.array([positions[item["label"]] for item in items]),
        classes,
        ("",) * len(classes),
    )
    trials = []
    for trial in sorted({trial for item in items for trial in item["train_in"]}):
        trains = np.array([trial in item["train_in"] for item in items])
        halves = (everything.subset(np.flatnonzero(half)) for half in (trains, ~trains))
        trials.append(Trial(*halves))
    return trials
