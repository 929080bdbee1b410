import io

import pypdfium2
import pytest
from PIL import Image

from shelver_engine.documents.pdf import MAX_PAGES
from shelver_engine.documents.preview import first_page
from shelver_engine.progress import Progress
from tests.engine.documents import makers
from tests.engine.documents.makers import text_page
from tests.engine.documents.reading import read, read_all

TYPED = "Statement of your savings account"


@pytest.fixture
def pdf(tmp_path):
    def write(*pages, name="a.pdf"):
        return makers.write_bytes(tmp_path / name, makers.pdf_bytes(pages))

    return write


def test_an_empty_password_opens_and_a_real_one_is_named(tmp_path):
    opened, locked = read_all(
        [makers.write_pdf(tmp_path / f"a{word}.pdf", TYPED, word) for word in ("", "secret")]
    )
    assert (opened.text, opened.problem) == (TYPED, None)
    assert (locked.text, locked.retry) == ("", False)
    assert "password" in locked.problem


def test_a_missing_end_is_damage_and_trailing_junk_is_not(tmp_path):
    data = makers.pdf_bytes([text_page(TYPED)])
    cut, cut_update, padded = read_all(
        [
            makers.write_bytes(tmp_path / "cut.pdf", data[: len(data) // 2]),
            makers.write_bytes(tmp_path / "update.pdf", data + b"9 0 obj\n<< /Length"),
            makers.write_bytes(tmp_path / "padded.pdf", data + b"<html>" + bytes(3000)),
        ]
    )
    assert "cut short" in cut.problem
    assert "cut short" in cut_update.problem
    assert padded.text == TYPED


def test_a_word_broken_at_the_end_of_a_line_is_joined(pdf):
    assert read(pdf(text_page("the classi-\nfication of books"))).text == (
        "the classification of books"
    )


def test_a_long_pdf_is_read_in_part_with_a_note(pdf):
    reading = read(pdf(*(text_page(f"page {n + 1}") for n in range(MAX_PAGES + 1))))
    assert reading.text.endswith(f"page {MAX_PAGES}")
    assert reading.note == f"Only the first {MAX_PAGES} of {MAX_PAGES + 1} pages were read."


def test_a_page_with_only_a_frame_is_empty(pdf):
    reading = read(pdf(b"10 10 500 800 re S"))
    assert (reading.text, reading.problem) == ("", None)


def test_what_is_filled_into_a_form_is_read(tmp_path):
    widget = b"<< /Type /Annot /Subtype /Widget /Rect [60 600 400 620] %s >>"
    value = "\ufeffGrüße".encode("utf-16-be").hex().encode()
    fields = [
        widget % b"/FT /Tx /T (a) /V (guttering)",
        widget % b"/FT /Tx /T (b) /V <%s> /AP << /N 11 0 R >>" % value,
        widget % b"/Parent 12 0 R",
        widget % b"/FT /Btn /T (d) /V /Off",
        b"<< /Type /Annot /Subtype /FreeText /Rect [60 500 400 520] /Contents (typed on) >>",
        makers.pdf_stream(text_page("Grüße"), b"/Subtype /Form /BBox [0 0 595 842]"),
        b"<< /FT /Ch /T (c) /V (storm) /Kids [8 0 R] >>",
    ]
    page = b"/Annots [6 0 R 7 0 R 8 0 R 9 0 R 10 0 R]"
    catalogs = [b"/AcroForm << /Fields [6 0 R 7 0 R 12 0 R 9 0 R] >>", b""]
    files = [
        makers.pdf_bytes([text_page(TYPED)], catalog=c, page=page, more=fields) for c in catalogs
    ]
    listed, merged = read_all([makers.write_bytes(tmp_path / f"{len(f)}.pdf", f) for f in files])
    assert listed.text == f"{TYPED}\nguttering\nGrüße\nstorm\ntyped on"
    assert "guttering\nGrüße" in merged.text


def test_an_xfa_form_gives_its_content_and_never_its_placeholder(tmp_path):
    packets = [
        b'<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/">',
        b'<template xmlns="http://www.xfa.org/schema/xfa-template/3.3/"><field><caption><text>'
        b"Income</text></caption><script>var x</script></field></template>",
        b'<d:datasets xmlns:d="http://www.xfa.org/schema/xfa-data/1.0/"><d:data><a>dividends</a>'
        b"<photo>%s</photo></d:data></d:datasets>" % ((b"QUJD" * 19 + b"\n") * 9),
        b"</xdp:xdp>",
    ]

    def form(name, entry, streams):
        data = makers.pdf_bytes(
            [text_page("Please wait... Your viewer may not be able to display this document.")],
            catalog=b"/NeedsRendering true /AcroForm << /Fields [] /XFA %s >>" % entry,
            more=[makers.pdf_stream(each) for each in streams],
        )
        return makers.write_bytes(tmp_path / name, data)

    split, whole, broken = read_all(
        [
            form("split.pdf", b"[(a) 6 0 R (template) 7 0 R (datasets) 8 0 R (z) 9 0 R]", packets),
            form("whole.pdf", b"6 0 R", [b"".join(packets)]),
            form("broken.pdf", b"6 0 R", [b"".join(packets)[:150]]),
        ]
    )
    assert split.text == whole.text == "Income\ndividends"
    assert (broken.text, "XFA form" in broken.problem) == ("", True)


def test_a_portfolio_gives_the_files_in_it(tmp_path):
    cover = makers.pdf_bytes([text_page("Open this PDF portfolio in a newer viewer.")])
    with pypdfium2.PdfDocument(cover) as document:
        document.new_attachment("a.pdf").set_data(makers.pdf_bytes([text_page(TYPED)]))
        document.save(tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf").text == TYPED


def test_the_preview_is_a_png_of_the_first_page(pdf):
    red, blue = b"1 0 0 rg 0 0 595 842 re f", b"0 0 1 rg 0 0 595 842 re f"
    page = Image.open(io.BytesIO(first_page(pdf(red, blue), 201, Progress())))
    assert (page.format, page.width, page.getpixel((100, 100))) == ("PNG", 201, (255, 0, 0))


def test_a_photo_has_a_preview_without_its_white_margins(tmp_path):
    photo = Image.new("RGB", (1000, 1400), "white")
    photo.paste("black", (130, 230, 870, 400))
    photo.save(tmp_path / "a.png")
    assert Image.open(io.BytesIO(first_page(tmp_path / "a.png", 900, Progress()))).size == (
        800,
        1200,
    )


def test_there_is_no_preview_of_anything_else(tmp_path):
    paths = [
        makers.write_text(tmp_path / "a.txt", TYPED),
        makers.write_pdf(tmp_path / "locked.pdf", TYPED, "secret"),
        tmp_path / "missing.pdf",
    ]
    assert [first_page(path, 200, Progress()) for path in paths] == [None] * 3
