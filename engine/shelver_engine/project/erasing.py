"""Erasing what was derived from texts that have left the project."""

from collections.abc import Collection

from shelver_engine.project.classes import CLASSES_USED
from shelver_engine.project.file import Project
from shelver_engine.project.settings import mark_changed, mark_erased

# Whether the project holds a text. It follows a row with a `digest`, which is named `asked`.
HELD = """(
    EXISTS (SELECT 1 FROM examples WHERE examples.digest = asked.digest AND text != '')
    OR EXISTS (SELECT 1 FROM items WHERE items.digest = asked.digest))"""


def erase_vectors(project: Project, digests: Collection[bytes]) -> None:
    """Of these texts, unless the project still holds them elsewhere."""
    with project.database.transaction() as connection:
        query = f"DELETE FROM vectors AS asked WHERE digest = ? AND NOT {HELD}"
        connection.executemany(query, zip(digests))
        if digests:
            mark_erased(project)


def erase_learning(project: Project) -> None:
    """After examples were removed: models hold their words and vectors too."""
    with project.database.transaction() as connection:
        connection.execute("DELETE FROM model_arrays")
        connection.execute("DELETE FROM models")
        dropped = connection.execute(
            f"""WITH used (id) AS ({CLASSES_USED})
            DELETE FROM classes WHERE coalesce(same_as, id) NOT IN
                (SELECT coalesce(same_as, id) FROM classes JOIN used USING (id))
            RETURNING key"""
        ).fetchall()
        connection.executemany("DELETE FROM descriptions WHERE key = ?", dropped)
        # Those of class names and descriptions go too.
        connection.execute(f"DELETE FROM vectors AS asked WHERE NOT {HELD}")
        mark_erased(project)
        mark_changed(project)
