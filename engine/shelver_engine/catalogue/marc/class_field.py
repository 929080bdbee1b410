"""Putting a class into a MARC record, with the note that says where it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count

from shelver_engine.catalogue.assignments import Assignment, Decider, ExportOptions
from shelver_engine.catalogue.marc.charsets import UNREADABLE
from shelver_engine.catalogue.marc.numbers import (
    call_number_tag,
    is_item,
    shelf_numbers,
    written_classes,
)
from shelver_engine.catalogue.marc.provenance import (
    Guess,
    guesses_in,
    links,
    note_on,
    place_of,
    without_guesses,
)
from shelver_engine.catalogue.marc.record import Field, MarcRecord
from shelver_engine.catalogue.marc.tags import (
    MARC21,
    PROVENANCE,
    UNIMARC,
    Flavour,
    Selector,
    class_selectors,
)
from shelver_engine.errors import ShelverError
from shelver_engine.vocabulary.call_numbers.parts import parse
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, WHOLE, Scheme
from shelver_engine.vocabulary.schemes.marks import MARKS
from shelver_engine.vocabulary.schemes.table import NUMBERED, PLAIN

_DESCRIBED = ("082", "084")  # The fields that define $2 and $q.
_UNIMARC_DECIMAL = ("675", "676")  # They have no $b, and the edition in $v.
_NUMBER_AND_ITEM = re.compile(r"((?:\D{1,30} )?\S+)\s*(.*)")


class NotWritten(Exception):
    """Why a record does not get its class. The message follows a list of records."""


def check_field(options: ExportOptions) -> Selector | None:
    """The field that the user chose, if a class of this scheme may go there."""
    if not options.field:
        return None
    chosen = Selector.parse(options.field)
    if not chosen or not chosen.tag.isdigit() or len(chosen.codes) > 1 or chosen.codes.isdigit():
        raise ShelverError(f"“{options.field}” is not a MARC field such as 092 or 952o.")
    if chosen.tag.startswith("00") or chosen.tag in (MARC21.title, UNIMARC.title, PROVENANCE):
        raise ShelverError(f"Field {chosen.tag} cannot hold a class.")
    owners = [
        one
        for one in (*NUMBERED, PLAIN)
        if chosen.tag in MARC21.class_tags[one] + UNIMARC.class_tags[one]
    ]
    if owners and owners[0].is_numbered and options.rules not in owners:
        raise ShelverError(
            f"Field {chosen.tag} is for {owners[0].title} numbers, which these classes are not."
        )
    return chosen


def withholds_broad_classes(options: ExportOptions) -> bool:
    """Whether these options leave every class of the project's depth unwritten."""
    return options.has_broad_classes and _bars_broad_classes(options)


def _bars_broad_classes(options: ExportOptions) -> bool:
    chosen = check_field(options)
    holds_numbers = not chosen or chosen.tag in MARC21.call_numbers | UNIMARC.call_numbers
    return holds_numbers and not options.write_broad


