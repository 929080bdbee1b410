"""A subject as a record has it."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from shelver_engine.vocabulary.labels import label_key, tidy_label

Subfields = tuple[tuple[str, str], ...]

DASH = " -- "
_DASH = re.compile(r"\s*--\s*|\s+—\s+")
# A closing full stop belongs to an initial or an abbreviation, and is otherwise punctuation.
_ABBREVIATED = re.compile(
    r"(?:(?:^|[\s.])[^\W\d]|\b(?:etc|jr|sr|inc|ltd|co|corp|bros|dept|cent|st))\.$", re.IGNORECASE
)
_GENRE_TAGS = ("655", "608")
# The codes, for $2, of vocabularies that are known by their addresses.
_SOURCES = {
    "id.loc.gov/authorities/subjects/": "lcsh",
    "id.loc.gov/authorities/childrensSubjects/": "lcshac",
    "id.loc.gov/authorities/genreForms/": "lcgft",
    "id.nlm.nih.gov/mesh/": "mesh",
    "id.worldcat.org/fast/": "fast",
    "d-nb.info/gnd/": "gnd",
    "zbw.eu/stw/": "stw",
    "yso.fi/onto/yso/": "yso",
    "aims.fao.org/aos/agrovoc/": "agrovoc",
    "vocab.getty.edu/aat/": "aat",
    "homosaurus.org/": "homoit",
}


class Form(NamedTuple):
    """How a main heading stood in a MARC record."""

    tag: str
    indicators: str
    subfields: Subfields
    is_unimarc: bool


class Heading(NamedTuple):
    label: str  # The main heading, which is what is learnt.
    subdivisions: Subfields = ()  # Under MARC 21's codes: v, x, y and z.
    source: str = ""  # The code of its vocabulary, such as "lcsh".
    identifiers: Subfields = ()  # Of the main heading: $0 and the like.
    form: Form | None = None

    @classmethod
    def parse(cls, written: str) -> "Heading | None":
        """From text such as "Birds -- Identification."."""
        parts = [part for part in _DASH.split(without_stop(tidy_label(written))) if part]
        return cls(parts[0], tuple(("x", part) for part in parts[1:])) if parts else None

    @property
    def text(self) -> str:
        return DASH.join((self.label, *(value for _, value in self.subdivisions)))

    @property
    def key(self) -> str:
        """Equal for headings that a record should not have both of."""
        return heading_key(self.text)

    @property
    def uri(self) -> str | None:
        values = (value.removeprefix("(uri)").strip() for _, value in self.identifiers)
        return next((value for value in values if re.match(r"[a-z][\w+.-]*:\S+$", value)), None)

    @property
    def is_genre(self) -> bool:
        """Libraries take their genres from a vocabulary of their own."""
        return self.form is not None and self.form.tag in _GENRE_TAGS


class GivenHeading(NamedTuple):
    """One for an export to write."""

    heading: Heading
    confidence: float | None = None


def heading_key(text: str) -> str:
    return label_key(_DASH.sub("--", text)).rstrip(". ").replace(".--", "--")


def without_stop(text: str) -> str:
    return text if _ABBREVIATED.search(text[-12:]) else text.removesuffix(".").rstrip()


def source_of(uri: str | None) -> str:
    return next((code for address, code in _SOURCES.items() if address in (uri or "")), "")


def headings_to_json(headings: Iterable[Heading]) -> str:
    return json.dumps(list(headings), ensure_ascii=False, separators=(",", ":"))


def headings_from_json(stored: str | None) -> tuple[Heading, ...]:
    def pairs(lists: list[list[str]]) -> Subfields:
        return tuple((code, value) for code, value in lists)

    return tuple(
        Heading(
            *(label, pairs(subdivisions), source, pairs(identifiers)),
            form and Form(form[0], form[1], pairs(form[2]), form[3]),
        )
        for label, subdivisions, source, identifiers, form in json.loads(stored or "[]")
    )
