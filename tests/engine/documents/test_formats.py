import struct
from email.message import EmailMessage

import pytest
import xlsxwriter

from shelver_engine.documents.formats import FORMATS
from tests.engine.documents import compound_files, makers
from tests.engine.documents.reading import read, read_all

TEXT = "Invoice for the café, payable within thirty days"
MAKERS = {
    "text": makers.write_text,
    "PDF": makers.write_pdf,
    "DOCX": makers.write_docx,
    "DOC": compound_files.write_doc,
    "PPTX": makers.write_pptx,
    "PPT": compound_files.write_ppt,
    "ODT": makers.write_odt,
    "ODP": makers.write_odp,
    "RTF": makers.write_rtf,
    "EPUB": makers.write_epub,
    "spreadsheet": makers.write_xlsx,
    "HTML": makers.write_html,
    "XML": makers.write_xml,
    "MARC": makers.write_marc,
    "EML": makers.write_eml,
    "MSG": compound_files.write_msg,
    "mailbox": makers.write_mbox,
    "picture": makers.write_png,
}


@pytest.mark.parametrize("entry", FORMATS, ids=lambda entry: entry.name)
def test_contract(entry, tmp_path):
    """Every format reads its text, takes an empty file for empty, and names a broken one."""
    extension = entry.extensions[0]
    paths = [
        MAKERS[entry.name](tmp_path / f"发票 İş 🧾{extension}", TEXT),
        MAKERS[entry.name](tmp_path / f"loud{entry.extensions[-1].upper()}", TEXT),
        makers.write_bytes(tmp_path / f"empty{extension}", b""),
        makers.write_bytes(tmp_path / f"junk{extension}", bytes(range(256)) * 4),
    ]
    good, loud, empty, junk = readings = read_all(paths)
    assert [reading.path for reading in readings] == paths
    assert TEXT in good.text
    assert (good.problem, good.retry) == (None, False)
    assert loud.text == good.text
    assert (empty.text, empty.problem) == ("", None)
    assert (junk.text, junk.retry) == ("", False)
    assert "damaged" in junk.problem or "not text" in junk.problem


def test_no_extension_belongs_to_two_formats():
    extensions = [extension for entry in FORMATS for extension in entry.extensions]
    assert len(extensions) == len(set(extensions))


def test_content_wins_over_the_name(tmp_path):
    paths = [
        makers.write_rtf(tmp_path / "rtf.doc", TEXT),
        makers.write_docx(tmp_path / "docx.doc", TEXT),
        compound_files.write_doc(tmp_path / "doc.docx", TEXT),
        makers.write_pdf(tmp_path / "scan", TEXT),
        makers.write_odt(tmp_path / "letter.txt", TEXT),
        makers.write_marc(tmp_path / "records.dat", TEXT),
        makers.write_marc(tmp_path / "records.txt", TEXT),
        makers.write_text(tmp_path / "export.xls", f"<table><tr><td>{TEXT}</table>"),
        makers.write_text(tmp_path / "tabs.xls", f"\t{TEXT}\n"),
        makers.write_text(tmp_path / "53068", TEXT),
        makers.write_text(tmp_path / "Dr. Lee", TEXT),
        makers.write_text(tmp_path / "minutes.2024", TEXT),
    ]
    assert [reading.text for reading in read_all(paths)] == [TEXT] * len(paths)