@dataclass(frozen=True)
class ClassWriter:
    options: ExportOptions
    chosen: Selector | None
    source_label: str | None  # Where this file's own classes were read from.
    today: date

    def fields_with_class(self, record: MarcRecord, assignment: Assignment) -> list[Field]:
        scheme = self.options.rules
        flavour = UNIMARC if record.is_unimarc else MARC21
        usual = scheme.unimarc_tags if record.is_unimarc else scheme.marc21_tags
        target = self.chosen or Selector(usual[0])
        if self.options.call_numbers and not self.chosen and scheme.is_numbered:
            target = Selector(call_number_tag(record.fields, flavour, scheme))
        item = flavour.items.get(target.tag)
        if item and not target.codes:
            target = Selector(target.tag, item.class_part)
        is_spine = bool(item) or self.options.call_numbers
        if assignment.spine and (is_spine or assignment.decider is Decider.PERSON):
            assignment = replace(assignment, call_number=assignment.spine)
        homes = self._homes(target, flavour, scheme)
        guesses = guesses_in(record.fields, flavour)
        human = without_guesses(record.fields, guesses, flavour)
        if is_spine and assignment.spine and target.tag not in usual:
            human = _without_its_source(human, usual, assignment.spine, scheme)
        else:
            self._check_class(assignment, scheme)
        self._check_no_class(human, homes, flavour, assignment, scheme)

        # An item is never removed, so a guess in one gives way only where it is written over.
        tags, place = {home.tag for home in homes} - flavour.items.keys(), place_of(target, flavour)
        in_reach = (
            guess
            for guess in guesses
            if guess.place == place or all(field.tag in tags for field in guess.fields)
        )
        earlier = [one for one in in_reach if self._gives_way(one, assignment, scheme)]
        old = {field for guess in earlier for field in guess.fields}
        gone = {guess.note for guess in earlier} | {one for one in old if one.tag in tags}
        fields = [field for field in record.fields if field not in gone]
        if item:
            written = self._fill_items(fields, target, flavour, old, assignment, scheme)
        else:
            used = {link for field in fields for link in links(field)}
            free = (f"{n}\\p" for n in count(1) if str(n) not in used)
            link = "" if flavour is UNIMARC else next(free)
            written = [self._class_field(target, assignment, link, scheme)]
            insert_field(fields, written[0])
        for field in written:
            note = note_on(field, target, flavour, assignment, self.options.agency, self.today)
            if note and note not in fields:
                insert_field(fields, note)
        return fields

    def _homes(self, target: Selector, flavour: Flavour, scheme: Scheme) -> list[Selector]:
        """The fields in which a record may already have a class of this scheme, target first."""
        own_tags = flavour.class_tags[scheme]
        foreign = {tag for other in NUMBERED for tag in flavour.class_tags[other]} - {*own_tags}
        read = class_selectors(self.source_label)
        own = map(Selector, own_tags if scheme.is_numbered else ())
        return [target, *own, *(selector for selector in read if selector.tag not in foreign)]

    def _gives_way(self, guess: Guess, assignment: Assignment, scheme: Scheme) -> bool:
        """Only what is certainly Shelver's own is replaced."""
        if guess.place or not guess.is_own:
            return guess.is_own
        new = _key(assignment.written, scheme, self.options.depth)
        is_same = all(
            _key(value, scheme, WHOLE) == new
            for field in guess.fields
            for value in written_classes([field], Selector(field.tag), True)
        )
        if not is_same and assignment.decider is not Decider.PERSON:
            raise NotWritten(
                "another class from Shelver 1.0 is there, which a person may have typed over"
            )
        return is_same

    def _fill_items(
        self,
        fields: list[Field],
        target: Selector,
        flavour: Flavour,
        guessed: set[Field],
        assignment: Assignment,
        scheme: Scheme,
    ) -> list[Field]:
        """Gives the class to each item that has no number of a person's. Returns those items."""
        item = flavour.items[target.tag]
        places = [at for at, f in enumerate(fields) if f.tag == target.tag and is_item(f, flavour)]
        if not places:
            raise NotWritten(f"there is no item in {target.tag}, and Shelver makes none")
        apart = item.item_part if target.codes == item.class_part else ""
        number, mark = _number_and_mark(assignment, scheme, split=bool(apart))
        prefix = parse(number, scheme).prefix if apart and item.prefix_part else ""
        parts = {apart: mark, item.prefix_part: prefix.strip()}
        written = []
        for at in places:
            field = fields[at]
            if field in guessed or not written_classes([field], target, True):
                if UNREADABLE in field.content:
                    raise NotWritten("an item has characters that cannot be read")
                field = field.with_value(target.codes, number.removeprefix(prefix))
                for code, value in parts.items():
                    is_filled = "".join(field.values(code)).strip()
                    if value and (not is_filled or (code == apart and fields[at] in guessed)):
                        field = field.with_value(code, value)
                fields[at] = field
                written.append(field)
        if not written:
            raise NotWritten("every item has a call number, which Shelver never replaces")
        return written

    def _check_class(self, assignment: Assignment, scheme: Scheme) -> None:
        if not scheme.is_numbered or assignment.written in MARKS:
            return
        if not scheme.class_of(assignment.written, 3, keep_marks=True):
            raise NotWritten(f"the class is no {scheme.title} number")
        broad = scheme.is_broad(assignment.written, self.options.depth)
        if broad and not assignment.call_number and _bars_broad_classes(self.options):
            raise NotWritten(
                "the class is a broad one, which stands for a range of numbers. To write it all "
                "the same, tick “Write broad classes” in the window, or add --write-broad"
            )

    def _check_no_class(
        self,
        human: Sequence[Field],
        homes: list[Selector],
        flavour: Flavour,
        assignment: Assignment,
        scheme: Scheme,
    ) -> None:
        """Only a person may add a class beside another person's, and only a different one."""

        def values(in_items: bool) -> list[str]:
            chosen = (home for home in homes if (home.tag in flavour.items) == in_items)
            return [value for home in chosen for value in written_classes(human, home, True)]

        if assignment.decider is not Decider.PERSON:
            shelved = shelf_numbers(human, flavour) if scheme.is_numbered else ()
            present = (*values(False), *values(True), *(value for _, value in shelved))
            if any(scheme.is_classed(value) or scheme.class_of(value, 3) for value in present):
                raise NotWritten("a class that a person gave is already there")
        elif homes[0].tag not in flavour.items:
            depth = WHOLE if assignment.call_number else self.options.depth
            own = (value for value in values(False) if not scheme.is_series_number(value))
            new = _key(assignment.written, scheme, depth)
            if new and new in (_key(value, scheme, depth) for value in own):
                raise NotWritten("this class is already there")

    def _class_field(
        self, target: Selector, assignment: Assignment, link: str, scheme: Scheme
    ) -> Field:
        options = self.options
        split = not target.codes and target.tag not in (*_UNIMARC_DECIMAL, *MARC21.shelf_tags)
        number, item = _number_and_mark(assignment, scheme, split)
        subfields = [("8", link), (target.codes or "a", number), ("b", item)]
        if target.tag in (*_DESCRIBED, "080", "092", "686"):
            subfields.append(("2", options.edition))
        elif target.tag in _UNIMARC_DECIMAL:
            subfields.append(("v", options.edition))
        if target.tag in _DESCRIBED:
            subfields.append(("q", options.agency))
        indicators = {"082": "14" if options.abridged else "04", "050": " 4"}
        return Field.of(target.tag, indicators.get(target.tag, "  "), subfields)


