"""Folders that are named after a year, a quarter or a month."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from shelver_engine.documents.dates.months import folded, month_number

_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH = r"(?P<month>0[1-9]|1[0-2])"
_NAME = r"(?<![^\W\d_])(?P<name>[^\W\d_]{3,})"
_QUARTER = r"(?<![^\W\d_])[QT](?P<quarter>[1-4])"
_GAP = r"[-_. –]{0,3}"
# Not a part of a longer number, such as the day 2024-03-15 or the case 2019-114.
_WITH_YEAR = [
    re.compile(rf"(?<!\d)(?<!\d[-_.]){form}(?![-_.]?\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-_. –:]{{1,3}}(?P<last>(?:19|20)?\d\d)",
        rf"{_YEAR}{_GAP}{_MONTH}{_GAP}{_NAME}",
        rf"{_YEAR}{_GAP}{_MONTH}",
        rf"{_MONTH}{_GAP}{_NAME}{_GAP}{_YEAR}",
        rf"{_MONTH}[-_.]{_YEAR}",
        rf"{_NAME}{_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}{_NAME}",
        rf"{_YEAR}{_GAP}{_QUARTER}",
        rf"{_QUARTER}{_GAP}{_YEAR}",
        _YEAR,
    )
]
_WITHIN_YEAR = [
    re.compile(f"^{form}$", re.IGNORECASE)
    for form in (rf"(?P<month>0?[1-9]|1[0-2])(?:{_GAP}{_NAME})?", _NAME, _QUARTER)
]
_WORDS_FOR_YEAR = frozenset(
    {"fy", "ty", "year", "fiscal", "financial", "jahr", "gj", "annee", "ano", "anno", "jaar"}
)


class Period(NamedTuple):
    """One way to read a folder's name. "2011-12" has two."""

    pieces: tuple[tuple[str, str], ...]  # The whole name: what each piece is, and its text.
    year: int | None  # None for a month or quarter inside a year's folder.
    month: int  # The first one, from 1.
    months: int  # How long it lasts.

    @property
    def is_span(self) -> bool:
        """Such as "2023-24": it begins on some day of its first year."""
        return "last" in dict(self.pieces)

    @property
    def wording(self) -> str:
        """What the name says beside the period: "Tax" for "Tax 2024"."""
        ends = (self.pieces[0][1], self.pieces[-1][1])
        return " ".join(filter(None, (end.strip(" -_.,–()[]") for end in ends)))


@lru_cache(maxsize=4096)
def periods_of(name: str, within_year: bool = False) -> tuple[Period, ...]:
    found = (form.search(name) for form in _WITH_YEAR + _WITHIN_YEAR * within_year)
    periods = [period for match in found if match and (period := _period(match))]
    # "March 2024" is no year whose folder is called March.
    least = min((len(period.wording) for period in periods), default=0)
    return tuple(period for period in periods if len(period.wording) == least)


def _period(match: re.Match[str]) -> Period | None:
    parts = {kind: text for kind, text in match.groupdict().items() if text}
    year = int(parts["year"]) if "year" in parts else None
    month, months = 1, 12
    if year and "last" in parts:
        last = int(parts["last"])
        if (last - year) % 100 != 1 and last <= year:
            return None
        months = 12 if (last - year) % 100 == 1 else 12 * (last - year + 1)
    elif "quarter" in parts:
        month, months = 3 * int(parts["quarter"]) - 2, 3
    elif "month" in parts or "name" in parts:
        month, months = int(parts.get("month") or month_number(parts["name"]) or 0), 1
        if "name" in parts and month_number(parts["name"]) != month:
            return None
    pieces, end = [("", match.string[: match.start()])], match.start()
    for kind in sorted(parts, key=match.start):
        pieces += [("", match.string[end : match.start(kind)]), (kind, parts[kind])]
        end = match.end(kind)
    period = Period((*pieces, ("", match.string[end:])), year, month, months)
    return period if not period.wording or any(map(str.isalpha, period.wording)) else None


def path_periods(names: Sequence[str]) -> Iterator[tuple[Period, ...]]:
    """The readings of each of these nested folders; none for an ordinary one."""
    within_year = False
    for name in names:
        yield (periods := periods_of(name, within_year))
        within_year = all(each.months > 1 for each in periods) if periods else within_year
        within_year |= any(each.is_span for each in periods)


def class_levels(names: Sequence[str]) -> list[str]:
    """What nested folders say apart from time: Money/Tax for Money/Tax 2024/03."""
    levels: list[str] = []
    for name, periods in zip(names, path_periods(names), strict=True):
        if not periods:
            levels.append(name)
            continue
        above = folded(levels[-1]).split() if levels else []
        own = set(folded(periods[0].wording).split()) - _WORDS_FOR_YEAR
        # Taxes/Tax 2024 says nothing that Taxes does not.
        if not all(
            any(word in (one, one[:-1], one[:-2], f"{one}s") for one in above) for word in own
        ):
            levels.append(periods[0].wording)
    return levels
