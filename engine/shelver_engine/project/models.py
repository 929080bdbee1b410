"""Trained models in the project file, as plain arrays."""

import json
from dataclasses import asdict, dataclass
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
            "INSERT INTO models VALUES (NULL, ?, ?, ?, ?)",
            (options.method, origin.revision, origin.recipe, json.dumps(asdict(options))),
        ).lastrowid
        for name, array in arrays.items():
            data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
            head = (model_id, name, array.dtype.str, json.dumps(array.shape))
            for start in range(0, max(len(data), 1), _PIECE_BYTES):
                progress.report("Saving the model")
                connection.execute(
                    "INSERT INTO model_arrays VALUES (?, ?, ?, ?, ?, ?)",
                    (*head, start, data[start : start + _PIECE_BYTES]),
                )


def load_model(project: Project, method: str) -> "tuple[Model, Origin] | None":
    """The method's model or, if it has none yet, the latest of any method."""
    import numpy as np

    from shelver_engine.methods import table

    arrays: dict[str, Any] = {}
    with project.database.connected() as connection:
        head = connection.execute(
            "SELECT id, revision, recipe, options FROM models ORDER BY method = ? DESC, id DESC",
            [method],
        ).fetchone()
        if head is None:
            return None
        query = "SELECT name, type, shape, start, data FROM model_arrays WHERE model_id = ?"
        try:
            for name, kind, shape, start, data in connection.execute(query, [head[0]]):
                if name not in arrays:
                    arrays[name] = np.zeros(json.loads(shape), kind)
                # numpy refuses this view of an array of objects, so only plain data gets in.
                arrays[name].reshape(-1).view(np.uint8).data[start : start + len(data)] = data
            model = table.load(arrays, Options(**json.loads(head[3])))
        except (KeyError, TypeError, ValueError) as error:
            raise ShelverError("The project's model is damaged. Train it again.") from error
    return model, Origin(*head[1:3])
