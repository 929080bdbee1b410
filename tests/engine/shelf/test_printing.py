import csv

import pytest

from shelver_engine import LABEL_SHEETS, LabelSheet, ShelverError
from tests.engine.shelf.libraries import isbn, reviewed, school, table

GIFTS = [
    ("Barn owls", "Kay Baker", "", "007; 008"),
    ("Baking bread", "Gil Diaz", isbn(7), ""),
    ("Zzz", "", "", "009"),
]


@pytest.fixture
def library(blank, tmp_path):
    blank.configure(topics=False)
    blank.sources.add(school(tmp_path), scheme="dewey")
    blank.items.add_catalogue(table(tmp_path / "gifts.csv", "Title,Author,ISBN,Barcode", GIFTS))
    blank.decisions.accept(reviewed(blank), [1])
    return blank


def test_each_copy_gets_a_label_and_a_row_and_sure_numbers_are_settled(library, tmp_path):
    books = library.printing.listed(reviewed(library))
    assert books.labels() == [["598.9", "BAK"], ["598.9", "BAK"], ["641.8", "DIA"]]
    assert [line.call_number for line in books.shelf_list()] == ["598.9 BAK", "641.8 DIA"]
    assert len(library.items.pile().decisions) == 1
    report = library.printing.write_barcodes(books, tmp_path / "codes.csv")
    rows = list(csv.reader((tmp_path / "codes.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:]] == [
        *(["007", "598.9 BAK"], ["008", "598.9 BAK"], ["", "641.8 DIA"])
    ]
    assert "1 record had no sure" in report.summary and "no barcode for 1" in report.notes[0]
    settled = library.items.pile().decisions[2]
    assert (settled.call_number, settled.by_person) == ("641.8 DIA", False)


def test_the_whole_shelf_has_the_new_books_in_their_places(library):
    numbers = [line.call_number for line in library.printing.whole_shelf().shelf_list()]
    assert numbers[4:7] == ["598.9 ATT", "598.9 BAK", "598.9 LEE"] and numbers[-1] == "F WEIR"


def test_no_list_is_written_over_the_catalogue(library, tmp_path):
    with pytest.raises(ShelverError, match="one of the inputs"):
        library.printing.write_barcodes(
            library.printing.whole_shelf(), tmp_path / "school.csv", True
        )


@pytest.mark.parametrize("sheet", LABEL_SHEETS.values())
def test_every_label_lies_on_its_sheet(sheet):
    sheet.check()
    last = sheet.box(sheet.count - 1)
    assert (last.left + last.width, last.top + last.height) == pytest.approx(
        (sheet.page[0] - sheet.box(0).left, sheet.page[1] - sheet.box(0).top)
    )
    assert sheet.box(sheet.count) == sheet.box(0)


def test_labels_that_do_not_fit_the_paper_are_refused():
    with pytest.raises(ShelverError, match=r"228\.6 mm wide"):
        LabelSheet("A4", 6, 13, 38.1, 21.2).check()
