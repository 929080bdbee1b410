"""The subjects that can be given, and how each is written."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from shelver_engine.progress import Progress
from shelver_engine.store.subjects import Headed
from shelver_engine.vocabulary.headings import Form, Heading, Subfields, heading_key, source_of
from shelver_engine.vocabulary.thesaurus import Label, Subject, Thesaurus

_SAME_VOCABULARY = 0.8  # The share of the records' headings that shows a file to be their source.
_MOST_FOUND = 30
_MOST_WEIGHED = 3_000
_MARKS = re.compile("[\u0300-\u036f]")


class FoundHeading(NamedTuple):
    heading: Heading
    remark: str = ""  # Such as the alternative label that was typed.


class Finder:
    """Looks subjects up by address and by label. Made once for each thesaurus."""

    def __init__(self, thesaurus: Thesaurus, progress: Progress) -> None:
        self.thesaurus = thesaurus
        self.source = source_of(next((each.uri for each in thesaurus.subjects if each.uri), None))
        self._positions: dict[str, int] = {}
        self._others: dict[str, int] = {}
        lines, self._owners = [], []
        for at, subject in enumerate(thesaurus.subjects):
            if not at % 1_000:
                progress.report("Listing the labels", at, len(thesaurus.subjects))
            if subject.uri:
                self._positions[_address(subject.uri)] = at
            for label in subject.labels:
                key = heading_key(label.text)
                (self._positions if label.preferred else self._others).setdefault(key, at)
                lines.append(_folded(key))
                self._owners.append(at)
        # One string, which Python searches in milliseconds however many labels there are.
        self._lines = "\n".join(["", *lines, ""])
        self._starts = list(accumulate((len(line) + 1 for line in lines), initial=1))

    def position(self, heading: Heading) -> int | None:
        keys = (_address(heading.uri or ""), heading.key, heading_key(heading.label))
        found = (known.get(key) for known in (self._positions, self._others) for key in keys)
        return next((at for at in found if at is not None), None)

    def matches(self, typed: str) -> Iterator[tuple[int, int, int]]:
        """How well, from 0; the subject; and which of its labels holds all the typed words."""
        whole = _folded(heading_key(typed))
        words = re.findall(r"\w+", whole)
        for rank, sought in enumerate(
            (f"\n{whole}\n", f"\n{whole}", max(words, key=len, default=""))
        ):
            places = re.finditer(re.escape(sought), self._lines) if words else iter(())
            lines = (bisect_right(self._starts, place.start() + (rank < 2)) - 1 for place in places)
            fitting = (line for line in lines if all(word in self._line(line) for word in words))
            for line in islice(fitting, _MOST_WEIGHED):
                owner = self._owners[line]
                yield rank, owner, line - bisect_right(self._owners, owner - 1)

    def _line(self, line: int) -> str:
        return self._lines[self._starts[line] : self._starts[line + 1]]


def _address(uri: str) -> str:
    return "<" + uri.removeprefix("https:").removeprefix("http:")


def _folded(key: str) -> str:
    return key if key.isascii() else _MARKS.sub("", unicodedata.normalize("NFKD", key))


def main_headings(records: Sequence[Headed]) -> list[Headed]:
    """Vocabularies are never mixed: of topics and of genres, the one that most records use."""
    kinds = ({(it.is_genre, it.source) for it in each.headings if it.form} for each in records)
    uses = Counter(kind for each in kinds for kind in each)
    usual = dict(sorted(uses, key=lambda kind: (uses[kind], kind)))

    def is_kept(heading: Heading) -> bool:
        """Only MARC says which vocabulary a heading is from."""
        return heading.form is None or heading.source == usual[heading.is_genre]

    return [each._replace(headings=tuple(filter(is_kept, each.headings))) for each in records]


def own_thesaurus(records: Sequence[Headed]) -> Thesaurus:
    """The records' main headings, each in its commonest spelling."""
    labels: dict[str, str] = {}
    for label, _ in Counter(it.label for each in records for it in each.headings).most_common():
        labels.setdefault(heading_key(label), label)
    subjects = [Subject((Label(labels[key]),)) for key in sorted(labels)]
    return Thesaurus(subjects, is_published=False)


