"""Naming a filed document by a pattern, and finding the pattern that a folder's names follow."""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from shelver_engine.documents.dates.months import MONTH_NAMES
from shelver_engine.errors import ShelverError
from shelver_engine.filing.likeness import Words, likeness, words_of
from shelver_engine.filing.names import numbered, portable_name

_OF_DATE = ("date", "year", "month", "day", "monthname", "mon")
NAME_FIELDS = (*_OF_DATE, "class", "title", "name")

_FIELD = re.compile(r"\{\s*(\w*)\s*\}")
_EXTENSION = re.compile(r"\.(?=\d*[A-Za-z])[A-Za-z0-9]{1,10}$")
_FORBIDDEN = re.compile(r'\s*[/\\:|]\s*|[*?"<>]')
_DATE_STYLES = (
    "{date}",
    *(
        joint.join(f"{{{part}}}" for part in parts.split())
        for parts in (
            *("year month day", "day month year", "month day year"),
            *("day monthname year", "day mon year", "year month", "month year"),
            *("monthname year", "year monthname", "mon year", "year mon"),
        )
        for joint in ("-", "_", ".", " ", "")
    ),
    "{year}",
)
_ISO = re.compile(r"(?<!\d)(?:19|20)\d\d-[01]\d-[0-3]\d(?!\d)")
_PIECES = re.compile(r"([ _-]+)")
# Shares of a folder's names: that hold the date in one style, and that have one wording.
_HABITUAL, _FIXED = 0.6, 0.8
_ALIKE = 0.5  # Of their words, for two documents to be of one kind.


@dataclass(frozen=True)
class Naming:
    """A class's own pattern comes first, then its folder's habit, then the project's pattern."""

    pattern: str = ""
    follows_habits: bool = False
    by_class: Mapping[str, str] = field(default_factory=dict)  # Also for the classes below it.

    def __post_init__(self) -> None:
        for pattern in (self.pattern, *self.by_class.values()):
            check_pattern(pattern)


def check_pattern(pattern: str) -> None:
    known = ", ".join(f"{{{name}}}" for name in NAME_FIELDS)
    for found in _FIELD.finditer(pattern):
        if found[1].lower() not in NAME_FIELDS:
            raise ShelverError(f"A name cannot take {found[0]}. It can take {known}.")
    wording = _FIELD.sub("", pattern)
    if "{" in wording or "}" in wording:
        raise ShelverError(f"A brace in the pattern has no partner. A name can take {known}.")
    if _FORBIDDEN.search(wording):
        raise ShelverError("A file's name cannot hold / \\ : * ? \" < > or |.")


def needs_date(pattern: str) -> bool:
    return any(name.lower() in _OF_DATE for name in _FIELD.findall(pattern))


def split_name(name: str) -> tuple[str, str]:
    """What follows the dot in "Dr. Lee" or "minutes 3.5" is no extension."""
    stem = _EXTENSION.sub("", name)
    return stem, name[len(stem) :]


def name_by(
    pattern: str, old: str, day: date | None, level: str, title: Callable[[], str], language: str
) -> str | None:
    """With the old name's extension. None if the pattern gives this document no name."""
    stem, extension = split_name(old)
    if day is None and needs_date(pattern):
        return None
    values = {"class": level, "name": stem, **(_date_values(day, language) if day else {})}
    if "title" in pattern.lower():
        values["title"] = title() or stem
    name = _FORBIDDEN.sub(lambda one: " " * bool(one[0].strip(' *?"<>')), _filled(pattern, values))
    name = portable_name(" ".join(name.split()))
    if extension and name.lower().endswith(extension.lower()):
        name = name[: -len(extension)]
    return numbered(name + extension, 1) if name else None


def _filled(pattern: str, values: Mapping[str, str]) -> str:
    return _FIELD.sub(lambda found: values[found[1].lower()], pattern)


