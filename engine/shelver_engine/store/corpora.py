"""The project's sources of examples, and the folders that stand for their classes."""

import json
import operator
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from shelver_engine.catalogue.records import Layout
from shelver_engine.errors import Cancelled
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.table import Table
from shelver_engine.stored_paths import from_stored, shown, to_stored


class CorpusKind(StrEnum):
    FOLDER = "folder"
    CATALOGUE = "catalogue"
    DECISIONS = "decisions"


@dataclass(frozen=True)
class FolderLayout:
    # How many levels of folders make a class, whatever their names; at 0 the folder itself is one.
    # None takes the whole tree, but for the folders of years and months.
    depth: int | None = None
    inbox_is_class: bool = False
    watched: tuple[str, ...] = ()  # Folders at the top that are or were the watched inbox.
    is_class: bool = False  # In a whole tree: the folder itself is the class at the top.

    @property
    def holds_classes(self) -> bool:
        return not self.is_class if self.depth is None else self.depth > 0

    def to_json(self) -> str:
        return json.dumps(asdict(self))


@dataclass(frozen=True)
class ScanFindings:
    notes: tuple[str, ...] = ()
    deepest: int = 0  # The most levels of folders above any document.
    piles: tuple[str, ...] = ()  # Folders such as "Inbox", which were not taken as classes.
    numbers_items: bool = False  # A catalogue's classes are the library's own call numbers.


@dataclass(frozen=True)
class Corpus:
    kind: CorpusKind
    path: Path
    layout: str  # JSON, of the type that suits the kind.
    digest: bytes | None  # Of what was last read, so that an unchanged corpus is not read again.
    findings: ScanFindings = field(default_factory=ScanFindings)
    id: int = 0  # Once it is saved.
    enabled: bool = True
    is_reference: bool = False  # Another library's records: learnt from, but not on the shelf.

    @property
    def name(self) -> str:
        return "Your decisions" if self.kind is CorpusKind.DECISIONS else shown(self.path.name)

    @property
    @noticing_damage()
    def folder_layout(self) -> FolderLayout:
        values = _with_tuples(self.layout)
        if values["depth"] is not None:
            values["depth"] = operator.index(values["depth"])
        return FolderLayout(**values)

    @property
    @noticing_damage()
    def catalogue_layout(self) -> Layout:
        return Layout.from_json(self.layout)


def _with_tuples(stored: str) -> dict[str, Any]:
    values = json.loads(stored).items()
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values}


class CorpusTable(Table):
    @noticing_damage()
    def load(self, kind: CorpusKind | None = None) -> list[Corpus]:
        rows = self._rows(
            "SELECT kind, path, layout, digest, findings, id, enabled, is_reference FROM corpora"
            " WHERE kind = coalesce(?, kind) ORDER BY id = ?, id",
            *(kind, DECISIONS_CORPUS),
        )
        return [
            Corpus(
                *(CorpusKind(kind), from_stored(path), layout, digest),
                *(ScanFindings(**_with_tuples(findings)), corpus_id, bool(enabled)),
                bool(is_reference),
            )
            for kind, path, layout, digest, findings, corpus_id, enabled, is_reference in rows
        ]

    @noticing_damage()
    def catalogue_layout(self) -> Layout | None:
        """How a backlog is read: as the latest catalogue in use, preferring class numbers.

        The library's own come before reference records.
        """
        corpora = sorted(self.load(CorpusKind.CATALOGUE), key=lambda each: not each.is_reference)
        used = [each.catalogue_layout for each in corpora if each.enabled]
        if started := self._value("scheme", ""):
            used.insert(0, Layout.from_json(started))
        numbered = [layout for layout in used if layout.rules.is_numbered]
        classed = [layout for layout in used if layout.label]  # Others give only subjects.
        return (numbered or classed or used)[-1] if used else None

    def start_with(self, layout: Layout) -> None:
        """The scheme and depth of a project that has no catalogue to take them from."""
        if self._value("scheme", "") != layout.to_json():
            self._set_value("scheme", layout.to_json())
            self._mark_changed()

    def save(self, corpus: Corpus) -> int:
        findings = json.dumps(asdict(corpus.findings))
        values = (
            corpus.kind,
            to_stored(corpus.path),
            corpus.layout,
            corpus.digest,
            findings,
            corpus.is_reference,
        )
        columns, marks = (
            "(kind, path, layout, digest, findings, is_reference)",
            "(?, ?, ?, ?, ?, ?)",
        )
        if corpus.id:
            query = f"UPDATE corpora SET {columns} = {marks} WHERE id = ? RETURNING id"
            saved = self._write(query, *values, corpus.id)
        else:
            saved = self._write(
                f"INSERT INTO corpora {columns} VALUES {marks} RETURNING id", *values
            )
        if not saved:
            raise Cancelled  # It was removed while it was being read, and must not come back.
        return int(saved[0][0])

    def enable(self, corpus_id: int, enabled: bool) -> bool:
        """Returns whether that changed anything."""
        query = "UPDATE corpora SET enabled = ?1 WHERE id = ?2 AND enabled != ?1 RETURNING id"
        if switched := bool(self._write(query, enabled, corpus_id)):
            self._mark_changed()
        return switched

    def delete(self, corpus_id: int) -> None:
        self._write("DELETE FROM examples WHERE corpus_id = ?", corpus_id)
        self._write("DELETE FROM headed_records WHERE corpus_id = ?", corpus_id)
        self._write("DELETE FROM class_folders WHERE corpus_id = ?", corpus_id)
        self._write("DELETE FROM corpora WHERE id = ? AND id != ?", corpus_id, DECISIONS_CORPUS)

    def class_folders(self) -> list[tuple[int, int, bytes]]:
        """The corpus, class and path of each. A merged class's own folder comes first."""
        return self._rows(
            "SELECT corpus_id, class_id, path FROM class_folders"
            " JOIN classes ON classes.id = class_id ORDER BY same_as IS NOT NULL, corpus_id, path"
        )

    def save_class_folders(self, corpus_id: int, class_ids: Mapping[bytes, int]) -> None:
        query = "SELECT path, class_id FROM class_folders WHERE corpus_id = ?"
        if class_ids != dict(self._rows(query, corpus_id)):
            self._write("DELETE FROM class_folders WHERE corpus_id = ?", corpus_id)
            self._write_many(
                "INSERT INTO class_folders (corpus_id, path, class_id) VALUES (?, ?, ?)",
                [(corpus_id, *pair) for pair in class_ids.items()],
            )
            self._mark_changed()
