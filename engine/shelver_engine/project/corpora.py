"""The project's sources of examples."""

import json
import operator
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from shelver_engine.catalogue.records import Layout
from shelver_engine.database import noticing_damage
from shelver_engine.errors import Cancelled
from shelver_engine.project.change import Change
from shelver_engine.project.erasing import erase_learning
from shelver_engine.project.file import Project
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import mark_changed
from shelver_engine.stored_paths import from_stored, shown, to_stored


class Kind(StrEnum):
    FOLDER = "folder"
    CATALOGUE = "catalogue"
    DECISIONS = "decisions"


@dataclass(frozen=True)
class FolderLayout:
    depth: int = 1  # How many levels of folders make a class; at 0 the folder itself is one.
    inbox_is_class: bool = False
    watched: tuple[str, ...] = ()  # Folders at the top that are or were the watched inbox.

    def to_json(self) -> str:
        return json.dumps(asdict(self))


@dataclass(frozen=True)
class Findings:
    """What the latest scan noticed."""

    notes: tuple[str, ...] = ()
    deepest: int = 0  # The most levels of folders above any document.
    piles: tuple[str, ...] = ()  # Folders such as "Inbox", which were not taken as classes.


@dataclass(frozen=True)
class Corpus:
    id: int
    kind: Kind
    path: Path
    enabled: bool
    layout: str  # JSON, of the type that suits the kind.
    digest: bytes | None  # Of what was last read, so that an unchanged corpus is not read again.
    findings: Findings

    @property
    def name(self) -> str:
        return "Your decisions" if self.kind is Kind.DECISIONS else shown(self.path.name)

    @property
    @noticing_damage()
    def folder_layout(self) -> FolderLayout:
        values = json.loads(self.layout)
        typed = {"depth": operator.index(values["depth"]), "watched": tuple(values["watched"])}
        return FolderLayout(**values | typed)

    @property
    @noticing_damage()
    def catalogue_layout(self) -> Layout:
        return Layout.from_json(self.layout)


@noticing_damage()
def load_corpora(project: Project, kind: Kind | None = None) -> list[Corpus]:
    rows = project.database.rows(
        "SELECT id, kind, path, enabled, layout, digest, findings FROM corpora"
        " WHERE kind = coalesce(?, kind) ORDER BY id = ?, id",
        (kind, DECISIONS_CORPUS),
    )
    return [
        Corpus(
            row[0], Kind(row[1]), from_stored(row[2]), bool(row[3]), row[4], row[5], _parse(row[6])
        )
        for row in rows
    ]


def _parse(findings: str) -> Findings:
    stored = json.loads(findings)
    return Findings(
        tuple(stored.get("notes", ())), stored.get("deepest", 0), tuple(stored.get("piles", ()))
    )


@noticing_damage()
def catalogue_layout(project: Project) -> Layout | None:
    """How a backlog is read: as the latest catalogue in use, preferring one of class numbers."""
    used = [each.catalogue_layout for each in load_corpora(project, Kind.CATALOGUE) if each.enabled]
    numbered = [layout for layout in used if layout.scheme != "plain"]
    return (numbered or used)[-1] if used else None


def save_corpus(
    project: Project,
    known: Corpus | None,
    kind: Kind,
    path: Path,
    layout: str,
    findings: Findings,
    digest: bytes | None = None,
) -> int:
    values = (to_stored(path), layout, digest, json.dumps(asdict(findings)))
    with project.database.transaction() as connection:
        if known is None:
            query = "INSERT INTO corpora (kind, path, layout, digest, findings) VALUES (?,?,?,?,?)"
            return connection.execute(query, (kind, *values)).lastrowid or 0
        query = "UPDATE corpora SET (path, layout, digest, findings) = (?, ?, ?, ?) WHERE id = ?"
        if not connection.execute(query, (*values, known.id)).rowcount:
            raise Cancelled  # It was removed while it was being read, and must not come back.
        return known.id


def enable_corpus(project: Project, corpus_id: int, enabled: bool) -> Change:
    with project.database.transaction() as connection:
        query = "UPDATE corpora SET enabled = ? WHERE id = ? AND enabled != ?"
        switched = bool(connection.execute(query, (enabled, corpus_id, enabled)).rowcount)
        if switched:
            mark_changed(project)
    return Change(lambda: enable_corpus(project, corpus_id, enabled != switched))


def remove_corpus(project: Project, corpus_id: int) -> Change:
    """Erase the corpus from the project. Its files are not touched."""
    with project.database.transaction() as connection:
        connection.execute("DELETE FROM examples WHERE corpus_id = ?", [corpus_id])
        connection.execute("DELETE FROM class_folders WHERE corpus_id = ?", [corpus_id])
        if corpus_id != DECISIONS_CORPUS:
            connection.execute("DELETE FROM corpora WHERE id = ?", [corpus_id])
        erase_learning(project)
    return Change()
