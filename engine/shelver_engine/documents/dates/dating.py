"""A document's date: from its text, or else from its mail header or metadata."""

import locale
import re
from collections.abc import Callable, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from shelver_engine.documents.dates.metadata import SENT
from shelver_engine.documents.dates.own_date import Role, Written, majority, written_date
from shelver_engine.documents.dates.spellings import mentions_in
from shelver_engine.errors import ShelverError

_QUOTED = re.compile(r"^(?:>|\*?(?:From|Von|De|Van|Da) ?:)", re.MULTILINE)
_MONTH_FIRST = re.compile(r"_(?:US|PH|United States)\b")


class DateSource(StrEnum):
    PERSON = "person"
    TEXT = "text"
    MONTH = "month"  # The text names no day.
    MAIL = "mail"
    FILE = "file"


class Dated(NamedTuple):
    day: date
    source: DateSource


Habit = Callable[[], bool | None]  # Whether some other documents put the day first.


def own_date(
    text: str, recorded: str | None, sender: Habit = lambda: None, archive: Habit = lambda: None
) -> Dated | None:
    """`recorded` is what `recorded_date` gave. The habits are asked only about 03/04/2024."""
    event, _, iso = (recorded or "").partition(" ")
    kept = date.fromisoformat(iso) if iso else None
    if kept and event == SENT:
        # Only a letter or bill that the mail carries, and so an earlier one, has a better claim.
        written = written_date(_QUOTED.split(text, maxsplit=1)[0])
        days = tuple(day for day in written.days if day <= kept)
        if written.role < Role.DATELINE or not days:
            return Dated(kept, DateSource.MAIL)
        written = written._replace(days=days)
    else:
        written = written_date(text)
    if not written.days:
        return Dated(kept, DateSource.FILE) if kept else None
    habits = (lambda: written.day_first, sender, lambda: written.seems_day_first, archive)
    day = _meant(written.days, habits)
    return Dated(day, DateSource.MONTH if written.role is Role.MONTH else DateSource.TEXT)


def habit_of(letters: Sequence[Written]) -> bool | None:
    proven = majority([each.day_first for each in letters])
    open_days = [each.days[0] for each in letters if len(each.days) == 2]
    days, months = ({getattr(day, part) for day in open_days} for part in ("day", "month"))
    # A bill that comes on the 5th of every month proves nothing, but the 5 stays in its place.
    if proven is None and min(len(days), len(months)) == 1 and max(len(days), len(months)) > 2:
        return len(days) == 1
    return proven


def typed_date(typed: str) -> date | None:
    """In any spelling that a document may use. None if nothing was typed."""
    mention = next(mentions_in(typed), None)
    if mention is None and typed.strip():
        raise ShelverError(f"“{typed}” is not a date. Type one such as 2024-03-15.")
    return mention and _meant(mention.days, ())


def _meant(days: Sequence[date], habits: Sequence[Habit]) -> date:
    if len(days) == 1:
        return days[0]
    day_first = next((found for habit in habits if (found := habit()) is not None), None)
    if day_first is None:
        names = (locale.setlocale(category) for category in (locale.LC_TIME, locale.LC_CTYPE))
        day_first = not _MONTH_FIRST.search(next((name for name in names if "_" in name), ""))
    return days[0 if day_first else 1]
