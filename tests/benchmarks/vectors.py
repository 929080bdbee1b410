"""The encoder for benchmarks. Encoding takes most of their time, so a folder can keep it."""

import sqlite3
import sys

from shelver_engine.encoders.install import installed_encoder
from shelver_engine.encoders.kept import KeptEncoder
from tests.engine.encoders.fakes import MemoryStore


class FileStore:
    def __init__(self, path):
        self._connection = sqlite3.connect(path, timeout=60)
        self._connection.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector)")

    def get(self, keys):
        query = f"SELECT * FROM vectors WHERE key IN ({', '.join('?' * len(keys))})"
        return dict(self._connection.execute(query, keys))

    def put(self, vectors):
        with self._connection:
            self._connection.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())


def kept_encoder(folder):
    """The installed encoder. It keeps its vectors in `folder`, or in memory if that is None."""
    encoder = installed_encoder()
    if encoder is None:
        sys.exit("This needs the encoder: run `shelver-cli encoder fetch`.")
    if folder is None:
        return KeptEncoder(encoder, MemoryStore())
    folder.mkdir(parents=True, exist_ok=True)
    return KeptEncoder(encoder, FileStore(folder / f"{encoder.fingerprint}.sqlite"))
