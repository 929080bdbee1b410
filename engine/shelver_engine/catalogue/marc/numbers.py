"""Where a record has its class: in a field of its own, or in the call numbers of its items."""

import re
from collections.abc import Iterator, Sequence

from shelver_engine.catalogue.classing import is_no_value
from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.marc.tags import Flavour, Selector, field_text
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import LCC

_UNNUMBERED = "XX("  # Symphony's stand-in for a call number, as in XX(123456.1).
# Each system has its own subfield of a local tag. This tells a call number from a price or a date.
_CALL_NUMBER = re.compile(
    r"\D{0,12}(?:\d{3}(?:\.\d{3}|(?:\.\d+)? (?!USD|EUR|GBP|CAD|AUD|NZD|CHF)[A-Z])"
    r"|[A-Z] ?\d[\d.]* ?\.[A-Z]\d)"
)
_KOHA_RECORD_NUMBERS = ("999", {"c", "d"})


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
        if field.tag == "099" or (
            field.tag == LCC.local_tag and not any(LCC.class_of(value, 3) for value in values[1:])
        ):
            values = [" ".join(values)]  # Some systems write each line of the spine label as a $a.
        if values and values[0] and numbered and not selector.codes:
            values[0] = f"{values[0]} {field_text(field, 'b')}".strip()
        # Headings end with a full stop or not, depending on what follows them.
        written += values if numbered else [value.removesuffix(".") for value in values]
    return [value for value in written if not is_unnumbered(value)]


def is_unnumbered(value: str) -> bool:
    return is_no_value(value) or value.startswith(_UNNUMBERED)


def shelf_selectors(flavour: Flavour) -> list[Selector]:
    """The places of call numbers whose tag does not tell their scheme."""
    items = (Selector(tag, item.number) for tag, item in flavour.items.items())
    return [*items, *map(Selector, flavour.shelf_tags)]


def whole_number(selector: Selector, flavour: Flavour) -> Selector:
    """An item's bare tag means its call number, and not its $a, which may be the branch."""
    item = flavour.items.get(selector.tag)
    return Selector(selector.tag, item.number) if item and not selector.codes else selector


def is_item(field: Field, flavour: Flavour) -> bool:
    codes = {code for code, _ in field.subfields}
    tag, numbers = _KOHA_RECORD_NUMBERS
    return field.tag in flavour.items and not (field.tag == tag and codes <= numbers)


def call_number_tag(fields: Sequence[Field], flavour: Flavour, scheme: Scheme) -> str:
    """Where a record's whole call number belongs: in its items, or else in a local field.

    An item that stands under a mark of another kind, as rare books do, has no room for it.
    """

    def has_room(field: Field) -> bool:
        marks = written_classes([field], whole_number(Selector(field.tag), flavour), True)
        return not marks or any(map(scheme.is_classed, marks))

    copies = {
        field.tag
        for field in fields
        if is_item(field, flavour) and has_room(field)
        if not (item := flavour.items[field.tag]).is_local or field.values(item.barcode)
    }
    own = flavour.class_tags[scheme][0]
    local = own if own == scheme.local_tag else (*flavour.shelf_tags, own)[0]
    return next((tag for tag in flavour.items if tag in copies), local)


def shelf_numbers(fields: Sequence[Field], flavour: Flavour) -> Iterator[tuple[Selector, str]]:
    """The call numbers by which a record's books stand on the shelf, each with its place."""
    for field in fields:
        item = flavour.items.get(field.tag)
        if item or field.tag in flavour.shelf_tags:
            selector = whole_number(Selector(field.tag), flavour)
            may_be_other = item and item.is_local and not field.values(item.barcode)
            for value in written_classes([field], selector, True):
                # Without a barcode, a bare 123 or b is more likely some counter or code.
                if not (may_be_other and (value.isdigit() or len(value) == 1)):
                    yield selector, value
        if item and item.is_local:
            for code, value in field.subfields:
                if code.isalpha() and code not in item.number and _CALL_NUMBER.match(value):
                    yield Selector(field.tag, code), value.strip()