def _date_values(day: date, language: str) -> dict[str, str]:
    months = MONTH_NAMES.get(language, MONTH_NAMES["english"])
    month = months[day.month - 1]
    values = (day.isoformat(), *day.isoformat().split("-"), month, month[:3])
    return dict(zip(_OF_DATE, values, strict=True))


class Named(NamedTuple):
    name: str
    day: date | None
    text: str


@dataclass(frozen=True)
class Habit:
    pattern: str
    # Each example's words, with its own pattern if another example has that too.
    kinds: Sequence[tuple[Words, str | None]]
    titled: str  # For a document that the usual wording does not describe.
    quoted: Words  # The words that the names take from their documents.

    def pattern_for(self, text: str) -> str:
        """A statement is named like the other statements, and a reminder like the reminders."""
        words = words_of(text)
        nearest, own = max(self.kinds, key=lambda kind: likeness(words, kind[0]))
        pattern = own if own and likeness(words, nearest) >= _ALIKE else self.pattern
        # A new insurer's policy must not be named after the old one.
        claimed = words_of(_FIELD.sub(" ", pattern)) & self.quoted
        return pattern if claimed <= words else self.titled


def naming_habit(examples: Sequence[Named], language: str) -> Habit | None:
    """Most of the names hold their document's date, in one style."""
    splits = [_around_date(example, language) for example in examples]
    styles = Counter(split[1] for split in splits if split)
    if not styles:
        return None
    ((style, count),) = styles.most_common(1)
    if count < max(_HABITUAL * len(examples), 2):
        return None
    alike = [split for split in splits if split and split[1] == style]
    before, after = (_wording([split[side] for split in alike]) for side in (0, 2))
    if "{title}" in before:
        after = after.replace("{title}", "").rstrip(" _-")
    patterns = Counter(alike)
    kinds = [
        (words_of(example.text), "".join(split) if split and patterns[split] > 1 else None)
        for example, split in zip(examples, splits, strict=True)
    ]
    named = [words_of(f"{split[0]} {split[2]}") if split else frozenset() for split in splits]
    uses = Counter(chain.from_iterable(named))
    held = Counter(word for own, (text, _) in zip(named, kinds, strict=True) for word in own & text)
    quoted = frozenset(word for word in held if held[word] >= _FIXED * uses[word])
    titled = f"{{title}} {style}" if before else f"{style} {{title}}"
    return Habit(before + style + after, kinds, titled, quoted)


def _around_date(example: Named, language: str) -> tuple[str, str, str] | None:
    """The name's wording before its date, the date's style, and the wording after."""
    stem = re.sub(r" \(\d+\)$", "", split_name(PurePath(example.name).name)[0])
    if "{" in stem or "}" in stem or _FORBIDDEN.search(stem):
        return None
    if example.day is None:
        found = _ISO.search(stem)
        return found and (stem[: found.start()], "{date}", stem[found.end() :])
    values = _date_values(example.day, language)
    for style in _DATE_STYLES if values["year"] in stem else ():
        before, written, after = stem.partition(_filled(style, values))
        # In Scan_20240315_101500, the time shows that a machine chose the name.
        if written and not (re.search(r"\d[-_.]?$", before) or re.match(r"[-_.]?\d", after)):
            return before, style, after
    return None


def _wording(versions: Sequence[str]) -> str:
    """What the versions share, with the document's title where they differ."""
    ((commonest, count),) = Counter(versions).most_common(1)
    if count >= _FIXED * len(versions) or (not commonest and 2 * count > len(versions)):
        return commonest
    pieces = [_PIECES.split(version) for version in versions if version]
    start = os.path.commonprefix(pieces)  # noqa: RUF071 (These are lists of words.)
    end = os.path.commonprefix([each[len(start) :][::-1] for each in pieces])[::-1]  # noqa: RUF071
    # Each shared run ends or begins with a separator, or else the title would stick to it.
    start, end = start[: len(start) // 2 * 2], end[len(end) % 2 :]
    lead = "".join(start) or " " * (pieces[0][0] == "")
    return f"{lead}{{title}}{''.join(end) or ' ' * (pieces[0][-1] == '')}"
