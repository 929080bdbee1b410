"""Writes small but real documents. Each `write_*` takes a path and a text, and returns the path."""

import io
import struct
import textwrap
import zipfile
import zlib
from email.message import EmailMessage
from hashlib import md5
from pathlib import Path
from xml.sax.saxutils import escape

import office_oxide
import pymarc
import pypdfium2
import xlsxwriter


def write_bytes(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def write_text(path, text):
    return write_bytes(path, text.encode())


def write_html(path, text):
    return write_text(path, f"<!doctype html><meta charset=utf-8><p>{escape(text)}</p>")


def write_xml(path, text):
    return write_text(path, f"<letter><body>{escape(text)}</body></letter>")


def write_rtf(path, text):
    body = "".join(c if c.isascii() and c not in "\\{}\n" else f"\\u{ord(c)}?" for c in text)
    return write_text(path, f"{{\\rtf1\\ansi {body}\\par}}")


def write_eml(path, text):
    message = EmailMessage()
    message["From"] = "sender@example.org"
    message.set_content(text)
    return write_bytes(path, message.as_bytes())


def write_mbox(path, *texts):
    mails = (write_eml(path, text).read_bytes() for text in texts)
    start = b"From sender@example.org Mon Mar  3 09:00:00 2025\n"
    return write_bytes(path, b"".join(start + mail + b"\n" for mail in mails))


def write_marc(path, text):
    title = pymarc.Field("245", pymarc.Indicators("0", "0"), [pymarc.Subfield("a", text)])
    return write_bytes(path, pymarc.Record(fields=[title], force_utf8=True).as_marc())


# PDF and pictures

_FOREIGN = "h sumbash misqwshV tou diamerismatoV iscuei gia ena etoV\n" * 6


def write_pdf(path, text, password=None):
    """Text in Western letters. With `password=""` it is encrypted, but opens without asking."""
    return write_bytes(path, pdf_bytes([text_page(text)], password))


def write_scanned_pdf(path, text):
    return write_bytes(path, pdf_bytes([scanned_page(text)]))


def _write_bitmap(path, bitmap):
    png = io.BytesIO()
    bitmap.to_pil().save(png, "PNG")
    return write_bytes(path, png.getvalue())


def write_png(path, text):
    bitmap = _render(text, rev_byteorder=True)
    return _write_bitmap(path, bitmap)


def write_foreign_png(path):
    """A page in Greek letters, which the built-in recognition cannot read."""
    bitmap = _render(_FOREIGN, font=b"/Symbol", rev_byteorder=True)
    return _write_bitmap(path, bitmap)


def write_heic(path):
    """A line of a recipe. It is kept as a file, since the encoders of HEIC are under the GPL."""
    return write_bytes(path, Path(__file__).with_name("recipe.heic").read_bytes())


def picture(text):
    return _render(text).to_pil().convert("RGB")


def foreign_page():
    return scanned_page(_FOREIGN, font=b"/Symbol")


def write_tiff(path, *pages):
    data = bytearray(b"II*\0")
    for text in pages:
        bitmap = _render(text, grayscale=True)
        pixels = bytes(bitmap.buffer)
        start = len(data) + 4
        tags = {256: bitmap.stride, 257: bitmap.height, 258: 8, 259: 1, 262: 1}
        tags |= {273: start, 278: bitmap.height, 279: len(pixels)}
        data += struct.pack("<I", start + len(pixels)) + pixels + struct.pack("<H", len(tags))
        data += b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return write_bytes(path, bytes(data) + bytes(4))


def text_page(text):
    """The drawing commands of a page, for `pdf_bytes`."""
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, 70)]
    shown = (b"<%s> '" % line.encode("cp1252").hex().encode() for line in lines)
    return b"BT /F1 12 Tf 18 TL 60 800 Td %s ET" % b" ".join(shown)


def scanned_page(text, **options):
    bitmap = _render(text, grayscale=True, **options)
    pixels = zlib.compress(bytes(bitmap.buffer)).hex().encode()
    picture = b"BI /W %d /H %d /CS /G /BPC 8 /F [/AHx /Fl] ID " % (bitmap.stride, bitmap.height)
    return b"q 595 0 0 842 0 0 cm " + picture + pixels + b"> EI Q "


