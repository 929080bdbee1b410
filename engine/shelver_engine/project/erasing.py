"""Erasing what was derived from texts that have left the project."""

from shelver_engine.project.file import Project
from shelver_engine.project.settings import mark_changed, mark_erased


def erase_vectors(project: Project) -> None:
    with project.database.transaction() as connection:
        connection.execute(
            "DELETE FROM vectors WHERE digest NOT IN"
            " (SELECT digest FROM examples WHERE text != '' UNION ALL SELECT digest FROM items)"
        )
        mark_erased(project)


def erase_learning(project: Project) -> None:
    """After examples were removed: models hold their words and vectors too."""
    with project.database.transaction() as connection:
        connection.execute("DELETE FROM model_arrays")
        connection.execute("DELETE FROM models")
        connection.execute(
            """WITH used (id) AS (
                SELECT class_id FROM examples UNION SELECT found_class_id FROM examples
                UNION SELECT class_id FROM class_folders UNION SELECT class_id FROM decisions
                UNION SELECT class_id FROM filings UNION SELECT id FROM classes WHERE added
            )
            DELETE FROM classes WHERE coalesce(same_as, id) NOT IN
                (SELECT coalesce(same_as, id) FROM classes JOIN used USING (id))"""
        )
        erase_vectors(project)
        mark_changed(project)
