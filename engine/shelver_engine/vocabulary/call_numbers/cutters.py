"""Cutters: a word's first letter, and a decimal fraction that keeps it in alphabetical order."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence

from shelver_engine.vocabulary.call_numbers.book import filing_form

# The Library of Congress's table: where in the alphabet each digit starts, and the first digit.
_AFTER_VOWEL = ("B D L N P R S U", 2)
_AFTER_S = ("A CH E H M T U W", 2)
_AFTER_QU = ("A E I O R T Y", 3)
_AFTER_CONSONANT = ("A E I O R U Y", 3)
_FURTHER = ("A E I M P T W", 3)
_MOST_DIGITS = 12

Entry = tuple[str, ...]  # What a Cutter stands for, in filing form: a name, and perhaps a title.


def table_cutter(words: str, digits: int) -> str:
    """By the table alone. Numerals file before A, as A12 to A19."""
    letters = filing_form(words).replace(" ", "")
    if not letters or letters[0].isdigit():
        return f"A1{max(letters[:1], '2')}" if letters else ""
    first, rest = letters[0], letters[1:]
    if first == "Q" and not rest.startswith("U"):
        return "Q2" + "".join(_digit(letter, _FURTHER) for letter in rest)[: digits - 1]
    if first == "Q":
        row, rest = _AFTER_QU, rest[1:]
    else:
        row = _AFTER_VOWEL if first in "AEIOU" else _AFTER_S if first == "S" else _AFTER_CONSONANT
    further = rest[2:] if first == "S" and rest.startswith("CH") else rest[1:]
    found = _digit(rest, row) + "".join(_digit(letter, _FURTHER) for letter in further[:digits])
    return first + found[:digits]


def _digit(letters: str, row: tuple[str, int]) -> str:
    starts, first = row
    if letters[:1] > "Z":  # Other alphabets have their order from the neighbours alone.
        return "5"
    return str(first + max(bisect_right(starts.split(), letters) - 1, 0))


def fitted_cutter(
    wanted: str, entry: Entry, neighbours: Sequence[tuple[Entry, str]], taken: Collection[str]
) -> str:
    """The Cutter nearest to `wanted` that is free, and files alphabetically among its neighbours.

    They have its letter, and stand for their entries. An equal entry shares its Cutter.
    """
    before = max((pair for pair in neighbours if pair[0] <= entry), default=None)
    if before and before[0] == entry:
        return before[1]
    letter, low = wanted[0], before[1][1:] if before else ""
    # A shelf is never in perfect order, so what stands too early there sets no bound.
    high = min(
        (cutter[1:] for other, cutter in neighbours if other > entry and cutter[1:] > low),
        default="",
    )
    fitting = (
        letter + digits
        for digits in _near(wanted[1:], low, high)
        if digits[-1] not in "01" and low < digits and (digits < high or not high)
    )
    return next((cutter for cutter in fitting if cutter not in taken), wanted)


def _near(wanted: str, low: str, high: str) -> Iterator[str]:
    """Fractions close to `wanted`, or to the bound that it lies beyond; the shortest first."""
    for length in range(len(wanted), _MOST_DIGITS):
        aim, least = (int(digits.ljust(length, "5")[:length]) for digits in (wanted, low or "1"))
        most = int(high.ljust(length, "0")[:length]) if high else 10**length - 1
        if low:
            least = int(low.ljust(length, "0")[:length])
        if not least <= aim <= most:  # Leave room beside the neighbour, for the next book.
            room = min((most - least) // 2, 5)
            aim = least + room if aim < least else most - room
        for step in (0, 1, -1, 2, -2, 3, -3, 4, -4):
            if 0 < aim + step < 10**length:
                yield str(aim + step).zfill(length)
