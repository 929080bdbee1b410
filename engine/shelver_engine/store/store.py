"""An open project file."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from shelver_engine.errors import ShelverError
from shelver_engine.store.archive import ArchiveTable
from shelver_engine.store.cache import Cache
from shelver_engine.store.classes import ClassTable
from shelver_engine.store.corpora import CorpusTable
from shelver_engine.store.decisions import DecisionTable, FilingTable
from shelver_engine.store.examples import ExampleTable
from shelver_engine.store.file import glance_at, open_database
from shelver_engine.store.holdings import HoldingTable
from shelver_engine.store.items import ItemTable, ListTable
from shelver_engine.store.journal import JournalTable
from shelver_engine.store.rules import RuleTable
from shelver_engine.store.settings import SettingsTable
from shelver_engine.store.subjects import SubjectTable
from shelver_engine.store.wishes import WishTable


class Store:
    """Holds the file's lock until `close`: one writer, or any number of readers."""

    def __init__(self, path: Path, *, writable: bool, glancing: bool = False) -> None:
        """A glance takes no lock, and is for one quick question."""
        self.path = path = Path(os.path.realpath(path))  # `resolve` raises on a loop of links.
        self.writable = writable
        database = glance_at(path) if glancing else open_database(path, writable=writable)
        self._database = database
        self._postponed: list[Callable[[Store], object]] = []
        self.settings = SettingsTable(database)
        self.classes = ClassTable(database)
        self.corpora = CorpusTable(database)
        self.examples = ExampleTable(database)
        self.items = ItemTable(database)
        self.lists = ListTable(database)
        self.decisions = DecisionTable(database)
        self.filings = FilingTable(database)
        self.archive = ArchiveTable(database)
        self.wishes = WishTable(database)
        self.rules = RuleTable(database)
        self.holdings = HoldingTable(database)
        self.journal = JournalTable(database)
        self.subjects = SubjectTable(database)
        self.cache = Cache(database)

    def transaction(self) -> AbstractContextManager[object]:
        """All of the block's writes reach the disk, or none. A nested block joins the outer one."""
        return self._database.transaction()

    def reading(self) -> AbstractContextManager[object]:
        """No other thread writes until the block ends."""
        return self._database.connected()

    def write_when_possible(self, write: Callable[["Store"], object]) -> None:
        """A reader puts it off until it closes, so that readers can work side by side."""
        if self.writable:
            with self.transaction():
                write(self)
        else:
            self._postponed.append(write)

    @property
    def was_replaced(self) -> bool:
        """Whether the file has to be opened again before anything more can be saved."""
        return self._database.was_replaced

    def is_blank(self) -> bool:
        """Whether nothing was ever put into the project."""
        tables = (
            "classes",
            "examples",
            "items",
            "batches",
            "rules",
            "vocabulary",
            "headed_records",
        )
        return not any(self._database.rows(f"SELECT 1 FROM {name} LIMIT 1") for name in tables)

    def erase_learning(self) -> None:
        self.classes.erase_unused()
        self.subjects.erase_own_labels()
        self.cache.erase_learning()

    def close(self) -> bool:
        """Returns whether all that was put off could be written."""
        self._database.close()
        writes, self._postponed = self._postponed, []
        if writes:
            with suppress(ShelverError), closing(Store(self.path, writable=True)) as writer:
                while writes:
                    writer.write_when_possible(writes[-1])
                    writes.pop()
        return not writes
