"""Models and vectors. Both can be made again, so neither is a part of the file's format."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from shelver_engine.progress import Progress
from shelver_engine.store.table import Table

_PIECE_BYTES = 4_000_000  # Far below SQLite's limit on a value, and quick to copy.
_KEYS_PER_QUERY = 500
# Whether the project holds a text. It follows a row with a `digest`, which is named `asked`.
_HELD = """(
    EXISTS (SELECT 1 FROM examples WHERE examples.digest = asked.digest AND text != '')
    OR EXISTS (SELECT 1 FROM headed_records WHERE headed_records.digest = asked.digest)
    OR EXISTS (SELECT 1 FROM items WHERE items.digest = asked.digest))"""


@dataclass(frozen=True)
class Origin:
    """What a model was made from. Two models of the same origin are the same."""

    revision: int
    recipe: str


class Cache(Table):
    def origins(self) -> dict[str, Origin]:
        """Of each model, by its name, the oldest first."""
        rows = self._rows("SELECT name, revision, recipe FROM cached_models ORDER BY rowid")
        return {name: Origin(revision, recipe) for name, revision, recipe in rows}

    def model(self, name: str) -> bytes:
        query = "SELECT CAST(piece AS BLOB) FROM cached_models WHERE name = ? ORDER BY rowid"
        return b"".join(self._column(query, name))

    def save_model(self, name: str, origin: Origin, data: memoryview, progress: Progress) -> None:
        """Replace the model of this name, and drop those that learnt from older examples."""
        with self._database.transaction():
            query = "DELETE FROM cached_models WHERE name = ? OR revision < ?"
            self._write(query, name, origin.revision)
            for start in range(0, len(data), _PIECE_BYTES):
                progress.report("Saving the model")
                row = (name, origin.revision, origin.recipe, data[start : start + _PIECE_BYTES])
                self._write("INSERT INTO cached_models VALUES (?, ?, ?, ?)", *row)
            progress.check()

    def vectors(self, encoder: str, digests: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        for start in range(0, len(digests), _KEYS_PER_QUERY):
            some = digests[start : start + _KEYS_PER_QUERY]
            marks = ", ".join("?" * len(some))
            query = f"SELECT digest, vector FROM vectors WHERE encoder = ? AND digest IN ({marks})"
            found.update(self._rows(query, encoder, *some))
        return found

    def save_vectors(
        self, encoder: str, vectors: Mapping[bytes, bytes], of_any_text: bool
    ) -> dict[bytes, bytes]:
        """Returns those that were not saved, since the project does not hold their texts."""
        query = (
            "REPLACE INTO vectors SELECT ?, digest, ? FROM (SELECT ? AS digest) AS asked"
            f" WHERE ? OR {_HELD}"
        )
        with self._database.transaction() as connection:
            return {
                digest: vector
                for digest, vector in vectors.items()
                if not connection.execute(query, (encoder, vector, digest, of_any_text)).rowcount
            }

    def erasures(self) -> int:
        """Counts removals. Work that began before one must not write what it derived."""
        return int(self._value("erasures", 0))

    def erase_vectors(self, digests: Collection[bytes]) -> None:
        """Of these texts, unless the project still holds them elsewhere."""
        if digests:
            query = f"DELETE FROM vectors AS asked WHERE digest = ? AND NOT {_HELD}"
            self._write_many(query, zip(digests))
            self._count_up("erasures")

    def erase_learning(self) -> None:
        """After examples were removed: models hold their words and vectors too."""
        self._write("DELETE FROM cached_models")
        # Those of class names and descriptions go too.
        self._write(f"DELETE FROM vectors AS asked WHERE NOT {_HELD}")
        self._count_up("erasures")
        self._mark_changed()
