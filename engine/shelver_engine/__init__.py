"""Shelver's engine: everything but the window. docs/scripting.md shows how to use it.

`Project` and its values load on first use, so that a window or a worker starts without them.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shelver_engine.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        return getattr(import_module("shelver_engine.api"), name)


# The engine spreads large work over the cores itself. OpenBLAS's own threads spin while they wait,
# which made small matrices several times slower on a busy computer. It reads this when it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
