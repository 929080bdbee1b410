"""From MARC records to a catalogue: which fields are the text, and which is the class."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from shelver_engine.catalogue.assignments import rows_named
from shelver_engine.catalogue.classing import MACHINE_GUESS, Classed, choose_classes
from shelver_engine.catalogue.marc.charsets import UNREADABLE
from shelver_engine.catalogue.marc.record import Field, MarcFile, MarcRecord
from shelver_engine.catalogue.marc.tags import (
    MARC21,
    PROVENANCE,
    UNIMARC,
    Flavour,
    Selector,
    class_selectors,
    field_text,
    links,
    machine_links,
)
from shelver_engine.catalogue.records import (
    Catalogue,
    CatalogueFile,
    Layout,
    LayoutNeeded,
    Record,
    check_count,
)
from shelver_engine.catalogue.tables.column_names import BODY, TITLE, kind_key
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.schemes import SCHEME_NAMES, class_of, likely_scheme

_ORIGINAL_SCRIPT = "880"


@dataclass(frozen=True, slots=True)
class _Entry:
    """What is kept of a record while the class field is still to be picked."""

    record: Record
    classes: tuple[Field, ...] = ()
    guesses: frozenset[str] = frozenset()  # Tags whose values were set aside as machine guesses.


def marc_catalogue(
    file: CatalogueFile,
    format_name: str,
    marc: MarcFile,
    layout: Layout,
    prefer: Layout,
    need_labels: bool,
    with_fields: bool,
    progress: Progress,
) -> Catalogue:
    first = list(islice(marc.records, 50))
    if not first:
        raise ShelverError(f"{file.path.name} holds no MARC records.")
    unimarc = sum(record.is_unimarc for record in first) * 2 > sum(not r.problem for r in first)
    flavour = UNIMARC if unimarc else MARC21
    named = class_selectors(layout.label)
    preferred = class_selectors(prefer.label)
    usual = [Selector(tag) for tags in flavour.class_tags.values() for tag in tags]
    text = _text_selectors(layout, prefer, flavour)

    tags: set[str] = set()
    entries = list(
        _entries(
            chain(first, marc.records), flavour, text, named or preferred + usual, with_fields, tags
        )
    )
    offered = _offered(tags, flavour)
    if fault := _fault(layout, text, named, tags, flavour, need_labels):
        raise LayoutNeeded(fault, offered)

    notes: list[str] = []
    scheme = layout.scheme or prefer.scheme
    selectors = named or _pick_class(entries, tags, flavour, scheme, preferred, notes)
    if need_labels and not selectors:
        sought = flavour.class_tags[scheme] if scheme else [selector.tag for selector in usual]
        cause = f"No record has a class in {', '.join(sorted(sought))}: name the class field."
        raise LayoutNeeded(cause, offered)
    proposed = _scheme_of(selectors, entries, flavour)
    label = "/".join(map(str, selectors)) or None
    layout = layout.filled(tuple(map(str, text)), label, scheme or proposed)
    records = _classed(entries, selectors, layout, notes, progress)
    if garbled := [record.row for record in records if UNREADABLE in record.text]:
        notes.append(f"Some characters of {rows_named(garbled)} cannot be read in this encoding.")
    name = f"UNIMARC ({format_name})" if unimarc else format_name
    empty = tuple(str(one) for one in text if not any(map(one.matches, tags)))
    return Catalogue(file, name, layout, offered, (), records, tuple(notes), proposed, empty)


def _text_selectors(layout: Layout, prefer: Layout, flavour: Flavour) -> list[Selector]:
    names = layout.text or prefer.text
    selectors = {selector for name in names if (selector := Selector.parse(name))}
    title = Selector(flavour.title)
    other_title = (UNIMARC if flavour is MARC21 else MARC21).title
    if not layout.text and any(selector.tag == other_title for selector in selectors):
        return [title]  # The examples' tags mean something else here.
    kinds = {kind_key(name) for name in names if not Selector.parse(name)}
    if not selectors or kinds & TITLE:
        selectors.add(title)
    if kinds & BODY and len(names) > 1:  # The examples are a table with titles and abstracts.
        selectors.add(Selector(flavour.summary))
    return sorted(selectors, key=lambda selector: (selector.tag != flavour.title, selector))


def _fault(
    layout: Layout,
    text: list[Selector],
    named: list[Selector],
    tags: set[str],
    flavour: Flavour,
    need_labels: bool,
) -> str | None:
    names = [name for name in layout.text if not Selector.parse(name) and name.lower() != "title"]
    if layout.label and not named:
        names.append(layout.label)
    if names:
        return f"“{names[0]}” is not a MARC field. Write one as 245, 245ab or 245$a."
    for selector in text:
        if selector.tag in flavour.call_numbers or selector in named:
            return f"{selector} holds the class or call number, so it cannot be text."
    # A file of damaged records has no tags, and is reported record by record.
    for wanted in (text, named if need_labels else []):
        if tags and wanted and not any(one.matches(tag) for one in wanted for tag in tags):
            return f"No record has field {' or '.join(map(str, wanted))}."
    return None


def _offered(tags: set[str], flavour: Flavour) -> tuple[str, ...]:
    offered = set(tags)
    if any(tag.startswith("6") for tag in tags):
        offered.add("6XX")
    offered |= {"/".join(pair) for pair in flavour.class_tags.values() if set(pair) <= tags}
    return tuple(sorted(offered))


def _entries(
    records: Iterable[MarcRecord],
    flavour: Flavour,
    text: list[Selector],
    classes: list[Selector],
    with_fields: bool,
    tags: set[str],
) -> Iterable[_Entry]:
    """Adds every tag that it meets to `tags`."""

    @cache
    def is_class(tag: str) -> bool:
        return any(selector.matches(tag) for selector in classes)

    def is_barred(tag: str) -> bool:
        """A wildcard such as 6XX must not give the class away."""
        named = any(selector.tag == tag for selector in text)
        return tag in flavour.call_numbers or (is_class(tag) and not named)

    @cache
    def text_selector(tag: str) -> int | None:
        matching = (at for at, selector in enumerate(text) if selector.matches(tag))
        return None if is_barred(tag) else next(matching, None)

    for row, record in enumerate(records, 1):
        check_count(row)
        if record.problem:
            yield _Entry(Record.damaged(row, record.problem))
            continue
        title = ""
        parts: list[tuple[int, str]] = []
        class_fields = []
        for field in record.fields:
            tag = field.tag
            tags.add(tag)
            if is_class(tag):
                class_fields.append(Field(tag, field.content))
            if tag == flavour.title and not title:
                title = field_text(field, flavour.text_subfields[tag])
            if tag == _ORIGINAL_SCRIPT:
                tag = "".join(field.values("6"))[:3] or tag
            at = text_selector(tag)
            if at is None and field.tag == _ORIGINAL_SCRIPT and not is_barred(tag):
                at = text_selector(_ORIGINAL_SCRIPT)
            if at is not None:
                codes = "".join(
                    one.codes or flavour.text_subfields.get(tag, "")
                    for one in text
                    if one.matches(tag)
                )
                parts.append((at, field_text(field, codes)))
        whole = "\n".join(part for _, part in sorted(parts, key=lambda part: part[0]) if part)
        guessed = machine_links(record.fields) if class_fields else set()
        guesses = [field for field in class_fields if guessed and links(field) & guessed]
        shown = _shown(record, flavour) if with_fields else ()
        yield _Entry(
            Record(row, title or whole.partition("\n")[0], whole, None, "", None, None, shown),
            tuple(field for field in class_fields if field not in guesses),
            frozenset(field.tag for field in guesses),
        )


def _shown(record: MarcRecord, flavour: Flavour) -> tuple[tuple[str, str], ...]:
    """A guess gets a name of its own, so that a table made of these does not pass it for fact."""
    guessed = machine_links(record.fields)

    def name(field: Field) -> str:
        is_guess = guessed and field.tag != PROVENANCE and links(field) & guessed
        plain = f"{field.tag} {flavour.names.get(field.tag, '')}".rstrip()
        return f"{plain}, guessed by a machine" if is_guess else plain

    return tuple((name(field), text) for field in record.fields if (text := field_text(field)))


def written_classes(fields: Sequence[Field], selector: Selector, numbered: bool) -> list[str]:
    """The classes in the selected fields. A call number's first $a comes with its $b."""
    written = []
    for field in fields:
        if not selector.matches(field.tag):
            continue
        if field.is_control or len(selector.codes) > 1:
            written.append(field_text(field, selector.codes))
            continue
        code = selector.codes or "a"
        values = [field_text(Field.of(field.tag, "  ", [(code, v)])) for v in field.values(code)]
        if field.tag == "090" and not any(class_of(value, "lcc", 3) for value in values[1:]):
            values = [" ".join(values)]  # Some systems write each line of the spine label as a $a.
        if values and numbered and not selector.codes:
            values[0] = f"{values[0]} {field_text(field, 'b')}".rstrip()
        # Headings end with a full stop or not, depending on what follows them.
        written += values if numbered else [value.removesuffix(".") for value in values]
    return written


