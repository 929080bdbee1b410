"""Subject headings: ranking, calibration, speed and memory.

    python -m tests.benchmarks.subjects DATA_FOLDER [--vectors FOLDER] [--sets NAME...]

DATA_FOLDER/subjects/NAME.jsonl.gz has `text`, `subjects` and `train` on each line. Beside them lie
lcsh.vocab.tsv.gz and stw.ttl.gz. Run one set at a time to see its own memory.
"""

import argparse
import gzip
import json
import resource
import time
from pathlib import Path

import numpy as np

from shelver_engine.evaluation.subjects import quality_of
from shelver_engine.methods.subjects import prior
from shelver_engine.methods.subjects.lexicon import Lexicon
from shelver_engine.methods.subjects.model import SubjectExamples, SubjectModel
from shelver_engine.methods.subjects.ranker import Ranker
from shelver_engine.progress import SILENT
from shelver_engine.vocabulary.skos import read_skos
from shelver_engine.vocabulary.thesaurus import LIKELY, Label, Subject, Thesaurus
from tests.benchmarks.vectors import kept_encoder

SETS = ("lcsh-small", "lcsh-titles", "stw", "stw-alone")


def load(data_folder, name):
    """The thesaurus, the training items and the test items."""
    folder = data_folder / "subjects"
    if name.startswith("stw"):
        thesaurus = read_skos(gzip.decompress((folder / "stw.ttl.gz").read_bytes()), False, SILENT)
    else:
        with gzip.open(folder / "lcsh.vocab.tsv.gz", "rt", encoding="utf-8") as file:
            rows = [line.rstrip("\n").split("\t") for line in file]
        thesaurus = Thesaurus([Subject((Label(label),), uri) for uri, label in rows])
    positions = {subject.label("en"): at for at, subject in enumerate(thesaurus.subjects)}
    path = folder / f"{name.removesuffix('-alone')}.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        items = [json.loads(line) for line in file]

    def half(trains):
        chosen = [item for item in items if item["train"] == trains]
        subjects = [[positions[label] for label in item["subjects"]] for item in chosen]
        return SubjectExamples([item["text"] for item in chosen], subjects)

    return thesaurus, SubjectExamples([], []) if name.endswith("alone") else half(True), half(False)


def calibration(rankings, right):
    """The expected error over ten bins, and the ticked suggestions' mean probability."""
    chances = np.array([chance for ranking in rankings for chance in ranking.chances])
    pairs = zip(rankings, right, strict=True)
    hits = np.array([each in wanted for ranking, wanted in pairs for each in ranking.subjects])
    gaps = np.bincount((chances * 10).astype(int), chances - hits)
    ticked = chances[chances >= LIKELY]
    return np.abs(gaps).sum() / len(chances), ticked.mean() if len(ticked) else 0


def measure(data_folder, name, encoder):
    thesaurus, train, test = load(data_folder, name)
    started, cpu = time.perf_counter(), time.process_time()
    model = SubjectModel.of(
        Lexicon(thesaurus, "english", encoder), train, Ranker(), encoder, SILENT
    )
    model = model.trained(encoder, SILENT)
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    rankings = model.suggest(test.texts, encoder, SILENT)
    quality = quality_of(rankings, test.subjects)
    error, promised = calibration(rankings, test.subjects)
    print(
        f"{name}: nDCG@5 {quality.ndcg:.3f}, precision {quality.precision:.3f}, "
        f"recall {quality.recall:.3f}, calibration error {error:.3f}, ticked: promised "
        f"{promised:.3f}, right {quality.ticked_precision or 0:.3f}, recall "
        f"{quality.ticked_recall:.3f}; trained in {seconds:.1f} s ({cpu:.1f} s of processor), "
        f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB",
        flush=True,
    )


def fit_prior(data_folder, encoder, sets):
    """On the sets' training items with no example, and on the first's with half as examples."""
    from sklearn.linear_model import LogisticRegression

    names = list(prior.WITH_ENCODER if encoder else prior.WORDS_ONLY)[1:]
    rows, hits = [], []
    for name in sets:
        thesaurus, train, _ = load(data_folder, name)
        lexicon = Lexicon(thesaurus, "english", encoder)
        for known in (0, len(train.texts) // 2) if name == sets[0] else (0,):
            examples = SubjectExamples(train.texts[:known], train.subjects[:known])
            model = SubjectModel.of(lexicon, examples, Ranker(), encoder, SILENT)
            for at, _, found in model.shortlists(train.texts[known:], model.index, encoder, SILENT):
                features = found.features[:, list(map(found.names.index, names))]
                # The examples are to settle only the last weight, that of a very close one.
                kept = features[:, -1] > 0.1 if known else slice(None)
                rows.append(features[kept])
                hits.append(np.isin(found.subjects, train.subjects[known + at])[kept])
    fitted = LogisticRegression(solver="newton-cholesky").fit(np.vstack(rows), np.hstack(hits))
    weights = zip((prior.BIAS, *names), (*fitted.intercept_, *fitted.coef_[0]), strict=True)
    return {name: round(float(weight), 2) for name, weight in weights}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--vectors", type=Path)
    parser.add_argument("--sets", nargs="*", choices=SETS, default=SETS)
    parser.add_argument("--encoder", default="english", help="or none")
    parser.add_argument("--fit-prior", nargs="+", choices=SETS[:3], help="and measure with it")
    arguments = parser.parse_args()
    name = arguments.encoder
    encoder = None if name == "none" else kept_encoder(arguments.vectors, name)
    if arguments.fit_prior:
        weights = prior.WITH_ENCODER if encoder else prior.WORDS_ONLY
        weights.update(fit_prior(arguments.data_folder, encoder, arguments.fit_prior))
        print(weights, flush=True)
    for name in arguments.sets:
        measure(arguments.data_folder, name, encoder)


if __name__ == "__main__":
    main()
