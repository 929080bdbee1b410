"""Speed and memory of whole processes, beside scikit-learn and fastText.

    python -m tests.benchmarks.speed DATA_FOLDER [--parts ...] [--repeats N]

fastText is timed if it is installed. The encoder is the installed one. Linux only.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from shelver_engine import Project
from shelver_engine.limits import MAX_CLASSES, MAX_EXAMPLES
from shelver_engine.project.items.intake import typed_items
from shelver_engine.vocabulary.labels import label_key
from tests.benchmarks.files import labels_of, made_up_titles, write_csv, write_folders
from tests.benchmarks.sets import load_trials, read_items

CLI = [sys.executable, "-m", "shelver_engine.cli.main"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]
METHODS = {
    "WF-ICF": ["--method", "wf-icf"],
    "Symbolic": ["--method", "symbolic"],
    "Blend, words only": ["--words-only"],
}
# A child's peak memory starts from its parent's, so a small process in between starts it.
MEASURE = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True); seconds = time.perf_counter() - start;"
    "print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    lines: list


def run(command, repeats=1, fresh=None):
    """The quickest of some runs. `fresh` is a file that each must start without."""
    runs = []
    for _ in range(repeats):
        if fresh:
            fresh.unlink(missing_ok=True)
        done = subprocess.run(
            [sys.executable, "-c", MEASURE, *command], capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(done.stderr)
        *lines, figures = done.stdout.splitlines()
        seconds, kilobytes = map(float, figures.split())
        runs.append(Run(seconds, kilobytes * 1024 / 1e9, lines))
    return min(runs, key=lambda each: each.seconds)


def against_peers(data, scratch, repeats):
    print("| Set | Program | Train, s | Ratio | Classify, s | Ratio | Accuracy |")
    for name in ("news-bydate", "gutenberg"):
        (trial,) = load_trials(data, name)
        examples = write_csv(scratch / "examples.csv", trial.train.texts, labels_of(trial.train))
        items = write_csv(scratch / "items.csv", trial.test.texts)
        # Each round runs every program, so that a slow spell of the machine falls on all alike.
        rounds = [one_round(examples, items, scratch / "model") for _ in range(repeats)]
        quickest = {
            title: [min(each[title][step].seconds for each in rounds) for step in (0, 1)]
            for title in rounds[0]
        }
        for title, seconds in quickest.items():
            labels = rounds[0][title][1].lines
            if title in METHODS:
                rankings = (json.loads(line)["ranking"] for line in labels)
                labels = [ranking[0]["label"] if ranking else "" for ranking in rankings]
            pairs = zip(labels, labels_of(trial.test), strict=True)
            right = sum(label_key(given) == label_key(true) for given, true in pairs)
            times = (
                f"{own:.2f} | {own / peer:.2f}"
                for own, peer in zip(seconds, quickest["scikit-learn"], strict=True)
            )
            print(f"| {name} | {title} | {' | '.join(times)} | {right / len(labels):.1%} |")


def one_round(examples, items, model):
    """Each program's training and its classifying."""
    runs = {}
    for peer in ("scikit-learn", *["fastText"] * bool(find_spec("fasttext"))):
        training = run([*PEERS, peer, "train", model, examples], fresh=model)
        runs[peer] = training, run([*PEERS, peer, "classify", model, items])
    for title, flags in METHODS.items():
        training = run([*CLI, "train", model, examples, *flags], fresh=model)
        runs[title] = training, run([*CLI, "classify", model, items, "--json"])
    return runs


def second_time(data, scratch, repeats):
    """Training again on an unchanged corpus, and reopening to classify one title."""
    title = write_csv(scratch / "title.csv", ["A history of ice hockey"])
    for name, write, place in (
        ("news-bydate", write_folders, "news"),
        ("gutenberg", write_csv, "books.csv"),
    ):
        examples = load_trials(data, name)[0].train
        source = write(scratch / place, examples.texts, labels_of(examples))
        project = scratch / "again.shelver"
        command = [*CLI, "train", project, source, "--words-only"]
        first, again = run(command, 1, project), run(command, repeats)
        reopened = run([*CLI, "classify", project, title], repeats)
        print(
            f"{name} as {'folders' if source.is_dir() else 'CSV'}, words only: first "
            f"{first.seconds:.2f} s; rescan {again.seconds:.2f} s "
            f"({again.seconds / first.seconds:.3f}); reopen and classify a title "
            f"{reopened.seconds:.2f} s ({reopened.seconds / first.seconds:.3f})"
        )


