"""The schemes, and which of them some values follow."""

from collections import Counter
from collections.abc import Iterable, Sequence

from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.dewey import Dewey
from shelver_engine.vocabulary.schemes.lcc import LibraryOfCongress
from shelver_engine.vocabulary.schemes.marks import mark_of
from shelver_engine.vocabulary.schemes.notation import (
    SHORT_NUMBER,
    UDC_SIGNS,
    dewey_match,
    has_author_mark,
    lc_match,
    udc_match,
)
from shelver_engine.vocabulary.schemes.udc import UniversalDecimal
from shelver_engine.vocabulary.topics import Topic

PLAIN, DEWEY, LCC, UDC = Scheme(), Dewey(), LibraryOfCongress(), UniversalDecimal()
NUMBERED: tuple[Scheme, ...] = (DEWEY, LCC, UDC)  # On a tie, the earlier one is taken.
SCHEMES = {scheme.name: scheme for scheme in (PLAIN, *NUMBERED)}


def proposed_topics(name: str) -> list[Topic]:
    """Those of the scheme's topics that have phrases, and so can be suggested."""
    return [topic for topic in scheme_named(name).topics.values() if topic.phrases]


def scheme_named(name: str | None) -> Scheme:
    return SCHEMES[name] if name else PLAIN


def scheme_counts(values: Iterable[str], expected: Scheme = PLAIN) -> Counter[Scheme]:
    """How many values follow each scheme. One that fits two, as "GN 741.5", goes with the rest.

    Many UDC numbers look like Dewey's, so UDC has to be `expected`, or to show its own signs.
    """
    counts: Counter[Scheme] = Counter()
    both = marks = decimal = signed = 0
    for value in values:
        dewey, lcc = dewey_match(value), lc_match(value)
        if udc := None if lcc and not dewey else udc_match(value):
            decimal += 1
            signed += bool(UDC_SIGNS.match(value, udc.start("number")))
        if dewey and lcc and value[0].isupper() and (lcc[4] or not has_author_mark(dewey)):
            both += 1
        elif dewey or lcc:
            counts[DEWEY if dewey else LCC] += 1
        else:
            marks += bool(mark_of(value) or SHORT_NUMBER.fullmatch(value))
    counts[DEWEY if counts[DEWEY] > counts[LCC] else LCC] += both
    # Times of day and spans of ages have such signs too, but no three digits.
    is_udc = expected is UDC or (10 * signed > decimal and 4 * counts[DEWEY] > decimal)
    if 4 * counts[DEWEY] > marks:  # A school library may hold more fiction than anything else.
        counts[DEWEY] += marks
    if is_udc:
        counts[UDC] = max(counts.pop(DEWEY, 0), decimal)
    return counts


def likely_scheme(values: Sequence[str], expected: Scheme = PLAIN) -> Scheme:
    """The scheme that most of these class values follow."""
    counts = scheme_counts(values, expected)
    best = max(NUMBERED, key=counts.__getitem__)
    return best if counts[best] > 0.6 * len(values) else PLAIN
