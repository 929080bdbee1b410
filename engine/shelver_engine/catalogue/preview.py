"""What a catalogue file would give, for the user to check before it is imported."""

from collections import Counter
from dataclasses import dataclass, replace

from shelver_engine.catalogue.classing import has_class
from shelver_engine.catalogue.marc.tags import MARC21, UNIMARC, Flavour
from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.catalogue.records import (
    Catalogue,
    CatalogueFile,
    Layout,
    LayoutNeeded,
    Record,
)
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

SHOWN_RECORDS = 200
SHOWN_UNUSED = 2_000
_NO_TEXT = "It has no text."


@dataclass(frozen=True)
class Preview:
    layout: Layout
    obstacle: str | None = None  # Why the file cannot be imported with this layout.
    format: str = ""
    fields: tuple[tuple[str, str], ...] = ()  # Each name, and what a MARC tag stands for.
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    first: tuple[Record, ...] = ()
    classes: tuple[tuple[str, int], ...] = ()  # The largest first.
    unused: tuple[tuple[Record, str], ...] = ()  # The first of them, with reasons.
    total: int = 0
    usable: int = 0
    unclassed: int = 0  # Records with text and no class, which can be classified.
    warning: str | None = None  # Why the import, though possible, would work badly.
    never_text: frozenset[str] = frozenset()  # Those of `fields` that would give the class away.
    subjects: str = ""  # Where headings were found,
    headed: int = 0  # and in how many records.


def preview_catalogue(
    file: CatalogueFile,
    layout: Layout,
    as_examples: bool,
    prefer: Layout | None,
    progress: Progress,
) -> Preview:
    """Shows as much as can be read, also where a choice is missing or wrong."""

    def read(layout: Layout, need_labels: bool) -> Catalogue:
        return read_catalogue(file, layout, progress, need_labels=need_labels, prefer=prefer)

    try:
        catalogue = read(layout, as_examples)
    except LayoutNeeded as needed:
        try:
            found = _summary(read(layout, False), False, progress, needed.cause)
            if as_examples and found.headed and not (layout.label or layout.subjects):
                notes = (*found.notes, f"Only subjects are learnt. {needed.cause}")
                named = replace(layout, subjects=found.subjects)
                return replace(_summary(read(named, True), True, progress), notes=notes)
            return found
        except LayoutNeeded:
            fields = tuple((name, "") for name in needed.fields)
            return Preview(layout, needed.cause, fields=fields, sheets=needed.sheets)
    except ShelverError as error:
        return Preview(layout, str(error))
    if as_examples and not layout.scheme and catalogue.proposed_scheme != catalogue.layout.scheme:
        catalogue = read(replace(catalogue.layout, scheme=catalogue.proposed_scheme), True)
    return _summary(catalogue, as_examples, progress)


def _summary(
    catalogue: Catalogue, as_examples: bool, progress: Progress, obstacle: str | None = None
) -> Preview:
    classes: Counter[str] = Counter()
    unused: list[tuple[Record, str]] = []
    usable = unclassed = headed = 0
    is_classless = bool(catalogue.layout.subjects) and not catalogue.layout.label
    for record in catalogue.records:
        progress.check()
        reason = record.problem or (None if record.text else _NO_TEXT)
        headed += bool(record.headings)
        if as_examples and not reason:
            if is_classless:
                reason = None if record.headings else "It has no subject heading."
            elif record.label:
                classes[record.label] += 1
            else:
                unclassed += not has_class(record, catalogue.layout.scheme)
                reason = record.unclassed
        if not reason:
            usable += 1
        elif len(unused) < SHOWN_UNUSED:
            unused.append((record, reason))
    if not usable:
        lacking = "both text and a class" if as_examples else "text that can be read"
        obstacle = obstacle or f"No record has {lacking}."
    warning = None
    rules = catalogue.layout.rules
    if rules.is_numbered and not rules.has_phrases and 50 <= usable < 3 * len(classes):
        warning = "Most classes have too few records to learn from at this depth. Try a lower one."
    flavour = UNIMARC if "UNIMARC" in catalogue.format else MARC21
    is_marc = "MARC" in catalogue.format
    return Preview(
        catalogue.layout,
        obstacle,
        catalogue.format,
        tuple((name, _meaning(name, flavour) if is_marc else "") for name in catalogue.fields),
        catalogue.sheets,
        catalogue.notes,
        tuple(catalogue.records[:SHOWN_RECORDS]),
        tuple(classes.most_common()),
        tuple(unused),
        len(catalogue.records),
        usable,
        unclassed,
        warning,
        frozenset(
            name for name in catalogue.fields if is_marc and name[:3] in flavour.call_numbers
        ),
        catalogue.subjects if headed else "",
        headed,
    )


def _meaning(name: str, flavour: Flavour) -> str:
    if item := flavour.items.get(name[:3]):
        return "Item's call number" if name[3:] == item.number else "Item"
    return flavour.names.get(name[-3:], "")
