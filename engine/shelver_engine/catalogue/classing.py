"""From the classes written in a record to the one that Shelver uses."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from shelver_engine.catalogue.records import Layout, Record
from shelver_engine.counting import counted
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.labels import label_key, tidy_label
from shelver_engine.vocabulary.schemes.table import scheme_named

Key = TypeVar("Key", bound=Hashable)


class Classed(NamedTuple):
    label: str | None
    call_number: str
    unclassed: str | None


NO_CLASS = Classed(None, "", "No class is given.")
MACHINE_GUESS = Classed(None, "", "Its class is a machine's guess that no person confirmed.")
# What spreadsheets and databases write in a cell that has no value.
_NO_VALUE = frozenset(
    (
        "",
        "-",
        "--",
        "–",
        "—",
        "?",
        "n/a",
        "#n/a",
        "#ref!",
        "#value!",
        "#name?",
        "null",
        "nan",
        r"\n",
    )
)


def is_no_value(written: str) -> bool:
    return tidy_label(written).lower() in _NO_VALUE


def has_class(record: Record, scheme: str | None) -> bool:
    """Whether a person has classed the record, even in a way that Shelver cannot learn from."""
    is_classed = bool(record.label) or scheme_named(scheme).is_classed(record.call_number)
    return is_classed and not record.awaits_number


def choose_classes(
    written: Mapping[Key, Sequence[str]],
    uses: Mapping[Key, int],
    layout: Layout,
    progress: Progress,
) -> tuple[dict[Key, Classed], list[str]]:
    """The class for each distinct list of written values, and notes on the choice.

    `uses` says how many records hold each list. The first usable value of a list wins.
    """
    chosen: dict[Key, Classed] = {}
    spellings: Counter[str] = Counter()
    several = 0
    scheme = layout.rules
    broad_suffices = scheme.has_broad_classes(layout.depth) or _mostly_letters(written, uses)
    bare = scheme.clarified({*chain(*written.values())})
    for key, values in written.items():
        progress.check()
        given = [tidy_label(bare.get(value, value)) for value in values if not is_no_value(value)]
        usable = [
            (label, value)
            for value in given
            if (label := scheme.class_of(value, layout.depth, keep_marks=layout.keep_marks))
            and (broad_suffices or not scheme.is_broad(label, layout.depth))
        ]
        if len(usable) > 1:
            usable = [pair for pair in usable if not scheme.is_series_number(pair[1])] or usable
        if usable:
            label, value = usable[0]
            number = scheme.single_number(value) if scheme.is_numbered else ""
            chosen[key] = Classed(label, number, None)
            spellings[label] += uses[key]
            if any(other.casefold() != label.casefold() for other, _ in usable):
                several += uses[key]
        elif given:
            value = max(given, key=scheme.is_classed)
            chosen[key] = Classed(None, value, scheme.why_no_number(value))
        else:
            chosen[key] = NO_CLASS
    if not scheme.is_numbered:
        _unify_spellings(chosen, spellings)
    note = (
        f"Several classes are given in {counted(several)}. The first in “{layout.label}” is used."
    )
    return chosen, [note] if several else []


def _mostly_letters(written: Mapping[Key, Sequence[str]], uses: Mapping[Key, int]) -> bool:
    """Some catalogues give only letters, such as PR. Among full numbers, letters are no class."""
    counts: Counter[bool] = Counter()
    for key, values in written.items():
        if values and values[0].strip():
            counts[values[0].strip().isalpha()] += uses[key]
    return counts[True] > counts[False]


def _unify_spellings(chosen: dict[Key, Classed], spellings: Counter[str]) -> None:
    def loosely(label: str) -> str:
        return label_key(unicodedata.normalize("NFKC", label)).removesuffix(".")

    commonest: dict[str, str] = {}
    for label, _ in spellings.most_common():
        commonest.setdefault(loosely(label), label)
    for key, classed in chosen.items():
        if classed.label:
            chosen[key] = Classed(commonest[loosely(classed.label)], "", None)
