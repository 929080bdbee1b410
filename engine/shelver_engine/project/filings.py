"""What the project knows of the files that it filed. A move's `item_id` names a filing."""

from dataclasses import dataclass
from pathlib import Path

from shelver_engine.project.classes import ClassBook, load_classes
from shelver_engine.project.file import Project


@dataclass(frozen=True)
class Guesses:
    """The files that Shelver filed without a person's confirmation, and that still stand."""

    by_text: frozenset[tuple[bytes, str]]
    paths: frozenset[Path]
    classes: ClassBook

    def include(self, path: Path, digest: bytes, label: str) -> bool:
        """A guess stays one when renamed or edited, but not when a person changes its class."""
        if not self.paths:
            return False
        return path in self.paths or (digest, self.classes.present(label)) in self.by_text


def standing_guesses(project: Project) -> Guesses:
    classes = load_classes(project)
    query = "SELECT id, digest, class_id FROM filings WHERE NOT by_person"
    guessed = {row[0]: (row[1], classes.names[row[2]]) for row in project.database.rows(query)}
    moves = [move for move in project.journal.filed() if move.item_id in guessed]
    by_text = {guessed[move.item_id] for move in moves if move.item_id}
    return Guesses(frozenset(by_text), frozenset(move.target.resolve() for move in moves), classes)


def filed_items(project: Project) -> dict[int, Path]:
    """Where each filed list item is now."""
    items = dict(project.database.rows("SELECT id, item_id FROM filings WHERE item_id IS NOT NULL"))
    moves = project.journal.filed() if items else []
    return {items[move.item_id]: move.target for move in moves if move.item_id in items}
