"""Encoding each text once."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.digests import text_digest
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.encoders.encoder import STEP
from shelver_engine.progress import Progress

_KEPT_TYPE = np.dtype("<f2")
_LOOKUP = 2_000  # Texts asked of the store at a time.
_CHUNK = 256  # Texts encoded between two writes: the most that a cancel can lose.


class VectorStore(Protocol):
    """Holds the vectors of one encoder, each under the `text_digest` of its text."""

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The vectors that it has for these keys."""

    def put(self, vectors: Mapping[bytes, bytes]) -> None: ...


class KeptEncoder:
    """A `TextEncoder` that asks the store first. Fresh and kept vectors are bit-identical."""

    def __init__(self, encoder: TextEncoder, store: VectorStore) -> None:
        self.encoder = encoder
        self._store = store

    @property
    def fingerprint(self) -> str:
        return self.encoder.fingerprint

    @property
    def multilingual(self) -> bool:
        return self.encoder.multilingual

    def missing(self, texts: Sequence[str]) -> int:
        """How many distinct texts among these are still to be encoded."""
        keys = list({text_digest(text) for text in texts})
        batches = (keys[start : start + _LOOKUP] for start in range(0, len(keys), _LOOKUP))
        return len(keys) - sum(len(self._store.get(batch)) for batch in batches)

    def encode(self, texts: Sequence[str], progress: Progress) -> Floats:
        if not texts:
            return self.encoder.encode(texts, progress)
        vectors = np.empty((0, 0), np.float32)
        for start in range(0, len(texts), _LOOKUP):
            block = self._block(texts, start, progress)
            if start == 0:
                vectors = np.empty((len(texts), block.shape[1]), np.float32)
            vectors[start : start + _LOOKUP] = block
        return vectors

    def _block(self, texts: Sequence[str], start: int, progress: Progress) -> Floats:
        progress.report(STEP, start, len(texts))
        block = texts[start : start + _LOOKUP]
        keys = [text_digest(text) for text in block]
        kept = self._store.get(list(set(keys)))
        new = list({key: row for row, key in enumerate(keys) if key not in kept}.items())
        for first in range(0, len(new), _CHUNK):
            chunk = new[first : first + _CHUNK]
            before = start + len(block) - len(new) + first

            def relay(_step: str, done: int, _total: int, before: int = before) -> None:
                progress.report(STEP, before + done, len(texts))

            relay(STEP, 0, 0)
            encoded = self.encoder.encode([block[row] for _, row in chunk], Progress(relay))
            fresh = {
                key: vector.tobytes()
                for (key, _), vector in zip(chunk, encoded.astype(_KEPT_TYPE), strict=True)
            }
            self._store.put(fresh)
            kept = kept | fresh
        joined = b"".join(kept[key] for key in keys)
        return np.frombuffer(joined, _KEPT_TYPE).reshape(len(keys), -1)
