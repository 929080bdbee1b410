"""What the methods ask of an encoder."""

from collections.abc import Sequence
from typing import Protocol

from shelver_engine.arrays import Floats
from shelver_engine.progress import Progress


class TextEncoder(Protocol):
    """Gives texts their meaning vectors. A project's encoder keeps them, so asking is cheap."""

    @property
    def fingerprint(self) -> str:
        """Equal for encoders that give the same vectors."""

    @property
    def multilingual(self) -> bool:
        """Otherwise it reads English, a little of what looks like it, and no other script."""

    def encode(self, texts: Sequence[str], progress: Progress) -> Floats:
        """(n, d) unit vectors, each independent of the rest of the batch."""