def test_containers_that_are_cut_short_are_damaged(tmp_path):
    paths = []
    for entry in FORMATS:
        if entry.name in ("DOCX", "DOC", "PPTX", "ODT", "RTF", "EPUB", "spreadsheet", "MSG"):
            path = MAKERS[entry.name](tmp_path / f"a{entry.extensions[0]}", TEXT)
            paths.append(makers.write_bytes(path, path.read_bytes()[: path.stat().st_size // 2]))
    assert ["damaged" in reading.problem for reading in read_all(paths)] == [True] * 8


def test_a_far_cell_or_a_long_duration_does_not_stop_a_spreadsheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Rent")
        sheet.write(0, 1, 1e10, book.add_format({"num_format": "[h]:mm"}))
        sheet.write(1_000_000, 9_000, "stray")
    assert read(tmp_path / "a.xlsx").text == "Rent\t240000000000:00:00\nstray"


def test_an_xlsb_that_would_exhaust_the_memory_is_refused(tmp_path):
    sheet = b"\x81\x01\x00\x94\x01\x10" + struct.pack("<4I", 0, 999_999, 0, 999)
    parts = {"xl/workbook.bin": b"", "xl/worksheets/sheet1.bin": sheet}
    assert "row 1,000,000" in read(makers.write_zip(tmp_path / "a.xlsb", parts)).problem


def test_office_files_with_a_password_say_so(tmp_path):
    streams = {"EncryptionInfo": b"\4\0\4\0", "EncryptedPackage": b"secret"}
    paths = [
        compound_files.write_compound_file(tmp_path / f"a.{end}", streams)
        for end in ("docx", "xlsx")
    ]
    assert ["password" in reading.problem for reading in read_all(paths)] == [True, True]


def test_a_web_page_gives_what_a_reader_sees(tmp_path):
    page = """<title>Rent</title><style>p {color: red}</style><script>track()</script>
        <h1><b>D</b>ue\n now</h1><table><tr><td>Miete</td><td>für Mai</td></table>a<br>b &amp; c"""
    paths = [
        makers.write_bytes(tmp_path / f"{encoding}.html", page.encode(encoding))
        for encoding in ("utf-8", "utf-16", "cp1252")
    ]
    declared = "<meta charset=koi8-r><p>Привет".encode("koi8-r")
    paths.append(makers.write_bytes(tmp_path / "declared.html", declared))
    assert [reading.text for reading in read_all(paths)] == [
        *["Rent\nDue now\nMiete für Mai\na\nb & c"] * 3,
        "Привет",
    ]


def test_a_message_gives_its_subject_body_attachment_names_and_what_it_forwards(tmp_path):
    forwarded = EmailMessage()
    forwarded["Subject"] = "Mahnung"
    forwarded.set_content("Bitte zahlen")
    message = EmailMessage()
    message["Subject"] = "Grüße"
    message.set_content("<p>See <b>below</b></p>", subtype="html")
    message.add_attachment(b"\0\1", "audio", "mpeg", filename="tax return.mp3")
    message.add_attachment(forwarded)
    path = makers.write_bytes(tmp_path / "a.eml", b"\xef\xbb\xbf\r\n" + message.as_bytes())
    assert read(path).text == "Grüße\nSee below\ntax return.mp3\nMahnung\nBitte zahlen"


def test_a_message_with_a_missing_or_unknown_character_set_keeps_its_accents(tmp_path):
    paths = [
        makers.write_text(tmp_path / f"{number}.eml", f"Subject: Hi\n{header}\n{TEXT}")
        for number, header in enumerate(["", "Content-Type: text/plain; charset=unknown-8bit\n"])
    ]
    assert [reading.text for reading in read_all(paths)] == [f"Hi\n{TEXT}"] * 2


def test_lists_tables_and_links_give_their_words_only(tmp_path):
    body = (
        "<text:list><text:list-item><text:p>a_b *c*</text:p></text:list-item></text:list>"
        "<table:table><table:table-row><table:table-cell><text:p>cell</text:p></table:table-cell>"
        '</table:table-row></table:table><text:p><text:a xmlns:x="http://www.w3.org/1999/xlink" '
        'x:href="https://example.org/">link</text:a></text:p>'
    )
    path = makers.write_open_document(tmp_path / "a.odt", "text", body)
    assert read(path).text == "a_b *c*\ncell\nlink"


def test_a_spreadsheet_is_one_text_with_numbers_as_typed(tmp_path):
    path = makers.write_xlsx(tmp_path / "a.xlsx", "Year\tRent\n\n2024\t12.5")
    assert read(path).text == "Year\tRent\n2024\t12.5"


def test_an_open_document_spreadsheet_is_read(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>Rent</text:p></table:table-cell>'
    table = f'<table:table table:name="a"><table:table-row>{cell}</table:table-row></table:table>'
    assert read(makers.write_open_document(tmp_path / "a.ods", "spreadsheet", table)).text == "Rent"


def test_damaged_marc_records_are_counted(tmp_path):
    record = makers.write_marc(tmp_path / "a.mrc", TEXT).read_bytes()
    reading = read(makers.write_bytes(tmp_path / "a.mrc", record + record[:-9]))
    assert (reading.text, reading.note) == (TEXT, "Damaged records were left out: 1.")


def test_packages_are_read_or_named(tmp_path):
    makers.write_rtf(tmp_path / "note.rtfd" / "TXT.rtf", TEXT)
    makers.write_text(tmp_path / "a.pages" / "Index.zip", "x")
    note, pages = read_all([tmp_path / "note.rtfd", tmp_path / "a.pages"])
    assert (note.path.name, note.text) == ("note.rtfd", TEXT)
    assert "“.pages” package" in pages.problem