def _number_and_mark(assignment: Assignment, scheme: Scheme, split: bool) -> tuple[str, str]:
    number = " ".join(assignment.written.split())
    if scheme.is_numbered and number in MARKS:
        return MARKS[number], ""
    if not assignment.call_number:
        return scheme.number_for(number), ""
    if not (split and scheme.is_numbered):
        return number, ""
    call = parse(number, scheme)
    if (
        len(cutters := call.cutters) > 1 and not scheme.is_decimal
    ):  # The first is part of the class.
        return f"{call.prefix}{call.number}.{cutters[0]}", call.rest.partition(cutters[0])[
            2
        ].strip()
    if str(call) == number:
        return call.prefix + call.number, call.rest.strip()
    parts = _NUMBER_AND_ITEM.fullmatch(number)  # As written, with its segmentation marks.
    return (parts[1], parts[2]) if parts else (number, "")


def _without_its_source(
    fields: Sequence[Field], tags: Sequence[str], spine: str, scheme: Scheme
) -> list[Field]:
    """The number that came with a record is no obstacle to a call number that was built from it."""

    def is_source(field: Field) -> bool:
        numbers = written_classes([field], Selector(field.tag), True) if field.tag in tags else ()
        return any(
            _key(one, scheme, USUAL_DEPTH) == _key(spine, scheme, USUAL_DEPTH) for one in numbers
        )

    has_source = any(map(is_source, fields))
    return [field for field in fields if not (has_source and field.tag in tags)]


def _key(value: str, scheme: Scheme, depth: int) -> str:
    return (scheme.class_of(value, depth, keep_marks=True) or "").casefold().rstrip(".")


def insert_field(fields: list[Field], new: Field) -> None:
    """In tag order as far as the record keeps one, and after fields of the same tag."""
    same = [at + 1 for at, field in enumerate(fields) if field.tag == new.tag]
    later = (at for at, field in enumerate(fields) if field.tag.isdigit() and field.tag > new.tag)
    if new.tag < "100":
        # Library of Congress records put 906 to 955 between the control fields and 010.
        later = (at for at in later if fields[at].tag < "900")
    else:
        earlier = [at + 1 for at, field in enumerate(fields) if "100" <= field.tag < new.tag]
        same = same or earlier
    fields.insert(same[-1] if same else next(later, len(fields)), new)
