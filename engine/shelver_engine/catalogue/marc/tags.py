"""What the tags mean, and the way in which a user names a field: 245, 245ab, 245$a, 6XX."""

import re
import unicodedata
from dataclasses import dataclass

from shelver_engine.catalogue.marc.record import Field
from shelver_engine.catalogue.records import Role
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import NUMBERED, PLAIN

PROVENANCE = "883"
_SPELLING = re.compile(r"(\d[\dx]{2})((?:[\s$|_]*[a-z\d])*)")
_NON_FILING = re.compile("[\x88\x89\x98\x9c]|<<|>>")
_DOUBLY_ENCODED = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


@dataclass(frozen=True)
class ItemField:
    """How a library system writes one copy of a book, with its own call number."""

    number: str  # The subfields that make up the call number.
    class_part: str  # The one of them that takes the class,
    item_part: str  # and the one that takes the author mark, if that stands apart.
    barcode: str
    is_local: bool = False  # Other systems use the tag for other things.
    prefix_part: str = ""


@dataclass(frozen=True)
class Flavour:
    text_tags: dict[Role, tuple[str, ...]]
    text_subfields: dict[str, str]  # Where not all lettered subfields are wanted.
    class_tags: dict[Scheme, tuple[str, ...]]  # The library's own field first.
    call_numbers: frozenset[str]  # Never text, since they give the class away.
    names: dict[str, str]
    items: dict[str, ItemField]  # By tag.
    shelf_tags: tuple[str, ...] = ()  # A call number of any scheme, for the whole record.

    @property
    def title(self) -> str:
        return self.text_tags[Role.TITLE][0]

    def role_of(self, selector: "Selector") -> Role | None:
        if selector.tag in self.call_numbers:
            return None
        roles = ((role, Selector(tag)) for role, tags in self.text_tags.items() for tag in tags)
        return next((role for role, own in roles if own.matches(selector.tag)), None)


MARC21 = Flavour(
    {
        Role.TITLE: ("245",),
        Role.SUBJECTS: ("6XX",),
        Role.SERIES: ("440", "490"),
        Role.AUTHOR: ("100", "110"),
        Role.SUMMARY: ("520",),
        Role.CONTENTS: ("505",),
    },
    {"245": "abnp", "246": "abnp", "100": "a", "700": "a", "505": "at", "520": "ab"},
    {one: (*filter(None, [one.local_tag]), *one.marc21_tags) for one in (*NUMBERED, PLAIN)},
    frozenset(
        {f"0{number}" for number in range(50, 100)}
        | {"852", "942", "945", "949", "952", "999", PROVENANCE}
    ),
    {
        "001": "Control number",
        "020": "ISBN",
        "050": "LC call number",
        "080": "UDC",
        "082": "Dewey",
        "084": "Other class",
        "090": "Local LC call number",
        "092": "Local Dewey",
        "100": "Author",
        "110": "Corporate author",
        "245": "Title",
        "246": "Other title",
        "250": "Edition",
        "260": "Publication",
        "264": "Publication",
        "300": "Description",
        "440": "Series",
        "490": "Series",
        "500": "Note",
        "505": "Contents",
        "520": "Summary",
        "650": "Subject",
        "651": "Place as subject",
        "655": "Genre",
        "6XX": "All subjects",
        "700": "Other author",
        "852": "Location",
        "880": "Original script",
    },
    {
        "952": ItemField("o", "o", "", "p"),  # Koha
        "852": ItemField(
            "khij", "h", "i", "p", prefix_part="k"
        ),  # MARC holdings, Destiny; Evergreen has $j
        "949": ItemField("a", "a", "", "i", is_local=True),  # Symphony and others
        "999": ItemField("a", "a", "", "i", is_local=True),
        "945": ItemField("ab", "a", "b", "i", is_local=True),  # Sierra
    },
    ("099",),
)
UNIMARC = Flavour(
    {
        Role.TITLE: ("200",),
        Role.SUBJECTS: ("6XX",),
        Role.SERIES: ("225",),
        Role.AUTHOR: ("700", "710"),
        Role.SUMMARY: ("330",),
        Role.CONTENTS: ("327",),
    },
    {"200": "aehi"},
    {one: one.unimarc_tags for one in (*NUMBERED, PLAIN)},
    frozenset({"675", "676", "680", "686", "852", "995"}),
    {
        "001": "Control number",
        "010": "ISBN",
        "200": "Title",
        "210": "Publication",
        "225": "Series",
        "327": "Contents",
        "330": "Summary",
        "606": "Subject",
        "675": "UDC",
        "676": "Dewey",
        "680": "LC call number",
        "686": "Other class",
        "6XX": "All subjects",
        "700": "Author",
        "710": "Corporate author",
    },
    {"995": ItemField("k", "k", "", "f"), "852": ItemField("gj", "j", "", "m")},
)


@dataclass(frozen=True, order=True)
class Selector:
    tag: str  # X stands for any digit.
    codes: str = ""

    @classmethod
    def parse(cls, written: str) -> "Selector | None":
        match = _SPELLING.fullmatch(written.strip().lower()[:100])
        return cls(match[1].upper(), re.sub(r"[\W_]", "", match[2])) if match else None

    def __str__(self) -> str:
        return self.tag + self.codes

    def matches(self, tag: str) -> bool:
        if "X" not in self.tag:
            return tag == self.tag
        return all(own in ("X", other) for own, other in zip(self.tag, tag, strict=False))


def class_selectors(label: str | None) -> list[Selector]:
    """For "092/082": the second is read where the first gives no class. Empty for other names."""
    selectors = [Selector.parse(part) for part in re.split("[/,]", label or "")]
    return [selector for selector in selectors if selector] if all(selectors) else []


def field_text(field: Field, codes: str = "") -> str:
    """The words of these subfields, or of all lettered ones, without closing punctuation."""
    if field.is_control:
        return field.content.strip()
    values = (
        value for code, value in field.subfields if (code in codes if codes else code.isalpha())
    )
    text = " ".join(values)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _encoded_once(text))
    return " ".join(_NON_FILING.sub("", text).split()).rstrip(" /:;,=")


def _encoded_once(text: str) -> str:
    """Some library systems export UTF-8 that was taken for Latin-1 and encoded again."""
    if _DOUBLY_ENCODED.search(text):
        try:
            return text.encode("latin-1").decode()
        except UnicodeError:
            pass
    return text
