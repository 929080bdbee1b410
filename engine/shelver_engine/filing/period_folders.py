"""Which of a class's year or month folders a date belongs in, and what a new one is called."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from shelver_engine.documents.dates.months import MONTH_NAMES, folded
from shelver_engine.filing.likeness import likeness, words_of
from shelver_engine.filing.periods import Period, class_levels, path_periods

Names = tuple[str, ...]  # Nested folders.

NO_DATE = "Choose its folder: it has no date to go by."
UNEXPLAINED = "Choose its folder: the dates of this class's documents do not explain them."
BORDERLINE = "Choose its folder: its date lies where one gives way to the next."

_EXPLAINED = 0.75  # Of the dated examples. The rest may be misfiled or misread.
# How many months after its name says that a period may begin. Tax, business and school years
# begin on 1 or 6 April, or with a month from July to October.
_USUAL_SHIFTS = (0, 12, 3, 3 + 5 / 31, 6, 7, 8, 9)
_CLEAR_LEAD = 0.2  # In likeness, for a document to be of one kind and not of another.
_FAR = 24  # Months.


class Home(NamedTuple):
    names: Names
    periods: tuple[Period | None, ...]  # One for each name.
    start: int  # In months since the year 0.
    months: int
    is_span: bool


def has_period(names: Names) -> bool:
    return any(path_periods(names))


class Kept(NamedTuple):
    """An example, which may also lie loose beside the folders of periods."""

    folder: Names
    day: date | None
    text: str = ""


class PeriodFolders:
    def __init__(self, folders: Iterable[Names], examples: Sequence[Kept]) -> None:
        folders = list(folders)
        readings = [each for names in folders for each in path_periods(names) if len(each) == 1]
        has_months = any(period.year and period.months == 1 for (period,) in readings)
        homes = (_home(names, has_months) for names in folders)
        self._homes = {home.names: home for home in homes if home}
        self._plain = next((names for names in folders if names not in self._homes), None)
        self._counts = Counter(example.folder for example in examples)
        self._loose = [example.day for example in examples if example.folder == self._plain]
        self._kinds = [
            (example.folder == self._plain, words_of(example.text))
            for example in (examples if self._loose else ())
        ]
        self._dated = [
            (self._homes[names], _position(day))
            for names, day, _ in examples
            if day and names in self._homes
        ]
        self._shifts: dict[tuple[int, bool], list[float]] = {}

    def find(self, day: date | None, text: str = "") -> Names | str:
        """The folder, or else why a person has to choose it."""
        homes = list(self._homes.values())
        if len(homes) == 1 and self._plain is None and self._is_only_a_name(homes[0], day):
            return homes[0].names
        lead = self._lead_of_loose(text)
        if self._plain and lead > _CLEAR_LEAD:
            return self._plain
        plain = self._plain if lead > -_CLEAR_LEAD else None
        prefers_loose = 2 * len(self._loose) > self._counts.total()
        model = self._model(day)
        shifts = self._fitting_shifts(model)
        if day is None or not shifts:
            reason = NO_DATE if shifts else UNEXPLAINED
            return plain if prefers_loose and plain else reason
        starts = {_start(model, day, shift) for shift in shifts}
        if len(starts) > 1:
            return BORDERLINE
        names = self._folder(model, start := starts.pop(), day)
        if names in self._homes:
            return names
        # Some people keep the present year loose, and make its folder once it is over.
        peers = sum(_start(model, one, shifts[0]) == start for one in self._loose if one)
        if plain and (prefers_loose or peers > 1):
            return plain
        is_guess = len(homes) == 1 and not self._dated and _is_worded(model)
        return UNEXPLAINED if is_guess or model.months > 12 else names

    def fits(self, examples: Sequence[tuple[Names, date]]) -> bool:
        """Whether dates of another kind lead these examples to their folders too."""
        found = [self.find(day) == names for names, day in examples if names in self._homes]
        return sum(found) >= _EXPLAINED * len(found)

    def choices(self, day: date | None) -> list[Names]:
        """The folders that there are and those that may come next, the latest first."""
        model, last = self._model(day), max(home.start for home in self._homes.values())
        starts = {last + model.months}
        if day:
            starts |= {_start(model, day, 0) - steps * model.months for steps in (0, 1)}
        folders = {home.names: home.start for home in self._homes.values()}
        for start in starts if model.months <= 12 else ():
            folders.setdefault(self._folder(model, start, day), start)
        latest_first = sorted(folders, key=lambda names: (folders[names], names), reverse=True)
        above = model.names[: [bool(period) for period in model.periods].index(True)]
        is_own = class_levels(above) == class_levels(model.names)
        return latest_first + list(filter(None, [self._plain or above * is_own]))

    def _lead_of_loose(self, text: str) -> float:
        """Statements may be kept by years, and the letters beside them loose."""
        words, best = words_of(text if self._kinds else ""), {True: 0.0, False: 0.0}
        for is_loose, other in self._kinds:
            best[is_loose] = max(best[is_loose], likeness(words, other))
        return best[True] - best[False] if self._dated else 0

    def _is_only_a_name(self, home: Home, day: date | None) -> bool:
        """As in "Peugeot 2008"."""
        are_far = all(abs(position - home.start) > _FAR for _, position in self._dated)
        return _is_worded(home) and are_far and (bool(self._dated) or day is None)

    def _model(self, day: date | None) -> Home:
        """The folder whose style to follow: one of the same year, or else of the latest."""
        homes = list(self._homes.values())
        years = {home.start // 12 for home in homes}
        year = day.year if day and day.year in years else max(years)
        near = [home for home in homes if home.start // 12 == year]
        weights = Counter[int]()
        for home in near:
            weights[len(home.names)] += self._counts[home.names] + 1
        return max(near, key=lambda home: (weights[len(home.names)], len(home.names), home.start))

    def _fitting_shifts(self, model: Home) -> list[float]:
        kind = model.months, model.is_span
        if kind not in self._shifts:
            alike = (pair for pair in self._dated if (pair[0].months, pair[0].is_span) == kind)
            offsets = [position - home.start for home, position in alike]
            self._shifts[kind] = _shifts(offsets, *kind)
        return self._shifts[kind]

    def _folder(self, model: Home, start: int, day: date | None) -> Names:
        # Inside a folder such as 2023-24, a month is that of the calendar.
        month = day.month if day and model.is_span else start % 12 + 1
        for home in self._homes.values():
            inner = [one for one in home.periods if one and one.months < 12]
            is_alike = (home.months, len(home.names)) == (model.months, len(model.names))
            has_month = all(0 <= month - one.month < one.months for one in inner)
            if home.start == start and is_alike and has_month:
                return home.names
        known = [
            (text, period.month)
            for home in self._homes.values()
            for period in filter(None, home.periods)
            for kind, text in period.pieces
            if kind in ("name", "month")
        ]
        return tuple(
            "".join(_piece(*piece, start // 12, month, known) for piece in period.pieces)
            if period
            else name
            for name, period in zip(model.names, model.periods, strict=True)
        )


def _home(names: Names, has_months: bool) -> Home | None:
    periods = tuple(
        min(readings, key=lambda one: one.is_span == has_months, default=None)
        for readings in path_periods(names)
    )
    found = list(filter(None, periods))
    if not found:
        return None
    with_year = [period for period in found if period.year][-1]
    finest = with_year if with_year.is_span else found[-1]
    start = 12 * (with_year.year or 0) + finest.month - 1
    return Home(names, periods, start, finest.months, finest.is_span and finest.months == 12)


def _is_worded(home: Home) -> bool:
    return any(period and period.wording for period in home.periods)


def _position(day: date) -> float:
    return 12 * day.year + day.month - 1 + (day.day - 1) / 31


def _start(model: Home, day: date, shift: float) -> int:
    return (
        model.start
        + int((_position(day) - shift - model.start + 1e-6) // model.months) * model.months
    )


def _shifts(offsets: Sequence[float], months: int, is_span: bool) -> list[float]:
    """Those that lead the most examples to their folders. A tax year's papers come a year late."""
    shifts: Iterable[float] = range(-1, months + 1)
    if months == 12:
        shifts = (
            {*range(1, 12), *_USUAL_SHIFTS[2:]} if is_span else {*range(-11, 24), *_USUAL_SHIFTS}
        )
    hits = {
        shift: sum(0 <= offset - shift + 1e-6 < months for offset in offsets) for shift in shifts
    }
    best, needed = max(hits.values()), _EXPLAINED * len(offsets)
    # The calendar gives way only to more than one example, since any one may be misfiled.
    if not is_span and hits[0] >= max(needed, best - 1):
        return [0]
    if best < needed or (best < 2 and not is_span):
        return []
    fitting = sorted(shift for shift in hits if hits[shift] == best)
    if months == 12 and 12 in fitting:
        return [12]
    return [shift for shift in fitting if months == 12 and shift in _USUAL_SHIFTS] or fitting


def _piece(kind: str, text: str, year: int, month: int, known: Sequence[tuple[str, int]]) -> str:
    match kind:
        case "year":
            return str(year)
        case "last":
            return str(year + 1)[-len(text) :]
        case "quarter":
            return str((month + 2) // 3)
        case "month":
            return str(month).zfill(min(len(one) for one, _ in known if one.isdigit()))
        case "name":
            return _month_name(month, [pair for pair in known if not pair[0].isdigit()], text)
    return text


def _month_name(month: int, known: Sequence[tuple[str, int]], like: str) -> str:
    """In the language, length and letter case of the others."""
    styles = (
        [name[:length] for name in names] for names in MONTH_NAMES.values() for length in (None, 3)
    )
    style = max(styles, key=lambda one: sum(folded(one[at - 1]) == folded(t) for t, at in known))
    name = style[month - 1]
    return name.upper() if like.isupper() else name.lower() if like.islower() else name.title()
