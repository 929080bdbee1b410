"""Dewey and Library of Congress class numbers. They are strings: cut, never rounded."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from shelver_engine.suggestion import Ranked
from shelver_engine.vocabulary.labels import tidy_label
from shelver_engine.vocabulary.notation import (
    BARE_NUMBER,
    LC_LETTERS,
    RUNNING_NUMBER,
    SEGMENTATION,
    SERIES,
    after_series,
    dewey_digits,
    dewey_match,
    doubtful_dewey,
    has_author_mark,
    lc_levels,
    lc_match,
)

SCHEME_NAMES = {"dewey": "Dewey", "lcc": "LC"}
# The classes that stand in for a Dewey number, and how field 082 spells each.
MARKS = {"Fiction": "[Fic]", "Easy": "[E]", "Biography": "B"}

_SHORT_NUMBER = re.compile(r"(\d{1,2})([.,]\d+)?")
_SHELF = r"(?i)\[?(?:(?:lp|lt|cd|dvd|pbk?|spa|gn) )?(?:j ?|ya ?)?"  # Large print, discs, juvenile.
_MARK_PATTERNS = {
    "Fiction": re.compile(_SHELF + r"(?:f|fic|fict|fiction|(?!non)[a-z]+ fic)\b"),
    "Easy": re.compile(_SHELF + r"(?:e|easy)\b"),
    "Biography": re.compile(_SHELF + r"(?:(?:b|bio|biog|biography)\b|92 +[a-z])"),
}
_FIRST_DEWEY = re.compile(
    r"((?:(?i:mp3 )|\D)*+)(\d.*?)(?:[;|]|(?:,| ?/| and| or| &)? ?(?<![\d.])\[?\d{3}[/']?\.\d|$)"
)
# A cutter has one letter, so two letters before a digit start another class number.
_SECOND_LC = re.compile(rf"[;|]|(?:,| ?/| and| or)? (?=[A-Z]{{2}})(?:{LC_LETTERS})\d")
_TWO_CUTTERS = re.compile(r"\d[ .]*[A-Z]\d+[ .]*[A-Z]\d")
_DEWEY_AND_ITEM = re.compile(r"(\d[\d.,/'’′]*)\S*( [^\W\d].*)?")
_DEWEY_RANGE = re.compile(r"(\d)--|(\d\d)-")


@dataclass(frozen=True)
class Broader:
    label: str  # Such as "51-", which is not the class 510.
    confidence: float


def class_of(
    written: str, scheme: str | None, depth: int, *, keep_marks: bool = False
) -> str | None:
    """The class of a call number at this depth, or None if it holds no number.

    A number that is shorter than the depth is its own class.
    """
    written = tidy_label(written)
    if scheme == "dewey":
        digits = dewey_digits(written)
        if digits:
            return _with_point(digits[:depth].ljust(3, "0"))
        return mark_of(written) if keep_marks else None
    if scheme == "lcc":
        levels = lc_levels(written)
        if levels:
            return levels[:depth][-1]
        return mark_of(written) if keep_marks else None
    return written or None


def single_number(written: str, scheme: str | None) -> str:
    """The first call number of a value that holds one, as another record could take it.

    A second number and a Dewey edition are dropped. The item's own mark stays.
    """
    written = tidy_label(written)
    if scheme == "lcc" and (match := lc_match(written)):
        second = _SECOND_LC.search(written, match.end(2))
        rest = written[match.end() : second.start() if second else None]
        return (written[: match.start()] + match[0].upper() + rest).strip(" ,[]")
    written = after_series(written) if scheme == "dewey" else written
    first = _FIRST_DEWEY.match(written) if scheme == "dewey" else None
    if first and dewey_digits(written) and (parts := _DEWEY_AND_ITEM.match(first[2])):
        number = parts[1].rstrip(".,/").replace(",", ".")
        plain = _with_point(dewey_digits(number))
        number = number if number.translate(SEGMENTATION) == plain else plain
        return f"{first[1].lstrip('[(*')}{number}{parts[2] or ''}".rstrip(" ,")
    return written


def class_number(written: str, scheme: str | None) -> str:
    """A call number without what belongs to its own book: prefix, author mark, year and volume."""
    number = single_number(written, scheme)
    if scheme == "dewey" and (digits := dewey_digits(number)):
        return _with_point(digits)
    if scheme == "lcc" and (levels := lc_levels(number)):
        # The first of two Cutters narrows the subject, but in literature it names the author.
        narrows = levels[0] != "P" and _TWO_CUTTERS.search(number)
        return levels[-1] if narrows else levels[:4][-1]
    return (scheme in SCHEME_NAMES and mark_of(number)) or ""


def at_depth(number: str, scheme: str, depth: int) -> str | None:
    """As `class_of`, but a range such as 51- has a class only down to the depth of its digits."""
    if scheme == "dewey" and (span := _DEWEY_RANGE.fullmatch(number)):
        digits = span[1] or span[2]
        return digits[:depth].ljust(3, "0") if depth <= len(digits) else None
    if scheme == "lcc" and len(lc_levels(number.removesuffix("-"))) == 2:
        known = 1 if number.endswith("-") else 2
        return class_of(number.removesuffix("-"), scheme, depth) if depth <= known else None
    return class_of(number, scheme, depth)


def as_range(label: str, scheme: str | None, depth: int) -> str:
    """What a class of this depth says about a number: at depth 2, 510 is only 51-."""
    return (has_broad_classes(scheme, depth) and _span(label, scheme, depth)) or label


def mark_of(written: str) -> str | None:
    """Fiction, Easy or Biography, for the marks that libraries write in place of a number."""
    return next((name for name, mark in _MARK_PATTERNS.items() if mark.match(written)), None)


def stands_for_class(written: str, scheme: str | None) -> bool:
    """Whether a value that gives no class is a person's class all the same, such as Fic or 92."""
    if scheme != "dewey":
        return scheme == "lcc" and bool(mark_of(written))
    is_short = written != "0" and _SHORT_NUMBER.fullmatch(written)
    return bool(is_short or mark_of(written) or doubtful_dewey(written))


