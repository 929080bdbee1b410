"""Putting subject headings into a MARC record, each with the note that says where it came from."""

from collections.abc import Sequence
from datetime import date
from itertools import count

from shelver_engine.catalogue.assignments import Assignment, Decider, ExportOptions
from shelver_engine.catalogue.marc.class_field import insert_field
from shelver_engine.catalogue.marc.provenance import WHOLE_HEADING, guesses_in, links, note_on
from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.subjects import SOURCES, UNIMARC_SUBDIVISIONS, heading_of
from shelver_engine.catalogue.marc.tags import MARC21, UNIMARC, Selector
from shelver_engine.vocabulary.headings import Form, Heading

_INDICATORS = {source: indicator for indicator, source in SOURCES.items()}
_TO_UNIMARC_CODES = {code: own for own, code in UNIMARC_SUBDIVISIONS.items()}
# MARC 21's tag and first indicator, and UNIMARC's tag and indicators. Topics come first.
_COUNTERPARTS = (
    (("650", " "), ("606", "  ")),
    (("651", " "), ("607", "  ")),
    (("655", " "), ("608", "  ")),
    (("600", "1"), ("600", " 1")),
    (("610", "2"), ("601", "02")),
    (("611", "2"), ("601", "12")),
    (("630", "0"), ("605", "  ")),
)
_WITH_FULL_STOP = {*SOURCES.values(), "lcgft", "fast", "sears", "gsafd"}
_CLOSED = tuple('.)]?!-"')


def with_headings(
    fields: Sequence[Field],
    is_unimarc: bool,
    assignment: Assignment,
    options: ExportOptions,
    today: date,
) -> tuple[Sequence[Field], int]:
    """The fields, which are the same object if nothing changes, and how many headings are new."""
    if assignment.headings is None:
        return fields, 0
    flavour, reviewed = UNIMARC if is_unimarc else MARC21, assignment.headings_reviewed
    kept = list(fields)
    if reviewed:  # A person's choice takes the place of Shelver's earlier guesses.
        guesses = (
            guess
            for guess in guesses_in(fields, flavour)
            if guess.is_own and guess.place and guess.place.codes == WHOLE_HEADING
        )
        gone = {field for guess in guesses for field in (guess.note, *guess.fields)}
        kept = [field for field in fields if field not in gone]
    found = (heading_of(field, is_unimarc) for field in kept if _may_be_heading(field, assignment))
    new = assignment.new_headings(filter(None, found))
    for heading, confidence in new:
        used = {link for field in kept for link in links(field)}
        link = "" if is_unimarc else next(f"{n}\\p" for n in count(1) if str(n) not in used)
        field = _field(heading._replace(source=heading.source or options.source), is_unimarc, link)
        insert_field(kept, field)
        origin = Assignment(None, confidence, (), Decider.PERSON if reviewed else Decider.SURE)
        place = Selector(field.tag, WHOLE_HEADING)
        if note := note_on(field, place, flavour, origin, options.agency, today):
            insert_field(kept, note)
    return fields if kept == list(fields) else kept, len(new)


def _may_be_heading(field: Field, assignment: Assignment) -> bool:
    forms = (given.heading.form for given in assignment.headings or ())
    return field.tag.startswith("6") or any(form and form.tag == field.tag for form in forms)


def _field(heading: Heading, is_unimarc: bool, link: str) -> Field:
    form, subdivisions = _form(heading, is_unimarc), heading.subdivisions
    identifiers = heading.identifiers
    if form is not heading.form:
        identifiers = (("3" if is_unimarc else "0", heading.uri or ""),)
    if is_unimarc:
        subdivisions = tuple((_TO_UNIMARC_CODES[code], value) for code, value in subdivisions)
    *words, (code, last) = *form.subfields, *subdivisions
    if not is_unimarc and heading.source in _WITH_FULL_STOP and not last.endswith(_CLOSED):
        last += "."
    source = heading.source if is_unimarc or form.indicators[1] not in SOURCES else ""
    subfields = [("8", link), *words, (code, last), ("2", source)]
    indicators = form.indicators
    if source and not is_unimarc and indicators[1] == "4":
        indicators = indicators[0] + "7"
    return Field.of(form.tag, indicators, [*subfields, *(() if subdivisions else identifiers)])


def _form(heading: Heading, is_unimarc: bool) -> Form:
    """As it was learnt or, for a vocabulary's topic or the other MARC, the usual one."""
    learnt = heading.form
    if learnt and learnt.is_unimarc == is_unimarc:
        return learnt
    pairs = (each for each in _COUNTERPARTS if learnt and each[learnt.is_unimarc][0] == learnt.tag)
    tag, indicators = next(pairs, _COUNTERPARTS[0])[is_unimarc]
    if not is_unimarc:
        indicators += _INDICATORS.get(heading.source, "4")
    # A vocabulary's own "Birds--Anatomy" does not say which kind of subdivision it has.
    main, *parts = (part.strip() for part in heading.label.split("--"))
    return Form(tag, indicators, (("a", main), *(("x", part) for part in parts)), is_unimarc)
