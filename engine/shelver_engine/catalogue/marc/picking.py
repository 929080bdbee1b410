"""Which fields hold a file's classes, and in which scheme, where the user has not said."""

from collections import defaultdict
from collections.abc import Sequence

from shelver_engine.catalogue.marc.numbers import shelf_numbers, shelf_selectors, written_classes
from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.tags import Flavour, Selector
from shelver_engine.counting import counted
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import NUMBERED, PLAIN, likely_scheme, scheme_counts

_SAMPLE = 1000
# Of a field's values, or of the records. Below it, numbers are strays or there by chance.
_LEAST_SHARE = 0.2


def pick_class(
    records: Sequence[Sequence[Field]],
    tags: set[str],
    flavour: Flavour,
    scheme: Scheme | None,
    preferred: list[Selector],
    notes: list[str],
) -> tuple[list[Selector], Scheme | None]:
    """The fields, and their scheme where that decided. `records` holds each one's class fields.

    Shelves follow the library's own numbers, so those count before what came with a record.
    """

    def fields_of(scheme: Scheme) -> list[Selector]:
        return [Selector(tag) for tag in flavour.class_tags[scheme] if tag in tags]

    def usable(scheme: Scheme, selectors: list[Selector], keep_marks: bool = False) -> int:
        return sum(
            any(
                scheme.class_of(value, 3, keep_marks=keep_marks)
                for selector in selectors
                for value in written_classes(fields, selector, True)
            )
            for fields in records
        )

    expected = scheme or max(NUMBERED, key=lambda one: usable(one, fields_of(one)))
    shelves = _shelves_by_scheme(records, flavour, expected)

    def present(scheme: Scheme) -> list[Selector]:
        return shelves[scheme] + fields_of(scheme)

    def shelved(scheme: Scheme) -> int:
        local = [one for one in fields_of(scheme) if one.tag == scheme.local_tag]
        count = usable(scheme, shelves[scheme] + local, keep_marks=True)
        return count if count > _LEAST_SHARE * len(records) else 0

    usual = present(scheme) if scheme else []
    if any(selector.tag in tags and selector not in usual for selector in preferred):
        return preferred, None
    if scheme:
        return usual if scheme.is_numbered else usual[:1], None
    counts = {one: usable(one, present(one)) for one in NUMBERED}
    found = sorted(filter(counts.get, NUMBERED), key=lambda one: (-shelved(one), -counts[one]))
    if not found:
        return fields_of(PLAIN)[:1] or next(filter(None, map(present, NUMBERED)), []), None
    best, *others = found
    if others:
        unused = (f"{one.title} numbers, found in {counts[one]:,}, are not used." for one in others)
        notes.append(
            f"The classes are {best.title} numbers, found in {counted(counts[best])}. "
            + " ".join(unused)
        )
    return present(best), best


def scheme_of(
    selectors: list[Selector], records: Sequence[Sequence[Field]], flavour: Flavour
) -> Scheme:
    if not selectors:
        return PLAIN
    for scheme, tags in flavour.class_tags.items():
        if selectors[0].tag in tags:
            return scheme
    values = [value for fields in records for value in written_classes(fields, selectors[0], True)]
    return likely_scheme(_spread(values))


def _shelves_by_scheme(
    records: Sequence[Sequence[Field]], flavour: Flavour, expected: Scheme
) -> defaultdict[Scheme, list[Selector]]:
    values = defaultdict(list)
    for fields in records:
        for selector, value in shelf_numbers(fields, flavour):
            values[selector].append(value)
    shelves = defaultdict(list)
    for selector in dict.fromkeys([*shelf_selectors(flavour), *sorted(values)]):
        sample = _spread(values[selector])
        for scheme, count in scheme_counts(sample, expected).items():
            if count > _LEAST_SHARE * len(sample):
                shelves[scheme].append(selector)
    return shelves


def _spread(values: list[str]) -> list[str]:
    return values[:: len(values) // _SAMPLE + 1]
