"""Reading subject headings from MARC fields."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.tags import Selector, class_selectors, field_text
from shelver_engine.catalogue.records import Layout, Record
from shelver_engine.vocabulary.headings import Form, Heading, without_stop

SOURCES = {"0": "lcsh", "1": "lcshac", "2": "mesh", "3": "nal", "5": "cash", "6": "rvm"}
# MARC 21's codes for subdivisions, by UNIMARC's.
UNIMARC_SUBDIVISIONS = {"j": "v", "x": "x", "y": "z", "z": "y"}
_SUBDIVISIONS = {code: code for code in "vxyz"}
_IDENTIFIERS = {False: "019", True: "39"}  # Koha links to its authority record by $9.
_USUAL_TAGS = {
    False: ("600", "610", "611", "630", "647", "648", "650", "651", "655"),
    True: ("600", "601", "602", "604", "605", "606", "607", "608"),
}
_RELATORS = {"611": "j"}  # Elsewhere it is $e, as in "depicted".


@dataclass(frozen=True)
class SubjectFields:
    """Which fields are read: "650", "650/651", or with a vocabulary "6XX:mesh"."""

    name: str
    selectors: tuple[Selector, ...]
    source: str
    is_unimarc: bool

    @classmethod
    def named(cls, name: str, is_unimarc: bool) -> "SubjectFields | None":
        """None for a name that is no MARC field."""
        tags, _, source = name.partition(":")
        selectors = class_selectors(tags)
        if selectors == [Selector("6XX")]:  # Without keywords, audiences and the like.
            selectors = list(map(Selector, _USUAL_TAGS[is_unimarc]))
        return (
            cls(name, tuple(selectors), source.strip().lower(), is_unimarc) if selectors else None
        )

    @cached_property
    def holds(self) -> Callable[[str], bool]:
        """Whether a tag is one of them. It is asked of every field in a file."""
        return cache(lambda tag: any(selector.matches(tag) for selector in self.selectors))

    def headings(self, fields: Iterable[Field]) -> tuple[Heading, ...]:
        found = (heading_of(field, self.is_unimarc) for field in fields if self.holds(field.tag))
        return tuple(each for each in found if each and self.source in ("", each.source))


def subject_fields(
    layout: Layout, prefer: Layout, is_unimarc: bool, are_examples: bool
) -> SubjectFields | None:
    if not layout.reads_subjects(are_examples):
        return None
    if layout.subjects:
        return SubjectFields.named(layout.subjects, is_unimarc)
    preferred = SubjectFields.named(prefer.subjects or "", is_unimarc)
    return preferred or SubjectFields.named("6XX", is_unimarc)


def subjects_fault(
    layout: Layout, fields: SubjectFields | None, records: Iterable[Record]
) -> str | None:
    if layout.subjects and fields is None:
        return f"“{layout.subjects}” is not a MARC field. Write one as 650, 650/651 or 6XX."
    if layout.subjects and not any(record.headings for record in records):
        return f"No record has a subject heading in {layout.subjects}."
    return None


def heading_of(field: Field, is_unimarc: bool) -> Heading | None:
    codes = UNIMARC_SUBDIVISIONS if is_unimarc else _SUBDIVISIONS
    relator = "" if is_unimarc else _RELATORS.get(field.tag, "e")
    main: list[tuple[str, str]] = []
    subdivisions: list[tuple[str, str]] = []
    identifiers = []
    indicators = field.indicators[:2].ljust(2)
    source = "" if is_unimarc else SOURCES.get(indicators[1], "")
    for code, value in field.subfields:
        if code == "2":
            source = value.strip(" .").lower()
        elif code in _IDENTIFIERS[is_unimarc]:
            identifiers.append((code, value.strip()))
        elif code.islower() and code != relator and (text := _text(value)):
            if code in codes:
                subdivisions.append((codes[code], without_stop(text.rstrip(",;: "))))
            elif not subdivisions:
                main.append((code, text))
    if not main:
        return None
    main[-1] = main[-1][0], without_stop(main[-1][1].rstrip(",;: "))
    label = (", " if is_unimarc else " ").join(value for _, value in main)
    # The identifier of a subdivided heading is not that of its main heading.
    own = () if subdivisions else tuple(identifiers)
    form = Form(field.tag, indicators, tuple(main), is_unimarc)
    return Heading(label, tuple(subdivisions), source, own, form) if label else None


def _text(value: str) -> str:
    """Tidied as all text is, but with the punctuation that leads to the next subfield."""
    if value.isascii() and "<<" not in value:
        return " ".join(value.split())
    return field_text(Field.of("650", "  ", [("a", f"{value}_")]))[:-1].rstrip()
