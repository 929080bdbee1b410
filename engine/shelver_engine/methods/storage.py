"""The parts of a model that are not arrays already, as plain arrays and back."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from shelver_engine.analysis.terms import Sparse
from shelver_engine.analysis.words import RULES_VERSION, Analysis
from shelver_engine.arrays import Arrays
from shelver_engine.errors import ShelverError


def names_to_array(names: Sequence[Sequence[str]]) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(list(names)).encode(), np.uint8)


def names_from_array(stored: NDArray[np.uint8]) -> tuple[str, ...]:
    return tuple(json.loads(stored.tobytes()))


def narrowed(values: NDArray[Any]) -> NDArray[Any]:
    """Whole numbers that are not negative, in the smallest type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


def analysis_to_arrays(analysis: Analysis) -> Arrays:
    return {
        "analysis.rules": np.array([RULES_VERSION, analysis.stemming], np.int64),
        "analysis.language": names_to_array([analysis.language]),
        "analysis.dropped": names_to_array(sorted(analysis.dropped)),
    }


def analysis_from_arrays(arrays: Arrays) -> Analysis:
    version, stemming = arrays["analysis.rules"].tolist()
    if version != RULES_VERSION:
        raise ShelverError("This model was made by another version of Shelver. Train it again.")
    (language,) = names_from_array(arrays["analysis.language"])
    dropped = frozenset(names_from_array(arrays["analysis.dropped"]))
    return Analysis(language, bool(stemming), dropped)


def counts_to_arrays(counts: Sparse, prefix: str) -> Arrays:
    return {
        f"{prefix}.values": narrowed(counts.data),
        f"{prefix}.columns": narrowed(counts.indices),
        f"{prefix}.starts": narrowed(counts.indptr),
    }


def counts_from_arrays(arrays: Arrays, prefix: str, width: int) -> Sparse:
    values = arrays[f"{prefix}.values"].astype(np.float32)
    columns, starts = (
        arrays[f"{prefix}.{name}"].astype(np.int32) for name in ("columns", "starts")
    )
    counts = sparse.csr_array((values, columns, starts), shape=(len(starts) - 1, width))
    # scipy's compiled code trusts the indices, and these come from a file.
    counts.check_format()
    return counts
