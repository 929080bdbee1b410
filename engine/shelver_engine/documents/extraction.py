"""Turns files into text: one `Reading` for each, whatever goes wrong."""

import stat
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from shelver_engine.documents.formats import (
    TEXT,
    Format,
    claimed_format,
    format_by_content,
    has_signature,
)
from shelver_engine.documents.packages import main_file
from shelver_engine.documents.parsing import parse
from shelver_engine.documents.reading import (
    Reading,
    Unreadable,
    failure_reason,
)
from shelver_engine.documents.skipping import CLUTTER, is_clutter, reason_to_skip
from shelver_engine.documents.workers import Failure, Workers
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown

TIME_LIMIT_SECONDS = 120.0

# Plain text up to this size is read sooner than it could be sent to a worker and back.
_SMALL_TEXT_BYTES = 1_000_000
# How far the other workers may run ahead of a slow file. It bounds the text that is held.
_LOOK_AHEAD = 256


def read_documents(paths: Sequence[Path], language: str, progress: Progress) -> Iterator[Reading]:
    """A reading for every path, in order. `language` is a Snowball stemmer's name, or "other".

    Workers live until the iterator is exhausted, cancelled or closed.
    """
    with Workers[Reading](TIME_LIMIT_SECONDS) as workers:
        ahead: deque[Reading | None] = deque()
        for number, path in enumerate(paths):
            progress.report("Reading documents", number, len(paths))
            for ticket in range(number + len(ahead), min(number + _LOOK_AHEAD, len(paths))):
                progress.check()
                ahead.append(_begin(paths[ticket], language, ticket, workers))
            outcome = ahead.popleft() or workers.result(
                number, progress, partial(progress.report, done=number, total=len(paths))
            )
            if isinstance(outcome, Failure):
                outcome = Reading(path, "", outcome.reason, retry=True)
            yield outcome


def _begin(path: Path, language: str, ticket: int, workers: Workers[Reading]) -> Reading | None:
    """The reading if it can be had at once. Otherwise None, and a worker has the file."""
    try:
        source = main_file(path)
        size = _size_of_document(source)
        if size == 0:
            return Reading(path, "", note="The file is empty.")
        claimed = claimed_format(source)
        if claimed is None:
            raise Unreadable(_unsupported(f"“{shown(path.suffix)}”"))
        if size > claimed.max_megabytes * 1_000_000:
            raise Unreadable(f"The file is too large: the limit is {claimed.max_megabytes} MB.")
        if claimed is TEXT and size <= _SMALL_TEXT_BYTES:
            data = source.read_bytes()
            if not has_signature(data):
                return parse(path, data, TEXT, language)
    except OSError as error:
        return Reading(path, "", failure_reason(error), retry=True)
    except Unreadable as error:
        return Reading(path, "", str(error), retry=error.retry)
    workers.submit(ticket, partial(_read_in_worker, path, source.absolute(), claimed, language))
    return None


def _size_of_document(path: Path) -> int:
    """The file's size. Refuses what must not be opened, for callers that did not walk."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable(
            _unsupported(f"“{shown(path.suffix)}” package" if path.suffix else "folder")
        )
    if is_clutter(path.name):
        raise Unreadable(CLUTTER)
    if reason := reason_to_skip(path.name, status):
        raise Unreadable(reason, retry=True)  # A placeholder keeps its size and time once fetched.
    return status.st_size


def _unsupported(kind: str) -> str:
    return f"Unsupported type of file: {kind}. If it is a document, save a copy as PDF."


def _read_in_worker(path: Path, source: Path, claimed: Format, language: str) -> Reading:
    try:
        data = source.read_bytes()
    except OSError as error:
        return Reading(path, "", failure_reason(error), retry=True)
    return parse(path, data, format_by_content(data, claimed), language)
