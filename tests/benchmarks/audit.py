"""The audit: 40 numbers with two digits swapped, planted among 2,000 records of the dewey set.

    python -m tests.benchmarks.audit DATA_FOLDER [--vectors FOLDER] [--design] [--words-only]

The records are test items, or with --design training items. Two digits that differ are swapped:
neighbours among the first three, or with --anywhere any two neighbours, decimals included.
"""

import argparse
import csv
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from shelver_engine import Progress, Project
from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.study import Splitting
from shelver_engine.project.learning.study import load_study
from shelver_engine.vocabulary.schemes.notation import dewey_digits
from tests.benchmarks.sets import read_items
from tests.benchmarks.vectors import kept_encoder

RECORDS, PLANTED, ROWS = 2_000, 40, 100


def written(digits):
    return f"{digits[:3]}.{digits[3:]}".rstrip(".")


def swapped(digits, chance, anywhere):
    places = range((len(digits) if anywhere else 3) - 1)
    if not (places := [at for at in places if digits[at] != digits[at + 1]]):
        return None
    at = chance.choice(places)
    return digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]


def planted_study(data_folder, seed, design, anywhere=False):
    """Also returns the true number of each planted record, by its example's id."""
    chance = random.Random(seed)
    items = [
        (item["text"], digits)
        for item in read_items(data_folder, "dewey")
        if bool(item["train_in"]) == design and (digits := dewey_digits(item["ddc"]))
    ]
    rows, truths = [], {}
    for text, digits in chance.sample(items, RECORDS):
        slip = swapped(digits, chance, anywhere) if len(truths) < PLANTED else None
        rows.append((text, written(slip or digits)))
        if slip:
            truths[len(rows)] = written(digits)
    with tempfile.TemporaryDirectory() as folder:
        with (source := Path(folder) / "a.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("Title", "Call number"), *rows])
        with Project.open(Path(folder) / "a.shelver", create=True) as project:
            project.sources.add(source, scheme="dewey")
            return load_study(project._store), truths


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--seeds", type=int, default=3)
    for switch in ("--design", "--words-only", "--anywhere"):
        parser.add_argument(switch, action="store_true")
    given = parser.parse_args()
    encoder = None if given.words_only else kept_encoder(given.vectors)
    print(f"| Seed | Among the first {ROWS} | With the right fix | Rows listed | Planted there |")
    print("|---" * 5 + "|")
    for seed in range(given.seeds):
        study, truths = planted_study(given.data_folder, seed, given.design, given.anywhere)
        report = evaluate(replace(study, encoder=encoder), Splitting(), Progress())
        found = [one for one in report.suspects[:ROWS] if one.example_id in truths]
        fixed = sum(one.call_number == truths[one.example_id] for one in found)
        listed = [one.example_id in truths for one in report.likely_misfiled]
        print(f"| {seed} | {len(found)} | {fixed} | {len(listed)} | {sum(listed)} |", flush=True)


if __name__ == "__main__":
    main()
