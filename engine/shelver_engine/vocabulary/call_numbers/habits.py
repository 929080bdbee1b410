"""Learning from a library's call numbers how it makes them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from shelver_engine.vocabulary.call_numbers.book import filing_form
from shelver_engine.vocabulary.call_numbers.parts import CUTTER, YEAR, CallNumber
from shelver_engine.vocabulary.call_numbers.patterns import NUMBERS, Pattern, mark_letters
from shelver_engine.vocabulary.call_numbers.shelf import Holding
from shelver_engine.vocabulary.schemes.contract import Scheme

Value = TypeVar("Value")

_USUAL_WORDS = {"Fiction": "FIC", "Easy": "E", "Biography": "B"}
_USUAL_MARK = " {NAME:3}"
_SAMPLE = 2_000
_DECIMALS_COVERED = 0.95  # A few long numbers, copied unseen, are no habit.
_LEAST_FOR_DECIMALS = 10


@dataclass(frozen=True)
class Habits:
    patterns: Mapping[str, Pattern]  # By the kind of book.
    prefixes: Mapping[tuple[str, bool], str]  # The commonest, by kind, and for children or not.

    def capitalised(self, typed: str) -> str:
        """In capitals, unless the library's marks have small letters."""
        has_small = re.search(r"\{(?:[nN]ame|[tT]itle)", self.patterns[NUMBERS].text)
        return typed if has_small else typed.upper()


def learn_habits(holdings: Sequence[Holding], scheme: Scheme, are_whole: bool) -> Habits:
    """Unless the numbers `are_whole`, as on a spine, their lack of a mark says nothing."""
    kinds = defaultdict(list)
    for holding in holdings:
        if holding.call.kind or scheme.split(holding.call.number):
            kinds[holding.call.kind or NUMBERS].append(holding)
    samples = {kind: own[:: len(own) // _SAMPLE + 1] for kind, own in kinds.items()}
    numbers = samples.get(NUMBERS, [])
    mark = _mark(numbers, are_whole)
    texts = {NUMBERS: _number(numbers, scheme) + (scheme.usual_mark if mark is None else mark)}
    marks = {kind: _mark(samples.get(kind, []), are_whole) for kind in _USUAL_WORDS}
    # A kind that the library lacks is marked like its fiction, or else like its numbered books.
    like = marks["Fiction"] or (mark if mark and scheme.is_decimal else _USUAL_MARK)
    for kind, usual in _USUAL_WORDS.items():
        words = (one.call.number for one in samples.get(kind, []))
        word = _commonest((word for word in words if word[0] != "[" and word != kind), usual)
        texts[kind] = word + (like if marks[kind] is None else marks[kind] or "")
    everything = [holding for own in samples.values() for holding in own]
    prefix = "{prefix}" if any(holding.call.prefix for holding in everything) else ""
    accents = any(not holding.call.rest.isascii() for holding in everything)
    return Habits(
        {kind: Pattern(prefix + text, keeps_accents=accents) for kind, text in texts.items()},
        {
            (kind, is_juvenile): _commonest(
                (one.call.prefix for one in own if one.book.is_juvenile == is_juvenile), ""
            )
            for kind, own in samples.items()
            for is_juvenile in (False, True)
        },
    )


def decimals_of(call: CallNumber) -> int:
    return sum(map(str.isdigit, re.split(r"[^\d.]", call.number.partition(".")[2])[0]))


def _commonest(values: Iterable[Value], default: Value) -> Value:
    counts = Counter(values)
    return max(counts, key=counts.__getitem__, default=default)


def _number(holdings: Sequence[Holding], scheme: Scheme) -> str:
    if not scheme.is_decimal:
        return "{number}"
    lengths = sorted(decimals_of(holding.call) for holding in holdings)
    if len(lengths) < _LEAST_FOR_DECIMALS:
        return f"{{number:{max([*lengths, scheme.usual_decimals])}}}"
    return f"{{number:{lengths[int(_DECIMALS_COVERED * len(lengths))]}}}"


def _mark(holdings: Sequence[Holding], are_whole: bool) -> str | None:
    """The pattern of all that follows the number. None if these books do not tell."""
    shapes = [(holding, shape) for holding in holdings if (shape := _shape(holding))]
    if are_whole and 2 * len(shapes) < len(holdings):
        return ""
    if not shapes:
        return None
    shape = _commonest((shape for _, shape in shapes), "")
    alike = [holding for holding, own in shapes if own == shape]
    if "{cutter}" in shape:
        digits = _commonest((len(one.call.cutters[-1]) - 1 for one in alike), 2)
        shape = shape.replace("{cutter}", f"{{cutter:{max(digits, 2)}}}")
    elif length := _name_length(alike):
        shape = shape.replace("}", f":{length}}}", 1)
    # A book of unknown date has no year in any library.
    dated = [one for one, _ in shapes if one.book.year] or [one for one, _ in shapes]
    years = sum(any(map(YEAR.fullmatch, holding.call.tokens)) for holding in dated)
    return shape + " {year}" * (2 * years > len(dated))


def _shape(holding: Holding) -> str:
    """Without the year, and without the length of the name or the Cutter."""
    rest, tokens, cutters = holding.call.rest, holding.call.tokens, holding.call.cutters
    if not tokens:
        return ""
    joint = rest[: rest.index(tokens[0])].replace(". ", ".")
    if cutters and (last := CUTTER.fullmatch(tokens[len(cutters) - 1])):
        return f"{joint}{{cutter}}" + (_field("title", last[3], len(last[3])) if last[3] else "")
    words = [token for token in tokens if not any(map(str.isdigit, token))]
    if words[:1] != tokens[:1]:
        return ""
    shape = joint + _field("name", words[0])
    title = mark_letters(holding.book.title, False).replace(" ", "")
    if len(words) > 1 and title.startswith(filing_form(words[-1])):
        shape += f" {_field('title', words[-1], len(words[-1]))}"
    return shape


def _field(name: str, like: str, length: int = 0) -> str:
    cased = name if like.islower() else name.upper() if like == like.upper() else name.title()
    return f"{{{cased}:{length}}}" if length else f"{{{cased}}}"


def _name_length(holdings: Sequence[Holding]) -> int:
    """How many letters of a surname are written. 0 for all of them."""
    cut, whole = Counter[int](), Counter[int]()
    for holding in holdings:
        mark = filing_form(holding.call.tokens[0]).replace(" ", "")
        for name in filter(None, (holding.book.author, holding.book.person)):
            words = mark_letters(name, True).split()
            if "".join(words).startswith(mark):
                (whole if mark in ("".join(words), *words[:1]) else cut)[len(mark)] += 1
    if not (cut or whole):  # No author is known, but marks of one length are cut to it.
        lengths = Counter(len(holding.call.tokens[0]) for holding in holdings)
        length, count = lengths.most_common(1)[0]
        return length if 3 * count > 2 * len(holdings) and length < 5 else 0
    length = _commonest(cut.elements(), 0)
    return length if cut[length] >= sum(n for own, n in whole.items() if own > length) else 0
