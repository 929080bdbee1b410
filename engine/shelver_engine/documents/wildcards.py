"""Wildcards in a path, which the shells of Windows leave to each program."""

import glob
import os
from pathlib import Path

from shelver_engine.documents.skipping import is_hidden
from shelver_engine.errors import ShelverError
from shelver_engine.stored_paths import shown


def matching(pattern: Path) -> list[Path]:
    """What * and ? stand for, without hidden files. A path that has neither stands for itself."""
    written = os.fspath(pattern)
    if not {"*", "?"} & set(written.removeprefix(pattern.drive)):  # A drive may read \\?\C:.
        return [pattern]
    # Square brackets are common in names, and no wildcard on Windows.
    found = map(Path, sorted(glob.glob(written.replace("[", "[[]"))))  # noqa: PTH207
    visible = [path for path in found if not is_hidden(path.name, path.lstat())]
    if not visible:
        raise ShelverError(f"Nothing matches {shown(pattern)}.")
    return visible
