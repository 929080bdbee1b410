"""Which fields hold a file's classes, and in which scheme, where the user has not said."""

from collections import defaultdict
from collections.abc import Sequence

from shelver_engine.catalogue.marc.numbers import shelf_numbers, shelf_selectors, written_classes
from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.tags import Flavour, Selector
from shelver_engine.counting import counted
from shelver_engine.vocabulary.schemes import SCHEME_NAMES, class_of, likely_scheme, scheme_counts

_SAMPLE = 1000
_LEAST_SHARE = 0.2  # Of a field's values. Below it, those that look like numbers do so by chance.


def pick_class(
    records: Sequence[Sequence[Field]],
    tags: set[str],
    flavour: Flavour,
    scheme: str | None,
    preferred: list[Selector],
    notes: list[str],
) -> tuple[list[Selector], str | None]:
    """The fields, and their scheme where that decided. `records` holds each one's class fields."""
    shelves = _shelves_by_scheme(records, flavour)

    def present(name: str) -> list[Selector]:
        return [Selector(tag) for tag in flavour.class_tags[name] if tag in tags] + shelves[name]

    def usable(name: str) -> int:
        selectors = present(name)
        return sum(
            any(
                class_of(value, name, 3)
                for selector in selectors
                for value in written_classes(fields, selector, True)
            )
            for fields in records
        )

    usual = [*map(Selector, flavour.class_tags.get(scheme or "", ())), *shelves[scheme or ""]]
    if any(selector.tag in tags and selector not in usual for selector in preferred):
        return preferred, None
    if scheme:
        return present(scheme) if scheme != "plain" else present(scheme)[:1], None
    counts = {name: usable(name) for name in SCHEME_NAMES}
    best, other = sorted(counts, key=counts.__getitem__, reverse=True)
    if counts[other]:
        notes.append(
            f"The classes are {SCHEME_NAMES[best]} numbers, found in {counted(counts[best])}. "
            f"{SCHEME_NAMES[other]} numbers, found in {counts[other]:,}, are not used."
        )
    if counts[best]:
        return present(best), best
    return present("plain")[:1] or present("dewey") or present("lcc"), None


def scheme_of(
    selectors: list[Selector], records: Sequence[Sequence[Field]], flavour: Flavour
) -> str:
    if not selectors:
        return "plain"
    for scheme, tags in flavour.class_tags.items():
        if selectors[0].tag in tags:
            return scheme
    values = [value for fields in records for value in written_classes(fields, selectors[0], True)]
    return likely_scheme(_spread(values))


def _shelves_by_scheme(
    records: Sequence[Sequence[Field]], flavour: Flavour
) -> defaultdict[str, list[Selector]]:
    values = defaultdict(list)
    for fields in records:
        for selector, value in shelf_numbers(fields, flavour):
            values[selector].append(value)
    shelves = defaultdict(list)
    for selector in dict.fromkeys([*shelf_selectors(flavour), *sorted(values)]):
        sample = _spread(values[selector])
        for scheme, count in scheme_counts(sample).items():
            if count > _LEAST_SHARE * len(sample):
                shelves[scheme].append(selector)
    return shelves


def _spread(values: list[str]) -> list[str]:
    return values[:: len(values) // _SAMPLE + 1]
