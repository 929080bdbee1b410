"""The encoder's vectors in the project file, so that each text is encoded once."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from shelver_engine.store.store import Store

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder
    from shelver_engine.encoders.kept import KeptEncoder


def caching(
    store: Store, encoder: "Encoder | None", *, of_any_text: bool = False
) -> "KeptEncoder | None":
    """`of_any_text` is for training, whose other texts are classes' names and descriptions."""
    if encoder is None:
        return None
    from shelver_engine.encoders.kept import KeptEncoder

    return KeptEncoder(encoder, ProjectVectors(store, encoder.fingerprint, of_any_text))


class ProjectVectors:
    """A `VectorStore` for one job. The vector of a text that the project lacks stays in memory."""

    def __init__(self, store: Store, fingerprint: str, of_any_text: bool) -> None:
        self._store = store
        self._fingerprint = fingerprint
        self._of_any_text = of_any_text
        self._erasures = store.cache.erasures()
        self._unsaved: dict[bytes, bytes] = {}

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        unsaved = {key: self._unsaved[key] for key in keys if key in self._unsaved}
        return unsaved | self._store.cache.vectors(self._fingerprint, keys)

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        cache = self._store.cache
        if self._store.writable:
            with self._store.transaction():
                of_any_text = self._of_any_text and cache.erasures() == self._erasures
                vectors = cache.save_vectors(self._fingerprint, vectors, of_any_text)
        self._unsaved.update(vectors)
