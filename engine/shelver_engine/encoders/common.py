"""The vectors of texts that come with Shelver, which all of a user's projects share."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.digests import text_digest
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.encoders.kept import KeptEncoder
from shelver_engine.progress import Progress
from shelver_engine.user_folder import user_folder


def _path(encoder: TextEncoder, texts: Sequence[str]) -> Path:
    name = text_digest("\n".join([encoder.fingerprint, *texts])).hex()
    return user_folder() / "vectors" / f"{name}.npz"


def are_encoded(encoder: TextEncoder, texts: Sequence[str]) -> bool:
    return _path(encoder, texts).exists()


def common_vectors(encoder: TextEncoder, texts: Sequence[str], progress: Progress) -> Floats:
    path = _path(encoder, texts)
    with suppress(Exception), np.load(path) as kept:  # Missing or damaged: they are made again.
        return np.array(kept["vectors"], np.float16)
    unkept = encoder.encoder if isinstance(encoder, KeptEncoder) else encoder
    vectors = unkept.encode(texts, progress).astype(np.float16)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, vectors=vectors)
    return vectors
