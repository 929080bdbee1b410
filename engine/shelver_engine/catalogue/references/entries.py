"""What the formats share: entries that read as rows, and take a class as a keyword."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from shelver_engine.catalogue.assignments import (
    Assignment,
    ExportOptions,
    Written,
    damage_note,
)
from shelver_engine.catalogue.records import CatalogueFile, Layout, check_count
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.delimited import encoding_notes, text_of
from shelver_engine.catalogue.tables.table import Table, check_cells
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.labels import label_key

KEYWORDS = "Keywords"
_BYTE_ORDER_MARKS = {b"\xef\xbb\xbf": "utf-8", b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


@dataclass(frozen=True, slots=True)
class Entry:
    start: int
    end: int
    values: Mapping[str, str] = field(default_factory=dict)
    problem: str | None = None
    slot: int = 0  # Where in the text a keyword goes,
    wrapping: tuple[str, str] = ("", "")  # and what goes before and after it.
    guesses: tuple[str, ...] = ()  # Keywords that an export marked as reviewed by no person.
    mark_slot: int = 0  # Where such a mark goes, at or after `slot`.
    mark_wrapping: tuple[str, str] = ("", "")
    # The keywords that it had then. Programs reorder them, so only this shows which is new.
    earlier: str = ""
    earlier_wrapping: tuple[str, str] = ("", "")
    guessed_subjects: tuple[str, ...] = ()  # Headings among its keywords that no person reviewed.
    subjects_wrapping: tuple[str, str] = ("", "")  # Of the mark that lists them.
    separator: str = "; "  # Between two keywords that are put in together.

    @property
    def typed_over(self) -> str:
        """The keyword that a person put in the place of Shelver's guess, if any."""
        if not self.guesses or any(_has_keyword(self, guess) for guess in self.guesses):
            return ""
        keywords = self.values.get(KEYWORDS, "")
        parts = keywords.split(";" if ";" in keywords or not self.earlier else ",")
        new = [part for part in parts if part.strip() and not _holds(self.earlier, part)]
        return new[-1].strip() if new else ""


@dataclass(frozen=True)
class ReferenceFormat:
    entries: Callable[[str], Iterator[Entry]]
    escape: Callable[[str], str]
    forget: Callable[[str], str]  # An entry's text without its guess and the mark of that.
    subjects_mark: re.Pattern[str]
    column_name: Callable[[str], str] = str  # For a name that the user gave.

    def read(
        self, file: CatalogueFile, layout: Layout, wanted: Collection[str], progress: Progress
    ) -> Table:
        text, encoding = text_of(file, layout)
        entries: list[Mapping[str, str]] = []
        problems = {}
        header = {"Title": None}
        for entry in self.entries(text):
            progress.report("Reading records", entry.end, len(text))
            if entry.problem:
                problems[len(entries)] = entry.problem
            entries.append(_facts(entry))
            check_count(len(entries))
            header |= dict.fromkeys(entries[-1])
            check_cells(len(entries), len(header))
        rows = [tuple(values.get(name, "") for name in header) for values in entries]
        return Table(tuple(header), rows, problems, encoding_notes(text, encoding, layout))

    def write(
        self,
        file: CatalogueFile,
        layout: Layout,
        assignments: Mapping[int, Assignment],
        options: ExportOptions,
        output: BinaryIO,
        progress: Progress,
    ) -> Written:
        """The source's own text, with keywords put in."""
        source, encoding = text_of(file, layout)
        text = self._without_guesses(source, assignments, progress)
        text, headings = self._with_headings(text, assignments, progress)
        pieces = []
        damaged = []
        done = records = classed = 0
        for row, entry in enumerate(self.entries(text), 1):
            progress.report("Writing records", entry.end, len(text))
            assignment = assignments.get(row)
            keyword = " ".join(assignment.written.split()) if assignment else ""
            if entry.problem:
                damaged.append(row)
            if entry.typed_over and not entry.problem:
                classed += 1
            elif assignment and keyword and not entry.problem:
                classed += 1
                if not _has_keyword(entry, keyword):
                    escaped = self.escape(keyword)
                    pieces += [text[done : entry.slot], escaped.join(entry.wrapping)]
                    done = entry.slot
                    if assignment.guess:
                        pieces += [text[done : entry.mark_slot], self._mark(entry, escaped)]
                        done = entry.mark_slot
            elif options.only_classed and row not in headings:
                pieces.append(text[done : entry.start])
                done = entry.end
                continue
            records += 1
        pieces.append(text[done:])
        data, notes = _encoded("".join(pieces), source, file.data, encoding, options.utf8)
        output.write(data)
        if damaged:
            fate = "left out of the output" if options.only_classed else "copied unchanged"
            notes.append(damage_note(damaged, fate))
        return Written(records, classed, tuple(notes), sum(headings.values()))

    def _with_headings(
        self, text: str, assignments: Mapping[int, Assignment], progress: Progress
    ) -> tuple[str, dict[int, int]]:
        """Also returns how many each row got. An earlier guess stays, marked until it is chosen."""
        if not any(each.headings for each in assignments.values()):
            return text, {}
        counts: dict[int, int] = {}
        pieces, done = [], 0
        for row, entry in enumerate(self.entries(text), 1):
            progress.check()
            assignment = assignments.get(row)
            if entry.problem or not (assignment and assignment.headings):
                continue
            written = [each.heading.text.replace(";", ",") for each in assignment.headings]
            if entry.separator == ", ":
                written = [keyword.replace(",", "") for keyword in written]
            new = [one for one in dict.fromkeys(written) if not _has_keyword(entry, one)]
            guessed = [*entry.guessed_subjects, *new]
            if assignment.headings_reviewed:
                guessed = [one for one in guessed if not _holds("; ".join(written), one)]
            keywords = entry.separator.join(map(self.escape, new))
            mark = self.escape("; ".join(guessed))
            parts = (
                text[entry.start : entry.slot],
                keywords and keywords.join(entry.wrapping),
                text[entry.slot : entry.mark_slot],
            )
            pieces += [text[done : entry.start], self.subjects_mark.sub("", "".join(parts))]
            pieces.append(mark and mark.join(entry.subjects_wrapping))
            done = entry.mark_slot
            counts |= {row: len(new)} if new else {}
        return "".join([*pieces, text[done:]]), counts

    def _mark(self, entry: Entry, guess: str) -> str:
        earlier = self.escape(entry.values.get(KEYWORDS, ""))
        return guess.join(entry.mark_wrapping) + (earlier and earlier.join(entry.earlier_wrapping))

    def _without_guesses(
        self, text: str, assignments: Mapping[int, Assignment], progress: Progress
    ) -> str:
        """Without the earlier guesses that this export replaces."""
        pieces = []
        done = 0
        for row, entry in enumerate(self.entries(text), 1):
            progress.check()
            assignment = assignments.get(row)
            if not (entry.guesses and assignment and assignment.written):
                continue
            if not (assignment.guess and entry.typed_over):
                pieces += [text[done : entry.start], self.forget(text[entry.start : entry.end])]
                done = entry.end
        return "".join([*pieces, text[done:]])