def is_classed(written: str, scheme: str | None) -> bool:
    """Whether a book with this value has its place on the shelf. LC letters alone give none."""
    label = class_of(written, scheme, 3)
    return not is_broad(label, scheme, 3) if label else stands_for_class(written, scheme)


def is_series_number(written: str) -> bool:
    """Such as "193 s": the number of a whole series, given beside the book's own."""
    return bool(SERIES.search(after_series(written)))


def doubtful_prefixes_dropped(values: Collection[str]) -> dict[str, str]:
    """The values such as "DVD 791" that the others show to hold a Dewey number, and that number.

    It may as well be the 791st disc. So the prefix must never stand before a running number, and
    either it or the number must occur in a clear Dewey number.
    """
    doubtful = {value: match for value in values if (match := doubtful_dewey(value))}
    if not doubtful:
        return {}
    clear = [match for value in values if (match := dewey_match(value))]
    known = {match["section"] for match in clear} | set(map(_prefix_key, clear))
    counting = {_prefix_key(match) for value in values if (match := RUNNING_NUMBER.match(value))}
    return {
        value: match["section"]
        for value, match in doubtful.items()
        if _prefix_key(match) not in counting and known & {match["section"], _prefix_key(match)}
    }


def _prefix_key(match: re.Match[str]) -> str:
    return match["prefix"].strip(" .").casefold()


def lost_zeros(values: Collection[str]) -> dict[str, str]:
    """The Dewey numbers of a column that a spreadsheet has shortened, such as 4.6 for 004.6.

    That is plain where most values are whole numbers, none of them starts with a zero, and a
    short one has decimals. 92 may still be the biography mark, and 0 an empty cell.
    """
    short = [match for value in values if (match := _SHORT_NUMBER.fullmatch(value))]
    whole = [digits for value in values if (digits := dewey_digits(value))]
    if not any(match[2] for match in short) or len(whole) < len(short):
        return {}
    if any(value.startswith("0") for value in values if BARE_NUMBER.fullmatch(value)):
        return {}
    return {match[0]: _with_zeros(match) for match in short if match[0] not in ("0", "92")}


