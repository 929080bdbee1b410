"""Telling a machine's class from a person's.

Shelver's note on a guess repeats the guess. So a class that someone has typed over is known to be
theirs, although the note is still there.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.marc.numbers import written_classes
from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.tags import PROVENANCE, UNIMARC, Flavour, Selector
from shelver_engine.vocabulary.schemes.table import NUMBERED

PROCESS = "Shelver"
_UNIMARC_NOTE = "830"  # The cataloguer's note, which readers are not shown.
_IN_883 = f"({PROCESS})"
_IN_NOTE = f"Class guessed by {PROCESS}: "
_HEADING_IN_NOTE = f"Heading guessed by {PROCESS}: "
WHOLE_HEADING = "ajvxyz"  # The subfields by which a note names a subject heading.


@dataclass(frozen=True)
class Guess:
    """A note that a machine made some fields, and that no person reviewed them."""

    note: Field
    fields: tuple[Field, ...]  # Those that are still as the machine left them.
    is_own: bool
    place: Selector | None  # Known if the note repeats the guess, which 1.0's notes do not.


def guesses_in(fields: Sequence[Field], flavour: Flavour) -> list[Guess]:
    found = []
    for note in fields:
        if note.tag == PROVENANCE and note.content[:1] == "0":
            is_own, repeated = note.values("a") == [PROCESS], _after(_IN_883, note.values("0"))
        elif note.tag == _UNIMARC_NOTE and (
            repeated := _after(_IN_NOTE, note.values("a"))
            or _after(_HEADING_IN_NOTE, note.values("a"))
        ):
            is_own = True
        else:
            continue
        own_links = links(note)
        linked = [
            field
            for field in fields
            # In an item, $8 is a collection or a sequence number.
            if field.tag != PROVENANCE and field.tag not in flavour.items
            if links(field) & own_links
        ]
        place, _, value = repeated.partition(" ")
        if selector := Selector.parse(place):
            # Items have no link, and some systems drop it from other fields.
            same = (field for field in linked or fields if field.tag == selector.tag)
            linked = [field for field in same if _key(_value(field, selector)) == _key(value)]
        elif is_own:
            linked = [field for field in linked if not _is_more_than_a_class(field, flavour)]
        found.append(Guess(note, tuple(linked), is_own, selector))
    return found


def without_guesses(
    fields: Sequence[Field], guesses: Sequence[Guess], flavour: Flavour
) -> Sequence[Field]:
    """What people wrote. Of an item, only the guessed subfields are left out."""
    if not guesses:
        return fields
    guessed: defaultdict[Field, str] = defaultdict(str)
    for guess in guesses:
        for field in guess.fields:
            guessed[field] += guess.place.codes if guess.place else ""

    def rest(item: Field) -> Field:
        kept = (pair for pair in item.subfields if pair[0] not in guessed[item])
        return Field.of(item.tag, item.indicators, kept)

    return [
        rest(field) if field in guessed else field
        for field in fields
        if field not in guessed or field.tag in flavour.items
    ]


def place_of(target: Selector, flavour: Flavour) -> Selector:
    """What a note vouches for: in an item the whole call number, since a person may add to it."""
    item = flavour.items.get(target.tag)
    return Selector(target.tag, item.number) if item and target.codes in item.number else target


def note_on(
    field: Field,
    target: Selector,
    flavour: Flavour,
    assignment: Assignment,
    agency: str,
    today: date,
) -> Field | None:
    """The note that says where the class in this field came from."""
    is_item, target = target.tag in flavour.items, place_of(target, flavour)
    is_guess, repeated = (
        assignment.decider is not Decider.PERSON,
        f"{target} {_value(field, target)}",
    )
    if flavour is UNIMARC:
        opening = _HEADING_IN_NOTE if target.codes == WHOLE_HEADING else _IN_NOTE
        return Field.of(_UNIMARC_NOTE, "  ", [("a", opening + repeated)]) if is_guess else None
    if is_item and not is_guess:
        return None  # Nothing would tie it to the item.
    confidence = assignment.confidence
    subfields = [
        ("8", "" if is_item else "".join(field.values("8"))),
        ("a", PROCESS),
        ("c", "" if confidence is None else f"{confidence:.2f}"),
        ("d", today.strftime("%Y%m%d")),
        ("q", agency),
        ("0", _IN_883 + repeated if is_guess else ""),
    ]
    return Field.of(PROVENANCE, "0 " if is_guess else "1 ", subfields)


def links(field: Field) -> set[str]:
    """The numbers in $8, which tie a field to its 883."""
    found = (re.match(r"\s*0*(\d{1,9})", value) for value in field.values("8"))
    return {match[1] for match in found if match}


def _after(opening: str, values: Sequence[str]) -> str:
    return next((value.removeprefix(opening) for value in values if value.startswith(opening)), "")


def _value(field: Field, selector: Selector) -> str:
    return " ".join(written_classes([field], selector, True))


def _key(value: str) -> str:
    """Library systems change spacing and closing full stops on their own."""
    return "".join(value.split()).rstrip(".").casefold()


def _is_more_than_a_class(field: Field, flavour: Flavour) -> bool:
    """Shelver guesses no author mark and no second number, so those are a person's."""
    value = _value(field, Selector(field.tag))
    return any(
        field.tag in flavour.class_tags[scheme] and scheme.class_number(value) and " " in value
        for scheme in NUMBERED
    )
