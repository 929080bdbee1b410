"""MARCXML. Each record is parsed on its own.

So one damaged record costs no other, a wrapper such as OAI-PMH does not matter, and no entity
that the file defines is ever expanded.
"""

import html
import re
from collections.abc import Iterator, Sequence
from xml.parsers import expat

from shelver_engine.catalogue.marc.charsets import UNREADABLE, is_utf8
from shelver_engine.catalogue.marc.record import (
    DEFAULT_LEADER,
    SUBFIELD,
    Field,
    MarcFile,
    MarcRecord,
    Serialisation,
    ascii_compatible,
)
from shelver_engine.progress import Progress

MARC_ELEMENT = re.compile(rb"<(?:[\w.-]{1,40}:)?(?:leader\b|(?:control|data)field\s)")
_RECORD_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(/?)((?:[\w.-]{1,40}:)?)record(?:\s[^<>]*)?(?<!/)>", re.DOTALL
)
_DECLARED = re.compile(rb"<\?xml[^>]{0,200}?encoding\s*=\s*[\"']([\w.-]+)")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPACE = re.compile(rb"\s*")


def _read(data: bytes, encoding: str | None, progress: Progress) -> MarcFile:
    declared = _DECLARED.match(data)
    if encoding is None and declared and (data.isascii() or not is_utf8(data)):
        name = declared[1].decode()
        encoding = None if name.lower().startswith("utf") else name
    data, own_encoding = ascii_compatible(data, encoding)
    done = 0

    def records() -> Iterator[MarcRecord]:
        nonlocal done
        for start, end in _spans(data):
            progress.report("Reading records", end, len(data))
            yield _parse(data[start:end], data[done:start])
            done = end

    return MarcFile(records(), lambda: data[done:], own_encoding or "utf-8")


def _spans(data: bytes) -> Iterator[tuple[int, int]]:
    """Every stretch between record tags that holds MARC fields, even if a tag of it is lost."""
    start, is_open = 0, False
    for tag in _RECORD_TAG.finditer(data):
        if tag[1] is None:
            continue
        if (is_open or tag[1]) and (first := MARC_ELEMENT.search(data, start, tag.start())):
            yield start if is_open else first.start(), tag.end() if tag[1] else tag.start()
        start, is_open = (tag.end(), False) if tag[1] else (tag.start(), True)
    if is_open:
        yield start, len(data)


class _Builder:
    """Collects a record's fields, each with its bytes and the white space before them."""

    def __init__(self, raw: bytes) -> None:
        self.leader = DEFAULT_LEADER
        self.fields: list[Field] = []
        self.head_end = self.done = raw.find(b">") + 1
        self._raw = raw
        self._tag = ""
        self._parts: list[str] = []
        self._in_text = self._is_empty = False
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        self._in_text = name in ("leader", "controlfield", "subfield")
        if name == "subfield":
            self._parts.append(SUBFIELD + (attributes.get("code") or " "))
        elif name == "datafield":
            self._tag = attributes.get("tag", "")
            self._parts = [(attributes.get(key) or " ")[0] for key in ("ind1", "ind2")]
        elif self._in_text:
            self._tag, self._parts = attributes.get("tag", ""), []
        self._is_empty = True

    def _text(self, text: str) -> None:
        self._is_empty = False
        if self._in_text:
            self._parts.append(text)

    def _end(self, name: str) -> None:
        name = name.rpartition(":")[2]
        was_empty, self._in_text, self._is_empty = self._is_empty, False, False
        if name not in ("leader", "controlfield", "datafield"):
            return
        end = self.parser.CurrentByteIndex
        if not (was_empty and self._raw[end - 2 : end] == b"/>"):
            end = self._raw.find(b">", end) + 1
        content = "".join(self._parts)
        if name != "leader":
            self.fields.append(Field(self._tag, content, self._raw[self.done : end]))
        else:
            self.leader = content if len(content) == 24 else DEFAULT_LEADER
            if self.fields:
                return
            self.head_end = end
        self.done = end


def _parse(raw: bytes, before: bytes) -> MarcRecord:
    builder = _Builder(raw)
    try:
        builder.parser.Parse(raw, True)
    except expat.ExpatError as error:
        cause = f"The record is damaged: its XML is faulty ({expat.ErrorString(error.code)})."
        return MarcRecord(raw, problem=cause, before=before)
    head, tail = raw[: builder.head_end], raw[builder.done :]
    return MarcRecord(raw, builder.leader, builder.fields, head=head, tail=tail, before=before)


def _escaped(text: str) -> str:
    text = html.escape(_NOT_XML.sub(UNREADABLE, text), quote=False)
    return text.replace('"', "&quot;").replace("\r", "&#13;")


def _element(field: Field, prefix: str, indent: str) -> str:
    tag = _escaped(field.tag)
    if field.is_control:
        content = _escaped(field.content)
        return f'{indent}<{prefix}controlfield tag="{tag}">{content}</{prefix}controlfield>'
    first, second = map(_escaped, field.indicators.ljust(2)[:2])
    # XML has no place for text before the first subfield, so it becomes one.
    stray = [("a", field.indicators[2:])] if field.indicators[2:] else []
    inner = indent + "  " if indent else ""
    subfields = "".join(
        f'{inner}<{prefix}subfield code="{_escaped(code)}">{_escaped(value)}</{prefix}subfield>'
        for code, value in stray + field.subfields
    )
    opening = f'<{prefix}datafield tag="{tag}" ind1="{first}" ind2="{second}">'
    return f"{indent}{opening}{subfields}{indent}</{prefix}datafield>"


def _patch(record: MarcRecord, fields: Sequence[Field]) -> bytes:
    opening = _RECORD_TAG.match(record.raw)
    prefix = opening[2].decode() if opening else ""
    space = _SPACE.match(record.fields[-1].raw or b"") if record.fields else None
    indent = space[0].decode() if space else ""
    body = (
        field.raw or _element(field, prefix, indent).encode("ascii", "xmlcharrefreplace")
        for field in fields
    )
    return record.head + b"".join(body) + record.tail


def _write(leader: str, fields: Sequence[Field]) -> bytes:
    body = "".join(_element(field, "", "\n  ") for field in fields)
    return f"<record>\n  <leader>{_escaped(leader)}</leader>{body}\n</record>\n".encode()


MARCXML = Serialisation(
    _read,
    _patch,
    _write,
    b'<?xml version="1.0" encoding="UTF-8"?>\n<collection xmlns="http://www.loc.gov/MARC21/slim">\n',
    b"</collection>\n",
)
