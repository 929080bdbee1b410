"""The Dewey Decimal Classification."""

import re
from collections.abc import Collection

from shelver_engine.vocabulary.labels import tidy_label
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, NumberScheme
from shelver_engine.vocabulary.schemes.marks import mark_of
from shelver_engine.vocabulary.schemes.notation import (
    BARE_NUMBER,
    RUNNING_NUMBER,
    SEGMENTATION,
    SERIES,
    SHORT_NUMBER,
    after_series,
    dewey_digits,
    dewey_match,
    doubtful_dewey,
)
from shelver_engine.vocabulary.topics import Topic

_FIRST = re.compile(
    r"((?i:mp3 |\D)*+)(\d.*?)(?:[;|]|(?:,| ?/| and| or| &)? ?(?<![\d.])\[?\d{3}[/']?\.\d|$)"
)
_NUMBER_AND_ITEM = re.compile(r"(\d[\d.,/'’′]*)\S*( [^\W\d].*)?")
_RANGE = re.compile(r"(\d)--|(\d\d)-")
_MOST_DIGITS = 40
# A literature's novels, but not their history in 823.009; and one person's life.
_KINDS = {
    "Fiction": re.compile(r"8(?:[1-6]|69|917|95[167])3(?!00)\d*"),
    "Biography": re.compile(r"92[1-8]\d*|\d{3,}092"),
}


class Dewey(NumberScheme):
    name = "dewey"
    title = "Dewey"
    is_decimal = has_editions = has_abridged_edition = True
    marc21_tags, unimarc_tags, local_tag = ("082",), ("676",), "092"
    column_names = (
        *("dewey", "ddc", "dewey decimal", "dewey number", "dewey no", "dewey class"),
        *("ddc number", "082$a", "082 dewey"),
    )

    sample_number = "973.7092"

    def levels(self, written: str) -> list[str]:
        digits = dewey_digits(written)[:_MOST_DIGITS]
        return [_with_point(digits[: end + 1].ljust(3, "0")) for end in range(len(digits))]

    def at_depth(self, number: str, depth: int) -> str | None:
        if span := _RANGE.fullmatch(number):
            digits = span[1] or span[2]
            return digits[:depth].ljust(3, "0") if depth <= len(digits) else None
        return self.class_of(number, depth)

    def kind_of(self, number: str) -> str:
        digits = dewey_digits(number)
        return next((kind for kind, numbers in _KINDS.items() if numbers.fullmatch(digits)), "")

    def single_number(self, written: str) -> str:
        written = after_series(tidy_label(written))
        first = _FIRST.match(written)
        if first and dewey_digits(written) and (parts := _NUMBER_AND_ITEM.match(first[2])):
            number = parts[1].rstrip(".,/").replace(",", ".")
            plain = _with_point(dewey_digits(number))
            number = number if number.translate(SEGMENTATION) == plain else plain
            return f"{first[1].lstrip('[(*')}{number}{parts[2] or ''}".rstrip(" ,")
        return written

    def split(self, written: str) -> tuple[str, str, str] | None:
        if not (match := dewey_match(written)):
            return None
        number = _with_point(match["section"] + (match["decimals"] or ""))
        return match["prefix"].lstrip("[(*"), number, match.string[match.end() :].rstrip("]")

    def first_number(self, label: str) -> str:
        return self.number_for(label.replace("-", "0"))

    def number_for(self, label: str) -> str:
        """330.01 cut to four digits is the number 330."""
        return label.rstrip("0").rstrip(".") if "." in label else label

    def ranges(self, label: str, depth: int) -> list[str]:
        span = _RANGE.fullmatch(label)
        digits = ((span[1] or span[2]) if span else dewey_digits(label))[: depth - 1]
        return [_with_point(f"{digits[: end + 1]}-".ljust(3, "-")) for end in range(len(digits))]

    def is_classed(self, written: str) -> bool:
        """A value that gives no class may be a person's class all the same, such as 92."""
        is_short = written != "0" and SHORT_NUMBER.fullmatch(written)
        return bool(
            self.class_of(written, USUAL_DEPTH, keep_marks=True)
            or is_short
            or doubtful_dewey(written)
        )

    def is_series_number(self, written: str) -> bool:
        return bool(SERIES.search(after_series(written)))

    def clarified(self, values: Collection[str]) -> dict[str, str]:
        """For "DVD 791", which may as well be the 791st disc.

        So the prefix must never stand before a running number, and either it or the number must
        occur in a clear Dewey number.
        """
        doubtful = {value: match for value in values if (match := doubtful_dewey(value))}
        if not doubtful:
            return {}
        clear = [match for value in values if (match := dewey_match(value))]
        known = {match["section"] for match in clear} | set(map(_prefix_key, clear))
        counting = {_prefix_key(match) for one in values if (match := RUNNING_NUMBER.match(one))}
        return {
            value: match["section"]
            for value, match in doubtful.items()
            if _prefix_key(match) not in counting and known & {match["section"], _prefix_key(match)}
        }

    def lost_zeros(self, values: Collection[str]) -> dict[str, str]:
        """Plain where most values are whole numbers, none starts with a zero, and a short one
        has decimals. 92 may still be the biography mark, and 0 an empty cell.
        """
        short = [match for value in values if (match := SHORT_NUMBER.fullmatch(value))]
        whole = [digits for value in values if (digits := dewey_digits(value))]
        if not any(match[2] for match in short) or len(whole) < len(short):
            return {}
        if any(value.startswith("0") for value in values if BARE_NUMBER.fullmatch(value)):
            return {}
        return {match[0]: _with_zeros(match) for match in short if match[0] not in ("0", "92")}

    def why_no_number(self, written: str) -> str:
        shown = f"“{written[:40]}”"
        if written == "92":
            return "“92” may be the biography mark, or 092 without its zero."
        if short := SHORT_NUMBER.fullmatch(written):
            return f"{shown} may be {_with_zeros(short)} with its zeros dropped by a spreadsheet."
        if doubtful_dewey(written) and not mark_of(written):
            return f"{shown} may be a running number, and not a Dewey number."
        return super().why_no_number(written)

    def topic_of(self, node: str) -> Topic | None:
        """The range 598.- has the topic of 598."""
        return self.topics.get(node.rstrip(".-") if "." in node else node)


def _prefix_key(match: re.Match[str]) -> str:
    return match["prefix"].strip(" .").casefold()


def _with_zeros(short: re.Match[str]) -> str:
    return short[1].zfill(3) + (short[2] or "")


def _with_point(digits: str) -> str:
    return f"{digits[:3]}.{digits[3:]}" if len(digits) > 3 else digits
