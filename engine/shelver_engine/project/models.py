"""Trained models in the project file, as plain arrays."""

import json
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from shelver_engine.errors import ShelverError
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from shelver_engine.project.file import Project

if TYPE_CHECKING:
    from shelver_engine.methods.contract import Model

_PIECE_BYTES = 4_000_000  # Far below SQLite's limit on a value, and quick to copy.


@dataclass(frozen=True)
class Origin:
    """What a model was made from. Two models of the same origin are the same."""

    revision: int
    recipe: str


class DamagedModel(ShelverError):
    def __init__(self) -> None:
        super().__init__("The project's model is damaged. Train it again.")


def stored_origin(project: Project, method: str) -> Origin | None:
    rows = project.database.rows("SELECT revision, recipe FROM models WHERE method = ?", [method])
    return Origin(*rows[0]) if rows else None


def save_model(project: Project, model: "Model", origin: Origin, progress: Progress) -> None:
    """Replace the method's model, and drop those that learnt from older examples."""
    import numpy as np

    arrays = model.to_arrays()
    options = model.options
    with project.database.transaction() as connection:
        connection.execute(
            "DELETE FROM models WHERE method = ? OR revision < ?", (options.method, origin.revision)
        )
        connection.execute("DELETE FROM model_arrays WHERE model_id NOT IN (SELECT id FROM models)")
        model_id = connection.execute(
            "INSERT INTO models VALUES (NULL, ?, ?, ?, ?, NULL)",
            (options.method, origin.revision, origin.recipe, json.dumps(asdict(options))),
        ).lastrowid
        checksum = zlib.crc32(json.dumps(asdict(options)).encode())
        for name, array in arrays.items():
            data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
            head = (name, array.dtype.str, json.dumps(array.shape))
            for start in range(0, max(len(data), 1), _PIECE_BYTES):
                progress.report("Saving the model")
                piece = (*head, start, data[start : start + _PIECE_BYTES])
                checksum = _summed(checksum, piece)
                query = "INSERT INTO model_arrays VALUES (?, ?, ?, ?, ?, ?)"
                connection.execute(query, (model_id, *piece))
        connection.execute("UPDATE models SET checksum = ? WHERE id = ?", (checksum, model_id))


def load_model(project: Project, method: str) -> "tuple[Model, Origin] | None":
    """The method's model or, if it has none yet, the latest of any method."""
    import numpy as np

    from shelver_engine.methods import table

    arrays: dict[str, Any] = {}
    with project.database.connected() as connection:
        head = connection.execute(
            "SELECT method, revision, recipe, options FROM models"
            " ORDER BY method = ? DESC, id DESC",
            [method],
        ).fetchone()
        if head is None:
            return None
        try:
            for name, kind, shape, start, data in _pieces(connection, head[0]):
                if name not in arrays:
                    arrays[name] = np.zeros(json.loads(shape), kind)
                # numpy refuses this view of an array of objects, so only plain data gets in.
                arrays[name].reshape(-1).view(np.uint8).data[start : start + len(data)] = data
            model = table.load(arrays, Options(**json.loads(head[3])))
        except (KeyError, SyntaxError, TypeError, ValueError) as error:
            raise DamagedModel from error
    return model, Origin(*head[1:3])


def drop_damaged_model(project: Project, method: str) -> None:
    """So that it no longer passes for current, and the next training replaces it."""
    with project.database.transaction() as connection:
        try:
            deque(_pieces(connection, method), maxlen=0)
        except DamagedModel:
            connection.execute("DELETE FROM models WHERE method = ?", [method])


def _pieces(connection: Connection, method: str) -> Iterator[Any]:
    """The stored parts of the method's model. At their end, raises if any was altered."""
    query = "SELECT id, CAST(options AS BLOB), checksum FROM models WHERE method = ?"
    for model_id, options, expected in connection.execute(query, [method]).fetchall():
        query = "SELECT name, type, shape, start, data FROM model_arrays WHERE model_id = ?"
        try:
            checksum = zlib.crc32(options)
            for piece in connection.execute(f"{query} ORDER BY rowid", [model_id]):
                checksum = _summed(checksum, piece)
                yield piece
        except TypeError as error:
            raise DamagedModel from error
        if checksum != expected:
            raise DamagedModel


def _summed(checksum: int, piece: Sequence[Any]) -> int:
    """SQLite does not notice altered bytes inside a value, and they would alter the scores."""
    return zlib.crc32(piece[-1], zlib.crc32(ascii(piece[:-1]).encode(), checksum))