def ten_times(data, scratch, _):
    examples, project = load_trials(data, "gutenberg")[0].train, scratch / "large.shelver"
    real = write_csv(scratch / "real.csv", examples.texts, labels_of(examples))
    large = write_csv(scratch / "large.csv", *made_up_titles(examples, 600_000))
    for title, flags in METHODS.items():
        one, ten = (run([*CLI, "train", project, it, *flags], 1, project) for it in (real, large))
        print(
            f"600,000 titles, {title}: {ten.seconds:.1f} s, "
            f"{ten.seconds / one.seconds:.1f} times gutenberg; {ten.gigabytes:.2f} GB"
        )


def dewey(data, scratch, repeats):
    """Memory at depth 3, then one correction at depth 2, which is the set's own."""
    items = read_items(data, "dewey")
    known = [item for item in items if item["train_in"]]
    table = write_csv(
        scratch / "dewey.csv", *zip(*((it["text"], it["ddc"]) for it in known), strict=True)
    )
    path = scratch / "dewey.shelver"
    command = [*CLI, "train", path, table, "--scheme", "dewey", "--depth"]
    full = run([*command, "3"], 1, path)
    print(f"{full.lines[0].split(': ')[-1]} {full.seconds:.1f} s, {full.gigabytes:.2f} GB")
    run([*command, "2"])
    backlog = typed_items([item["text"] for item in items if not item["train_in"]][:800])
    with Project.open(path) as project:
        ids, classifier = (
            project.items.add_titles(item.text for item in backlog),
            project.learning.saved(),
        )
        project.learning.suggest(classifier, backlog)
        start = time.perf_counter()
        project.learning.train()
        training, seconds = time.perf_counter() - start, []
        for item_id in ids[: repeats + 1]:
            start = time.perf_counter()
            change = project.decisions.choose([item_id], "510")
            classifier = project.learning.corrected(classifier, change)
            project.learning.suggest(classifier, backlog)
            seconds.append(time.perf_counter() - start)
    usual = median(seconds)
    print(
        f"One correction saved and 800 suggestions redone: {usual:.2f} s (the first, "
        f"{seconds[0]:.2f} s), 1/{training / usual:.0f} of a training on kept vectors "
        f"({training:.1f} s)"
    )


def tables(data, scratch, _):
    """Ten times the input, by the quickest method, so that reading and storing weigh most."""
    examples, project = load_trials(data, "news-bydate")[0].train, scratch / "table.shelver"
    texts, labels, runs = examples.texts, labels_of(examples), []
    for copies in (1, 10):
        numbered = [f"{copy} {text}" for copy in range(copies) for text in texts]
        table = write_csv(scratch / "table.csv", numbered, labels * copies)
        runs.append(run([*CLI, "train", project, table, "--method", "wf-icf"], 1, project))
    print(
        f"A table of {table.stat().st_size / 1e6:.0f} MB, WF-ICF: {runs[1].seconds:.1f} s, "
        f"{runs[1].seconds / runs[0].seconds:.1f} times a tenth of it; {runs[1].gigabytes:.2f} GB"
    )


def largest(data, scratch, _):
    """A project at its limits. The classes cut each real one by the title's first word."""
    texts, labels = made_up_titles(load_trials(data, "gutenberg")[0].train, MAX_EXAMPLES)
    firsts = [(label, text.split()[0].lower()) for text, label in zip(texts, labels, strict=True)]
    numbers = {first: at % MAX_CLASSES for at, first in enumerate(dict.fromkeys(firsts))}
    table = write_csv(scratch / "largest.csv", texts, [f"Shelf {numbers[it]}" for it in firsts])
    project = scratch / "largest.shelver"
    for title, flags in METHODS.items():
        if title != "Symbolic":  # It stops at 2,000 classes.
            done = run([*CLI, "train", project, table, *flags], 1, project)
            print(f"{done.lines[0].split(': ')[-1]} {done.seconds:.0f} s, {done.gigabytes:.2f} GB")


PARTS = {
    "peers": against_peers,
    "again": second_time,
    "large": ten_times,
    "dewey": dewey,
    "tables": tables,
    "largest": largest,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--repeats", type=int, default=5)
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    print(f"{os.cpu_count()} cores")
    for part in given.parts:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](given.data, Path(scratch), given.repeats)


if __name__ == "__main__":
    main()
