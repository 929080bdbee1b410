"""MARC as text, a field to a line: the .mrk files of MarcEdit and MARCMaker."""

import re
from collections.abc import Iterator, Sequence
from html.entities import name2codepoint

from shelver_engine.catalogue.marc import charsets
from shelver_engine.catalogue.marc.record import (
    SUBFIELD,
    Field,
    MarcFile,
    MarcRecord,
    Serialisation,
    ascii_compatible,
)
from shelver_engine.progress import Progress

_LEADER_LINE = re.compile(rb"=(?:LDR|000)  [ -~]{5}")
_FIELD_LINE = re.compile(rb"=\w{3}(?: |\s*$)")
_MNEMONIC = re.compile(r"\{(\w{2,9})\}")
_RESERVED = {"dollar": "$", "bsol": "\\", "lcub": "{", "rcub": "}"}
_WRITTEN = str.maketrans(
    {sign: f"{{{name}}}" for name, sign in _RESERVED.items()}
    | {SUBFIELD: "$", "\n": "{0A}", "\r": "{0D}"}
)
# Names for runs of MARC-8 codes, by the first code of each run.
_RUNS = {
    0x1B: "esc",
    0x8D: "joiner nonjoin",
    0xA1: "Lstrok Ostrok Dstrok THORN AElig OElig softsign middot flat reg plusmn Ohorn Uhorn "
    "mlrhring",
    0xB0: "mllhring lstrok ostrok dstrok thorn aelig oelig hardsign inodot pound eth",
    0xBC: "ohorn uhorn",
    0xC0: "deg scriptl phono copy sharp iquest iexcl",
    0xE0: "hooka grave acute circ tilde macr breve dot uml caron ring llig rlig rcommaa dblac "
    "candra cedil ogon dotb dbldotb ringb dblunder under commab rcedil breveb ldbltil rdbltil",
    0xFE: "commaa",
}
_CODES = {
    name: code for first, run in _RUNS.items() for code, name in enumerate(run.split(), first)
}


def _read(data: bytes, encoding: str | None, progress: Progress) -> MarcFile:
    data, own_encoding = ascii_compatible(data, encoding)

    def records() -> Iterator[MarcRecord]:
        legacy = None
        before = bytearray()
        lines: list[bytes] = []
        for end, line, starts in _lines(data):
            if starts:
                if lines:
                    progress.report("Reading records", end, len(data))
                    charset = "utf-8"
                    if not charsets.is_utf8(b"".join(lines)):
                        charset = legacy = legacy or charsets.legacy_charset(data)
                    yield _parse(lines, bytes(before), charset)
                    before.clear()
                lines = [line]
            elif lines:
                lines.append(line)
            else:
                before += line

    return MarcFile(records(), encoding=own_encoding or "utf-8")


def _lines(data: bytes) -> Iterator[tuple[int, bytes, bool]]:
    """Each line's end, its bytes, and whether a record starts there. An empty start ends it all."""
    after_blank = False
    for match in re.finditer(rb"\A\xef\xbb\xbf|[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", data):
        line = match[0]
        # A record that has lost its leader must not run into the one before.
        starts = line.startswith((b"=LDR", b"=000")) or (after_blank and line.startswith(b"=00"))
        yield match.end(), line, starts
        after_blank = line.isspace()
    yield len(data), b"", True


def _parse(lines: list[bytes], before: bytes, charset: str) -> MarcRecord:
    raw = b"".join(lines)

    def damaged(cause: str) -> MarcRecord:
        return MarcRecord(raw, problem=f"The record is damaged: {cause}.", before=before)

    last = max(at for at, line in enumerate(lines) if line.strip(b"\r\n\t \x1a"))
    leader = lines[0][6:].rstrip(b"\r\n").decode("ascii", "replace").replace("\\", " ")
    if lines[0][4:].startswith("\xa0".encode()):
        return damaged("its spaces are no-break spaces, as in text copied from a web page")
    if not _LEADER_LINE.match(lines[0]) or not 20 <= len(leader.rstrip()) <= 24:
        return damaged("its leader cannot be read")
    groups: list[list[bytes]] = []
    for line in lines[1 : last + 1]:
        if _FIELD_LINE.match(line):
            groups.append([line])
        elif groups and not line.startswith(b"="):
            groups[-1].append(line)  # A long field, wrapped.
        else:
            return damaged("a line is not a field")
    fields = [_field(group, charset) for group in groups]
    if not fields:
        return damaged("it has no fields")
    if raw.isascii() and leader[9] != "a":
        charset = charsets.MARC8
    tail = b"".join(lines[last + 1 :])
    return MarcRecord(raw, leader.ljust(24)[:24], fields, None, charset, lines[0], tail, before)


def _field(lines: list[bytes], charset: str) -> Field:
    pieces = [charsets.to_text(line.rstrip(b"\r\n"), charset) for line in lines]
    text = "".join(
        piece if at == 0 or pieces[at - 1].endswith(" ") else " " + piece
        for at, piece in enumerate(pieces)
        if piece
    )
    tag, content = text[1:4], text[6:] if text[5:6] == " " else text[5:]
    if tag.startswith("00") or (not tag.isdigit() and "$" not in content):
        content = content.replace("\\", " ")
    else:
        content = content[:2].replace("\\", " ") + content[2:].replace("$", SUBFIELD)
    return Field(tag, _spelled_out(content) if "{" in content else content, b"".join(lines))


def _spelled_out(content: str) -> str:
    """Mnemonics stand for MARC-8 bytes, so the field is turned into those and read as such."""
    written = bytearray()
    for position, part in enumerate(_MNEMONIC.split(content)):
        if position % 2 == 0:
            written += charsets.as_references(part)
        elif part in _CODES:
            written.append(_CODES[part])
        elif re.fullmatch("[0-9A-F]{2}", part):
            written.append(int(part, 16))
        else:
            named = chr(name2codepoint[part]) if part in name2codepoint else f"{{{part}}}"
            written += charsets.as_references(_RESERVED.get(part, named))
    return charsets.to_text(bytes(written), charsets.MARC8)


def _line(field: Field) -> str:
    if field.is_control:
        content = field.content.translate(_WRITTEN).replace(" ", "\\")
    else:
        content = field.content[:2].replace(" ", "\\") + field.content[2:].translate(_WRITTEN)
    return f"={field.tag}  {content}"


def _patch(record: MarcRecord, fields: Sequence[Field]) -> bytes:
    newline = record.head[len(record.head.rstrip(b"\r\n")) :]
    lines = [record.head]
    for field in fields:
        if not lines[-1].endswith((b"\n", b"\r")):
            lines.append(newline)
        if field.raw:
            lines.append(field.raw)
        elif record.charset == charsets.MARC8:
            lines.append(charsets.as_references(_line(field)) + newline)
        else:
            lines.append(charsets.to_bytes(_line(field), record.charset) + newline)
    return b"".join(lines) + record.tail


def _write(leader: str, fields: Sequence[Field]) -> bytes:
    return "\r\n".join([f"=LDR  {leader}", *map(_line, fields), "", ""]).encode()


MNEMONIC = Serialisation(_read, _patch, _write)
