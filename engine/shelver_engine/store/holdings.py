"""The books that have a call number: in the catalogues, and among the decisions."""

from collections.abc import Iterable
from typing import NamedTuple

from shelver_engine.store.examples import Standing
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.table import AMONG, Table, among


class HoldingRow(NamedTuple):
    call_number: str
    title: str
    book: str | None
    class_id: int | None
    example_id: int | None
    item_id: int | None


_IS_HELD = f"standing != '{Standing.REMOVED}' AND call_number != ''"


class HoldingTable(Table):
    def edits(self) -> int:
        """Counts the changes to examples that their corpus's digest does not show."""
        return int(self._value("example edits", 0))

    def catalogued(self, corpus_ids: Iterable[int]) -> list[HoldingRow]:
        rows = self._rows(
            "SELECT call_number, title, book, class_id, id, NULL"
            f" FROM examples WHERE corpus_id {AMONG} AND {_IS_HELD} ORDER BY id",
            among(corpus_ids),
        )
        return list(map(HoldingRow._make, rows))

    def corrected_ids(self) -> set[int]:
        return set(self._column("SELECT id FROM examples WHERE class_id IS NOT found_class_id"))

    def decided(self) -> list[HoldingRow]:
        """On the list, and confirmed before they left it."""
        rows = self._rows(
            f"""SELECT call_number, title, book, class_id, id, NULL FROM examples
            WHERE corpus_id = ? AND {_IS_HELD}
                AND id NOT IN (SELECT example_id FROM decisions WHERE example_id NOT NULL)
            UNION ALL SELECT call_number, title, book, class_id, example_id, item_id
            FROM decisions JOIN items ON items.id = item_id WHERE call_number != ''""",
            DECISIONS_CORPUS,
        )
        return list(map(HoldingRow._make, rows))
