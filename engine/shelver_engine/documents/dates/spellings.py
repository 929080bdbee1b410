"""The dates that a text mentions, however they are spelled."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from shelver_engine.documents.dates.months import month_number

_YEAR = r"(?:19|20)\d\d"
_WORD = r"[^\W\d_]{3,12}"
_ORDINAL = r"(?:st|nd|rd|th|er|[.º°])?"
_END = r"(?!-\d+(?![-\d./:]))"  # A dash leads on only to a time or another date.
_FORMS = (
    rf"(?P<year>{_YEAR}) ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)",
    rf"(?P<year>{_YEAR})[-. ]+(?P<name>{_WORD})[-. ]+(?P<day>\d\d?)(?!,? ?\d)",
    rf"(?P<one>\d\d?) ?(?P<joint>[-/.]) ?(?P<two>\d\d?) ?(?P=joint) ?(?P<year>{_YEAR}){_END}",
    r"(?P<one>\d\d?)(?P<joint>/)(?P<two>\d\d?)/(?P<year>\d\d)",
    # With two figures each, since 1.2.10 is a version.
    rf"(?P<one>\d\d)(?P<joint>[-.])(?P<two>\d\d)(?P=joint)(?P<year>\d\d){_END}",
    rf"(?P<day>\d\d?){_ORDINAL}(?:\s(?:day of|of|de)\b)?[-/\s]{{0,2}}(?P<name>{_WORD})\.?,?"
    rf"(?:\sdel?)?[-/\s]{{0,2}}(?P<year>{_YEAR})",
    r"(?P<day>\d\d?)[-/ ]?(?P<name>[^\W\d_]{3})[-/ ]'?(?P<year>\d\d)(?![:,]\d)",
    rf"(?P<day>\d\d?){_ORDINAL}(?:\s?,\s?|[-/\s])(?P<year>{_YEAR})",  # After the month's name.
    rf"(?P<year>{_YEAR})",  # Likewise.
)
# Not a part of a longer number, such as an account's or a network address.
_SPELLINGS = [re.compile(rf"{form}(?!\d|[./]\d|,\d\d\b)", re.IGNORECASE) for form in _FORMS]
_NUMBER = re.compile(r"\d+")
_NAME_BEFORE = re.compile(rf"(?<![^\W\d_])({_WORD})\.?[-/\s]{{0,2}}$")


class Mention(NamedTuple):
    start: int
    end: int
    days: tuple[date, ...]  # Two for 03/04/2024: with the day first, and with the month first.
    day_first: bool | None  # What its spelling shows of the writer's habit.
    is_numeric: bool
    is_month: bool = False  # "March 2024", which stands for its first day.


def mentions_in(text: str) -> Iterator[Mention]:
    end = 0
    for number in _NUMBER.finditer(text):
        start = number.start()
        is_inner = start > 1 and text[start - 1] in "./-" and text[start - 2].isdigit()
        # A dash straight after one date leads to the end of a period.
        if start < end or len(number[0]) > 4 or (is_inner and start - 1 != end):
            continue
        for spelling in _SPELLINGS:
            if (match := spelling.match(text, start)) and (mention := _mention(match)):
                end = mention.end
                yield mention
                break


def _mention(match: re.Match[str]) -> Mention | None:
    parts, (start, end) = match.groupdict(), match.span()
    year = int(parts["year"])
    if 40 <= year < 70:  # More likely the end of a sort code or a telephone number.
        return None
    year += 0 if year > 99 else 2000 if year < 40 else 1900
    if "one" in parts:
        one, two = int(parts["one"]), int(parts["two"])
        days = _days(year, (two, one), (one, two))
        if parts["joint"] == ".":  # No American habit.
            days = days[:1]
        day_first = days[0].day == one if len(days) == 1 and one != two else None
        return Mention(start, end, days, day_first, True) if days else None
    day_first = None if match.start("year") == start else True
    if "month" in parts or "name" in parts:
        month = int(parts["month"]) if "month" in parts else month_number(parts["name"])
    elif before := _NAME_BEFORE.search(match.string, max(start - 16, 0), start):
        month, start = month_number(before[1]), before.start()
        day_first = False if "day" in parts else None
        if "day" not in parts and match.string[max(start - 3, 0) : start].strip().isdigit():
            return None  # As in "31 February 2024".
    else:
        return None
    days = _days(year, (month or 0, int(parts.get("day", 1))))
    return Mention(start, end, days, day_first, False, "day" not in parts) if days else None


def _days(year: int, *months_and_days: tuple[int, int]) -> tuple[date, ...]:
    days = []
    for month, day in dict.fromkeys(months_and_days):
        with suppress(ValueError):
            days.append(date(year, month, day))
    return tuple(days)
