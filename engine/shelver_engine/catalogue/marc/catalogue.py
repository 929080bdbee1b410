"""From MARC records to a catalogue: which fields are the text, and which is the class."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from shelver_engine.catalogue.assignments import rows_named
from shelver_engine.catalogue.classing import MACHINE_GUESS, Classed, choose_classes
from shelver_engine.catalogue.marc.books import book_of, with_shelving
from shelver_engine.catalogue.marc.charsets import UNREADABLE
from shelver_engine.catalogue.marc.numbers import (
    shelf_numbers,
    shelf_selectors,
    whole_number,
    written_classes,
)
from shelver_engine.catalogue.marc.picking import pick_class, scheme_of
from shelver_engine.catalogue.marc.provenance import guesses_in, without_guesses
from shelver_engine.catalogue.marc.record import Field, MarcFile, MarcRecord
from shelver_engine.catalogue.marc.subjects import SubjectFields, subject_fields, subjects_fault
from shelver_engine.catalogue.marc.tags import (
    MARC21,
    UNIMARC,
    Flavour,
    Selector,
    class_selectors,
    field_text,
)
from shelver_engine.catalogue.records import (
    Catalogue,
    CatalogueFile,
    Layout,
    LayoutNeeded,
    Record,
    Role,
    check_count,
)
from shelver_engine.catalogue.tables.column_names import BODY, TITLE, kind_key
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.schemes.table import SCHEMES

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
    roles: frozenset[Role],
    need_labels: bool,
    with_fields: bool,
    progress: Progress,
) -> Catalogue:
    first = list(islice(marc.records, 50))
    if not first:
        raise ShelverError(f"{file.path.name} holds no MARC records.")
    unimarc = sum(record.is_unimarc for record in first) * 2 > sum(not r.problem for r in first)
    flavour = UNIMARC if unimarc else MARC21
    named = [whole_number(selector, flavour) for selector in class_selectors(layout.label)]
    preferred = class_selectors(prefer.label)
    usual = [Selector(tag) for tags in flavour.class_tags.values() for tag in tags]
    asked = _text_selectors(layout, prefer, flavour)
    extra = _descriptive_selectors(roles, asked, named or preferred, flavour)
    text = sorted(asked + extra, key=lambda one: _text_order(one, flavour, layout.descriptive))

    tags: set[str] = set()
    sought = (named or preferred) + usual + shelf_selectors(flavour)
    subjects = subject_fields(layout, prefer, unimarc, need_labels)
    every = chain(first, marc.records)
    entries = list(_entries(every, flavour, text, sought, subjects, with_fields, tags))
    classes = [entry.classes for entry in entries]
    offered = _offered(tags, classes, flavour)
    described = tags - flavour.call_numbers
    text = [one for one in text if one in asked or any(map(one.matches, described))]
    fault = _fault(layout, text, named, tags, flavour, need_labels)
    if fault := fault or subjects_fault(layout, subjects, (entry.record for entry in entries)):
        raise LayoutNeeded(fault, offered)

    notes: list[str] = []
    scheme = SCHEMES.get(layout.scheme or prefer.scheme or "")
    selectors, proposed = (
        (named, None) if named else pick_class(classes, tags, flavour, scheme, preferred, notes)
    )
    if need_labels and not selectors and not layout.subjects:
        tried = flavour.class_tags[scheme] if scheme else [selector.tag for selector in usual]
        places = ", ".join(sorted(set(tried)))
        cause = f"No record has a class in {places} or on its items: name the class field."
        raise LayoutNeeded(cause, offered)
    proposed = proposed or scheme_of(selectors, classes, flavour)
    label = "/".join(map(str, selectors)) or None
    layout = layout.filled(tuple(map(str, text)), label, (scheme or proposed).name)
    records = _classed(entries, selectors, flavour, layout, notes, progress)
    records, numbers_items = with_shelving(records, classes, selectors, flavour, layout.rules)
    if garbled := [record.row for record in records if UNREADABLE in record.text]:
        notes.append(f"Some characters of {rows_named(garbled)} cannot be read in this encoding.")
    name = f"UNIMARC ({format_name})" if unimarc else format_name
    empty = tuple(str(one) for one in text if not any(map(one.matches, tags)))
    found = (file, name, layout, offered, (), records, tuple(notes), proposed.name, empty)
    return Catalogue(*found, subjects.name if subjects else "", numbers_items)


def _text_selectors(layout: Layout, prefer: Layout, flavour: Flavour) -> list[Selector]:
    """Those that the user named or the examples have, or else the title."""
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
        selectors.add(Selector(flavour.text_tags[Role.SUMMARY][0]))
    return list(selectors)


def _descriptive_selectors(
    roles: frozenset[Role], asked: list[Selector], classes: list[Selector], flavour: Flavour
) -> list[Selector]:
    """Where the class is a subject heading, the other headings would give it away."""
    taken = set(map(flavour.role_of, asked + classes))
    return [Selector(tag) for role in roles if role not in taken for tag in flavour.text_tags[role]]


def _text_order(selector: Selector, flavour: Flavour, by_role: bool) -> tuple[int, Selector]:
    role = flavour.role_of(selector)
    return role if role and (by_role or role is Role.TITLE) else len(Role) + 1, selector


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


def _offered(tags: set[str], classes: list[tuple[Field, ...]], flavour: Flavour) -> tuple[str, ...]:
    """An item is offered by its subfields, since each system has the call number in another."""
    offered = tags - flavour.items.keys()
    for field in chain(*classes):
        if field.tag in flavour.items:
            offered.update(field.tag + code for code, _ in field.subfields if code.isalpha())
    offered |= {str(one) for one in shelf_selectors(flavour) if one.tag in tags}
    if any(tag.startswith("6") for tag in tags):
        offered.add("6XX")
    offered |= {"/".join(pair) for pair in flavour.class_tags.values() if set(pair) <= tags}
    return tuple(sorted(offered))


def _entries(
    records: Iterable[MarcRecord],
    flavour: Flavour,
    text: list[Selector],
    classes: list[Selector],
    subjects: SubjectFields | None,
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
        parts: list[tuple[int, str, bool]] = []
        guesses = guesses_in(record.fields, flavour)
        guessed = {field for guess in guesses for field in guess.fields}
        for field in record.fields:
            tag = field.tag
            tags.add(tag)
            if tag == flavour.title and not title:
                title = field_text(field, flavour.text_subfields[tag])
            if tag == _ORIGINAL_SCRIPT:
                tag = "".join(field.values("6"))[:3] or tag
            at = text_selector(tag)
            if at is None and field.tag == _ORIGINAL_SCRIPT and not is_barred(tag):
                at = text_selector(_ORIGINAL_SCRIPT)
            is_heading = tag.startswith("6") or bool(subjects and subjects.holds(tag))
            if at is not None and not (is_heading and guessed and field in guessed):
                codes = "".join(
                    one.codes or flavour.text_subfields.get(tag, "")
                    for one in text
                    if one.matches(tag)
                )
                parts.append((at, field_text(field, codes), is_heading))
        parts.sort(key=lambda part: part[0])
        whole = "\n".join(part for _, part, _ in parts if part)
        bare = "\n".join(part for _, part, is_heading in parts if part and not is_heading)
        human = without_guesses(record.fields, guesses, flavour)
        shown = _shown(record, guessed, flavour) if with_fields else ()
        title, book = title or whole.partition("\n")[0], book_of(record.fields, flavour)
        yield _Entry(
            Record(row, title, whole, None, "", None, None, shown)._replace(
                headings=subjects.headings(human) if subjects else (), bare_text=bare, book=book
            ),
            tuple(Field(field.tag, field.content) for field in human if is_class(field.tag)),
            frozenset(field.tag for field in guessed),
        )


def _shown(
    record: MarcRecord, guessed: set[Field], flavour: Flavour
) -> tuple[tuple[str, str], ...]:
    """A guess gets a name of its own, so that a table made of these does not pass it for fact."""

    def name(field: Field) -> str:
        plain = f"{field.tag} {flavour.names.get(field.tag, '')}".rstrip()
        return f"{plain}, guessed by a machine" if guessed and field in guessed else plain

    return tuple((name(field), text) for field in record.fields if (text := field_text(field)))


def _classed(
    entries: list[_Entry],
    selectors: list[Selector],
    flavour: Flavour,
    layout: Layout,
    notes: list[str],
    progress: Progress,
) -> tuple[Record, ...]:
    scheme, numbered = layout.rules, layout.rules.is_numbered
    written = []
    for entry in entries:
        progress.check()
        groups = [written_classes(entry.classes, selector, numbered) for selector in selectors]
        written.append(tuple(chain(*groups)))
    uses = Counter(written)
    chosen, class_notes = choose_classes(
        {values: values for values in uses}, uses, layout, progress
    )
    notes += class_notes

    def elsewhere(entry: _Entry) -> Iterator[tuple[Selector, str]]:
        for selector in map(Selector, flavour.class_tags[scheme]):
            yield from ((selector, one) for one in written_classes(entry.classes, selector, True))
        yield from shelf_numbers(entry.classes, flavour)

    def classed(entry: _Entry, values: tuple[str, ...]) -> Classed:
        own = chosen[values]
        if own.label or scheme.is_classed(own.call_number):
            return own
        # A book that has a number in a field that is not read is on its shelf all the same.
        for selector, value in elsewhere(entry) if numbered else ():
            if scheme.is_classed(value):
                return Classed(None, value, f"Its number is in {selector}, which is not read.")
        guessed = any(selector.matches(tag) for selector in selectors for tag in entry.guesses)
        return MACHINE_GUESS if guessed else own

    return tuple(
        entry.record
        if entry.record.problem
        else entry.record._replace(**classed(entry, values)._asdict())
        for entry, values in zip(entries, written, strict=True)
    )
