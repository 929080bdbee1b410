"""Writing a file so that it appears whole or not at all, and harms no other."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from shelver_engine.errors import ShelverError
from shelver_engine.working_files import draft_in


def check_writable(target: Path, replace: bool) -> None:
    try:
        if target.is_dir():
            raise ShelverError(f"{target} is a folder. Name a file to write.")
        if not target.parent.is_dir():
            raise ShelverError(f"There is no folder {target.parent} to write {target.name} into.")
        if os.path.lexists(target) and not replace:
            raise ShelverError(
                f"{target} already exists. Choose another name, or have it replaced."
            )
        if not os.access(target if target.exists() else target.parent, os.W_OK):
            raise ShelverError(f"{target} cannot be written: it or its folder is read-only.")
    except OSError as error:
        raise _unwritable(target, error) from error


@contextmanager
def new_file(target: Path, replace: bool) -> Iterator[BinaryIO]:
    check_writable(target, replace)
    draft = draft_in(target.parent)
    try:
        with draft.open("xb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        check_writable(target, replace)  # A long export leaves time for a file to appear.
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise _unwritable(target, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _unwritable(target: Path, error: OSError) -> ShelverError:
    hint = " It may be open in another program." if isinstance(error, PermissionError) else ""
    return ShelverError(f"{target} cannot be written: {error.strerror}.{hint}")
