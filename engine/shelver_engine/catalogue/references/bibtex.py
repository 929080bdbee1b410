"""BibTeX. Read here rather than by a library, since writing back needs each field's position."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from shelver_engine.catalogue.references.entries import KEYWORDS, Entry, ReferenceFormat

# An entry starts a line or follows another, so one that is not closed costs no other.
_START = re.compile(r"(?:^|(?<=[}\r]))[ \t]*+@(\w{1,40})\s*+[{(]", re.MULTILINE)
_KEY = re.compile(r"[^,={}]*(?:,|(?=[})]))")
_GAP = re.compile(r"(?:[\s,]|%[^\r\n]*)*+")
_NAME = re.compile(r"""([^=,{}"#%()\r\n]+)=\s*""")
_BARE = re.compile(r"""[^\s,{}"#()]+""")
_JOIN = re.compile(r"\s*#\s*")
# A backslash at the end of a line's value, as in a Windows folder, escapes nothing.
_DELIMITER = re.compile(
    r'\\(?![}"],?[ \t]*[\r\n]\s*(?:[\w-]+\s*=|\}\s*(?:@|\Z))).|[{}"]', re.DOTALL
)
_UNESCAPED = re.compile(r"(?<!\\)([%&])")
_SPECIAL = str.maketrans(
    {"{": "(", "}": ")", '"': "''", "\\": r"\textbackslash{}", "~": r"\textasciitilde{}"}
    | {sign: "\\" + sign for sign in "%&#_$"}
)
# Signs that are meant as they stand, and the stand-ins that take them past the converter.
_LITERAL = re.compile(r"\$\\backslash\$|\\(?:textbackslash|backslash|textasciitilde)\b(?:\{\}| )?")
_STAND_INS = str.maketrans("\ufdd0\ufdd1", "\\~")
_MACRO = re.compile(r"\\([A-Za-z]+|.|$)(\*?\s*\{)?", re.DOTALL)
_MARK = "shelverguess"  # A field that repeats the keyword. BibTeX ignores fields it does not know.
_EARLIER = "shelverbefore"
_SUBJECTS = "shelversubjects"
_MARK_FIELD, _EARLIER_FIELD, _SUBJECTS_FIELD = (
    re.compile(rf",\s*{name}\s*=\s*\{{((?:[^{{}}]|\{{\}})*)\}}", re.IGNORECASE)
    for name in (_MARK, _EARLIER, _SUBJECTS)
)
_NO_WORKS = ("comment", "preamble", "set", "xdata")  # The last two only join other entries.
# Macros that take no argument and print nothing.
_SWITCHES = frozenset(
    re.findall(r"\w+", "em it bf sc rm tt sl sf itshape bfseries scshape upshape relax protect")
) | {"hyphen", "space", "small", "large", "par", "noindent", "newblock", "xspace", "nobreak"}
_VERBATIM = ("url", "doi", "file", "eprint")
_LONGEST_VALUE = 10_000_000
_LONGEST_LATEX = 20_000


class _Faulty(Exception):
    pass


def _entries(text: str) -> Iterator[Entry]:
    macros: dict[str, str] = {}
    newline = "\r\n" if "\r\n" in text[:10_000] else "\n"
    starts = list(_START.finditer(text))
    limits = [start.start() for start in starts[1:]] + [len(text)]
    for start, limit in zip(starts, limits, strict=False):
        kind = start[1].lower()
        try:
            if kind == "string":
                macros |= _fields(text, start.end(), limit, macros)[0]
            elif kind not in _NO_WORKS:
                yield _entry(text, start, limit, macros, newline)
        except _Faulty:
            if kind != "string":
                title = {"Title": text[start.start() : limit].strip()[:100]}
                cause = "The entry is damaged: a brace, a quotation mark or a comma is missing."
                yield Entry(start.start(), limit, title, cause)


def _entry(
    text: str, start: re.Match[str], limit: int, macros: dict[str, str], newline: str
) -> Entry:
    key = _KEY.match(text, start.end(), limit)
    first = key.end() if key else start.end()
    written, ends, end = _fields(text, first, limit, macros)
    values = {
        name.capitalize(): value if name in _VERBATIM else _plain(value)
        for name, value in written.items()
    }
    values.setdefault("Key", key[0].strip(", \r\n\t") if key else "")
    values.setdefault("Entry type", start[1].lower())
    last = max(ends.values(), default=first)
    if "keywords" not in ends:
        slot = last
        comma = "" if text[slot - 1] == "," else ","
        wrapping = (f"{comma}{newline}  keywords = {{", "}")
    elif text[(slot := ends["keywords"]) - 1] in '}"':
        slot -= 1
        wrapping = ("; " if ";" in values[KEYWORDS] else ", " if values[KEYWORDS] else "", "")
    else:
        wrapping = (" # {, ", "}")
    guesses = tuple(filter(None, values.pop(_MARK.capitalize(), "").split("; ")))
    earlier = values.pop(_EARLIER.capitalize(), "")
    subjects = tuple(filter(None, values.pop(_SUBJECTS.capitalize(), "").split("; ")))
    mark, earlier_mark, subjects_mark = (
        (f",{newline}  {name} = {{", "}") for name in (_MARK, _EARLIER, _SUBJECTS)
    )
    separator = "; " if ";" in values.get(KEYWORDS, "") else ", "
    return Entry(
        *(start.start(), end, values, None, slot, wrapping, guesses, last, mark),
        *(earlier, earlier_mark, subjects, subjects_mark, separator),
    )


def _forget(entry: str) -> str:
    """Undoes what `_entry` has an export put in. A guess that was moved since keeps its mark."""
    mark = _MARK_FIELD.search(entry)
    if mark is None:
        return entry
    unmarked = _EARLIER_FIELD.sub("", entry[: mark.start()] + entry[mark.end() :])
    if next(_entries(entry)).typed_over:
        return unmarked
    guess, slot = re.escape(mark[1]), next(_entries(unmarked)).slot
    before, after = unmarked[:slot], unmarked[slot:]
    if found := re.search(rf"(?:,\s*keywords = \{{| # \{{, ){guess}$", before):
        return before[: found.start()] + after[1:]
    if found := re.search(rf"""(?:[;,]\s*|(?<=[{{"])){guess}$""", before):
        return before[: found.start()] + after
    return entry


def _fields(
    text: str, position: int, limit: int, macros: dict[str, str]
) -> tuple[dict[str, str], dict[str, int], int]:
    """The values by name, where each ends, and where the entry ends."""
    values: dict[str, str] = {}
    ends: dict[str, int] = {}
    while gap := _GAP.match(text, position, limit):
        if text.startswith(("}", ")"), gap.end(), limit):
            return values, ends, gap.end() + 1
        named = _NAME.match(text, gap.end(), limit)
        if named is None:
            break
        name = named[1].strip().lower()
        value, position = _value(text, named.end(), limit, macros)
        # Some programs repeat a field for each keyword.
        values[name] = f"{values[name]}; {value}" if name in values else value
        ends[name] = position
    raise _Faulty


def _value(text: str, position: int, limit: int, macros: dict[str, str]) -> tuple[str, int]:
    parts = []
    length = 0
    while length <= _LONGEST_VALUE:
        if text.startswith(("{", '"'), position, limit):
            end = _closing(text, position, limit)
            parts.append(text[position + 1 : end - 1])
        elif bare := _BARE.match(text, position, limit):
            end = bare.end()
            parts.append(macros.get(bare[0].lower(), bare[0])[:1000])
        else:
            break
        length += len(parts[-1])
        join = _JOIN.match(text, end, limit)
        if join is None:
            return "".join(parts), end
        position = join.end()
    raise _Faulty


def _closing(text: str, start: int, limit: int) -> int:
    closer = "}" if text[start] == "{" else '"'
    depth = 0
    for delimiter in _DELIMITER.finditer(text, start + 1, limit):
        if delimiter[0] == closer and not depth:
            return delimiter.end()
        depth += {"{": 1, "}": -1}.get(delimiter[0], 0)
    raise _Faulty


@cache
def _latex_converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text

    convert: Callable[[str], str] = LatexNodes2Text().latex_to_text
    return convert


@cache
def _is_macro(name: str) -> bool:
    from pylatexenc.latex2text import get_default_latex_context_db

    known = name in _SWITCHES or get_default_latex_context_db().get_macro_spec(name)
    return bool(known)


def _keeping_backslash(macro: re.Match[str]) -> str:
    """The converter drops what it does not know, such as half of `TCP\\IP`."""
    name = macro[1]
    if name.endswith("TeX"):
        return name + (macro[2] or "")
    is_latex = macro[2] or (name and not name.isalnum()) or _is_macro(name)
    return macro[0] if is_latex else "\ufdd0" + name


def _plain(value: str) -> str:
    value = _LITERAL.sub(lambda sign: "\ufdd1" if "tilde" in sign[0] else "\ufdd0", value)
    value = _MACRO.sub(_keeping_backslash, value)
    if "\\" in value and len(value) < _LONGEST_LATEX:
        try:
            # Exported abstracts hold "5% of" unescaped, which LaTeX would take for a comment.
            value = _latex_converter()(_UNESCAPED.sub(r"\\\1", value))
        except (RecursionError, LookupError, TypeError, AttributeError, ValueError):
            value = value.replace("\\", " ")  # The converter fails on macros that lack arguments.
    value = value.replace("{", "").replace("}", "").replace("~", " ").translate(_STAND_INS)
    return " ".join(unicodedata.normalize("NFC", value).split())


BIBTEX = ReferenceFormat(
    _entries, lambda keyword: keyword.translate(_SPECIAL), _forget, _SUBJECTS_FIELD
)
