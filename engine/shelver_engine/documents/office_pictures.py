"""The pictures inside office files, among which may be a pasted scan. For workers only."""

import contextlib
import io
import re
import struct
import zipfile
from collections.abc import Iterator

_PICTURE_PART = re.compile(r"(?:.*/)?(?:media|Pictures)/.")
# A record of the old formats with a JPEG or PNG: its type, its length, one or two digests, a tag.
_PICTURE_RECORD = re.compile(
    rb"[\x1d\x1e\x2a]\xf0(....)(.{17}|.{33})(?=\xff\xd8\xff|\x89PNG)", re.S
)
_DRAWING_RECORDS = (0xEB, 0x3C)  # In a workbook: the drawings, and a record's continuation.
_RTF_PICTURE = re.compile(rb"(?<=[\s}])(?:ffd8ff|89504e47)[0-9a-f\s]++(?=\})", re.IGNORECASE)


def pictures_in(data: bytes) -> Iterator[bytes]:
    """Each once, in any of the containers."""
    if data.startswith(b"PK"):
        return _zipped(data)
    return _distinct(data)


def _zipped(data: bytes) -> Iterator[bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = filter(_PICTURE_PART.match, archive.namelist())
        # They are numbered as they were pasted, and image10 comes after image9.
        yield from map(archive.read, sorted(names, key=lambda name: (len(name), name)))


def _distinct(data: bytes) -> Iterator[bytes]:
    """The library finds pictures in the run of the text, but not those that float beside it."""
    import anydoc

    found: list[bytes] = []
    with contextlib.suppress(anydoc.ConvertError):  # It is stricter than the text's parser.
        found += (asset.data for asset in anydoc.to_document(data).assets)
    if data.startswith(b"{"):
        digits = (b"".join(picture.split()) for picture in _RTF_PICTURE.findall(data))
        found += (bytes.fromhex(each.decode()) for each in digits if len(each) % 2 == 0)
    else:
        for stream in _streams(data):
            for record in _PICTURE_RECORD.finditer(stream):
                end = record.start(2) + int.from_bytes(record[1], "little")
                found.append(stream[record.end() : end])
    yield from dict.fromkeys(found)


def _streams(data: bytes) -> Iterator[bytes]:
    from olefile import OleFileIO

    with contextlib.suppress(OSError), OleFileIO(data) as container:
        for name in container.listdir():
            stream = container.openstream(name).read()
            yield b"".join(_drawings(stream)) if name == ["Workbook"] else stream


def _drawings(workbook: bytes) -> Iterator[bytes]:
    """A workbook cuts its pictures into records of 8 kB."""
    position = 0
    while position + 4 <= len(workbook):
        kind, length = struct.unpack_from("<HH", workbook, position)
        position += 4 + length
        if kind in _DRAWING_RECORDS:
            yield workbook[position - length : position]
