import shutil
import struct
import sys
import zlib

import pytest

from shelver_engine.documents.pdf import MAX_PAGES
from shelver_engine.documents.preview import first_page
from shelver_engine.documents.recognition import MAX_SCANNED_PAGES
from shelver_engine.progress import Progress
from tests.engine.documents import makers
from tests.engine.documents.makers import scanned_page, text_page
from tests.engine.documents.reading import read, read_all

TYPED = "Statement of your savings account"
SCANNED = "Receipt for garden tools"
STAMP = b"BT /F1 8 Tf 60 20 Td (Scanned with a phone) Tj ET"

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")


@pytest.fixture
def pdf(tmp_path):
    def write(*pages, name="a.pdf"):
        return makers.write_bytes(tmp_path / name, makers.pdf_bytes(pages))

    return write


@pytest.fixture
def no_tesseract(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("tesseract is also looked for outside the PATH")
    monkeypatch.setenv("PATH", "")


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


def test_without_tesseract_scans_say_what_they_need(pdf, tmp_path, no_tesseract):
    *scans, mixed, blank = read_all(
        [
            pdf(scanned_page(SCANNED), name="scan.pdf"),
            pdf(*[scanned_page(SCANNED) + STAMP] * 8, name="stamped.pdf"),
            makers.write_png(tmp_path / "a.png", SCANNED),
            pdf(text_page(TYPED), scanned_page(SCANNED), name="mixed.pdf"),
            pdf(b"10 10 500 800 re S", name="blank.pdf"),
        ]
    )
    for scan in scans:
        assert "needs text recognition. Install Tesseract" in scan.problem
        assert (scan.text, scan.retry) == ("", True)
    assert (mixed.text, mixed.problem, mixed.retry) == (TYPED, None, True)
    assert "(1 of 2) are scans" in mixed.note
    assert (blank.text, blank.problem) == ("", None)


@needs_tesseract
def test_scans_are_recognised_in_page_order(pdf):
    reading = read(pdf(scanned_page(SCANNED) + STAMP, text_page(TYPED)))
    assert reading.text.startswith(SCANNED)
    assert reading.text.endswith(TYPED)
    assert "(1 of 2) are scans. Read by text recognition" in reading.note
    assert not reading.retry


@needs_tesseract
def test_a_page_scanned_upside_down_is_read(pdf):
    page = scanned_page(f"{SCANNED}, which were delivered on Monday.\n" * 6, rotation=180)
    assert SCANNED in read(pdf(page)).text


@needs_tesseract
def test_the_pictures_of_a_long_report_are_passed_over(pdf):
    reading = read(pdf(scanned_page(SCANNED), *[text_page(f"{TYPED} " * 70)] * 10))
    assert SCANNED not in reading.text
    assert "(1 of 11) are pictures" in reading.note


@needs_tesseract
def test_the_first_pages_of_a_tiff_are_read(tmp_path):
    pages = [f"Receipt number {number}" for number in range(MAX_SCANNED_PAGES + 1)]
    short, long = read_all(
        [
            makers.write_tiff(tmp_path / "short.tif", *pages[:2]),
            makers.write_tiff(tmp_path / "long.tif", *pages),
        ]
    )
    assert short.text.split("\n\n") == pages[:2]
    assert long.text.split("\n\n") == pages[:-1]
    assert f"first {MAX_SCANNED_PAGES} pages" in long.note


@needs_tesseract
def test_a_picture_without_words_gives_no_text(tmp_path):
    reading = read(makers.write_png(tmp_path / "a.png", ""))
    assert (reading.text, reading.problem) == ("", None)
    assert "no legible text" in reading.note


def test_the_preview_is_a_png_of_the_first_page(pdf):
    red, blue = b"1 0 0 rg 0 0 595 842 re f", b"0 0 1 rg 0 0 595 842 re f"
    png = first_page(pdf(red, blue), 201, Progress())
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (201, 284)
    rows = zlib.decompress(png[png.index(b"IDAT") + 4 :])
    assert rows[: 2 * 604] == (b"\0" + b"\xff\0\0" * 201) * 2


def test_there_is_no_preview_of_anything_else(tmp_path):
    paths = [
        makers.write_text(tmp_path / "a.txt", TYPED),
        makers.write_pdf(tmp_path / "locked.pdf", TYPED, "secret"),
        tmp_path / "missing.pdf",
    ]
    assert [first_page(path, 200, Progress()) for path in paths] == [None] * 3
