"""What each of the Blend's sources adds.

    python -m tests.benchmarks.sources DATA_FOLDER [--vectors FOLDER] [--sets NAME...]

Only training items are used. The weights are fitted again without each source, on the examples
that the Blend holds out. Prints a Markdown table: the held-out accuracy in percent and the log loss
with every source, then the points of accuracy and the percent of log loss that each one is worth.
"""

import argparse
from pathlib import Path

import numpy as np

from shelver_engine.analysis.language import propose_language
from shelver_engine.methods.blend.mixing import total
from shelver_engine.methods.blend.signals import USUAL_WITH_ENCODER
from shelver_engine.methods.blend.training import learn_sources, usual_weights
from shelver_engine.methods.blend.tuning import Tuning
from shelver_engine.methods.certainty.fitting import softmax
from shelver_engine.progress import Progress
from tests.benchmarks.sets import SET_NAMES, load_trials
from tests.benchmarks.vectors import kept_encoder

SOURCES = list(dict.fromkeys(signal.source for signal in USUAL_WITH_ENCODER))


def held_out_figures(sources, usual):
    labels = sources.held_out_labels
    weights = Tuning.fit(sources.held_out, labels, usual, Progress()).weights
    values = np.vstack([total(fold.parts(weights)) for fold in sources.held_out])
    chances = softmax(values)[np.arange(len(labels)), labels]
    return 100 * np.mean(values.argmax(axis=1) == labels), -np.log(chances).mean()


def figures_without_each(examples, encoder):
    """With every source first."""
    language = propose_language(examples.texts)
    sources, usual = learn_sources(examples, language, encoder, Progress()), usual_weights(language)
    return [
        held_out_figures(sources, {key: usual[key] for key in usual if key.source != left_out})
        for left_out in [None, *SOURCES]
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--sets", nargs="+", choices=SET_NAMES, default=SET_NAMES)
    arguments = parser.parse_args()
    encoder = kept_encoder(arguments.vectors)

    print(f"| Set | All | {' | '.join(SOURCES)} |\n|---|---|{'---|' * len(SOURCES)}")
    for name in arguments.sets:
        trials = load_trials(arguments.data_folder, name)
        figures = [figures_without_each(trial.train, encoder) for trial in trials]
        (accuracy, loss), *without = np.mean(figures, axis=0)
        cells = [f"{accuracy - a:+z.1f} / {100 * (b / loss - 1):z.1f}%" for a, b in without]
        print(f"| {name} | {accuracy:.1f} / {loss:.2f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
