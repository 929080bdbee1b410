"""The types of numpy's arrays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
# A model as plain data: arrays of numbers or bytes, never of objects.
Arrays = Mapping[str, NDArray[Any]]
