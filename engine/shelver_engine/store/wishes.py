"""What a person has said about how documents are to be filed, apart from their class."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from shelver_engine.store.table import AMONG, Table, among


class Wish(NamedTuple):
    """None leaves the matter to Shelver."""

    date: str | None = None  # ISO.
    folder: str | None = None  # Among its class's year or month folders.
    name: str | None = None
    included: bool | None = None


class WishTable(Table):
    def load(self, item_ids: Iterable[int]) -> dict[int, Wish]:
        query = f"SELECT item_id, date, folder, name, included FROM wishes WHERE item_id {AMONG}"
        return {
            item_id: Wish(date, folder, name, None if included is None else bool(included))
            for item_id, date, folder, name, included in self._rows(query, among(item_ids))
        }

    def save(self, wishes: Mapping[int, Wish]) -> None:
        self._write_many(
            "REPLACE INTO wishes (item_id, date, folder, name, included)"
            " SELECT id, ?, ?, ?, ? FROM items WHERE id = ?",
            [(*wish, item_id) for item_id, wish in wishes.items()],
        )

    def name_patterns(self) -> dict[int, str]:
        """By class."""
        return dict(self._rows("SELECT class_id, pattern FROM name_patterns"))

    def set_name_patterns(self, patterns: Mapping[int, str]) -> None:
        self._write("DELETE FROM name_patterns")
        query = "INSERT INTO name_patterns (class_id, pattern) VALUES (?, ?)"
        self._write_many(query, patterns.items())
