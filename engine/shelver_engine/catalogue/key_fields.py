"""The few fields of a record by which a person knows the book."""

import re
from collections.abc import Sequence

_COLUMNS = {
    "Author": re.compile(r"(?:\w+ )?(?:author|autor|auteur|creator|verfasser)|(?:au|a1)$", re.I),
    "Year": re.compile(r"(?:.*\b)?(?:year|jahr|année|año|published)\b|(?:date|py|y1|dp)$", re.I),
    "Subjects": re.compile(r".*(?:subject|keyword|schlagw|sujet|mesh)|(?:tags|kw|mh)$", re.I),
}
_MARC_21 = {"Author": "1[01][01]", "Year": "26[04]", "Subjects": "6[0-5][015]"}
_UNIMARC = {"Author": "7[01]0", "Year": "21[04]", "Subjects": "6[01][0-8]"}
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")


def key_fields(fields: Sequence[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """The author, the year and the subjects, as far as the record has them."""
    tags = _UNIMARC if any(name[:3] == "200" for name, _ in fields) else _MARC_21
    found = {
        key: [
            value
            for name, value in fields
            if (re.match(tags[key], name) if name[:3].isdigit() else column.match(name))
        ]
        for key, column in _COLUMNS.items()
    }
    lines = {
        "Author": "".join(found["Author"][:1]),
        "Year": "".join(_YEAR.findall(" ".join(found["Year"]))[:1]),
        "Subjects": "; ".join(dict.fromkeys(found["Subjects"])),
    }
    return tuple(line for line in lines.items() if line[1])
