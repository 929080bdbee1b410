"""Accuracy and calibration of every method beside linear peers, with default settings.

    python -m tests.benchmarks.accuracy DATA_FOLDER [--sets NAME...] [--methods NAME...]
                                        [--encoder NAME] [--vectors FOLDER]

Prints a Markdown table, in percent. Accuracy is the mean over a set's trials, and an item without
evidence counts as wrong. The other figures pool the trials: the share of items that were sure, how
many of those were right, and the expected calibration error of the first suggestion.
"""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from shelver_engine.analysis.language import propose_language
from shelver_engine.encoders.choice import suited_kind
from shelver_engine.encoders.table import ENCODERS
from shelver_engine.methods import table
from shelver_engine.methods.options import DEFAULT_SURE_RATE, Options
from shelver_engine.methods.ranking import rank
from shelver_engine.progress import Progress
from tests.benchmarks.linear_peers import PEERS
from tests.benchmarks.sets import FURTHER_SET_NAMES, SET_NAMES, load_trials
from tests.benchmarks.vectors import kept_encoder

FORMS = {
    "wf-icf": Options("wf-icf"),
    "wf-icf-no-icf": Options("wf-icf", use_icf=False),
    "wf-icf-published": Options("wf-icf", as_published=True),
    "symbolic": Options("symbolic"),
    "symbolic-published": Options("symbolic", as_published=True),
    "symbolic-published-class-graph": Options("symbolic", as_published=True, graph="class"),
    "blend-words": Options("blend", words_only=True),
    "blend": Options("blend"),
}
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Outcome:
    """One entry for each test item of a trial."""

    right: np.ndarray
    sure: np.ndarray
    confidence: np.ndarray  # NaN where there is none.


def run_shelver(trial, options, encoder):
    options = replace(options, language=propose_language(trial.train.texts))
    model = table.train(trial.train, options, encoder, Progress())
    rankings = rank(model, trial.test.texts, encoder, Progress())
    return Outcome(
        rankings.has_evidence & (rankings.best[:, 0] == trial.test.labels),
        rankings.sure(DEFAULT_SURE_RATE),
        np.where(rankings.has_evidence, rankings.confidence[:, 0], np.nan),
    )


def run(method, trial, encoder):
    if method in FORMS:
        return run_shelver(trial, FORMS[method], encoder if method == "blend" else None)
    right = PEERS[method](trial.train, trial.test.texts, encoder) == trial.test.labels
    return Outcome(right, np.zeros(len(right), bool), np.full(len(right), np.nan))


def calibration_error(confidence, right):
    """The gap between confidence and accuracy, averaged over bins of equal width."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return np.abs(np.bincount(bins, confidence - right)).sum() / len(right)


def figures(outcomes):
    right = np.concatenate([outcome.right for outcome in outcomes])
    sure = np.concatenate([outcome.sure for outcome in outcomes])
    confidence = np.concatenate([outcome.confidence for outcome in outcomes])
    rated = ~np.isnan(confidence)
    return [
        f"{100 * np.mean([outcome.right.mean() for outcome in outcomes]):.1f}",
        f"{100 * sure.mean():.1f}" if rated.any() else "",
        f"{100 * right[sure].mean():.1f}" if sure.any() else "",
        f"{calibration_error(confidence[rated], right[rated]):.3f}" if rated.any() else "",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument(
        "--sets", nargs="+", choices=SET_NAMES + FURTHER_SET_NAMES, default=SET_NAMES
    )
    usual = [*FORMS, "scikit-learn", "logistic"]
    parser.add_argument("--methods", nargs="+", choices=[*FORMS, *PEERS], default=usual)
    parser.add_argument("--encoder", choices=ENCODERS, help="default: to suit the language")
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    arguments = parser.parse_args()
    encodes = {"blend", "logistic"} & set(arguments.methods)

    print("| Set | Method | Accuracy | Sure | Sure and right | ECE |\n|---|---|---|---|---|---|")
    for name in arguments.sets:
        trials = load_trials(arguments.data_folder, name)
        kind = arguments.encoder or suited_kind(propose_language(trials[0].train.texts)).name
        encoder = kept_encoder(arguments.vectors, kind) if encodes else None
        for method in arguments.methods:
            outcomes = [run(method, trial, encoder) for trial in trials]
            print(f"| {' | '.join([name, method, *figures(outcomes)])} |", flush=True)


if __name__ == "__main__":
    main()
