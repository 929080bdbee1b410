"""What recognition saw on a page, and the cache by which no page is recognised twice.

An entry is named and encrypted by a digest of the page's own pixels. Only someone who has the
page can find or read it, so it need not be erased with a project's text.
"""

import contextlib
import hashlib
import json
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from shelver_engine.user_folder import user_folder

_KEPT_SECONDS = 180 * 24 * 3600


@dataclass(frozen=True)
class Sight:
    """`illegible` estimates the characters of writing that could not be read."""

    text: str = ""
    illegible: int = 0
    is_cut: bool = False


def remembered(page_digest: bytes, engine: str, recognise: Callable[[], Sight]) -> Sight:
    """`engine` names everything beside the page on which the result depends."""
    key = hashlib.sha256(page_digest + engine.encode()).digest()
    path = user_folder() / "recognised" / hashlib.sha256(b"name" + key).hexdigest()
    with contextlib.suppress(OSError, ValueError, TypeError):
        sight = Sight(**json.loads(_masked(path.read_bytes(), key)))
        with contextlib.suppress(OSError):
            path.touch()
        return sight
    sight = recognise()
    with contextlib.suppress(OSError):  # A full or read-only disk only costs time.
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        _prune(path.parent)
        descriptor, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(descriptor, "wb") as file:
            file.write(_masked(json.dumps(asdict(sight)).encode(), key))
        Path(draft).replace(path)
    return sight


def _masked(data: bytes, key: bytes) -> bytes:
    mask = hashlib.shake_256(key).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, mask, strict=True))


@cache  # Once in each worker is enough.
def _prune(folder: Path) -> None:
    for entry in folder.iterdir():
        with contextlib.suppress(OSError):
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                entry.unlink()
