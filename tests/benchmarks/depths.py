"""Top-1 and top-5 accuracy on the dewey set at depths 1, 2 and 3, beside scikit-learn.

    python -m tests.benchmarks.depths DATA_FOLDER [--vectors FOLDER] [--every N]

An item's class is its first Dewey number, cut to the depth. A test item without evidence, or of a
class that no example has, counts as wrong. Prints a Markdown table, in percent.
"""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from shelver_engine.analysis.language import propose_language
from shelver_engine.methods import table
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.options import Options
from shelver_engine.methods.ranking import rank
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.schemes.table import DEWEY
from tests.benchmarks.sets import read_items
from tests.benchmarks.vectors import kept_encoder

FORMS = {"blend": Options("blend"), "blend-words": Options("blend", words_only=True)}
PEER = "scikit-learn"
TOP = 5


def split(items, depth):
    """The examples, the test texts, and the position of each test item's class, or -1."""
    halves = {True: [], False: []}
    for item in items:
        labels = (DEWEY.class_of(number, depth) for number in item["ddc"].split(";"))
        if label := next(filter(None, labels), None):
            halves[0 in item["train_in"]].append((item["text"], label))
    (texts, labels), (test_texts, test_labels) = (
        zip(*halves[trains], strict=True) for trains in (True, False)
    )
    classes = tuple(sorted(set(labels)))
    positions = {label: position for position, label in enumerate(classes)}
    known = np.array([positions[label] for label in labels])
    examples = Examples(range(len(texts)), list(texts), known, classes, ("",) * len(classes))
    return examples, list(test_texts), np.array([positions.get(one, -1) for one in test_labels])


def shelver_hits(examples, texts, truth, options, encoder):
    """Shape (items, TOP): whether the class at that rank is the right one."""
    options = replace(options, language=propose_language(examples.texts))
    rankings = rank(table.train(examples, options, encoder, Progress()), texts, encoder, Progress())
    return (rankings.best[:, :TOP] == truth[:, None]) & rankings.has_evidence[:, None]


def peer_hits(examples, texts, truth):
    """Sublinear TF-IDF over English stems, without English stop words, and LinearSVC."""
    from nltk.stem.snowball import SnowballStemmer
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    stem = cache(SnowballStemmer("english").stem)
    words = TfidfVectorizer(stop_words="english").build_analyzer()
    vectorizer = TfidfVectorizer(
        analyzer=lambda text: list(map(stem, words(text))), sublinear_tf=True
    )
    peer = make_pipeline(vectorizer, LinearSVC(random_state=0)).fit(examples.texts, examples.labels)
    return np.argsort(-peer.decision_function(texts))[:, :TOP] == truth[:, None]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoded texts")
    parser.add_argument("--depths", nargs="+", type=int, default=(1, 2, 3))
    parser.add_argument("--methods", nargs="+", choices=[*FORMS, PEER], default=[*FORMS, PEER])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth item")
    arguments = parser.parse_args()
    items = read_items(arguments.data_folder, "dewey")[:: arguments.every]
    encoder = kept_encoder(arguments.vectors) if "blend" in arguments.methods else None

    print("| Depth | Classes | Method | Top 1 | Top 5 |\n|---|---|---|---|---|")
    for depth in arguments.depths:
        examples, texts, truth = split(items, depth)
        for method in arguments.methods:
            if method == PEER:
                hits = peer_hits(examples, texts, truth)
            else:
                used = encoder if method == "blend" else None
                hits = shelver_hits(examples, texts, truth, FORMS[method], used)
            top = f"{100 * hits[:, 0].mean():.1f} | {100 * hits.any(axis=1).mean():.1f}"
            print(f"| {depth} | {len(examples.classes)} | {method} | {top} |", flush=True)
    print(f"\n{len(examples.texts):,} examples and {len(texts):,} test items.")


if __name__ == "__main__":
    main()
