"""Catalogue files for the tests, written without Shelver's own writers."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.progress import Progress

BOOKS = [
    ("Café physics, an introduction", "530"),
    ('The "quantum" world', "530"),
    ("Élan vital & other ideas", "570"),
    ("Cells and genes", "570"),
]


def file_of(name, data):
    return CatalogueFile(Path(name), data.encode() if isinstance(data, str) else data)


def read(name, data, need_labels=True, prefer=None, **layout):
    file = file_of(name, data)
    return read_catalogue(
        file, Layout(**layout), Progress(), need_labels=need_labels, prefer=prefer
    )


def pairs(catalogue):
    return [(record.text, record.label) for record in catalogue.records]


def marc(*fields, coding="a"):
    """A binary record from fields such as "245 10$aTitle", as text or as bytes."""
    directory = body = b""
    for field in fields:
        raw = field.encode() if isinstance(field, str) else field
        content = raw[4:].replace(b"$", b"\x1f") + b"\x1e"
        directory += raw[:3] + b"%04d%05d" % (len(content), len(body))
        body += content
    base = 25 + len(directory)
    leader = f"{base + len(body) + 1:05d}nam {coding}22{base:05d} a 4500"
    return leader.encode() + directory + b"\x1e" + body + b"\x1d"


def marcxml(records, prefix=""):
    def element(field):
        if field < "010":
            return f'<{prefix}controlfield tag="{field[:3]}">{field[4:]}</{prefix}controlfield>'
        subfields = "".join(
            f'<{prefix}subfield code="{part[0]}">{escape(part[1:])}</{prefix}subfield>'
            for part in field.split("$")[1:]
        )
        attributes = f'tag="{field[:3]}" ind1="{field[4]}" ind2="{field[5]}"'
        return f"<{prefix}datafield {attributes}>{subfields}</{prefix}datafield>"

    leader = f"<{prefix}leader>00000nam a2200000 a 4500</{prefix}leader>"
    body = "".join(
        f"<{prefix}record>\n {leader}"
        + "".join("\n " + element(field) for field in fields)
        + f"\n</{prefix}record>\n"
        for fields in records
    )
    namespace = f'xmlns{":" + prefix[:-1] if prefix else ""}="http://www.loc.gov/MARC21/slim"'
    return f"<{prefix}collection {namespace}>\n{body}</{prefix}collection>\n"


def mrk(records):
    def line(field):
        return f"={field[:3]}  " + field[4:6].replace(" ", "\\") + field[6:] + "\n"

    return "\n".join(
        "=LDR  00000nam a2200000 a 4500\n" + "".join(map(line, fields)) for fields in records
    )


def xlsx(corner=(0, 0), **sheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return output.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(cell.format(escape(value)) for value in row)}</table:table-row>"
        for row in rows
    )
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        archive.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Books">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return output.getvalue()


def tagged(entry):
    return "".join(entry.format(*book) for book in BOOKS)


MARC_BOOKS = [
    [f"001 id{row}", f"082 04$a{number}", f"245 10$a{title} /$cby Anon."]
    for row, (title, number) in enumerate(BOOKS, 1)
]
CSV_BOOKS = "title,class\n" + "".join(
    '"{}",{}\n'.format(title.replace('"', '""'), number) for title, number in BOOKS
)
# By the name of the format, with the same books in each.
SAMPLES = {
    "MARC": ("a.mrc", b"".join(marc(*fields) for fields in MARC_BOOKS)),
    "MARCXML": ("a.xml", marcxml(MARC_BOOKS)),
    "MARC text": ("a.mrk", mrk(MARC_BOOKS)),
    "RIS": (
        "a.ris",
        "".join(
            f"TY  - BOOK\nTI  - {title}\nCN  - {number}\nER  - \n\n" for title, number in BOOKS
        ),
    ),
    "PubMed": ("a.nbib", tagged("PMID- 1\nOWN - NLM\nTI  - {}\nOT  - {}\n\n")),
    "EndNote": ("a.enw", tagged("%0 Book\n%T {}\n%L {}\n\n")),
    "Web of Science": ("a.ciw", "FN Index\nVR 1.0\n" + tagged("PT J\nTI {}\nWC {}\nER\n\n") + "EF"),
    "RefWorks": ("a.refworks", tagged("RT Book, Whole\nT1 {}\nCN {}\n\n")),
    "BibTeX": (
        "a.bib",
        "".join(
            f"@book{{k{row},\n  title = {{{title}}},\n  class = {number}\n}}\n\n"
            for row, (title, number) in enumerate(BOOKS)
        ),
    ),
    "Workbook": ("a.xlsx", xlsx(Books=[("Title", "Class"), *BOOKS])),
    "CSV": ("a.csv", CSV_BOOKS),
    "List of titles": ("a.txt", "\n\n".join(title for title, _ in BOOKS)),
}
