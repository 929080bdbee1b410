"""The encoder's speed beside a bare onnxruntime loop over the same passages, on all cores.

    python -m tests.benchmarks.encoding DATA_FOLDER [--encoder NAME]

The bare loop is given its tokens ready-made and pools nothing. Shelver's side tokenises, pools and
keeps the vectors. Prints a Markdown table with the quickest of three runs.
"""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from shelver_engine.encoders.install import installed_encoder
from shelver_engine.encoders.kept import KeptEncoder
from shelver_engine.encoders.network import Network, onnxruntime
from shelver_engine.encoders.table import MODEL_FILE, TOKENIZER_FILE
from shelver_engine.progress import Progress
from tests.benchmarks.sets import read_items
from tests.engine.encoders.fakes import MemoryStore

SAMPLES = {"dewey": 1_500, "news-mini": 150}


def quickest(*jobs):
    """The least wall time and CPU time of each job. They take turns, to meet the same load."""
    times = np.empty((3, len(jobs), 2))
    for turn in times:
        for row, job in zip(turn, jobs, strict=True):
            start = np.array([time.perf_counter(), time.process_time()])
            job()
            row[:] = [time.perf_counter(), time.process_time()] - start
    return times.min(axis=0)


def measure(encoder, texts):
    model = (encoder.folder / MODEL_FILE).read_bytes()
    tokenizer = (encoder.folder / TOKENIZER_FILE).read_bytes()
    network = Network(model, tokenizer)
    start, end = Tokenizer.from_str(tokenizer.decode()).compile().encode("", padding=None).ids
    passages = [np.array([[start, *own, end]]) for text in texts for own in network.passages(text)]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    inputs = [given.name for given in session.get_inputs()]

    def run(ids):
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        session.run(None, {name: feed[name] for name in inputs})

    def bare():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(run, passages))

    return quickest(bare, lambda: KeptEncoder(encoder, MemoryStore()).encode(texts, Progress()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--encoder", default="english")
    arguments = parser.parse_args()
    folder = arguments.data_folder
    encoder = installed_encoder(arguments.encoder) or parser.error(
        "run `shelver-cli encoder fetch` first"
    )
    print("| Set | Texts a second | Wall time over bare | CPU time over bare |\n|---|---|---|---|")
    for name, count in SAMPLES.items():
        bare, own = measure(encoder, [item["text"] for item in read_items(folder, name)[:count]])
        wall, cpu = own / bare
        print(f"| {name} | {count / own[0]:.0f} | {wall:.2f} | {cpu:.2f} |", flush=True)


if __name__ == "__main__":
    main()
