"""Whether the Quality page tells the truth, finds slips, and asks the right questions.

    python -m tests.benchmarks.quality DATA_FOLDER [--vectors FOLDER] [--parts NAME...]

Prints Markdown tables, in percent, for the default method with the encoder.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from shelver_engine.analysis.language import propose_language
from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.study import Splitting, Study
from shelver_engine.evaluation.teaching import teaching_order
from shelver_engine.methods.options import Options
from shelver_engine.methods.ranking import rank
from shelver_engine.methods.table import train
from shelver_engine.progress import Progress
from tests.benchmarks.sets import load_trials
from tests.benchmarks.vectors import kept_encoder

ESTIMATED_SETS = ("news-mini", "abstracts", "gutenberg")
SLIPPED_SETS = ("titles-300", "news-mini")
SLIP_SHARE = 0.05
SEEDS = 10
ROUND = 3  # Answers between two trainings.
MOST_ANSWERS = 60
SHOWN_ANSWERS = (0, 6, 15, 30, 45, 60)
LARGE_PILE = 100_000


def study_of(examples, encoder):
    options = Options(language=propose_language(examples.texts))
    return Study(examples, examples.texts, options, encoder)


def accuracy(model, test, encoder):
    rankings = rank(model, test.texts, encoder, Progress())
    return np.mean(rankings.has_evidence & (rankings.best[:, 0] == test.labels))


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*names):
    print()
    print_row(*names)
    print("|---" * len(names) + "|")


def estimates(data_folder, encoder):
    """The page's accuracy, from the training items alone, beside accuracy on the test items."""
    print_header("Set", "Trials", "Estimate", "Test", "Gap", "Widest gap", "CPU seconds")
    for name in ESTIMATED_SETS:
        figures = []
        for trial in load_trials(data_folder, name):
            study = study_of(trial.train, encoder)
            encoder.encode(trial.train.texts, Progress())
            start = time.process_time()
            estimate = evaluate(study, Splitting(), Progress()).accuracy
            seconds = time.process_time() - start
            model = train(trial.train, study.options, encoder, Progress())
            figures.append((100 * estimate, 100 * accuracy(model, trial.test, encoder), seconds))
        estimate, test, seconds = np.array(figures).T
        gaps = estimate - test
        means = (f"{column.mean():.1f}" for column in (estimate, test, gaps))
        print_row(name, len(gaps), *means, f"{abs(gaps).max():.1f}", f"{seconds.mean():.0f}")


def slips(data_folder, encoder):
    """Each trial's training items, with some moved to another class at random."""
    print_header(
        "Set", "Trials", "In the worst tenth", "Worst trial", "Listed", "Of the list, changed"
    )
    for name in SLIPPED_SETS:
        figures = []
        for seed, trial in enumerate(load_trials(data_folder, name)):
            examples, chance = trial.train, np.random.default_rng(seed)
            count, classes, labels = (
                len(examples.ids),
                len(examples.classes),
                examples.labels.copy(),
            )
            rows = chance.choice(count, round(SLIP_SHARE * count), replace=False)
            labels[rows] = (labels[rows] + chance.integers(1, classes, len(rows))) % classes
            study = study_of(replace(examples, labels=labels), encoder)
            report = evaluate(study, Splitting(), Progress())
            changed = {examples.ids[row] for row in rows}
            tenth = {one.example_id for one in report.suspects[: count // 10]}
            listed = {one.example_id for one in report.likely_misfiled}
            figures.append((len(changed), len(changed & tenth), len(listed), len(changed & listed)))
        changed, found, listed, both = np.array(figures).T
        shares = (
            found.sum() / changed.sum(),
            min(found / changed),
            both.sum() / changed.sum(),
            both.sum() / listed.sum(),
        )
        print_row(name, len(found), *(f"{100 * share:.1f}" for share in shares))


def lesson(pile, test, encoder, ordered):
    """Accuracy on `test` after each round of answers. The pile arrives in random order."""
    waiting, answered, accuracies = np.arange(len(pile.ids)), np.empty(0, int), []
    vectors = encoder.encode(pile.texts, Progress()) if encoder else None
    while True:
        examples, rest, model = pile.subset(answered), pile.subset(waiting), None
        if encoder or len(answered):
            model = train(examples, Options(), encoder, Progress())
        accuracies.append(accuracy(model, test, encoder) if model else 0)
        if len(answered) >= MOST_ANSWERS:
            return accuracies
        asked = np.arange(ROUND)
        if ordered:
            rankings = rank(model, rest.texts, encoder, Progress()) if model else None
            meaning = (vectors[waiting], vectors[answered]) if encoder else (None, None)
            asked = teaching_order(rankings, *meaning, rest.texts, examples.texts)[:ROUND]
        answered, waiting = np.append(answered, waiting[asked]), np.delete(waiting, asked)


def teaching(data_folder, encoder):
    """Each seed halves the items: a pile to answer from, and a test that is never asked about."""
    trial = load_trials(data_folder, "titles-5-each")[0]
    items = replace(
        trial.train,
        ids=[*trial.train.ids, *trial.test.ids],
        texts=[*trial.train.texts, *trial.test.texts],
        labels=np.concatenate([trial.train.labels, trial.test.labels]),
    )
    answers = np.arange(0, MOST_ANSWERS + 1, ROUND)
    print_header("Encoder", "Order", *SHOWN_ANSWERS, f"Answers to match {MOST_ANSWERS} at random")
    for used in (encoder, None):
        curves = {False: [], True: []}
        for seed in range(SEEDS):
            halves = np.array_split(np.random.default_rng(seed).permutation(len(items.ids)), 2)
            for ordered, curve in curves.items():
                curve.append(lesson(*map(items.subset, halves), used, ordered))
        goal = np.mean(curves[False], axis=0)[-1]
        for ordered, curve in curves.items():
            mean = np.mean(curve, axis=0)
            # From then on, so that one lucky round does not count.
            matching = answers[np.minimum.accumulate(mean[::-1])[::-1] >= goal]
            print_row(
                "Yes" if used else "No",
                "Teach me next" if ordered else "Random",
                *(f"{100 * share:.1f}" for share in mean[np.isin(answers, SHOWN_ANSWERS)]),
                matching[0] if len(matching) else "Not reached",
            )


def large_pile(data_folder, encoder):
    """The time to order a pile of titles, repeated until it is large."""
    trial = load_trials(data_folder, "titles-5-each")[0]
    rows = np.resize(np.arange(len(trial.test.ids)), LARGE_PILE)
    texts, known = trial.test.subset(rows).texts, trial.train.texts
    model = train(trial.train, Options("wf-icf"), None, Progress())
    rankings = rank(model, texts, None, Progress())
    meaning = encoder.encode(trial.test.texts, Progress())[rows], encoder.encode(known, Progress())
    print_header("Encoder", f"CPU seconds to order {LARGE_PILE:,} items")
    for name, vectors in (("Yes", meaning), ("No", (None, None))):
        start = time.process_time()
        teaching_order(rankings, *vectors, texts, known)
        print_row(name, f"{time.process_time() - start:.2f}")


PARTS = {"estimates": estimates, "slips": slips, "teaching": teaching, "large-pile": large_pile}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoder's vectors")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    encoder = kept_encoder(arguments.vectors)
    for part in arguments.parts:
        PARTS[part](arguments.data_folder, encoder)


if __name__ == "__main__":
    main()