def _facts(entry: Entry) -> Mapping[str, str]:
    """The entry's values, without the keywords that are only Shelver's guesses."""
    if entry.guessed_subjects and KEYWORDS in entry.values:
        keywords = _without(entry.values[KEYWORDS], entry.guessed_subjects)
        entry = replace(entry, values={**entry.values, KEYWORDS: keywords})
    if not entry.guesses or KEYWORDS not in entry.values:
        return entry.values
    if typed := entry.typed_over:
        others = (one.strip() for one in entry.values[KEYWORDS].split(";"))
        return {
            **entry.values,
            KEYWORDS: "; ".join(dict.fromkeys([typed, *others])),
            names.ADDED_CLASS: typed,
            names.ADDED_GUESS: entry.guesses[-1],
        }
    return {**entry.values, KEYWORDS: _without(entry.values[KEYWORDS], entry.guesses)}


def _without(keywords: str, guesses: Collection[str]) -> str:
    longest_first = sorted(guesses, key=len, reverse=True)
    guess = rf"(?:^|[;,])\s*(?:{'|'.join(map(re.escape, longest_first))})\s*(?=[;,]|$)"
    return re.sub(guess, "", keywords, flags=re.IGNORECASE).strip(";, ")


def _has_keyword(entry: Entry, keyword: str) -> bool:
    return _holds(entry.values.get(KEYWORDS, ""), keyword)


def _holds(keywords: str, keyword: str) -> bool:
    def listed(keywords: str) -> str:
        parts = keywords.replace(",", ";").split(";")
        return f";{';'.join(map(label_key, parts))};"

    return listed(keyword) in listed(keywords)


def _encoded(
    text: str, source_text: str, source: bytes, own: str, utf8: bool
) -> tuple[bytes, list[str]]:
    """In the encoding that gives the source's bytes again, if the new keywords fit it."""
    if utf8:
        return text.encode(), []
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if source.startswith(mark):
            return mark + text.encode(encoding), []
    with suppress(UnicodeError):
        encoding = "utf-8" if source.isascii() and b"\0" not in source else own
        if source.startswith(source_text.encode(encoding)):
            return text.encode(encoding), []
    return text.encode(), ["The output is in UTF-8, since the source's encoding cannot hold it."]
