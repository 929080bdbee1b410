"""Noticing that another program, such as a sync client, has replaced the open project file.

The file on the disk is then left alone, and the open version is saved beside it. A file that was
renamed over is still there to be read. One that was overwritten survives in SQLite's cache, which
the check at opening fills.
"""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk
from shelver_engine.filing.content import BLOCK_BYTES, stamp_of
from shelver_engine.stored_paths import shown
from shelver_engine.user_folder import projects_folder

CACHE_BYTES = 128 << 20
_HEADER_BYTES = 100


class Replaced(ShelverError):
    """The project must be opened again before anything more is saved."""


class ReplacementGuard:
    def __init__(self, path: Path, file: BinaryIO, connection: sqlite3.Connection) -> None:
        self._path = path
        self._file = file
        self._connection = connection
        self._verdict = ""
        self.note_written()

    @property
    def has_noticed(self) -> bool:
        return bool(self._verdict)

    def note_written(self) -> None:
        self._stamp = stamp_of(os.fstat(self._file.fileno()))
        self._header = self._read_header()

    def check_before_writing(self) -> None:
        if not self._verdict and not (self._is_in_place() and self._is_as_left()):
            self._verdict = self._save_aside()
        if self._verdict:
            raise Replaced(self._verdict)

    def check_before_commit(self) -> None:
        """A long transaction may have changed the file's time itself, but never its header."""
        if not self._is_in_place() or self._read_header() != self._header:
            self._connection.rollback()
            self._verdict = self._save_aside()
            raise Replaced(self._verdict)

    def check_before_closing(self) -> None:
        if self._path.exists():  # A project that was deleted is not brought back unasked.
            with suppress(ShelverError):
                self.check_before_writing()

    def _read_header(self) -> bytes:
        self._file.seek(0)
        return self._file.read(_HEADER_BYTES)

    def _is_in_place(self) -> bool:
        try:
            return os.path.samestat(self._path.stat(), os.fstat(self._file.fileno()))
        except OSError:
            return False

    def _is_as_left(self) -> bool:
        if stamp_of(os.fstat(self._file.fileno())) == self._stamp:
            return True
        # Backup programs and network shares also set the time of a file that they leave alone.
        with suppress(OSError, sqlite3.Error), disk.private_draft(self._path.parent) as draft:
            self._copy_to(draft)
            if self._read_header() == self._header and self._has_pages_of(draft):
                self.note_written()
                return True
        return False

    def _has_pages_of(self, copy: Path) -> bool:
        with copy.open("rb") as file:
            file.seek(self._file.seek(_HEADER_BYTES))
            while block := file.read(BLOCK_BYTES):
                if block != self._file.read(len(block)):
                    return False
        return True

    def _copy_to(self, draft: Path) -> None:
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            self._connection.backup(copy)

    def _save_aside(self) -> str:
        what = "replaced" if self._path.exists() else "moved or deleted"
        news = f"Another program has {what} {shown(self._path)}, so your last action was not saved."
        status = os.fstat(self._file.fileno())
        if self._stamp[0] > CACHE_BYTES and stamp_of(status) != self._stamp:
            return f"{news} Open the project again to go on with the version that is there now."
        for beside in (True, False):
            with suppress(OSError, sqlite3.Error):
                saved = self._save_in(self._path.parent if beside else projects_folder())
                return f"{news} All before it is kept in {shown(saved)}. Open either to go on."
        # With no verdict on record, the next action tries again.
        raise Replaced(f"{news} Make room on the disk and try again, to keep the open version too.")

    def _save_in(self, folder: Path) -> Path:
        endings = ("" if number == 1 else f" {number}" for number in count(1))
        names = (f"{self._path.stem} (conflict{ending}){self._path.suffix}" for ending in endings)
        target = next(folder / name for name in names if not os.path.lexists(folder / name))
        with disk.private_draft(folder) as draft:
            self._copy_to(draft)
            disk.rename_new(draft, target)
        disk.flush_folder(folder)
        return target
