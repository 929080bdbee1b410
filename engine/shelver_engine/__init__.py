"""Shelver's engine: everything but the window."""

import os

__version__ = "1.0.0"

# The engine spreads large work over the cores itself. OpenBLAS's own threads spin while they wait,
# which made small matrices several times slower on a busy computer. It reads this when it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
