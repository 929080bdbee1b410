"""A vocabulary of 500,000 labels, from a SKOS file to suggestions in a project.

    python -m tests.benchmarks.vocabulary_size DATA_FOLDER

The labels are made of the words of DATA_FOLDER/subjects/lcsh.vocab.tsv.gz. They get random vectors,
so the time lacks their encoding; the texts are encoded for real.
"""

import argparse
import gzip
import json
import random
import re
import resource
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from shelver_engine import Item, Progress, Project
from shelver_engine.encoders.encoder import Encoder

LABEL = "<http://example.org/{}> <http://www.w3.org/2004/02/skos/core#prefLabel> {}@en .\n"


def write_vocabulary(folder, path, size):
    words = re.findall(
        r"[A-Za-z]{3,}", gzip.decompress((folder / "lcsh.vocab.tsv.gz").read_bytes()).decode()
    )
    words = [word for word in words if word not in ("http", "example", "org", "lcsh")]
    chance, labels = random.Random(0), set()
    while len(labels) < size:
        labels.add(" ".join(chance.choices(words, k=chance.randint(1, 5))))
    lines = (LABEL.format(at, json.dumps(label)) for at, label in enumerate(sorted(labels)))
    path.write_text("".join(lines), encoding="utf-8")


def spare_the_labels():
    real, chance = Encoder.encode, np.random.default_rng(0)

    def encode(self, texts, progress):
        if len(texts) <= 2:
            return real(self, texts, progress)
        return chance.standard_normal((len(texts), 384), np.float32) / 384**0.5

    Encoder.encode = encode


def timed(name, work):
    """Also shows the longest time without a report of progress."""
    moments, cpu = [time.perf_counter()], time.process_time()
    work(Progress(lambda *_: moments.append(time.perf_counter())))
    moments.append(time.perf_counter())
    print(
        f"{name}: {moments[-1] - moments[0]:.0f} s "
        f"({time.process_time() - cpu:.0f} s of processor), "
        f"longest silence {np.diff(moments).max():.1f} s, "
        f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB",
        flush=True,
    )


def median(work, values):
    times = []
    for value in values:
        started = time.perf_counter(), time.process_time()
        work(value)
        times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
    wall, cpu = map(statistics.median, zip(*times, strict=True))
    return f"{wall:.3f} s ({cpu:.3f} s of processor)"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--size", type=int, default=500_000)
    arguments = parser.parse_args()
    folder = arguments.data_folder / "subjects"
    spare_the_labels()
    with tempfile.TemporaryDirectory() as scratch:
        file, path = Path(scratch, "large.nt"), Path(scratch, "large.shelver")
        write_vocabulary(folder, file, arguments.size)
        with Project.open(path, create=True) as project:
            timed("Reading", lambda progress: project.subjects.use_vocabulary(file, progress))
            timed("Indexing", project.train)
        del project
        print(f"The project has {path.stat().st_size / 1e6:.0f} MB")
        with Project.open(path) as project:
            timed("Reopening", project.subjects.suggester)
            suggester = project.subjects.suggester()
            for name in ("lcsh-small", "stw"):
                lines = gzip.decompress((folder / f"{name}.jsonl.gz").read_bytes()).splitlines()
                items = [Item("", json.loads(line)["text"]) for line in lines[:21]]
                took = median(lambda item: project.subjects.sheet(suggester, item), items)
                print(f"One suggestion with reasons, for a text of {name}: {took}")
            sheet = project.subjects.sheet(suggester, items[0])
            typed = ("a", "hist", "war civil", "zzzq", "the sea")
            print(f"Finding a heading: {median(lambda it: suggester.find(it, sheet), typed)}")


if __name__ == "__main__":
    main()
