"""RIS. Read here rather than by a library, since writing back needs each entry's position."""

import re
from collections import defaultdict
from collections.abc import Iterator

from shelver_engine.catalogue.references.entries import KEYWORDS, Entry, ReferenceFormat

_LINE = re.compile(
    r"\ufeff?(?:([A-Z][A-Z0-9])[ \xa0]{1,2}[-–](?:[ \xa0]|(?=[\r\n])|\Z))?([^\r\n]*)(\r\n?|\n|\Z)"
)
# The first tag of a name that an entry has is used.
_NAMES = {
    "Title": ("TI", "T1", "CT", "BT"),
    "Abstract": ("AB", "N2"),
    "Author": ("AU", "A1"),
    "Year": ("PY", "Y1"),
    "Journal": ("JF", "T2", "JO"),
    "Publisher": ("PB",),
    KEYWORDS: ("KW",),
    "Call number": ("CN",),
    "Label": ("LB",),
    "Notes": ("N1",),
    "Type": ("TY",),
}
_MARK = "Keyword guessed by Shelver: "  # Starts a note.
_MARK_LINE = re.compile(rf"(?<=[\r\n])N1  - {_MARK}([^\r\n]*)(?:\r\n?|\n)")
_UNENDED = "The entry is damaged: it has no ER line."
_UNSTARTED = "The entry is damaged: it has no TY line."


def _entries(text: str) -> Iterator[Entry]:
    tags: defaultdict[str, list[str]] = defaultdict(list)
    start = 0
    last, newline = "", "\n"
    for line in _LINE.finditer(text):
        tag, value = line[1], line[2].strip()
        newline = line[3] or newline
        if tag == "TY" and "TY" in tags:
            yield Entry(start, line.start(), _named(tags), _UNENDED)
            tags.clear()
        if tag == "ER":
            if tags:
                problem = None if "TY" in tags else _UNSTARTED
                notes = (note for note in tags.get("N1", ()) if note.startswith(_MARK))
                yield Entry(
                    start,
                    line.end(),
                    _named(tags),
                    problem,
                    slot=line.start(),
                    wrapping=("KW  - ", newline),
                    guesses=tuple(note.removeprefix(_MARK) for note in notes),
                    mark_slot=line.start(),
                    mark_wrapping=(f"N1  - {_MARK}", newline),
                )
                tags.clear()
        elif tag:
            start = start if tags else line.start()
            tags[tag].append(value)
            last = tag
        elif tags and value:
            # EndNote lists keywords a line each, under one tag.
            tags[last].append(value)
    if tags:
        yield Entry(start, len(text), _named(tags), _UNENDED)


def _named(tags: dict[str, list[str]]) -> dict[str, str]:
    values = {
        tag: ("; " if tag in ("KW", "AU", "A1", "CN") else " ").join(filter(None, lines))
        for tag, lines in tags.items()
    }
    named = {}
    for name, choices in _NAMES.items():
        if tag := next((tag for tag in choices if values.get(tag)), None):
            named[name] = values.pop(tag)
    return named | values


def _forget(entry: str) -> str:
    for guess in _MARK_LINE.findall(entry):
        entry = re.sub(rf"(?<=[\r\n])KW  - {re.escape(guess)}(?:\r\n?|\n)", "", entry)
    return _MARK_LINE.sub("", entry)


def column_name(name: str) -> str:
    """The column that holds a tag such as TI."""
    return next((column for column, tags in _NAMES.items() if name.upper() in tags), name)


RIS = ReferenceFormat(_entries, str, _forget, column_name)
