"""What the parts of the store share."""

import json
from collections.abc import Iterable
from typing import Any

from shelver_engine.store.database import Damaged, Database, noticing_damage

CHUNK = 5_000  # Rows written between two reports of progress.
AMONG = "IN (SELECT value FROM json_each(?))"  # Its value is made by `among`.


def among(ids: Iterable[int | None]) -> str:
    return json.dumps(list(ids))


class Table:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _write(self, query: str, *values: object) -> list[Any]:
        """Returns the rows of a RETURNING clause."""
        with self._database.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def _write_many(self, query: str, rows: Iterable[Any]) -> None:
        with self._database.transaction() as connection:
            connection.executemany(query, rows)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.rows(query, values)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._database.rows(query, values)]

    @noticing_damage()
    def _value(self, name: str, default: object) -> Any:
        stored = self._column("SELECT value FROM settings WHERE name = ?", name)
        value = json.loads(stored[0]) if stored else default
        if not isinstance(value, type(default)):
            raise Damaged
        return value

    def _set_value(self, name: str, value: object) -> None:
        self._write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def _count_up(self, counter: str) -> None:
        with self._database.transaction():
            self._set_value(counter, self._value(counter, 0) + 1)

    def _mark_changed(self) -> None:
        """What a method would learn from is no longer the same."""
        self._count_up("revision")
