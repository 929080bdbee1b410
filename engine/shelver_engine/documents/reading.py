"""What comes of reading one document."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.errors import ShelverError

MAX_CHARACTERS = 200_000
PASSWORD = "The file is protected by a password. Save a copy without one."


@dataclass(frozen=True)
class Reading:
    """A document's text, or the reason why there is none.

    `note` is a caveat on text that was read. `retry` says that reading again may go better
    although the file is unchanged.
    """

    path: Path
    text: str
    problem: str | None = None
    note: str | None = None
    retry: bool = False
    date: str | None = None  # As its mail header or metadata records it.


@dataclass(frozen=True)
class Gap:
    """A part that could not be read, with about how much text it holds: by default a page."""

    reason: str
    characters: int = 2_000
    retry: bool = False


@dataclass(frozen=True)
class Content:
    """What a format's reader found, before the text is tidied and cut to length."""

    text: str
    notes: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()


class Unreadable(ShelverError):
    """Raised by a format's reader. The message goes on the document's row."""

    def __init__(self, reason: str, *, retry: bool = False) -> None:
        super().__init__(reason)
        self.retry = retry


def joined(parts: Iterable[Content], separator: str = "\n") -> Content:
    """The parts as one, up to just past the limit on a text's length."""
    kept = []
    characters = 0
    for part in parts:
        kept.append(part)
        characters += len(part.text)
        if characters > MAX_CHARACTERS:
            break
    return Content(
        separator.join(part.text for part in kept if part.text),
        tuple(note for part in kept for note in part.notes),
        tuple(gap for part in kept for gap in part.gaps),
    )


def enough_of(lines: Iterable[str]) -> str:
    """The lines that are not empty, up to just past the limit on a text's length."""
    kept = []
    characters = 0
    for line in filter(None, lines):
        kept.append(line)
        characters += len(line)
        if characters > MAX_CHARACTERS:
            break
    return "\n".join(kept)


def failure_reason(error: OSError) -> str:
    """Why the system would not open a file or folder, in the user's words."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "There is no such file or folder."
    if isinstance(error, PermissionError):
        return "You have no permission to read it, or another program has locked it."
    return f"It could not be opened: {error.strerror or error}."
