"""The encoder's vectors in the project file, so that each text is encoded once."""

from collections.abc import Mapping, Sequence

from shelver_engine.project.erasing import HELD
from shelver_engine.project.file import Project
from shelver_engine.project.settings import erasures

_KEYS_PER_QUERY = 500


class ProjectVectors:
    """A `VectorStore` for one job. The vector of a text that the project lacks stays in memory.

    `keep_all` is for training, whose other texts are the names and descriptions of classes.
    """

    def __init__(self, project: Project, fingerprint: str, keep_all: bool) -> None:
        self._project = project
        self._fingerprint = fingerprint
        self._keep_all = keep_all
        self._erasures = erasures(project)
        self._unkept: dict[bytes, bytes] = {}

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {key: self._unkept[key] for key in keys if key in self._unkept}
        for start in range(0, len(keys), _KEYS_PER_QUERY):
            some = keys[start : start + _KEYS_PER_QUERY]
            marks = ", ".join("?" * len(some))
            query = f"SELECT digest, vector FROM vectors WHERE encoder = ? AND digest IN ({marks})"
            found.update(self._project.database.rows(query, [self._fingerprint, *some]))
        return found

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        project = self._project
        with project.database.transaction() as connection:
            keep_all = self._keep_all and erasures(project) == self._erasures
            query = (
                f"REPLACE INTO vectors SELECT ?, digest, ? FROM (SELECT ? AS digest) AS asked"
                f" WHERE ? OR {HELD}"
            )
            for key, vector in vectors.items():
                values = (self._fingerprint, vector, key, keep_all)
                if not (project.writable and connection.execute(query, values).rowcount):
                    self._unkept[key] = vector
