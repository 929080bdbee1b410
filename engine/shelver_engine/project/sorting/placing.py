"""From a document and its class to its folder and its name."""

import os
import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from shelver_engine.documents.dates.dating import Dated, DateSource
from shelver_engine.documents.dates.metadata import SENT
from shelver_engine.documents.packages import companions
from shelver_engine.documents.titles import title_of
from shelver_engine.filing.patterns import Habit, Named, Naming, name_by, naming_habit, needs_date
from shelver_engine.filing.period_folders import Kept, Names, PeriodFolders
from shelver_engine.filing.plan import Request
from shelver_engine.project.sorting.dates import Dates
from shelver_engine.project.sorting.destinations import Destinations
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.store.wishes import Wish
from shelver_engine.stored_paths import from_stored, shown

_ONLY_FILE_DATE = "Choose its folder: only the file has a date, which is no guide in this class."
_YEAR = re.compile(rb"(?:19|20)\d\d[^/]*$")


@dataclass(frozen=True)
class Placement:
    dated: Dated | None = None
    choices: tuple[str, ...] = ()  # Its class's year or month folders, for a person to pick from.
    lacks_date: bool = False  # For its new name, so that it keeps the old one.


class Placer:
    """For one thread at a time. What it learns about a class, it keeps."""

    def __init__(self, store: Store, destinations: Destinations) -> None:
        self.destinations = destinations
        self.dates = Dates(store)
        self._language = store.settings.load().options.language
        self.habit = cache(self._habit)
        self._periods = cache(self._period_folders)

    def place(
        self, request: Request, item: Item, wish: Wish, naming: Naming
    ) -> tuple[Request, Placement]:
        """A person's own name and tick stay as the request has them."""
        label = request.label
        dated = self.dates.of(item, label, wish.date)
        day = dated and dated.day
        request = self.destinations.placed(request)
        choices: dict[str, Names] = {}
        if label in self.destinations.homes:
            periods, trusts_files = self._periods(label)
            choices = {shown("/".join(names)): names for names in periods.choices(day)}
            found = periods.find(day, item.text)
            if dated and dated.source is DateSource.FILE and not trusts_files:
                found = _ONLY_FILE_DATE
            found = choices.get(wish.folder or "", found)
            if isinstance(found, str):
                request = replace(request, question=found)
            else:
                base = self.destinations.homes[label].base
                request = replace(request, folder=base.joinpath(*found), levels=found, base=base)
                choices.setdefault(shown("/".join(found)), found)
        elif label not in self.destinations.folders and request.folder and day:
            below = self._as_siblings_have_it(label, day)
            folder, levels = request.folder.joinpath(*below), (*request.levels, *below)
            request = replace(request, folder=folder, levels=levels)
        pattern, name = self._pattern(label, item, naming), None
        if pattern and not companions(request.source):  # A page links to its pictures by name.
            is_mail = (item.date or "").startswith(SENT)
            name = name_by(
                *(pattern, request.source.name, day, self.destinations.tree.levels(label)[-1]),
                lambda: title_of(item.text, is_mail=is_mail),
                self._language,
            )
        lacks_date = day is None and needs_date(pattern)
        return replace(request, proposed_name=name), Placement(dated, tuple(choices), lacks_date)

    def _as_siblings_have_it(self, label: str, day: date) -> Names:
        """The year or month folders inside a new class, if all the classes beside it agree."""
        tree, found = self.destinations.tree, set[Names]()
        parent = tree.levels(label)[:-1]
        for other in self.destinations.folders:
            if (levels := tree.levels(other))[:-1] == parent:
                names = (
                    self._periods(other)[0].find(day) if other in self.destinations.homes else ()
                )
                below = () if isinstance(names, str) else names[len(levels) :]
                is_plain = names[: len(levels)] == levels and levels[-1] not in "/".join(below)
                found.add(below if is_plain else ())
        return found.pop() if len(found) == 1 else ()

    def _pattern(self, label: str, item: Item, naming: Naming) -> str:
        for node in (label, *reversed(self.destinations.tree.ancestors(label))):
            if pattern := naming.by_class.get(node):
                return pattern
        habit = self.habit(label) if naming.follows_habits else None
        return habit.pattern_for(item.text) if habit else naming.pattern

    def _habit(self, label: str) -> Habit | None:
        papers = self.dates.papers(label)
        if 2 * sum(bool(_YEAR.search(paper.path)) for paper in papers) < len(papers):
            return None
        named = [
            Named(shown(from_stored(paper.path).name), dated and dated.day, paper.text)
            for paper in papers
            for dated in [self.dates.of(paper, label)]
        ]
        return naming_habit(named, self._language)

    def _period_folders(self, label: str) -> tuple[PeriodFolders, bool]:
        """Also whether the dates of files will do. That of a scan is often years late."""
        homes = self.destinations.homes[label]
        examples, of_files = [], []
        for paper in self.dates.papers(label):
            if paper.corpus_id in homes.tops:
                names = (*homes.tops[paper.corpus_id], *os.fsdecode(paper.path).split("/")[:-1])
                dated = self.dates.of(paper, label)
                if dated and dated.source is DateSource.FILE:
                    of_files.append((names, dated.day))
                    dated = None
                examples.append(Kept(names, dated and dated.day, paper.text))
        periods = PeriodFolders(homes.folders, examples)
        return periods, periods.fits(of_files)


def load_naming(store: Store) -> Naming:
    settings, names = store.settings.load(), store.classes.book().names
    by_class = {names[at]: pattern for at, pattern in store.wishes.name_patterns().items()}
    return Naming(settings.name_pattern, settings.follows_habits, by_class)


def save_naming(store: Store, naming: Naming) -> None:
    store.settings.change(name_pattern=naming.pattern, follows_habits=naming.follows_habits)
    ids = store.classes.ids(naming.by_class)
    store.wishes.set_name_patterns(
        {ids[one]: text for one, text in naming.by_class.items() if text}
    )
