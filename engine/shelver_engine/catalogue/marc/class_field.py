"""Putting a class into a MARC record, with the 883 that says where it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from shelver_engine.catalogue.assignments import Assignment, Decider, ExportOptions
from shelver_engine.catalogue.marc.catalogue import written_classes
from shelver_engine.catalogue.marc.record import Field, MarcRecord
from shelver_engine.catalogue.marc.tags import (
    MARC21,
    PROVENANCE,
    UNIMARC,
    Flavour,
    Selector,
    class_selectors,
    links,
    machine_links,
)
from shelver_engine.errors import ShelverError
from shelver_engine.vocabulary.schemes import (
    MARKS,
    SCHEME_NAMES,
    class_of,
    has_broad_classes,
    is_broad,
    stands_for_class,
)

PROCESS = "Shelver"
_USUAL_TAGS = {"dewey": ("082", "676"), "lcc": ("050", "680"), "plain": ("084", "686")}
_DESCRIBED = ("082", "084")  # The fields that define $2 and $q.
_NUMBER_AND_ITEM = re.compile(r"((?:\D{1,12} )?\S+)\s*(.*)")


class NotWritten(Exception):
    """Why a record does not get its class. The message follows a list of records."""


def check_field(options: ExportOptions) -> Selector | None:
    """The field that the user chose, if a class of this scheme may go there."""
    if not options.field:
        return None
    chosen = Selector.parse(options.field)
    if not chosen or not chosen.tag.isdigit() or len(chosen.codes) > 1 or chosen.codes.isdigit():
        raise ShelverError(f"“{options.field}” is not a MARC field such as 092 or 852h.")
    if chosen.tag.startswith("00") or chosen.tag in (MARC21.title, UNIMARC.title, PROVENANCE):
        raise ShelverError(f"Field {chosen.tag} cannot hold a class.")
    for scheme, name in SCHEME_NAMES.items():
        own = MARC21.class_tags[scheme] + UNIMARC.class_tags[scheme]
        if chosen.tag in own and options.scheme != scheme:
            raise ShelverError(
                f"Field {chosen.tag} is for {name} numbers, which these classes are not."
            )
    return chosen


def withholds_broad_classes(options: ExportOptions) -> bool:
    """Whether these options leave every class of the project's depth unwritten."""
    return has_broad_classes(options.scheme, options.depth) and _bars_broad_classes(options)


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
        scheme = self.options.scheme or "plain"
        unimarc = record.is_unimarc
        target = self.chosen or Selector(_USUAL_TAGS[scheme][unimarc])
        homes = self._homes(target, UNIMARC if unimarc else MARC21, scheme)
        fields = _without_own_guess(record.fields, {home.tag for home in homes})
        self._check_no_class(fields, homes, assignment, scheme)
        self._check_class(assignment, scheme)

        used = {link for field in fields for link in links(field)}
        link = "" if unimarc else next(f"{n}\\p" for n in count(1) if str(n) not in used)
        _insert(fields, self._class_field(target, assignment, link, scheme))
        if not unimarc:
            _insert(fields, self._provenance(assignment, link))
        return fields

    def _homes(self, target: Selector, flavour: Flavour, scheme: str) -> list[Selector]:
        """The fields in which a record may already have a class of this scheme."""
        numbered = {tag: name for name in SCHEME_NAMES for tag in flavour.class_tags[name]}
        read = class_selectors(self.source_label)
        own = [Selector(tag) for tag, name in numbered.items() if name == scheme]
        return [target, *own, *(selector for selector in read if selector.tag not in numbered)]

    def _check_class(self, assignment: Assignment, scheme: str) -> None:
        if scheme == "plain" or assignment.written in MARKS:
            return
        if not class_of(assignment.written, scheme, 3, keep_marks=True):
            raise NotWritten(f"the class is no {SCHEME_NAMES[scheme]} number")
        broad = is_broad(assignment.written, scheme, self.options.depth)
        if broad and not assignment.call_number and _bars_broad_classes(self.options):
            raise NotWritten(
                "the class is a broad one, which stands for a range of numbers. To write it all "
                "the same, tick “Write broad classes” in the window, or add --write-broad"
            )

    def _check_no_class(
        self, fields: Sequence[Field], homes: list[Selector], assignment: Assignment, scheme: str
    ) -> None:
        """Only a person may add a class beside another person's, and only a different one."""
        guessed = machine_links(fields)
        human = [field for field in fields if not (guessed and links(field) & guessed)]
        values = [value for home in homes for value in written_classes(human, home, True)]
        present = [
            value
            for value in values
            if class_of(value, scheme, 3, keep_marks=True) or stands_for_class(value, scheme)
        ]
        if present and assignment.decider is not Decider.PERSON:
            raise NotWritten("a class that a person gave is already there")
        depth = 99 if assignment.call_number else self.options.depth

        def key(value: str) -> str:
            return (class_of(value, scheme, depth, keep_marks=True) or "").casefold().rstrip(".")

        if key(assignment.written) in map(key, present):
            raise NotWritten("this class is already there")

    def _class_field(
        self, target: Selector, assignment: Assignment, link: str, scheme: str
    ) -> Field:
        options = self.options
        number, item = assignment.written, ""
        if scheme != "plain" and number in MARKS:
            number = MARKS[number]
        elif scheme == "dewey" and not assignment.call_number and "." in number:
            number = number.rstrip("0").rstrip(".")  # 330.01 cut to four digits is the number 330.
        elif scheme != "plain" and not target.codes and target.tag != "676":
            parts = _NUMBER_AND_ITEM.fullmatch(" ".join(number.split()))
            number, item = parts.groups() if parts else (number, "")
        subfields = [("8", link), (target.codes or "a", number), ("b", item)]
        if target.tag in (*_DESCRIBED, "092", "686"):
            subfields.append(("2", options.edition))
        elif target.tag == "676":
            subfields.append(("v", options.edition))
        if target.tag in _DESCRIBED:
            subfields.append(("q", options.agency))
        indicators = {"082": "14" if options.abridged else "04", "050": " 4"}
        return Field.of(target.tag, indicators.get(target.tag, "  "), subfields)

    def _provenance(self, assignment: Assignment, link: str) -> Field:
        confidence = assignment.confidence
        subfields = [
            ("8", link),
            ("a", PROCESS),
            ("c", "" if confidence is None else f"{confidence:.2f}"),
            ("d", self.today.strftime("%Y%m%d")),
            ("q", self.options.agency),
        ]
        return Field.of(
            PROVENANCE, "1 " if assignment.decider is Decider.PERSON else "0 ", subfields
        )


def _without_own_guess(fields: Sequence[Field], tags: set[str]) -> list[Field]:
    """Without the unreviewed class that an earlier run put into these tags, and its 883."""
    notes = [field for field in fields if field.tag == PROVENANCE]
    own = [note for note in notes if note.content[:1] == "0" and note.values("a") == [PROCESS]]
    if not own:
        return list(fields)
    ours = {link for note in own for link in links(note)}
    ours -= {link for note in notes if note not in own for link in links(note)}
    guesses = [field for field in fields if field.tag in tags and links(field) & ours]
    gone = {link for guess in guesses for link in links(guess)}
    gone_notes = [note for note in own if links(note) and links(note) <= gone]
    return [field for field in fields if field not in guesses and field not in gone_notes]


def _insert(fields: list[Field], new: Field) -> None:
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
