"""Trained models in the project file. One that is missing, foreign or damaged is made again.

Nothing here loads numpy before a model is read or written, so that "nothing changed" is quick.
"""

import io
import json
import zipfile
from dataclasses import asdict
from typing import TYPE_CHECKING

from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from shelver_engine.store.cache import Origin
from shelver_engine.store.store import Store
from shelver_engine.version import VERSION

if TYPE_CHECKING:
    from shelver_engine.methods.contract import Model

_OPTIONS = "options.json"


def origin_of(revision: int, options: Options, fingerprint: str | None) -> Origin:
    """`fingerprint` is the encoder's. Another release's methods may differ, so it counts too."""
    return Origin(revision, f"{VERSION}\n{json.dumps(asdict(options))}\n{fingerprint or ''}")


def serves(origin: Origin | None, wanted: Origin) -> bool:
    """A model that learnt with an encoder also serves where there is none: it is not replaced."""
    if origin is None or origin.revision != wanted.revision:
        return False
    return wanted.recipe in (origin.recipe, origin.recipe.rpartition("\n")[0] + "\n")


def learnt_with_encoder(origin: Origin) -> bool:
    return not origin.recipe.endswith("\n")


def is_cached(store: Store, method: str, wanted: Origin) -> bool:
    """SQLite does not notice altered bytes inside a value, but the archive's checksums do."""
    if not serves(store.cache.origins().get(method), wanted):
        return False
    try:
        return zipfile.ZipFile(io.BytesIO(store.cache.model(method))).testzip() is None
    except Exception:  # Damage takes many shapes, and each only means training again.
        return False


def save_model(store: Store, model: "Model", origin: Origin, progress: Progress) -> None:
    import numpy as np

    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **model.to_arrays())
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(_OPTIONS, json.dumps(asdict(model.options)))
    store.cache.save_model(model.options.method, origin, file.getbuffer(), progress)


def load_model(store: Store, method: str) -> "tuple[Model, Origin] | None":
    """The method's model or, if it has none yet, the latest of any method."""
    import numpy as np

    from shelver_engine.methods import table

    with store.reading():
        origins = store.cache.origins()
        method = method if method in origins else next(reversed(origins), "")
        if not method or not origins[method].recipe.startswith(f"{VERSION}\n"):
            return None
        file = io.BytesIO(store.cache.model(method))
    try:
        arrays = dict(np.load(file, allow_pickle=False))
        options = Options(**json.loads(arrays.pop(_OPTIONS)))
        return table.load(arrays, options), origins[method]
    except Exception:  # As above.
        return None
