"""Writes documents in Microsoft's older container."""

import struct

import xlwt

_FREE, _END_OF_CHAIN, _TABLE_SECTOR = -1, -2, -3
_TABLE_SECTORS = 4


def write_compound_file(path, streams):
    """A dict among the streams is a storage. Each stream is padded to 4,096 bytes, the least that
    is stored in ordinary sectors.
    """

    def entry(name, kind, right, child, start, size):
        encoded = f"{name}\0".encode("utf-16-le")
        fields = (encoded, len(encoded), kind, 1, _FREE, right, child, start, size)
        return struct.pack("<64sHBBiii36xiQ", *fields)

    table, sectors = [_TABLE_SECTOR] * _TABLE_SECTORS, []

    def store(data):
        count = -(-len(data) // 512)
        start = len(table)
        table.extend([*range(start + 1, start + count), _END_OF_CHAIN])
        sectors.append(data.ljust(count * 512, b"\0"))
        return start

    entries = [b""]

    def add(storage):
        """Enters its members as a chain, and gives the first one's number."""
        right = _FREE
        for name in sorted(storage, key=lambda name: (len(name), name.upper()), reverse=True):
            if isinstance(storage[name], dict):
                entries.append(entry(name, 1, right, add(storage[name]), 0, 0))
            else:
                data = storage[name].ljust(4096, b"\0")
                entries.append(entry(name, 2, right, _FREE, store(data), len(data)))
            right = len(entries) - 1
        return right

    entries[0] = entry("Root Entry", 5, _FREE, add(streams), _END_OF_CHAIN, 0)
    start = store(b"".join(entries))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8i", 62, 3, 0xFFFE, 9, 6, _TABLE_SECTORS, start, 0, 4096, -2, 0, -2, 0
    )
    header += struct.pack(f"<{_TABLE_SECTORS}i", *range(_TABLE_SECTORS))
    allocation = struct.pack(f"<{len(table)}i", *table).ljust(512 * _TABLE_SECTORS, b"\xff")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header.ljust(512, b"\xff") + allocation + b"".join(sectors))
    return path


def write_doc(path, text, drawings=b""):
    text += "\r"
    text_offset = 2048
    pieces = b"\x02" + struct.pack("<IIIHIH", 16, 0, len(text), 0, text_offset, 0)
    block = bytearray(text_offset)  # Word 97's file information block
    struct.pack_into("<HH6xH", block, 0, 0xA5EC, 0xC1, 0x1200)
    for offset, count in ((0x20, 14), (0x3E, 22), (0x98, 93)):
        struct.pack_into("<H", block, offset, count)
    struct.pack_into("<I", block, 0x4C, len(text))
    struct.pack_into("<II", block, 0x1A2, 0, len(pieces))
    streams = {"WordDocument": bytes(block) + text.encode("utf-16-le"), "1Table": pieces + drawings}
    return write_compound_file(path, streams)


def write_xls(path, text, drawings):
    book = xlwt.Workbook()
    book.add_sheet("One").write(0, 0, text)
    parts = (drawings[start : start + 2000] for start in range(0, len(drawings), 2000))
    records = (struct.pack("<HH", 0x3C if n else 0xEB, len(p)) + p for n, p in enumerate(parts))
    return write_compound_file(path, {"Workbook": book.get_biff_data() + b"".join(records)})


def write_ppt(path, text):
    def record(kind, body, container=False):
        return struct.pack("<HHI", 0xF if container else 0, kind, len(body)) + body

    atoms = record(1011, bytes(20)) + record(3999, bytes(4))
    atoms += record(4000, text.encode("utf-16-le"))
    document = record(1000, record(4080, atoms, container=True), container=True)
    return write_compound_file(path, {"PowerPoint Document": document})


def write_msg(path, text, files=(), forwarded=()):
    """`files` are the bytes of PDFs, and `forwarded` the bodies of attached messages."""

    def storage(header, tag, value):
        properties = bytes(header) + struct.pack("<IIQ", tag, 6, len(value)) * 255
        return {"__properties_version1.0": properties, f"__substg1.0_{tag:08X}": value}

    def message(header, body):
        return storage(header, 0x1000001F, body.ljust(2048).encode("utf-16-le"))

    attached = [storage(8, 0x37010102, data) for data in files]
    for body in forwarded:
        attached.append(storage(8, 0x37050003, b"") | {"__substg1.0_3701000D": message(24, body)})
    numbered = {f"__attach_version1.0_#{n:08X}": each for n, each in enumerate(attached)}
    return write_compound_file(path, message(32, text) | numbered)
