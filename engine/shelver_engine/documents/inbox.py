"""A watched folder, whose documents are handed over once they are whole."""

import os
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from shelver_engine.documents.walk import Found, Skipped, walk
from shelver_engine.progress import Progress

STEADY_SECONDS = 3.0
PATIENCE_SECONDS = 120.0

# How a finished file ends, by how it begins.
_ENDINGS = {b"%PDF": b"%%EOF", b"{\\rtf": b"}", b"\xff\xd8\xff": b"\xff\xd9", b"\x89PNG": b"`\x82"}
_GLANCE_BYTES = 1024


class FolderWatch:
    """Call `poll` about once a second, from one thread at a time."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.folder = folder
        # What the latest poll passed over; the folder itself if it is missing or unreadable.
        self.skipped: tuple[Skipped, ...] = ()
        # Whether a document went before the latest poll. Before the first, any may have.
        self.has_lost_any = False
        self._polled = False
        self._clock = clock
        self._steady_since: dict[Found, float] = {}
        self._handed_over: set[Found] = set()

    def poll(self, progress: Progress | None = None) -> list[Found]:
        """The documents that are new or changed, and have become whole since the last call.

        One that stops growing without its proper ending is handed over after a longer wait,
        so that the user learns what is wrong with it.
        """
        listing = walk([self.folder], progress or Progress())
        self.skipped = listing.skipped
        now = self._clock()
        self._steady_since = {
            found: self._steady_since.get(found, now) for found in listing.documents
        }
        # A share that drops out for a moment must not make all its files new again.
        before = len(self._handed_over)
        if listing.folders:
            self._handed_over.intersection_update(listing.documents)
        self.has_lost_any = len(self._handed_over) < before or not self._polled
        self._polled = True
        ready = [
            found
            for found, since in self._steady_since.items()
            if found not in self._handed_over
            and now - since >= STEADY_SECONDS
            and (now - since >= PATIENCE_SECONDS or _looks_whole(found))
        ]
        self._handed_over.update(ready)
        return ready


def _looks_whole(found: Found) -> bool:
    try:
        if found.path.is_dir():
            return found.size > 0
        with found.path.open("rb") as file:
            head = file.read(_GLANCE_BYTES)
            if file.seek(0, os.SEEK_END) != found.size:
                return False
            if head.startswith(b"PK\x03\x04"):
                return zipfile.is_zipfile(file)
            file.seek(max(0, found.size - _GLANCE_BYTES))
            tail = file.read().rstrip(b"\0 \t\r\n")
    except OSError:
        return False  # Windows locks a file while it is being written.
    for beginning, ending in _ENDINGS.items():
        if head.startswith(beginning):
            return tail.endswith(ending)
    return any(head)  # Writers first create the file empty, or full of zeros.
