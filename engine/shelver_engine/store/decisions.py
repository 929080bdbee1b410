"""What was decided about the items on the list, and who chose each filed document's class."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from shelver_engine.store.examples import Standing
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.table import AMONG, Table, among


class Decision(NamedTuple):
    label: str
    by_person: bool  # If not, it is Shelver's or was accepted in bulk, and is never learnt from.
    call_number: str = ""  # The whole one, in a project of class numbers.
    confidence: float | None = None  # Shelver's, in this class, at the time.


class Filing(NamedTuple):
    """A move's `item_id` is the id of its filing."""

    item_id: int | None
    class_id: int
    by_person: bool
    digest: bytes  # Of the document's text.


class DecisionTable(Table):
    def load(
        self, names: Mapping[int, str], item_ids: Iterable[int] | None = None
    ) -> dict[int, Decision]:
        query = "SELECT item_id, class_id, by_person, call_number, confidence FROM decisions"
        if item_ids is None:
            rows = self._rows(query)
        else:
            rows = self._rows(f"{query} WHERE item_id {AMONG}", among(item_ids))
        return {row[0]: Decision(names[row[1]], bool(row[2]), *row[3:]) for row in rows}

    def save(self, decisions: Mapping[int, Decision], class_ids: Mapping[str, int]) -> None:
        """A decision keeps the example that was made of it."""
        self._write_many(
            "INSERT INTO decisions (item_id, class_id, by_person, call_number, confidence)"
            " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (item_id) DO UPDATE"
            " SET (class_id, by_person, call_number, confidence) = (?2, ?3, ?4, ?5)",
            [(item, class_ids[each.label], *each[1:]) for item, each in decisions.items()],
        )

    def item_ids(self) -> set[int]:
        return set(self._column("SELECT item_id FROM decisions"))

    def delete(self, item_ids: Iterable[int]) -> None:
        self._write(f"DELETE FROM decisions WHERE item_id {AMONG}", among(item_ids))

    def examples(self, item_ids: Iterable[int]) -> dict[int, int]:
        """The example that was made of each of these items."""
        query = "SELECT item_id, id FROM decisions JOIN examples ON id = example_id"
        return dict(self._rows(f"{query} WHERE item_id {AMONG}", among(item_ids)))

    def make_examples(self, item_ids: Iterable[int]) -> list[int]:
        """Of each of these items that a person decided, and that has none."""
        made = []
        for item_id in self._column(
            f"SELECT item_id FROM decisions WHERE by_person AND item_id {AMONG}"
            " AND NOT EXISTS (SELECT 1 FROM examples WHERE id = example_id)",
            among(item_ids),
        ):
            for (example_id,) in self._write(
                """INSERT INTO examples
                (corpus_id, class_id, standing, path, row, title, call_number, digest, text, book)
                SELECT ?, class_id, ?, path, row, title, call_number, digest, text, book
                FROM items JOIN decisions ON item_id = items.id
                WHERE items.id = ? AND problem IS NULL AND trim(text, char(9, 10, 13, 32)) != ''
                RETURNING id""",
                *(DECISIONS_CORPUS, Standing.EXAMPLE, item_id),
            ):
                query = "UPDATE decisions SET example_id = ? WHERE item_id = ?"
                self._write(query, example_id, item_id)
                made.append(example_id)
        if made:
            self._mark_changed()
        return made

    def teach_present_texts(self, item_ids: Iterable[int]) -> None:
        """Each of these that is confirmed teaches by the text that it has now."""
        if self._write(
            f"""UPDATE examples SET title = items.title, text = items.text, digest = items.digest
            FROM decisions JOIN items ON items.id = item_id
            WHERE examples.id = example_id AND items.id {AMONG} AND examples.digest != items.digest
                AND '' NOT IN (examples.text, items.text) RETURNING 1""",
            among(item_ids),
        ):
            self._mark_changed()

    def follow_examples(self, example_ids: Iterable[int]) -> None:
        """So that the list and its exports say what these examples say."""
        self._write(
            "UPDATE decisions SET (class_id, call_number) ="
            " (SELECT class_id, call_number FROM examples WHERE id = example_id), confidence = NULL"
            f" WHERE example_id {AMONG}",
            among(example_ids),
        )


class FilingTable(Table):
    def load(self) -> dict[int, Filing]:
        rows = self._rows(f"SELECT id, {', '.join(Filing._fields)} FROM filings")
        return {row[0]: Filing(*row[1:]) for row in rows}

    def add(self, filing: Filing) -> int:
        query = f"INSERT INTO filings ({', '.join(Filing._fields)}) VALUES (?, ?, ?, ?)"
        return int(self._write(f"{query} RETURNING id", *filing)[0][0])

    def set_by_person(self, ids: Collection[int], by_person: bool) -> None:
        self._write(f"UPDATE filings SET by_person = ? WHERE id {AMONG}", by_person, among(ids))

    def sources(self) -> list[tuple[bytes, bytes]]:
        """The digest and the former path of every document that was ever filed."""
        query = "SELECT digest, source FROM filings JOIN moves ON moves.item_id = filings.id"
        return self._rows(query)