def _pick_class(
    entries: list[_Entry],
    tags: set[str],
    flavour: Flavour,
    scheme: str | None,
    preferred: list[Selector],
    notes: list[str],
) -> list[Selector]:
    def present(name: str) -> list[Selector]:
        return [Selector(tag) for tag in flavour.class_tags[name] if tag in tags]

    def usable(name: str) -> int:
        selectors = present(name)
        return sum(
            any(
                class_of(value, name, 3)
                for selector in selectors
                for value in written_classes(entry.classes, selector, True)
            )
            for entry in entries
        )

    own = flavour.class_tags.get(scheme or "", ())
    if any(selector.tag in tags and selector.tag not in own for selector in preferred):
        return preferred
    if scheme:
        return present(scheme) if scheme != "plain" else present(scheme)[:1]
    counts = {name: usable(name) for name in SCHEME_NAMES}
    best, other = sorted(counts, key=counts.__getitem__, reverse=True)
    if counts[other]:
        notes.append(
            f"The classes are {SCHEME_NAMES[best]} numbers, found in {counted(counts[best])}. "
            f"{SCHEME_NAMES[other]} numbers, found in {counts[other]:,}, are not used."
        )
    return (
        present(best)
        if counts[best]
        else present("plain")[:1] or present("dewey") or present("lcc")
    )


