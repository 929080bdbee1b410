"""Writing a MARC file again, with classes."""

import codecs
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import BinaryIO

from shelver_engine.catalogue.assignments import (
    Assignment,
    ExportOptions,
    Written,
    damage_note,
    rows_named,
)
from shelver_engine.catalogue.marc.binary import BINARY, is_framed
from shelver_engine.catalogue.marc.charsets import UNREADABLE
from shelver_engine.catalogue.marc.class_field import ClassWriter, NotWritten, check_field
from shelver_engine.catalogue.marc.record import (
    SUBFIELD,
    Field,
    MarcRecord,
    Serialisation,
    Unwritable,
)
from shelver_engine.catalogue.marc.subject_fields import with_headings
from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress

_MOVED = "copied unchanged to the end of the file, since other programs may stop reading there"


def write_marc(
    data: bytes,
    source: Serialisation,
    target: Serialisation,
    layout: Layout,
    assignments: Mapping[int, Assignment],
    options: ExportOptions,
    output: BinaryIO,
    progress: Progress,
) -> Written:
    marc = source.read(data, layout.encoding, progress)
    writer = ClassWriter(options, check_field(options), layout.label, date.today())
    in_place = source is target and not options.utf8
    put = _encoder(output, marc.encoding if in_place else "utf-8")
    remarks: defaultdict[str, list[int]] = defaultdict(list)
    damaged: defaultdict[str, list[int]] = defaultdict(list)  # By what became of them.
    unframed: list[bytes] = []
    records = classed = headings = 0

    def serialised(row: int, record: MarcRecord, fields: Sequence[Field]) -> bytes:
        if in_place:
            return record.raw if fields is record.fields else target.patch(record, fields)
        if any(UNREADABLE in field.content for field in fields):
            remarks["Characters that cannot be read are written as “\ufffd” in {}."].append(row)
        return target.write(*_as_unicode(record, fields))

    def with_class(row: int, record: MarcRecord) -> bytes | None:
        nonlocal classed, headings
        assignment = assignments.get(row)
        if record.problem or assignment is None:
            return None
        fields = record.fields
        try:
            fields = writer.fields_with_class(record, assignment) if assignment.written else fields
        except NotWritten as cause:
            remarks[f"No class was written to {{}}: {cause}."].append(row)
        headed, new = with_headings(fields, record.is_unimarc, assignment, options, writer.today)
        try:
            written = None if headed is record.fields else serialised(row, record, headed)
        except Unwritable as cause:
            lacking = "class or heading" if new else "class"
            remarks[f"No {lacking} was written to {{}}: {cause}."].append(row)
            return None
        classed += fields is not record.fields
        headings += new
        return written

    def as_it_is(row: int, record: MarcRecord) -> bytes | None:
        if record.problem is None:
            try:
                return None if options.only_classed else serialised(row, record, record.fields)
            except Unwritable as cause:
                remarks[f"The output lacks {{}}: {cause}."].append(row)
                return None
        if source is not target or options.only_classed:
            damaged["left out of the output"].append(row)
            return None
        if target is BINARY and not is_framed(record.raw):
            damaged[_MOVED].append(row)
            unframed.append(record.raw)
            return b""
        damaged["copied unchanged"].append(row)
        return record.raw

    put(b"" if in_place else target.opening)
    for row, record in enumerate(marc.records, 1):
        put(record.before if in_place else b"")
        written = with_class(row, record)
        written = written or as_it_is(row, record)
        records += written is not None
        put(written or b"")
    put(b"".join(unframed))
    put(marc.closing() if in_place else target.closing)
    notes = [damage_note(rows, fate) for fate, rows in damaged.items()]
    notes += [remark.replace("{}", rows_named(rows)) for remark, rows in remarks.items()]
    return Written(records, classed, tuple(notes), headings)


def _encoder(output: BinaryIO, encoding: str) -> Callable[[bytes], object]:
    """Writes records, which a text file in another encoding was turned into UTF-8 for."""
    if encoding == "utf-8":
        return output.write
    encoder = codecs.getincrementalencoder(encoding)("xmlcharrefreplace")
    return lambda data: output.write(encoder.encode(data.decode()))


def _as_unicode(record: MarcRecord, fields: Sequence[Field]) -> tuple[str, list[Field]]:
    """The leader and fields, declaring Unicode."""
    if not record.is_unimarc:
        # 066 lists the MARC-8 character sets that the record switches to.
        return f"{record.leader[:9]}a{record.leader[10:]}", [f for f in fields if f.tag != "066"]

    def declared(field: Field) -> Field:
        # UNIMARC names its character sets in positions 26 to 33 of 100 $a.
        head, mark, rest = field.content.partition(SUBFIELD + "a")
        if field.tag != "100" or len(rest.partition(SUBFIELD)[0]) < 34 or rest[26:28] == "50":
            return field
        return Field("100", f"{head}{mark}{rest[:26]}{'50':8}{rest[34:]}")

    return record.leader, [declared(field) for field in fields]
