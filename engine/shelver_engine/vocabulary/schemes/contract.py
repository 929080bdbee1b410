"""What every scheme knows. Plain names are the scheme that has no numbers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property

from shelver_engine.vocabulary.labels import name_order, tidy_label
from shelver_engine.vocabulary.schemes.marks import mark_of
from shelver_engine.vocabulary.topics import Topic, load_topics

USUAL_DEPTH = 3  # The least at which a class is a number that a book can stand under.
WHOLE = 99  # A depth that cuts nothing.


class Scheme:
    name = "plain"
    title = "Plain names"
    is_numbered = False
    is_decimal = False  # Its numbers start with a digit, and a spreadsheet takes them for figures.
    has_editions = False
    has_abridged_edition = False
    # Its fields in a record. A class is written to the first.
    marc21_tags: tuple[str, ...] = ("084", "080")
    unimarc_tags: tuple[str, ...] = ("686", "675")
    local_tag = ""  # Where MARC 21 has the library's own number, not the one that came with it.
    column_names: tuple[str, ...] = ()
    # How most libraries go on after the number, as a call number's pattern says it.
    usual_mark, usual_decimals = " {NAME:3}", 3
    sample_number = ""

    @property
    def topics(self) -> Mapping[str, Topic]:
        return {}

    @property
    def has_phrases(self) -> bool:
        """Whether its topics can suggest a number that has no example."""
        return False

    def class_of(self, written: str, depth: int, *, keep_marks: bool = False) -> str | None:
        """The class of a call number at this depth, or None if it holds no number.

        A number that is shorter than the depth is its own class.
        """
        return tidy_label(written) or None

    def kind_of(self, number: str) -> str:
        """Fiction or Biography, for a number whose books a library may shelve under that mark."""
        return ""

    def at_depth(self, number: str, depth: int) -> str | None:
        """As `class_of`, but a range such as 51- has a class only as deep as it goes."""
        return self.class_of(number, depth)

    def single_number(self, written: str) -> str:
        """The first call number of a value that holds one, as another record could take it.

        A second number and an edition are dropped. The item's own mark stays.
        """
        return tidy_label(written)

    def class_number(self, written: str) -> str:
        """A call number without what belongs to its own book: prefix, author mark, year, volume."""
        return ""

    def split(self, written: str) -> tuple[str, str, str] | None:
        """A call number's prefix, its class number and the rest. None if it holds no number."""
        return None

    def first_number(self, label: str) -> str:
        """The first under which a book of this class or range can stand."""
        return self.number_for(label)

    def number_for(self, label: str) -> str:
        """How a class is written on a record."""
        return label

    def ranges(self, label: str, depth: int) -> list[str]:
        """The nodes above `depth` that hold a class, from the top down. It may be the last."""
        return []

    def as_range(self, label: str, depth: int) -> str:
        """What a class of this depth says about a number: at depth 2, 510 is only 51-."""
        return label

    def has_broad_classes(self, depth: int) -> bool:
        return self.is_numbered and depth < USUAL_DEPTH

    def is_broad(self, label: str, depth: int) -> bool:
        """Whether the class is a range of numbers, such as the 820s or all of QA."""
        return self.has_broad_classes(depth) and bool(self.class_of(label, depth))

    def is_classed(self, written: str) -> bool:
        """Whether a book with this value has its place on the shelf. LC letters alone give none."""
        return bool(self.class_of(written, USUAL_DEPTH))

    def is_series_number(self, written: str) -> bool:
        """Such as "193 s": the number of a whole series, given beside the book's own."""
        return False

    def clarified(self, values: Collection[str]) -> dict[str, str]:
        """The doubtful values that the others show to hold a number, and that number."""
        return {}

    def lost_zeros(self, values: Collection[str]) -> dict[str, str]:
        """The numbers of a column that a spreadsheet has shortened, such as 4.6 for 004.6."""
        return {}

    def why_no_number(self, written: str) -> str:
        """For a value in which `class_of` finds no class."""
        if mark := mark_of(written):
            return f"“{written[:40]}” is the mark for {mark}, which is not kept as a class."
        return f"“{written[:40]}” is no {self.title} number."

    def shelf_key(self, label: str) -> tuple[object, ...]:
        """Sorts numbers and ranges as they stand on the shelf, and names after them."""
        return 1, name_order(label), label

    def topic_of(self, node: str) -> Topic | None:
        """The topic of just this node of the tree."""
        return self.topics.get(node)


class NumberScheme(Scheme, ABC):
    is_numbered = True

    @abstractmethod
    def levels(self, written: str) -> list[str]:
        """A call number's class at each depth, as far as it goes. Empty if it holds no number."""

    @cached_property
    def topics(self) -> Mapping[str, Topic]:
        return {**load_topics(self.name), **load_topics("marks")}

    @property
    def has_phrases(self) -> bool:
        return any(topic.phrases for topic in load_topics(self.name).values())

    def class_of(self, written: str, depth: int, *, keep_marks: bool = False) -> str | None:
        written = tidy_label(written)
        if levels := self.levels(written):
            return levels[:depth][-1]
        return mark_of(written) if keep_marks else None

    def class_number(self, written: str) -> str:
        return self.class_of(self.single_number(written), WHOLE, keep_marks=True) or ""

    def as_range(self, label: str, depth: int) -> str:
        ranges = self.ranges(label, depth + 1) if self.has_broad_classes(depth) else []
        return ranges[-1] if len(ranges) == depth else label

    def is_classed(self, written: str) -> bool:
        label = self.class_of(written, USUAL_DEPTH)
        return not self.is_broad(label, USUAL_DEPTH) if label else bool(mark_of(written))

    def shelf_key(self, label: str) -> tuple[object, ...]:
        return (0, [label], label) if label[:1].isdigit() else super().shelf_key(label)
