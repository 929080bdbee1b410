"""The Library of Congress Classification."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from shelver_engine.vocabulary.labels import tidy_label
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, NumberScheme
from shelver_engine.vocabulary.schemes.marks import mark_of
from shelver_engine.vocabulary.schemes.notation import LC_LETTERS, lc_match

_LETTERS_ALONE = re.compile(f"A|{LC_LETTERS}")
# A cutter has one letter, so two letters before a digit start another class number.
_SECOND = re.compile(rf"[;|]|(?:,| ?/| and| or)? (?=[A-Z]{{2}})(?:{LC_LETTERS})\d")
_TWO_CUTTERS = re.compile(r"\d[ .]*[A-Z]\d+[ .]*[A-Z]\d")
_RANGE = re.compile(r"([A-Z]+)(\d+)-(\d+)")
_NODE = re.compile(r"([A-Z]{1,3})(\d{0,4})(.*)")


class LibraryOfCongress(NumberScheme):
    name = "lcc"
    title = "LC"
    marc21_tags, unimarc_tags, local_tag = ("050",), ("680",), "090"
    column_names = (
        *("lcc", "lc", "lc class", "lc classification", "lc call number", "lc number", "locc"),
        *("050$a", "050 lc call number"),
    )

    usual_mark, sample_number = " .{cutter:2} {year}", "E457.2"

    def levels(self, written: str) -> list[str]:
        """Q, QA, QA76, QA76.73, QA76.73.P98."""
        match = lc_match(written)
        if match is None:
            return [written[0], written] if _LETTERS_ALONE.fullmatch(written) else []
        letters = match[1].upper()
        whole = letters + str(int(match[2]))
        decimal = whole + (match[3] or "")
        levels = [letters[0], letters, whole, decimal]
        return [*levels, f"{decimal}.{match[4].upper()}"] if match[4] else levels

    def at_depth(self, number: str, depth: int) -> str | None:
        if not self.is_broad(letters := number.removesuffix("-"), depth):
            return self.class_of(number, depth)
        known = 1 if number.endswith("-") else 2
        return self.class_of(letters, depth) if depth <= known else None

    def single_number(self, written: str) -> str:
        written = tidy_label(written)
        if not (match := lc_match(written)):
            return written
        second = _SECOND.search(written, match.end(2))
        rest = written[match.end() : second.start() if second else None]
        return (written[: match.start()] + match[0].upper() + rest).strip(" ,[]")

    def class_number(self, written: str) -> str:
        number = self.single_number(written)
        if not (levels := self.levels(number)):
            return mark_of(number) or ""
        # The first of two Cutters narrows the subject, but in literature it names the author.
        narrows = levels[0] != "P" and _TWO_CUTTERS.search(number)
        return levels[-1] if narrows else levels[:4][-1]

    def split(self, written: str) -> tuple[str, str, str] | None:
        if not (match := lc_match(written)):
            return None
        prefix, rest = written[: match.start()], written[max(match.end(2), match.end(3)) :]
        return prefix, self.levels(written)[3], rest.rstrip("]")

    def first_number(self, label: str) -> str:
        first = label.partition("-")[0]
        return f"{first}1" if first.isalpha() else first

    def ranges(self, label: str, depth: int) -> list[str]:
        levels = self.levels(label.removesuffix("-"))
        if not levels or depth == 1:
            return []
        # Q alone is also the subclass for general science.
        above = [f"{levels[0]}-", *levels[1 : depth - 1]]
        if label.endswith("-"):
            return above[:1]
        if len(levels) == 2 or depth == 2:
            return above
        number = int(levels[2].removeprefix(levels[1]))
        main = [name for numbers, name in self._main_ranges.get(levels[1], ()) if number in numbers]
        return list(dict.fromkeys(above[:2] + main + ([] if label in main else above[2:])))

    @cached_property
    def _main_ranges(self) -> Mapping[str, list[tuple[range, str]]]:
        """For each subclass. They do not overlap."""
        ranges = defaultdict(list)
        for notation in self.topics:
            if span := _RANGE.fullmatch(notation):
                ranges[span[1]].append((range(int(span[2]), int(span[3]) + 1), notation))
        return ranges

    def is_broad(self, label: str, depth: int) -> bool:
        return len(self.levels(label)) == 2 or bool(_RANGE.match(label) and label in self.topics)

    def is_classed(self, written: str) -> bool:
        return not self.is_broad(written, USUAL_DEPTH) and super().is_classed(written)

    def shelf_key(self, label: str) -> tuple[object, ...]:
        """QA9 stands before QA76, but QA76.73 before QA76.9."""
        node = _NODE.fullmatch(label)
        if not node or not self.levels(label.removesuffix("-")):
            return 1, *super().shelf_key(label)
        return 0, node[1], int(node[2] or -1), node[3]
