"""Workbooks are read, and exported, as a spreadsheet shows them."""

import io
import tracemalloc
import zipfile

import pytest
import xlsxwriter
import xlwt
from python_calamine import CalamineWorkbook

from shelver_engine import ExportOptions
from shelver_engine.catalogue.export import export_catalogue
from shelver_engine.catalogue.reading import read_table
from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from tests.engine.catalogue.samples import file_of, pairs, read

BOOKS = [("One", "Art"), ("Two", "Law")]


def workbook(fill):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("Title", "Class"), *BOOKS]):
            sheet.write_row(number, 0, row)
        fill(book, sheet)
    return output.getvalue()


def cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def open_document(*rows):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        header = row(cell("Title"), cell("Class"))
        archive.writestr("content.xml", f"<table:table>{header}{''.join(rows)}</table:table>")
    return output.getvalue()


def exported(name, data, tmp_path):
    target = tmp_path / "out.xlsx"
    export_catalogue(file_of(name, data), Layout(), {}, target, ExportOptions(), Progress())
    book = CalamineWorkbook.from_path(target)
    return book.get_sheet_by_name("Sheet1", load_merged_cells=False, load_hyperlinks=True)


@pytest.mark.parametrize("place", ["XFD1048576", "A1000000", "F9", "XFD2"])
def test_a_stray_cell_is_no_record(place):
    catalogue = read("a.xlsx", workbook(lambda _, sheet: sheet.write(place, "x")))
    assert pairs(catalogue) == BOOKS
    assert len(catalogue.fields) == 3 if place == "XFD2" else "“x” in row" in catalogue.notes[0]


def test_empty_runs_in_ods_take_no_memory():
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    data = open_document(
        *(row(*map(cell, book), gap) for book in BOOKS),
        row(gap, attributes='table:number-rows-repeated="1000000"'),
        row(gap, cell("x")),
    )
    tracemalloc.start()
    found = pairs(read("a.ods", data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == BOOKS and peak < 5_000_000


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (123456789, "0000000000", "0123456789"),
        (123456789, "0\\-000\\-00000\\-0", "0-123-45678-9"),
        (42, '"B"00000;@', "B00042"),
        (9780123456786, "General", "9780123456786"),
        (4.6, "000.0##", "004.6"),
        (823.914, "0.0", "823.914"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (0.07, "0%", "7%"),
        (45000, "dd/mm/yyyy", "2023-03-15"),
        (1.5, "[h]:mm", "36:00:00"),
        (1e10, "[h]:mm", "240000000000:00:00"),
        (1e10, "yyyy", "10000000000"),
    ],
)
def test_a_number_is_exported_as_it_was_shown(value, number_format, shown, tmp_path):
    def fill(book, sheet):
        sheet.write("C2", value, book.add_format({"num_format": number_format}))

    assert exported("a.xlsx", workbook(fill), tmp_path).to_python()[1][2] == shown


def test_xls_with_zeros_a_long_duration_a_merged_class_and_a_stray_cell(tmp_path):
    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Books")
    for number, title in enumerate(("Title", "One", "Two")):
        sheet.write(number, 0, title)
    sheet.write(0, 1, "Class")
    sheet.write_merge(1, 2, 1, 1, "Art")
    sheet.write(1, 2, 123456789, xlwt.easyxf(num_format_str="0000000000"))
    sheet.write(2, 2, 1e10, xlwt.easyxf(num_format_str="[h]:mm"))
    sheet.write(65_535, 255, "x")
    book.save(output)
    rows = exported("a.xls", output.getvalue(), tmp_path).to_python()
    assert [cells[:3] for cells in rows[1:]] == [
        ["One", "Art", "0123456789"],
        ["Two", "Art", "240000000000:00:00"],
    ]


def test_links_are_exported(tmp_path):
    def fill(_, sheet):
        sheet.write_url("A2", "https://example.org/1#top", string="One")
        sheet.write_formula("A3", '=HYPERLINK("https://example.org/2","Two")')

    sheet = exported("a.xlsx", workbook(fill), tmp_path)
    assert [tuple(cells[:2]) for cells in sheet.to_python()[1:]] == BOOKS
    assert [(link.range[0], link.target, link.location) for link in sheet.hyperlinks] == [
        ((1, 0), "https://example.org/1", "top"),
        ((2, 0), "https://example.org/2", None),
    ]


def test_ods_with_zeros_links_comments_and_a_merged_class():
    comment = "<office:annotation><text:p>Ask Kim</text:p></office:annotation>"
    data = open_document(
        row(
            cell(f'{comment}<text:a xlink:href="https://example.org/">One</text:a>'),
            cell("020", 'office:value="20" table:number-rows-spanned="2"'),
        ),
        row(cell("Two<text:s/>more"), "<table:covered-table-cell/>"),
        row(cell("Three"), cell("823.9", 'office:value="823.914"')),
    )
    rows = read_table(file_of("a.ods", data), Layout(), Progress()).rows
    assert rows == [("One", "020"), ("Two more", "020"), ("Three", "823.914")]
    assert rows[0][0].target == "https://example.org/"