class HeadingBook:
    """A thesaurus, with the use that the records make of it."""

    def __init__(self, finder: Finder, records: Sequence[Headed], progress: Progress) -> None:
        self.finder, self.thesaurus = finder, finder.thesaurus
        self.records: list[Headed] = []
        self.subjects: list[list[int]] = []
        self._uses: defaultdict[int, Counter[Heading]] = defaultdict(Counter)
        counts = Counter(heading for each in records for heading in each.headings)
        positions = {heading: finder.position(heading) for heading in counts}
        self.unknown = sum(count for it, count in counts.items() if positions[it] is None)
        self._total = counts.total()
        for heading, at in positions.items():
            if at is not None:
                self._uses[at][heading] = counts[heading]
        seen = set()  # A second copy of a record would be found as its own twin, and flatter.
        for record in records:
            progress.check()
            own = sorted({at for it in record.headings if (at := positions[it]) is not None})
            if own and (record.text, *own) not in seen:
                seen.add((record.text, *own))
                self.records.append(record)
                self.subjects.append(own)

    @cached_property
    def source(self) -> str:
        """The code of the vocabulary, if it is known."""
        sources = Counter(it.source for uses in self._uses.values() for it in uses.elements())
        is_theirs = self.unknown <= (1 - _SAME_VOCABULARY) * self._total
        return self.finder.source or (sources.most_common(1)[0][0] if sources and is_theirs else "")

    def heading(self, position: int, language: str) -> Heading:
        """In the form that the records give it most often."""
        subject = self.thesaurus.subjects[position]
        counts = self._uses.get(position, Counter())
        forms: Counter[Form | None] = Counter()
        for each, count in counts.items():
            forms[each.form] += count
        uses = sorted(counts, key=lambda it: (-forms[it.form], -counts[it]))
        if not self.thesaurus.is_published:
            usual = next((it for it in uses if it.form), uses[0])
            same = (it for it in uses if it.source == usual.source and it.identifiers)
            identifiers = next((it.identifiers for it in same), ())
            return usual._replace(subdivisions=(), identifiers=identifiers)
        label = subject.label(language)
        own = (it for it in uses if it.source == self.source and it.form)
        form = next((it.form for it in own if heading_key(it.label) == heading_key(label)), None)
        identifiers = (("3" if form and form.is_unimarc else "0", subject.uri or ""),)
        return Heading(label, (), self.source, identifiers if subject.uri else (), form)

    def find(self, typed: str, language: str) -> list[FoundHeading]:
        """Headings with a label that holds the typed words. After "--", known subdivisions."""
        main, dash, rest = typed.replace("—", "--").partition("--")
        position = self.finder.position(Heading(main.strip())) if dash else None
        if position is not None:
            return self._subdivided(position, rest.strip(), language)
        best: dict[int, tuple[int, int]] = {}
        for rank, subject, label in self.finder.matches(typed):
            best.setdefault(subject, (rank, label))

        def order(at: int) -> tuple[int, int, int]:
            uses = self._uses[at].total() if at in self._uses else 0
            return best[at][0], -uses, len(self.thesaurus.subjects[at].labels[best[at][1]].text)

        found = []
        for at in sorted(best, key=order)[:_MOST_FOUND]:
            subject_found, heading = self.thesaurus.subjects[at], self.heading(at, language)
            label_text = subject_found.labels[best[at][1]].text
            above = [self.thesaurus.subjects[up].label(language) for up in subject_found.broader]
            is_other = heading_key(label_text) != heading_key(heading.label)
            remark = f"for {label_text}" if is_other else f"under {above[0]}" if above else ""
            found.append(FoundHeading(heading, remark))
        new = Heading.parse(typed)
        if new and not self.thesaurus.is_published and self.finder.position(new) is None:
            codes = {heading_key(text): code for ((code, text),) in reversed(self._subdivisions)}
            parts = tuple((codes.get(heading_key(text), x), text) for x, text in new.subdivisions)
            found.append(FoundHeading(new._replace(subdivisions=parts), "a new heading"))
        return found

    def _subdivided(self, position: int, typed: str, language: str) -> list[FoundHeading]:
        """Those that the heading has had, and then the single ones of any heading."""
        heading, wanted = self.heading(position, language), _folded(heading_key(typed))
        own: Counter[Subfields] = Counter()
        for each, count in self._uses.get(position, Counter()).items():
            own[each.subdivisions] += count
        known: dict[str, FoundHeading] = {}
        for subdivisions in (*(each for each, _ in own.most_common()), *self._subdivisions):
            whole = heading._replace(subdivisions=subdivisions)
            if subdivisions and wanted in _folded(
                heading_key(whole.text[len(heading.label) + 4 :])
            ):
                remark = "" if subdivisions in own else "used with other headings"
                known.setdefault(whole.key, FoundHeading(whole, remark))
        return list(known.values())[:_MOST_FOUND]

    @cached_property
    def _subdivisions(self) -> list[Subfields]:
        uses = (it for counts in self._uses.values() for it in counts.elements())
        counts = Counter((part,) for it in uses for part in it.subdivisions)
        return [each for each, _ in counts.most_common()]
