"""The encoder in one folder. Light to import: the model loads when the first text arrives."""

import hashlib
import os
import threading
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from shelver_engine.encoders.table import ENGLISH, MODEL_FILE, TOKENIZER_FILE, EncoderKind
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

if TYPE_CHECKING:
    from shelver_engine.arrays import Floats
    from shelver_engine.encoders.network import Network

STEP = "Reading for meaning"
# Part of the fingerprint. Raise it whenever `Network` would give a text another vector,
# and renew the fingerprints in the table.
_READING_VERSION = b"1"
_REPORT_SECONDS = 0.05


class Encoder:
    """A `TextEncoder` over the two files in `folder`. Safe from any thread."""

    def __init__(self, folder: Path, kind: EncoderKind = ENGLISH) -> None:
        self.folder = folder
        self.kind = kind
        self._loading = threading.Lock()
        self._network: Network | None = None

    @cached_property
    def fingerprint(self) -> str:
        with self._reading():
            states = [(self.folder / name).stat() for name in (MODEL_FILE, TOKENIZER_FILE)]
            versions = tuple((it.st_ino, it.st_size, it.st_mtime_ns) for it in states)
            return _fingerprint_of(self.folder, versions)

    @property
    def multilingual(self) -> bool:
        return self.kind.multilingual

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
                with self._reading():
                    files = _read_files(self.folder)
                if _fingerprint(*files) != self.fingerprint:
                    raise ShelverError("The encoder was replaced meanwhile. Please try again.")
                self._network = Network(*files, self.kind.plain_text)
            return self._network

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ShelverError(
                f"The encoder in {self.folder} cannot be read: {error.strerror}."
            ) from error


def _read_files(folder: Path) -> tuple[bytes, bytes]:
    return (folder / MODEL_FILE).read_bytes(), (folder / TOKENIZER_FILE).read_bytes()


@cache
def _fingerprint_of(folder: Path, _versions: Hashable) -> str:
    """Projects ask often, and the files may hold over 100 MB."""
    return _fingerprint(*_read_files(folder))


def _fingerprint(model: bytes, tokenizer: bytes) -> str:
    digest = hashlib.sha256(_READING_VERSION)
    digest.update(model)
    digest.update(tokenizer)
    return digest.hexdigest()[:32]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
