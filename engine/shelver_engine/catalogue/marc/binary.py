"""MARC in its exchange format, ISO 2709. A damaged record never hides the ones after it."""

import re
from collections.abc import Iterator, Sequence

from shelver_engine.catalogue.marc import charsets
from shelver_engine.catalogue.marc.record import (
    Field,
    MarcFile,
    MarcRecord,
    Serialisation,
    Unwritable,
)
from shelver_engine.progress import Progress

MAX_RECORD_BYTES = 99_999
MAX_FIELD_BYTES = 9_999
LEADER = re.compile(rb"\d{5}[a-zA-Z ]{2}[ -~]{3}[2 ]{2}\d{5}[ -~]{3}(?:45|  )[ -~\0]{2}\w{3}\d{9}")
_FIELD_END, _RECORD_END = b"\x1e", b"\x1d"
_PADDING = re.compile(rb"(?:\xef\xbb\xbf)?[\s\0\x1a\x1d]*")
_ENTRY = re.compile(rb"([ -~]{3})(\d{4})(\d{5})")
_BOUNDARY = re.compile(rb"(\x1e\x1d)|" + LEADER.pattern)
_SAMPLE_BYTES = 500_000


def is_framed(raw: bytes) -> bool:
    """Whether a reader that trusts the record's length finds the next record."""
    return raw[:5] == b"%05d" % len(raw) and raw.find(_RECORD_END) == len(raw) - 1


def _split(data: bytes) -> Iterator[tuple[int, bytes]]:
    position = 0
    while (padding := _PADDING.match(data, position)) and (start := padding.end()) < len(data):
        length = data[start : start + 5]
        position = start + int(length) if length.isdigit() else start
        if position <= start or data.find(_RECORD_END, start, position) != position - 1:
            boundary = _BOUNDARY.search(data, start + 1)
            position = (
                len(data) if not boundary else boundary.end() if boundary[1] else boundary.start()
            )
        yield position, data[start:position]


def _read(data: bytes, encoding: str | None, progress: Progress) -> MarcFile:
    named = charsets.charset_named(encoding) if encoding else None

    def records() -> Iterator[MarcRecord]:
        legacy = None
        for end, raw in _split(data):
            progress.report("Reading records", end, len(data))
            if raw.isascii():
                charset = named or ("utf-8" if raw[9:10] == b"a" else charsets.MARC8)
            elif named or charsets.is_utf8(raw):
                charset = named or "utf-8"
            elif raw[9:10] == b"a" and charsets.is_mostly_utf8(raw):
                charset = "utf-8"
            else:
                charset = legacy = legacy or _legacy_charset(data, progress)
            yield _parse(raw, charset)

    return MarcFile(records())


def _legacy_charset(data: bytes, progress: Progress) -> str:
    """One record holds too few accents to judge by, so the file's are pooled."""
    sample = bytearray()
    for _, raw in _split(data):
        progress.check()
        if not charsets.is_utf8(raw):
            sample += raw
            if len(sample) > _SAMPLE_BYTES:
                break
    return charsets.legacy_charset(bytes(sample))


def _parse(raw: bytes, charset: str) -> MarcRecord:
    def damaged(cause: str) -> MarcRecord:
        return MarcRecord(raw, problem=f"The record is damaged: {cause}.")

    if not raw.endswith(_RECORD_END):
        return damaged("it is cut short")
    if _RECORD_END in raw[:-1]:
        return damaged("it has an end-of-record mark in its middle")
    # Two faults of other programs lose nothing: counting characters, and overrunning the format.
    miscounted = not is_framed(raw) and (
        len(raw) > MAX_RECORD_BYTES or raw[:5] == b"%05d" % len(raw.decode(errors="replace"))
    )
    if not (is_framed(raw) or miscounted):
        return damaged("its length is not the one in its leader")
    base = raw.find(_FIELD_END) + 1
    entries = _ENTRY.findall(raw, 24, base - 1)
    if not entries or len(entries) * 12 != base - 25 or not raw[:24].isascii():
        return damaged("its leader or directory cannot be read")
    if raw[12:17] != b"%05d" % base:
        return damaged("its leader points past its first field")
    if miscounted:
        contents = raw[base:-2].split(_FIELD_END)
    else:
        spans = ((base + int(start), int(length)) for _, length, start in entries)
        contents = [
            raw[start : start + length - 1]
            for start, length in spans
            if raw.find(_FIELD_END, start) == start + length - 1 and raw[start - 1] == 0x1E
        ]
    if len(contents) != len(entries) or sum(map(len, contents)) > len(raw):
        return damaged("its directory does not match its fields")
    if raw.isascii() and b"\x1b" not in raw and b"&#x" not in raw:
        texts = [content.decode() for content in contents]
    else:
        texts = [charsets.to_text(content, charset) for content in contents]
    fields = list(map(Field, [entry[0].decode() for entry in entries], texts, contents))
    return MarcRecord(raw, raw[:24].decode(), fields, charset=charset)


def _assemble(leader: str, fields: Sequence[tuple[str, bytes]]) -> bytes:
    directory, body = bytearray(), bytearray()
    for tag, content in fields:
        if len(content) >= MAX_FIELD_BYTES:
            raise Unwritable(f"a field would pass {MAX_FIELD_BYTES:,} bytes")
        if len(tag) != 3 or not tag.isascii() or _FIELD_END in content or _RECORD_END in content:
            raise Unwritable("a field has a tag or a character that binary MARC does not allow")
        directory += b"%s%04d%05d" % (tag.encode(), len(content) + 1, len(body))
        body += content + _FIELD_END
    base = 24 + len(directory) + 1
    length = base + len(body) + 1
    if length > MAX_RECORD_BYTES:
        raise Unwritable(f"the record would pass {MAX_RECORD_BYTES:,} bytes")
    head = f"{length:05d}{leader[5:12]}{base:05d}{leader[17:24]}".encode("ascii", "replace")
    return head + directory + _FIELD_END + body + _RECORD_END


def _patch(record: MarcRecord, fields: Sequence[Field]) -> bytes:
    contents = [
        (tag, charsets.to_bytes(content, record.charset) if raw is None else raw)
        for tag, content, raw in fields
    ]
    return _assemble(record.leader, contents)


def _write(leader: str, fields: Sequence[Field]) -> bytes:
    # These positions describe the binary layout, and text formats often leave them blank.
    leader = f"{leader[:10]}22{leader[12:20]}450{leader[23]}"
    return _assemble(leader, [(field.tag, field.content.encode()) for field in fields])


BINARY = Serialisation(_read, _patch, _write)
