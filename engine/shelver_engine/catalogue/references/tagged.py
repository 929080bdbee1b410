"""Formats with a tag at the start of each line, as RIS has.

Read here rather than by a library, since writing back needs each entry's position.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from shelver_engine.catalogue.references.entries import KEYWORDS, Entry, ReferenceFormat

_GUESS = "Keyword guessed by Shelver: "  # Each starts a note.
_EARLIER = "Keywords before Shelver's guess: "
_SUBJECTS = "Subjects guessed by Shelver: "
_LISTS = (KEYWORDS, "Author", "Call number", "MeSH terms")
_BREAK = r"(?:\r\n?|\n)"
Tags = dict[str, list[str]]


@dataclass(frozen=True)
class Dialect:
    tag: str  # The pattern of a line's start, with the tag as its group.
    prefix: str  # How a tag is written.
    opening: str
    closing: str | None
    names: Mapping[str, tuple[str, ...]]  # The first tag of a name that an entry has is used.
    wraps_lists: bool = False  # Otherwise a further line under a list's tag is a further item.
    keyword_separator: str | None = None  # Where all keywords share one tag.
    outside: tuple[str, ...] = ()  # Tags of the file, not of an entry.

    def format(self) -> ReferenceFormat:
        mark = re.compile(rf"{_BREAK}(?:{self.tag})(?:<p>)?{_SUBJECTS}[^\r\n]*")
        return ReferenceFormat(self._entries, str, self._forget, mark, self._column_name)

    def _entries(self, text: str) -> Iterator[Entry]:
        pattern = re.compile(rf"\ufeff?(?:{self.tag})?([^\r\n]*)({_BREAK}|\Z)")
        lists = {tag for name in _LISTS for tag in self.names.get(name, ())}
        tags: Tags = defaultdict(list)
        start = end = keywords_end = 0
        last, newline, after_blank = "", "\n", False
        for line in pattern.finditer(text):
            tag, value = (line[1] or "").strip().upper(), line[2].strip()
            newline = line[3] or newline
            if tags and self._starts_another(tag, tags, after_blank):
                yield self._entry(text, tags, start, end, keywords_end, newline)
                tags.clear()
            after_blank = not (tag or value)
            if after_blank or tag in self.outside or not (tag or tags):
                continue
            if tag == self.closing:
                if tags:
                    yield self._entry(text, tags, start, end, keywords_end, newline, line.end())
                    tags.clear()
                continue
            if not tags:
                start, keywords_end = line.start(), 0
            last = tag or last
            if tag or (last in lists and not self.wraps_lists):
                tags[last].append(value)
            else:
                tags[last][-1] += f" {value}"
            end = line.end(2)
            keywords_end = end if last in self.names[KEYWORDS] else keywords_end
        if tags:
            yield self._entry(text, tags, start, end, keywords_end, newline)

    def _starts_another(self, tag: str, tags: Tags, after_blank: bool) -> bool:
        if self.closing:
            return tag == self.opening and tag in tags
        # Not every program starts with the usual tag, nor leaves a blank line.
        once = (self.opening, self.names["Title"][0])
        if tag == self.opening and (after_blank or tag in tags):
            return True
        return after_blank and tag in tags and (tag in once or tag == next(iter(tags)))

    def _entry(
        self,
        text: str,
        tags: Tags,
        start: int,
        end: int,
        keywords_end: int,
        newline: str,
        closed_at: int | None = None,
    ) -> Entry:
        """`end` is that of the last value, before its line break."""
        problem = None
        if self.closing and not (closed_at and self.opening in tags):
            lacking = self.opening if closed_at else self.closing
            problem = f"The entry is damaged: it has no {lacking} line."
        keyword, note = (newline + self._prefix(name) for name in (KEYWORDS, "Notes"))
        slot = end
        if keywords_end and self.keyword_separator:
            slot, keyword = keywords_end, self.keyword_separator
        notes = "\n".join(tags.get(self.names["Notes"][0], ()))
        # Zotero wraps a note in a paragraph of HTML.
        guesses, earlier, subjects = (
            re.findall(rf"{mark}(.*?)(?:</p>|$)", notes, re.MULTILINE)
            for mark in (_GUESS, _EARLIER, _SUBJECTS)
        )
        return Entry(
            start,
            closed_at or end + len(newline) * text.startswith(newline, end),
            self._named(tags),
            problem,
            slot=slot,
            wrapping=(keyword, ""),
            guesses=tuple(guesses),
            earlier="; ".join(earlier),
            mark_slot=end,
            mark_wrapping=(note + _GUESS, ""),
            earlier_wrapping=(note + _EARLIER, ""),
            guessed_subjects=tuple(one for mark in subjects for one in mark.split("; ")),
            subjects_wrapping=(note + _SUBJECTS, ""),
            separator=self.keyword_separator or keyword,
        )

    def _prefix(self, name: str) -> str:
        return self.prefix.format(self.names[name][0])

    def _named(self, tags: Tags) -> dict[str, str]:
        left, named = dict(tags), {}
        for name, choices in self.names.items():
            if tag := next((tag for tag in choices if any(left.get(tag, ()))), None):
                values = filter(None, map(str.strip, left.pop(tag)))
                if name == "MeSH terms":
                    named[name] = _headings(list(values))
                else:
                    named[name] = ("; " if name in _LISTS else " ").join(values)
        return named | {tag: " ".join(filter(None, values)) for tag, values in left.items()}

    def _forget(self, entry: str) -> str:
        for guess in map(re.escape, next(self._entries(entry)).guesses):
            entry = re.sub(rf"{_BREAK}(?:{self.tag})?[ \t]*{guess}(?=[\r\n]|\Z)", self._kept, entry)
            if self.keyword_separator:
                entry = re.sub(rf"{self.keyword_separator}{guess}(?=[\r\n])", "", entry, count=1)
        marks = rf"{_BREAK}(?:{self.tag})(?:<p>)?(?:{_GUESS}|{_EARLIER})[^\r\n]*"
        return re.sub(marks, "", entry)

    def _kept(self, line: re.Match[str]) -> str:
        """The guess may also be the value of another tag, such as the call number."""
        return "" if not line[1] or line[1].strip() in self.names[KEYWORDS] else line[0]

    def _column_name(self, name: str) -> str:
        """The column that holds a tag such as TI."""
        return next((column for column, tags in self.names.items() if name.upper() in tags), name)


def _headings(terms: list[str]) -> str:
    """PubMed lists them by alphabet, and stars the main ones, as in `Sleep/*physiology`."""
    terms.sort(key=lambda term: "*" not in term)
    return "; ".join(term.partition("/")[0].lstrip("*") for term in terms)
