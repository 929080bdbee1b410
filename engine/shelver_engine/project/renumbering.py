"""Keeping all of a project's class numbers at one depth.

Otherwise 510 would be general mathematics in one corpus, and all of 510 to 519 in another.
"""

from dataclasses import replace
from functools import cache
from sqlite3 import Connection

from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.project.classes import class_ids
from shelver_engine.project.corpora import Kind, load_corpora, save_corpus
from shelver_engine.project.entries import Standing
from shelver_engine.project.file import Project
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import mark_changed
from shelver_engine.vocabulary.schemes import as_range, at_depth

_TOO_BROAD = "Its class is too broad for the project's depth."


def renumber(project: Project, before: Layout | None, after: Layout, progress: Progress) -> None:
    """Bring the decisions, and the other catalogues of the scheme, to the depth of `after`."""
    with project.database.transaction() as connection:
        for corpus in load_corpora(project, Kind.CATALOGUE):
            own = corpus.catalogue_layout
            if own.scheme == after.scheme and own.depth != after.depth:
                _Cut(connection, own, after).examples(corpus.id, progress)
                layout = replace(own, depth=after.depth).to_json()
                save_corpus(
                    project,
                    corpus,
                    corpus.kind,
                    corpus.path,
                    layout,
                    corpus.findings,
                    corpus.digest,
                )
                mark_changed(project)
        if before and (before.scheme, before.depth) != (after.scheme, after.depth):
            cut = _Cut(connection, before, after)
            cut.examples(DECISIONS_CORPUS, progress)
            cut.decisions(progress)
            mark_changed(project)


class _Cut:
    """What a class said at the old depth is kept as its number, so that going back restores it."""

    def __init__(self, connection: Connection, before: Layout, after: Layout) -> None:
        self._connection = connection
        self._before = before
        self._after = after
        self._class_id = cache(lambda label: class_ids(connection, [label])[label])

    def _number(self, call_number: str, name: str) -> tuple[str, str | None] | None:
        """The number and its new class, if it reaches that deep. None for a plain name."""
        scheme, before = self._after.scheme or "", self._before
        number = call_number or as_range(name, before.scheme, before.depth)
        if at_depth(number, scheme, 1) is None:
            return None
        return number, at_depth(number, scheme, self._after.depth)

    def examples(self, corpus_id: int, progress: Progress) -> None:
        rows = self._connection.execute(
            "SELECT examples.id, call_number, name FROM examples"
            " JOIN classes ON classes.id = class_id"
            " WHERE corpus_id = ? AND (standing = ? OR reason = ?)",
            (corpus_id, Standing.EXAMPLE, _TOO_BROAD),
        ).fetchall()
        for example_id, call_number, name in rows:
            progress.check()
            if cut := self._number(call_number, name):
                number, label = cut
                # For a corrected example, what the source says at this depth is not known.
                self._connection.execute(
                    "UPDATE examples SET class_id = :class, call_number = :number,"
                    " found_class_id = iif(found_class_id = class_id, :class, NULL),"
                    " standing = :standing, reason = :reason WHERE id = :id",
                    {
                        "class": self._class_id(label or number),
                        "number": number,
                        "standing": Standing.EXAMPLE if label else Standing.UNUSABLE,
                        "reason": None if label else _TOO_BROAD,
                        "id": example_id,
                    },
                )

    def decisions(self, progress: Progress) -> None:
        """A bulk decision that is too broad now is dropped, so its item gets a suggestion again."""
        rows = self._connection.execute(
            "SELECT item_id, call_number, name, by_person FROM decisions"
            " JOIN classes ON classes.id = class_id"
        ).fetchall()
        for item_id, call_number, name, by_person in rows:
            progress.check()
            if cut := self._number(call_number, name):
                number, label = cut
                if label or by_person:
                    self._connection.execute(
                        "UPDATE decisions SET class_id = ?, call_number = ? WHERE item_id = ?",
                        (self._class_id(label or number), number, item_id),
                    )
                else:
                    self._connection.execute("DELETE FROM decisions WHERE item_id = ?", [item_id])