def _with_zeros(short: re.Match[str]) -> str:
    return short[1].zfill(3) + (short[2] or "")


def why_no_number(written: str, scheme: str) -> str:
    """For a value in which `class_of` finds no class."""
    shown = f"“{written[:40]}”"
    if scheme == "dewey":
        if written == "92":
            return "“92” may be the biography mark, or 092 without its zero."
        if short := _SHORT_NUMBER.fullmatch(written):
            return f"{shown} may be {_with_zeros(short)} with its zeros dropped by a spreadsheet."
        if mark := mark_of(written):
            return f"{shown} is the mark for {mark}, not a Dewey number."
        if doubtful_dewey(written):
            return f"{shown} may be a running number, and not a Dewey number."
        return f"{shown} is not a Dewey number."
    return f"{shown} is not an LC class number."


def has_broad_classes(scheme: str | None, depth: int) -> bool:
    return scheme in SCHEME_NAMES and depth < 3


def is_broad(label: str, scheme: str | None, depth: int) -> bool:
    """Whether the class is a range of numbers, such as the 820s or all of QA."""
    if scheme == "dewey":
        return has_broad_classes(scheme, depth) and bool(dewey_digits(label))
    return scheme == "lcc" and len(lc_levels(label)) in (1, 2)


def scheme_counts(values: Iterable[str]) -> Counter[str]:
    """How many values follow each scheme. One that fits both, as "GN 741.5", goes with the rest."""
    counts: Counter[str] = Counter()
    both = marks = 0
    for value in values:
        dewey, lcc = dewey_match(value), lc_match(value)
        if dewey and lcc and value[0].isupper() and (lcc[4] or not has_author_mark(dewey)):
            both += 1
        elif dewey or lcc:
            counts["dewey" if dewey else "lcc"] += 1
        else:
            marks += bool(mark_of(value) or _SHORT_NUMBER.fullmatch(value))
    counts["dewey" if counts["dewey"] > counts["lcc"] else "lcc"] += both
    if 4 * counts["dewey"] > marks:  # A school library may hold more fiction than anything else.
        counts["dewey"] += marks
    return counts


def likely_scheme(values: Sequence[str]) -> str:
    """The scheme that most of these class values follow."""
    counts = scheme_counts(values)
    best = max(SCHEME_NAMES, key=counts.__getitem__)
    return best if counts[best] > 0.6 * len(values) else "plain"


def broader(
    ranking: Sequence[Ranked], scheme: str | None, depth: int, threshold: float
) -> Broader | None:
    """The narrowest class above `depth` whose members' confidences add up to the threshold."""
    for level in range(depth - 1, 0, -1):
        sums: defaultdict[str, float] = defaultdict(float)
        for ranked in ranking:
            if ranked.confidence is not None and (span := _span(ranked.label, scheme, level)):
                sums[span] += ranked.confidence
        best = max(sums, key=sums.__getitem__, default=None)
        if best is not None and sums[best] >= threshold:
            return Broader(best, min(sums[best], 1.0))
    return None


def _span(label: str, scheme: str | None, level: int) -> str | None:
    if scheme == "dewey" and len(digits := dewey_digits(label)) >= level:
        head = digits[:level]
        return head.ljust(3, "-") if level < 3 else _with_point(head + "-")
    if scheme == "lcc" and len(levels := lc_levels(label)) >= level:
        # Q alone is also the subclass for general science.
        return levels[0] + "-" if level == 1 else levels[level - 1]
    return None


def _with_point(digits: str) -> str:
    return f"{digits[:3]}.{digits[3:]}" if len(digits) > 3 else digits
