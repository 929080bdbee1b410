"""From the bytes of a file, and of all that is attached to it, to its reading."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from shelver_engine.documents.context import Context
from shelver_engine.documents.dates.metadata import recorded_date
from shelver_engine.documents.formats import (
    PICTURE,
    TEXT,
    Format,
    format_by_content,
    format_by_name,
    has_signature,
)
from shelver_engine.documents.pictures import read_embedded
from shelver_engine.documents.reading import (
    MAX_CHARACTERS,
    Content,
    Gap,
    Reading,
    Unreadable,
    joined,
)
from shelver_engine.documents.recognition.scanner import Scanner
from shelver_engine.errors import ShelverError

_MAX_NESTING = 8
_MAX_UNPACKED_BYTES = 100_000_000
_MAX_UNPACKED_FILES = 100
# Attachments that say nothing of a mail's subject: signatures, keys, and a saved page's trimmings.
_TRIMMINGS = (".p7s", ".asc", ".sig", ".vcf", ".css", ".js", ".svg", ".ico", ".woff", ".woff2")
# These hold documents that Shelver cannot open. A sound or a program is no document.
_CLOSED = (
    *(".7z", ".rar", ".gz", ".tgz", ".tar", ".p7m", ".pgp", ".gpg", ".dat", ".pages", ".numbers"),
    *(".key", ".xps", ".oxps", ".djvu", ".wpd", ".wps", ".pub", ".one", ".odg", ".ps"),
)

_ODD_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile(
    "\x1b\\[[0-9;]*m"  # A terminal's colour code, which would stick to the next word.
    "|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\ufeff\ufffe\uffff]"
)
_NUMBER = re.compile(r"\d+")


def parse(path: Path, data: bytes, actual: Format, language: str) -> Reading:
    scanner = Scanner(language)
    context = Context(scanner, partial(_read_attachment, scanner, 1), path)
    try:
        content = _read(data, actual, context)
    except ShelverError as error:
        return Reading(path, "", str(error), retry=isinstance(error, Unreadable) and error.retry)
    text = content.text.strip()
    if gap := _main_gap(content):
        return Reading(path, "", _tidy(gap.reason), retry=gap.retry)
    notes = [*content.notes, *scanner.notes(bool(text))]
    notes += [f"A part was left out. {gap.reason}" for gap in content.gaps[:1]]
    if len(text) > MAX_CHARACTERS:
        text = text[:MAX_CHARACTERS]
        notes.append(f"Only the first {MAX_CHARACTERS:,} characters are used.")
    note = _tidy(" ".join(dict.fromkeys(notes))) or None
    return Reading(path, _tidy(text), None, note, date=recorded_date(data, actual.name))


def _main_gap(content: Content) -> Gap | None:
    """The one rule for leftover text: it counts only if it outweighs each part that is unread."""
    if not content.gaps:
        return None
    largest = max(content.gaps, key=lambda gap: gap.characters)
    # A stamp counts once, however many pages it numbers.
    lines = {_NUMBER.sub("0", line.strip()) for line in content.text.splitlines()}
    return largest if sum(map(len, lines)) < largest.characters else None


def _read(data: bytes, actual: Format, context: Context) -> Content:
    try:
        return actual.read(data, context)
    except (ShelverError, MemoryError, ImportError):
        raise  # The last two are not the file's fault.
    except Exception as error:  # Each parser has its own errors, and raises others on odd input.
        raise Unreadable(f"The file is damaged, or is not a real {actual.name} file.") from error


def _read_attachment(scanner: Scanner, depth: int, name: str, data: bytes) -> Content:
    deeper = partial(_read_attachment, scanner, depth + 1)
    context = Context(scanner, deeper, None)
    extension = PurePosixPath(name).suffix.lower()
    if not data or extension in _TRIMMINGS:
        return Content("")
    try:
        if depth > _MAX_NESTING:
            raise Unreadable(f"It lies more than {_MAX_NESTING} attachments deep.")
        claimed = _ARCHIVE if extension == ".zip" else format_by_name(name)
        actual = format_by_content(data, claimed or TEXT)
        if actual is TEXT and (claimed is None or has_signature(data)):
            if extension in _CLOSED:
                raise Unreadable("Its type is not supported.")
            return Content("")
        if actual is PICTURE:
            return read_embedded([data], context)
        content = _read(data, actual, context)
    except ShelverError as error:
        content = Content("", gaps=(Gap(str(error)),))
    start = f"The attachment “{name}” could not be read. " if depth == 1 else ""
    return replace(content, gaps=tuple(replace(g, reason=start + g.reason) for g in content.gaps))


def _read_archive(data: bytes, context: Context) -> Content:
    def members() -> Iterator[Content]:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [each for each in archive.infolist() if not each.filename.startswith("__MAC")]
            if any(each.flag_bits & 1 for each in files):
                raise Unreadable("It is protected by a password.")
            if sum(each.file_size for each in files[:_MAX_UNPACKED_FILES]) > _MAX_UNPACKED_BYTES:
                raise Unreadable("It is too large once unpacked.")
            for each in files[:_MAX_UNPACKED_FILES]:
                yield context.read_attachment(each.filename, archive.read(each))

    return joined(members())


_ARCHIVE = Format("ZIP", (".zip",), _read_archive)


def _tidy(text: str) -> str:
    # Most text has nothing to remove, which this finds out several times faster than a search.
    if text.replace("\n", "").replace("\t", "").isprintable():
        return text
    return _NOT_TEXT.sub("", _ODD_LINE_BREAK.sub("\n", text)).strip()
