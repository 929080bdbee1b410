"""The encoders for benchmarks. Encoding takes most of their time, so a folder can keep it.

    python -m tests.benchmarks.vectors DATA_FOLDER VECTORS_FOLDER ENCODER:SET...

encodes the sets ahead of time. A run that was stopped goes on where it was, and benchmarks may use
the folder meanwhile.
"""

import argparse
import sqlite3
import sys
from pathlib import Path

from shelver_engine.encoders.install import installed_encoder
from shelver_engine.encoders.kept import KeptEncoder
from shelver_engine.progress import Progress
from tests.benchmarks.sets import read_items
from tests.engine.encoders.fakes import MemoryStore


class FileStore:
    def __init__(self, path):
        self._connection = sqlite3.connect(path, timeout=60)
        self._connection.execute("PRAGMA journal_mode = WAL")  # Readers never wait for a writer.
        self._connection.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector)")

    def get(self, keys):
        query = f"SELECT * FROM vectors WHERE key IN ({', '.join('?' * len(keys))})"
        return dict(self._connection.execute(query, keys))

    def put(self, vectors):
        with self._connection:
            self._connection.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())


def kept_encoder(folder, name="english"):
    """An installed encoder. It keeps its vectors in `folder`, or in memory if that is None."""
    encoder = installed_encoder(name)
    if encoder is None:
        sys.exit(f"This needs the {name} encoder: run `shelver-cli encoder fetch {name}`.")
    if folder is None:
        return KeptEncoder(encoder, MemoryStore())
    folder.mkdir(parents=True, exist_ok=True)
    return KeptEncoder(encoder, FileStore(folder / f"{encoder.fingerprint}.sqlite"))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("vectors_folder", type=Path)
    parser.add_argument("jobs", nargs="+", metavar="ENCODER:SET")
    arguments = parser.parse_args()
    for job in arguments.jobs:
        encoder, name = job.split(":")
        texts = [item["text"] for item in read_items(arguments.data_folder, name)]
        kept_encoder(arguments.vectors_folder, encoder).encode(texts, Progress())
        print(f"{job}: {len(texts)} texts are kept", flush=True)


if __name__ == "__main__":
    main()
