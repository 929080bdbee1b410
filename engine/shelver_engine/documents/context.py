"""What a format's reader is given beside the bytes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.documents.reading import Content
from shelver_engine.documents.recognition.scanner import Scanner


@dataclass(frozen=True)
class Context:
    """A file shares one scanner with all that is attached to it.

    `read_attachment` takes a name and bytes in any format, and gives a gap where it fails.
    `path` is None for an attachment.
    """

    scanner: Scanner
    read_attachment: Callable[[str, bytes], Content]
    path: Path | None
