"""The encoder's vectors in the project file, so that each text is encoded once."""

from collections.abc import Mapping, Sequence

from shelver_engine.project.file import Project
from shelver_engine.project.settings import erasures

_KEYS_PER_QUERY = 500


class ProjectVectors:
    """A `VectorStore` for one job. Unless told to `keep`, new vectors stay in memory."""

    def __init__(self, project: Project, fingerprint: str, keep: bool) -> None:
        self._project = project
        self._fingerprint = fingerprint
        self._keep = keep and project.writable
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
        with self._project.database.transaction() as connection:
            if self._keep and erasures(self._project) == self._erasures:
                connection.executemany(
                    "INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)",
                    [(self._fingerprint, *pair) for pair in vectors.items()],
                )
            else:
                self._unkept.update(vectors)
