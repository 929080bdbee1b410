import pytest

from shelver_engine.catalogue.classing import has_class
from shelver_engine.catalogue.tables.books import main_entry
from shelver_engine.vocabulary.call_numbers.book import Book
from tests.engine.catalogue.samples import marc, read


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Tamsyn Muir", "Muir, Tamsyn"),
        ("García Márquez, Gabriel", "García Márquez, Gabriel"),
        ("Ursula K. Le Guin", "Le Guin, Ursula K."),
        ("Le Guin, Ursula K.", "Le Guin, Ursula K."),
        ("Ludwig van Beethoven", "Beethoven, Ludwig van"),
        ("Martin Luther King, Jr.", "King, Martin Luther"),
        ("Terry Pratchett, Neil Gaiman", "Pratchett, Terry"),
        ("Ann Lee (ed.) & Bo Fox", "Lee, Ann"),
        ("Smith JA", "Smith, JA"),
        ("ANDY LEE", "LEE, ANDY"),
        ("National Geographic Society", "National Geographic Society"),
        ("Unknown", ""),
    ],
)
def test_an_author_is_filed_by_surname(cell, expected):
    assert main_entry(cell, is_inverted=False) == expected


def test_a_row_gives_its_book():
    data = (
        "Title,Author,Pub. date,ISBN,Barcode,Subjects,Dewey\n"
        'A life,Dan Donald,2001-03-04,306406152,01; 02,"Lincoln, Abraham, 1809-1865",973.7\n'
    )
    (record,) = read("a.csv", data, scheme="dewey").records
    facts = ("Donald, Dan", "", "Lincoln, Abraham", "2001", ("9780306406157",), ("01", "02"))
    assert record.book == Book(*facts, given="973.7")


def test_a_marc_record_gives_its_book():
    data = marc(
        "020   $a0306406152 (pbk.)",
        "245 14$aDas Boot :$ba novel",
        "264  1$cc1999.",
        "600 10$aLincoln, Abraham,$vJuvenile literature.",
        "952   $o973 LIN$p007",
    )
    facts = ("", "Boot", "Lincoln, Abraham", "1999", ("9780306406157",), ("007",))
    assert read("a.mrc", data).records[0].book == Book(*facts, True, True)


@pytest.mark.parametrize(("own", "waits"), [("952   $o510 LEE", True), ("082 04$a510", False)])
def test_a_number_that_came_with_a_record_is_no_call_number_where_items_have_them(own, waits):
    data = marc("245 10$aSums", own) + marc("082 04$a598.9/7", "245 10$aOwls")
    record = read("a.mrc", data).records[1]
    assert record.label == "598" and has_class(record, "dewey") != waits


def test_a_table_s_call_numbers_come_before_its_bare_numbers():
    data = "Title,Dewey,Call number\nOwls,598.97,598.9 ATT\nSums,510,510 LEE\nBats,599,\n"
    records = read("a.csv", data, scheme="dewey").records
    assert [(one.call_number, one.book.given) for one in records] == [
        *(("598.9 ATT", ""), ("510 LEE", ""), ("", "599")),
    ]
