"""Pages are judged by what they show, with no program but Shelver."""

import io
import struct
import sys
import zipfile

import pytest
from PIL import Image, ImageFilter

from shelver_engine.documents.extraction import read_documents
from shelver_engine.documents.recognition.scanner import MAX_SCANNED_PAGES
from shelver_engine.documents.wording import is_language
from shelver_engine.progress import Progress
from tests.engine.documents import compound_files, makers
from tests.engine.documents.makers import scanned_page, text_page
from tests.engine.documents.reading import read, read_all

TYPED = "Statement of your savings account"
SCANNED = "Receipt for the garden tools that were delivered on Monday"
COURT = b"(Filed in the county court on the first of March, and received by the clerk) '"
STAMP = b"BT /F1 8 Tf 10 TL 60 60 Td %s ET " % (COURT * 3)
HIDDEN = b"3 Tr "


@pytest.fixture(autouse=True)
def no_tesseract(monkeypatch):
    if sys.platform == "linux":
        monkeypatch.setenv("PATH", "")


@pytest.fixture
def pdf(tmp_path):
    def write(*pages, **entries):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.pdf"
        return makers.write_bytes(path, makers.pdf_bytes(pages, **entries))

    return write


def encoded(picture, kind="PNG", **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def recognises(path, language="english"):
    """Whether reading the file sets recognition to work, as the progress shows."""
    steps = []
    list(read_documents([path], language, Progress(lambda step, *_: steps.append(step))))
    return "Recognising scanned pages" in steps


def test_a_scan_is_found_however_the_pdf_holds_it(pdf):
    scan = scanned_page(SCANNED)
    form = b"/Subtype /Form /BBox [0 0 595 842] /Resources << /XObject << /B 7 0 R >> >>"
    tiles = b""
    for row in range(24):
        strip = makers.picture(SCANNED).convert("L").crop((0, 70 * row, 1190, 70 * row + 70))
        tiles += b"q 595 0 0 35 0 %d cm BI /W 1190 /H 70 /CS /G /BPC 8 /F /AHx ID %s> EI Q " % (
            805 - 35 * row,
            strip.tobytes().hex().encode(),
        )
    paths = [
        pdf(scan + STAMP),
        pdf(tiles + STAMP),
        pdf(scan + STAMP, page=b"/Rotate 90"),
        pdf(scanned_page(f"{SCANNED}\n" * 12, rotation=180) + b"1 0 0 1 0 740 cm " + STAMP),
        pdf(
            b"q 100 0 0 100 0 0 cm /A Do Q " + STAMP,
            resources=b"/XObject << /A 6 0 R >>",
            more=[
                makers.pdf_stream(b"/B Do", form),
                makers.pdf_stream(b".01 0 0 .01 0 0 cm " + scan, form),
            ],
        ),
        pdf(scan + HIDDEN + text_page("t1m,li| tm~'i, ;rww I;tw,/ -/1r'1~ r,nI;_. " * 30)),
        pdf(scan + HIDDEN + text_page("suoneoydde ayl Jo pue sjoo uapies " * 40)),
    ]
    assert [SCANNED in reading.text for reading in read_all(paths)] == [True] * len(paths)


@pytest.mark.parametrize("shift", [-29, 13, 0xE000], ids=["glyph numbers", "swapped", "private"])
def test_a_broken_font_map_gives_way_to_what_is_shown(pdf, shift):
    text = f"{SCANNED}\nand paid for in cash at the door"
    wrong = {c: (c - 84) % 26 + 97 if shift == 13 else c + shift for c in range(97, 123)}
    pairs = b" ".join(b"<%02x> <%04x>" % pair for pair in wrong.items())
    mapping = makers.pdf_stream(b"begincmap 26 beginbfchar %s endbfchar endcmap" % pairs)
    path = pdf(text_page(text), font=b"/Helvetica /ToUnicode 6 0 R", more=[mapping])
    assert read(path).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Zgodnie z umową najmu czynsz płatny jest do dziesiątego dnia każdego miesiąca na rachunek",
        "Договор аренды квартиры заключён на один год.",
        "本合同自双方签字之日起生效，有效期一年。",
        "किरायेदार हर महीने की दस तारीख़ तक किराया देगा।",
        "01.03.2024 SEPA DE89370400440532013000 -1.250,00 € Rent ........ 4\ninfo@bank.example",
    ],
)
def test_ordinary_text_is_language(text):
    assert is_language(text)


def test_text_that_can_be_trusted_is_not_recognised(pdf):
    searchable = pdf(scanned_page(SCANNED) + HIDDEN + text_page(f"{SCANNED}. " * 3))
    report = pdf(scanned_page(SCANNED), *[text_page(f"{TYPED} " * 70)] * 10)
    assert [recognises(path) for path in (searchable, report, pdf(text_page(TYPED)))] == [False] * 3


def test_scanned_and_typed_pages_keep_their_order_and_accents(pdf):
    text = "L'impôt d'août, la prime reçue, für die Größe"
    reading = read(pdf(scanned_page(text), text_page(TYPED)))
    assert (reading.text, reading.note) == (f"{text}\n\n{TYPED}", "Read by text recognition.")


def test_nothing_is_decided_on_what_is_left_beside_an_unreadable_scan(pdf):
    grey = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID c0> EI Q "
    letter = "\n".join(f"{TYPED}, part {name}" for name in "ABCDEFGHIJKLMNOPQRST")
    *leftovers, outweighed, stationery = read_all(
        [
            pdf(*[makers.foreign_page() + STAMP] * 8),
            pdf(grey + STAMP),
            pdf(text_page("Fax"), makers.foreign_page()),
            pdf(text_page(letter), makers.foreign_page()),
            pdf(grey + b"1 0 0 1 60 -300 cm " + text_page(TYPED)),
        ]
    )
    assert [(each.text, bool(each.problem)) for each in leftovers] == [("", True)] * 3
    assert (outweighed.text, "A part was left out" in outweighed.note) == (letter, True)
    assert stationery.text == TYPED


