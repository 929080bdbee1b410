"""The encoder in one folder. Light to import: the model loads when the first text arrives."""

import hashlib
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

if TYPE_CHECKING:
    from shelver_engine.encoders.network import Network
    from shelver_engine.methods.contract import Floats

MODEL_FILE = "model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
STEP = "Reading for meaning"
# Part of the fingerprint. Raise it whenever `Network` would give a text another vector.
_READING_VERSION = b"1"
_REPORT_SECONDS = 0.05


class Encoder:
    """A `TextEncoder` over the two files in `folder`. Safe from any thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loading = threading.Lock()
        self._network: Network | None = None

    @cached_property
    def fingerprint(self) -> str:
        return _fingerprint(*self._read_files())

    def encode(self, texts: Sequence[str], progress: Progress) -> "Floats":
        """(n, d) unit vectors.

        The 8-bit model's output depends on the rest of its batch, so each call to it holds one
        passage, and the cores are kept busy by threads instead.
        """
        import numpy as np

        progress.check()
        network = self._loaded()
        vectors = np.empty((len(texts), network.dimensions), np.float32)
        waiting = list(reversed(range(len(texts))))

        def work() -> None:
            while True:
                try:
                    row = waiting.pop()
                except IndexError:
                    return
                vectors[row] = network.vector(texts[row])

        if len(texts) <= 1:
            work()
            return vectors
        threads = min(_cores(), len(texts))
        with ThreadPoolExecutor(threads, "shelver-encoder") as pool:
            try:
                for worker in [pool.submit(work) for _ in range(threads)]:
                    while not wait([worker], _REPORT_SECONDS).done:
                        progress.report(
                            STEP, max(len(texts) - len(waiting) - threads, 0), len(texts)
                        )
                    worker.result()
            finally:
                waiting.clear()
        return vectors

    def _loaded(self) -> "Network":
        from shelver_engine.encoders.network import Network

        with self._loading:
            if self._network is None:
                files = self._read_files()
                if _fingerprint(*files) != self.fingerprint:
                    raise ShelverError("The encoder was replaced meanwhile. Please try again.")
                self._network = Network(*files)
            return self._network

    def _read_files(self) -> tuple[bytes, bytes]:
        try:
            model = (self.folder / MODEL_FILE).read_bytes()
            return model, (self.folder / TOKENIZER_FILE).read_bytes()
        except OSError as error:
            raise ShelverError(
                f"The encoder in {self.folder} cannot be read: {error.strerror}."
            ) from error


def _fingerprint(model: bytes, tokenizer: bytes) -> str:
    digest = hashlib.sha256(_READING_VERSION)
    digest.update(model)
    digest.update(tokenizer)
    return digest.hexdigest()[:32]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