def _scheme_of(selectors: list[Selector], entries: list[_Entry], flavour: Flavour) -> str:
    if not selectors:
        return "plain"
    for scheme, tags in flavour.class_tags.items():
        if selectors[0].tag in tags:
            return scheme
    spread = entries[:: len(entries) // 1000 + 1]
    return likely_scheme(
        [v for one in spread for v in written_classes(one.classes, selectors[0], True)]
    )


def _classed(
    entries: list[_Entry],
    selectors: list[Selector],
    layout: Layout,
    notes: list[str],
    progress: Progress,
) -> tuple[Record, ...]:
    numbered = layout.scheme != "plain"
    written = []
    both = 0
    for entry in entries:
        progress.check()
        groups = [written_classes(entry.classes, selector, numbered) for selector in selectors]
        both += sum(map(bool, groups)) > 1
        written.append(tuple(chain(*groups)))
    uses = Counter(written)
    chosen, class_notes = choose_classes(
        {values: values for values in uses}, uses, layout, progress
    )
    notes += class_notes
    if both:
        first, second = selectors[:2]
        notes.append(f"Field {first} is used before {second} in {counted(both)} with both.")

    def classed(entry: _Entry, values: tuple[str, ...]) -> Classed:
        guessed = any(selector.matches(tag) for selector in selectors for tag in entry.guesses)
        return MACHINE_GUESS if guessed and not chosen[values].label else chosen[values]

    return tuple(
        entry.record
        if entry.record.problem
        else entry.record._replace(**classed(entry, values)._asdict())
        for entry, values in zip(entries, written, strict=True)
    )
