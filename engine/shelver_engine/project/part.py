"""A part of a project."""

from shelver_engine.store.store import Store


class Part:
    def __init__(self, store: Store) -> None:
        self._store = store