def test_a_page_is_recognised_once_and_its_text_is_not_left_readable(tmp_path, user_folder):
    first = makers.write_scanned_pdf(tmp_path / "a.pdf", SCANNED)
    longer = makers.pdf_bytes([text_page(TYPED), scanned_page(SCANNED)])
    assert recognises(first)
    assert not recognises(first.rename(tmp_path / "b.pdf"), "french")
    assert not recognises(makers.write_bytes(tmp_path / "c.pdf", longer))
    (entry,) = (user_folder / "recognised").iterdir()
    assert b"garden" not in entry.read_bytes()
    entry.write_bytes(entry.read_bytes()[:20])
    assert SCANNED in read(tmp_path / "c.pdf").text


def test_only_the_first_pages_are_recognised(tmp_path):
    pages = [f"Receipt number {number}" for number in range(MAX_SCANNED_PAGES + 1)]
    reading = read(makers.write_tiff(tmp_path / "a.tif", "", *pages))
    assert reading.text.split("\n\n") == pages[:-1]
    assert "first part" in reading.note


def test_photographs_are_read_however_they_were_taken_and_saved(tmp_path):
    page = makers.picture(SCANNED).crop((0, 0, 1190, 400))
    exif = Image.Exif()
    exif[0x0112] = 5  # Mirrored and turned, which no turning alone would undo.
    ink = Image.new("RGBA", page.size)
    ink.putalpha(page.convert("L").point(lambda value: 255 - value))
    deep = page.convert("L").convert("I").point(lambda value: value * 200 + 9000).convert("I;16")
    files = [
        encoded(page.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif),
        encoded(page.rotate(100, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")),
        encoded(ink),
        encoded(deep),
        encoded(page, "WEBP"),
    ]
    paths = [makers.write_bytes(tmp_path / f"{n}.heic", data) for n, data in enumerate(files)]
    assert [reading.text for reading in read_all(paths)] == [SCANNED] * len(paths)


def test_a_phone_photo_in_heic_is_read(tmp_path):
    assert "onion and garlic" in read(makers.write_heic(tmp_path / "a.HEIC")).text


def test_a_footer_does_not_stand_for_a_letter_in_another_script(tmp_path):
    with Image.open(makers.write_foreign_png(tmp_path / "a.png")) as page:
        page.paste(makers.picture(f"{SCANNED}\n" * 9).crop((0, 0, 1190, 450)), (0, 900))
        reading = read(makers.write_bytes(tmp_path / "b.png", encoded(page)))
    assert (reading.text, "could not be recognised" in reading.problem) == ("", True)


def test_a_picture_without_words_gives_no_text(tmp_path):
    clouds = Image.effect_mandelbrot((900, 700), (-2, -1, 1, 1), 50).filter(ImageFilter.BLUR)
    reading = read(makers.write_bytes(tmp_path / "a.png", encoded(clouds)))
    assert (reading.text, reading.problem) == ("", None)
    assert "no legible text" in reading.note


def test_a_scan_pasted_into_a_document_is_read_and_a_logo_is_not(tmp_path):
    page = makers.picture(SCANNED).crop((0, 0, 1190, 400))
    scan, logo = encoded(page), encoded(makers.picture(TYPED).crop((100, 60, 700, 160)))

    def with_parts(path, folder):
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr(f"{folder}/image1.png", logo)
            archive.writestr(f"{folder}/image2.png", scan)
        return path

    link = 'xmlns:x="http://www.w3.org/1999/xlink" x:href="Pictures/image2.png"'
    frame = f"<text:p><draw:frame><draw:image {link}/></draw:frame></text:p>"
    metafile = struct.pack("<3H", 1, 9, 0x300) + bytes(60) + encoded(page.convert("1"), "DIB")
    floating = struct.pack("<HHI17x", 0x6E00, 0xF01E, 17 + len(scan)) + scan
    shape = (
        f"{{\\shp{{\\*\\shpinst{{\\sp{{\\sn pib}}{{\\sv {{\\pict\\pngblip {scan.hex()}}}}}}}}}}}"
    )
    paths = [
        compound_files.write_doc(tmp_path / "a.doc", "Scan", floating),
        compound_files.write_xls(tmp_path / "a.xls", "Scan", floating),
        makers.write_text(tmp_path / "c.rtf", f"{{\\rtf1 Scan{shape}}}"),
        with_parts(makers.write_docx(tmp_path / "a.docx", "Scan"), "word/media"),
        with_parts(makers.write_pptx(tmp_path / "a.pptx", "Scan"), "ppt/media"),
        with_parts(makers.write_xlsx(tmp_path / "a.xlsx", "Scan"), "xl/media"),
        with_parts(makers.write_open_document(tmp_path / "a.odt", "text", frame), "Pictures"),
        makers.write_text(tmp_path / "a.rtf", f"{{\\rtf1 {{\\pict\\pngblip {scan.hex()}}}}}"),
        makers.write_text(
            tmp_path / "b.rtf", f"{{\\rtf1 {{\\pict\\wmetafile8 {metafile.hex()}}}}}"
        ),
    ]
    texts = [reading.text.removeprefix("Scan").strip() for reading in read_all(paths)]
    assert texts == [SCANNED] * len(paths)
