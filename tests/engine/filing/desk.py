"""A pile, a destination and a journal to try filing on."""

import errno
import os
import sqlite3
import sys
from pathlib import Path

import pytest

from shelver_engine.filing import disk, filer
from shelver_engine.filing.content import content_digest
from shelver_engine.filing.plan import Request, make_plan
from shelver_engine.progress import Progress
from shelver_engine.store.database import Database
from shelver_engine.store.journal import JournalTable
from shelver_engine.store.schema import SCHEMA

LONG_AGO = 1_500_000_000_123_456_000


def write(path, text=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(os.fsencode(str(path) if text is None else text))
    os.utime(path, ns=(LONG_AGO, LONG_AGO))
    return path


def texts(folder):
    """Every file below the folder, hidden ones too, with its content."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): os.fsdecode(path.read_bytes()) for path in files}


def snapshot(folder):
    """Folders, and files with their bytes and modification times."""
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) if path.is_file() else None
        for path in folder.rglob("*")
    }


def failing(code):
    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    return fail


def imitate(kind, patch, root):
    """Make the disk behave like another kind. `patch` is `setattr`, or monkeypatch's."""
    if kind == "other disk":
        rename = disk._rename_exclusively

        def rename_within_a_disk(source, target):
            if source.is_relative_to(root) != target.is_relative_to(root):
                failing(errno.EXDEV)()
            rename(source, target)

        patch(disk, "_rename_exclusively", rename_within_a_disk)
    if kind in ("links only", "no links"):
        if sys.platform == "win32":
            pytest.skip("On Windows every disk renames without replacing.")
        patch(disk, "_rename_exclusively", failing(errno.EINVAL))
    if kind == "no links":
        patch(os, "link", failing(errno.EPERM))


class Desk:
    def __init__(self, home, root=None):
        self.home = home
        self.pile = home / "pile"
        self.root = root or home / "sorted"
        self.pile.mkdir(parents=True, exist_ok=True)
        self.root.mkdir(exist_ok=True)
        self._open()

    def _open(self):
        path = self.home / "journal.db"
        new = not path.exists()
        self.connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self.connection.execute("PRAGMA synchronous = OFF")
        if new:
            self.connection.executescript(SCHEMA)
        self.journal = JournalTable(Database(self.connection))

    def record_export(self, path, summary):
        self.journal.record_export(path, content_digest(path, Progress()), summary)

    def close(self):
        self.connection.close()

    def restart(self):
        self.close()
        self._open()
        return filer.reconcile(self.journal)

    def put(self, name, text=None):
        return write(self.pile / name, text)

    def put_page(self, name, text="page"):
        self.put(f"{name}_files/picture.png", f"picture of {text}")
        return self.put(f"{name}.html", f'<img src="{Path(name).name}_files/picture.png">{text}')

    def plan(self, sources, label="Tax", copy=False):
        requests = [Request(number, source, label) for number, source in enumerate(sources)]
        return make_plan(requests, self.root, copy, Progress())

    def apply(self, plan, progress=None):
        return filer.apply(plan, self.journal, progress or Progress())

    def sort(self, sources, label="Tax", copy=False):
        return self.apply(self.plan(sources, label, copy))

    def undo(self, **which):
        return filer.undo(self.journal, Progress(), **which)
