"""Carrying one document, with its companions, so that a whole copy exists at every moment.

Within a disk that is a rename. Across disks, and for a copy, three working names tell a
later start how far the work had come:

    .part   beside the target: a copy being written. It gets its name once flushed and verified.
    .held   beside the source: the original, out of other programs' way for a last comparison.
    .spent  beside the source: the original, known to equal its copy, and being deleted.
"""

import errno
import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.filing import disk
from shelver_engine.filing.content import content_digest, holds
from shelver_engine.filing.names import places
from shelver_engine.filing.reasons import reason
from shelver_engine.progress import Progress
from shelver_engine.working_files import PREFIX

_MARK_LENGTH = 16
WORKING_NAME_LENGTH = len(PREFIX) + _MARK_LENGTH + len(".spent")


class Changed(ShelverError):
    def __init__(self) -> None:
        super().__init__("The file was changed in the meantime, so it was left where it is.")


class Unsettled(ShelverError):
    """Work stopped half way and could not be taken back. The journal keeps it for `settle`."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Shelver will look again when the project is next opened.")


@dataclass(frozen=True, slots=True)
class Part:
    source: Path
    target: Path
    digest: bytes


def carry(parts: Sequence[Part], token: str, progress: Progress, *, copy: bool) -> None:
    """Move or copy all of the parts. After an error all of them are as they were."""
    renamed: list[Part] = []
    copied: list[Part] = []
    try:
        for part in parts:
            if not copy and _rename(part):
                renamed.append(part)
            else:
                _copy(part, token, progress)
                copied.append(part)
        if copied and not copy:
            disk.flush_folder(copied[0].target.parent)
            discard({part.source: part.digest for part in copied}, token, progress)
    except Unsettled:
        raise
    except (OSError, ShelverError, Cancelled):
        try:
            for part in renamed:
                disk.rename_new(part.target, part.source)
            spare = {part.target: part.digest for part in copied if os.path.lexists(part.source)}
            discard(spare, token, Progress())
        except (OSError, ShelverError) as error:
            raise Unsettled(reason(error)) from error
        raise


def discard(digests: dict[Path, bytes], token: str, progress: Progress) -> None:
    """Delete all of the paths if each has the content given for it, and otherwise none."""
    try:
        for path, digest in digests.items():
            disk.rename_new(path, _working(path, token, "held"))
            if not holds(_working(path, token, "held"), digest, progress):
                raise Changed
    except (OSError, ShelverError, Cancelled):
        try:
            _put_back(list(digests), token)
        except OSError as error:
            raise Unsettled(reason(error)) from error
        raise
    try:
        _spend(list(digests), token)
    except OSError as error:
        raise Unsettled(reason(error)) from error


def sweep(paths: Sequence[Path], token: str) -> None:
    """Clear away the working files that an interruption left beside a document's paths."""
    for path in paths:
        disk.erase(_working(path, token, "part"))
    if any(os.path.lexists(_working(path, token, "spent")) for path in paths):
        _spend(paths, token)
    else:
        _put_back(paths, token)


def settle(parts: Sequence[Part], token: str, *, copy: bool) -> bool:
    """Finish or take back an interrupted `carry`. True if the document is now at its target."""
    progress = Progress()
    sweep([part.source for part in parts], token)
    sweep([part.target for part in parts], token)
    arrived: list[Part] = []
    doubled: list[Part] = []
    for part in parts:
        if not os.path.lexists(part.source):
            if not os.path.lexists(part.target):
                _require_folders(part)
                continue
            arrived.append(part)
        elif holds(part.target, part.digest, progress):
            (doubled if holds(part.source, part.digest, progress) else arrived).append(part)
        elif part.target.exists() and disk.is_empty(part.target):
            disk.remove_empty(part.target)  # The first half of a rename in two steps.
    if len(arrived) + len(doubled) == len(parts):
        if doubled and not copy:
            disk.flush_folder(doubled[0].target.parent)
            discard({part.source: part.digest for part in doubled}, token, progress)
        return True
    discard({part.target: part.digest for part in doubled}, token, progress)
    back = [
        Part(part.target, part.source, content_digest(part.target, progress))
        for part in arrived
        if not os.path.lexists(part.source)
    ]
    carry(back, token, progress, copy=False)
    return False


def _require_folders(part: Part) -> None:
    if not (part.source.parent.is_dir() and part.target.parent.is_dir()):
        raise ShelverError("The file's folder cannot be found. Is its disk connected?")


def _working(path: Path, token: str, stage: str) -> Path:
    mark = hashlib.sha256(token.encode() + os.fsencode(path.name)).hexdigest()[:_MARK_LENGTH]
    return path.with_name(f"{PREFIX}{mark}.{stage}")


def _rename(part: Part) -> bool:
    """False if the target is on another disk."""
    try:
        disk.rename_new(part.source, part.target)
    except OSError as error:
        if error.errno == errno.EXDEV:
            return False
        raise
    return True


def _copy(part: Part, token: str, progress: Progress) -> None:
    partial = _working(part.target, token, "part")
    try:
        disk.copy_new(part.source, partial, progress)
        if not holds(partial, part.digest, progress):
            if not holds(part.source, part.digest, progress):
                raise Changed
            raise ShelverError("The copy differs from the original. The disk may be faulty.")
        disk.rename_new(partial, part.target)
    except (OSError, ShelverError, Cancelled):
        with suppress(OSError):  # The first error is the one to report.
            disk.erase(partial)
        raise


def _put_back(paths: Sequence[Path], token: str) -> None:
    for path in paths:
        held = _working(path, token, "held")
        if not os.path.lexists(held):
            continue
        if path.exists() and (held.samefile(path) or disk.is_empty(held)):
            disk.erase(held)  # The first half of a rename in two steps.
        else:
            options = (place for place, _ in places(path.parent, path.name))
            disk.rename_new(held, next(place for place in options if not os.path.lexists(place)))


def _spend(paths: Sequence[Path], token: str) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            _working(path, token, "held").replace(_working(path, token, "spent"))
    for path in paths:
        disk.erase(_working(path, token, "spent"))
