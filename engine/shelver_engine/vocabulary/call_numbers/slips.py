"""What a call number may have been meant to be."""

import re
from itertools import pairwise

from shelver_engine.vocabulary.call_numbers.class_numbers import cut_number, voted_number
from shelver_engine.vocabulary.call_numbers.habits import decimals_of
from shelver_engine.vocabulary.call_numbers.parts import parse
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.marks import MARKS


def with_digits_swapped(written: str, scheme: Scheme, depth: int) -> dict[str, str]:
    """By class: the call numbers in another class that differ from it by two swapped digits."""
    call, own = parse(written, scheme), scheme.class_of(written, depth)
    places = [at for at, sign in enumerate(call.number) if sign.isdigit()] if own else []
    found: dict[str, str] = {}
    for one, other in (
        *pairwise(places),
        *zip(places[:1], places[2:3], strict=False),
    ):
        signs = list(call.number)
        signs[one], signs[other] = signs[other], signs[one]
        number = "".join(signs)
        is_number = (parts := scheme.split(number)) and parts[1] == number  # Not so QA09.
        if is_number and (label := scheme.class_of(number, depth)) and label != own:
            found.setdefault(label, str(call._replace(number=number)))
    return found


def moved_to(written: str, label: str, topic: str, scheme: Scheme, depth: int) -> str:
    """The call number in another class, with its prefix and mark. Empty for a class of words."""
    call = parse(written, scheme)
    if len(cutters := call.cutters) > 1:  # The first belongs to the old class.
        call = call._replace(rest=re.sub(rf"{cutters[0]}[ .]*", "", call.rest, count=1))
    if label in MARKS:
        word = MARKS[label].strip("[]").upper()
        return str(call._replace(number=word))
    if not scheme.class_of(label, depth):
        return ""
    number = voted_number(label, (), topic, scheme, depth)
    shortest = decimals_of(parse(label, scheme))
    return str(call._replace(number=cut_number(number, max(decimals_of(call), shortest), scheme)))