def _render(text, font=b"/Helvetica /Encoding /WinAnsiEncoding", **options):
    page = pypdfium2.PdfDocument(pdf_bytes([text_page(text)], font=font))[0]
    return page.render(scale=2, **options)


def pdf_stream(data, entries=b""):
    packed = zlib.compress(data)
    head = b"<< /Length %d /Filter /FlateDecode %s >>" % (len(packed), entries)
    return b"%s\nstream\n%s\nendstream" % (head, packed)


def pdf_bytes(
    pages,
    password=None,
    font=b"/Helvetica /Encoding /WinAnsiEncoding",
    catalog=b"",
    page=b"",
    resources=b"",
    more=(),
):
    """The keywords add entries to those dictionaries. After one page, `more` begins at object 6."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s >>" % catalog,
        b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, len(pages)),
        b"<< /Type /Font /Subtype /Type1 /BaseFont %s >>" % font,
    ]
    key, security = _pdf_security(password) if password is not None else (None, b"")
    for commands in pages:
        number = len(objects) + 2
        if key:
            commands = _rc4(md5(key + number.to_bytes(5, "little")).digest()[:10], commands)
        objects += [
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents %d 0 R" % number
            + b" %s /Resources << /Font << /F1 3 0 R >> %s >> >>" % (page, resources),
            b"<< /Length %d >>\nstream\n%s\nendstream" % (len(commands), commands),
        ]
    objects += more
    data = b"%PDF-1.4\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R %s >>\n" % (len(objects) + 1, security)
    return data + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(data)


def _pdf_security(password):
    """The file key and trailer entries of PDF's standard security handler, revision 2."""
    padding = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
    owner, identifier = b"o" * 32, b"i" * 16
    padded = (password.encode() + padding)[:32]
    key = md5(padded + owner + struct.pack("<i", -4) + identifier).digest()[:5]
    user = _rc4(key, padding).hex().encode()
    entries = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U <%s> >> /ID [(%s) (%s)]"
    return key, entries % (owner, user, identifier, identifier)


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    result, j = bytearray(), 0
    for position, byte in enumerate(data, 1):
        i = position % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        result.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(result)


# Zip containers


def write_zip(path, parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return write_bytes(path, buffer.getvalue())


def write_docx(path, text):
    schemas = "http://schemas.openxmlformats.org"
    paragraphs = "".join(f"<p><r><t>{escape(line)}</t></r></p>" for line in text.splitlines())
    body = f"<body>{paragraphs}</body>".replace("<", "<w:").replace("<w:/", "</w:")
    return write_zip(
        path,
        {
            "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
            '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats'
            '-officedocument.wordprocessingml.document.main+xml"/></Types>',
            "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="r1" Target="word/document.xml" Type="{schemas}/officeDocument'
            '/2006/relationships/officeDocument"/></Relationships>',
            "word/document.xml": f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main">'
            f"{body}</w:document>",
        },
    )


def write_pptx(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    office_oxide.create_from_markdown(f"# {text}", "pptx", str(path))
    return path


def write_xlsx(path, text):
    """A row for each line, and a cell for each part between tabs."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"strings_to_numbers": True}) as workbook:
        workbook.add_worksheet("Empty")
        sheet = workbook.add_worksheet()
        for number, line in enumerate(text.splitlines()):
            sheet.write_row(number, 0, line.split("\t"))
    return write_bytes(path, buffer.getvalue())


def write_odt(path, text):
    return write_open_document(path, "text", _paragraphs(text))


def write_odp(path, text):
    frame = f"<draw:frame><draw:text-box>{_paragraphs(text)}</draw:text-box></draw:frame>"
    return write_open_document(path, "presentation", f"<draw:page>{frame}</draw:page>")


def write_open_document(path, kind, body):
    prefixes = {"office": "office", "text": "text", "draw": "drawing", "table": "table"}
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in prefixes.items()
    )
    return write_zip(
        path,
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {namespaces}><office:body><office:{kind}>"
            f"{body}</office:{kind}></office:body></office:document-content>",
        },
    )


def _paragraphs(text):
    return "".join(f"<text:p>{escape(line)}</text:p>" for line in text.splitlines())


def write_epub(path, text):
    return write_zip(
        path,
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
            'container"><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="one" '
            'href="one.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="one"/></spine></package>',
            "one.xhtml": '<html xmlns="http://www.w3.org/1999/xhtml">'
            f"<body><p>{escape(text)}</p></body></html>",
        },
    )
