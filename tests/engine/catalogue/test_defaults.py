"""What is read where the user names no field."""

import pytest

from shelver_engine.catalogue.records import Layout
from shelver_engine.catalogue.roles import missing_text_fields
from tests.engine.catalogue.samples import marc, read

BOOK = ("100 1 $aLee, Al,$eauthor.", "245 10$aOwls", "490 0 $aNight life", "650  0$aBirds")
TABLE = "Summary,Author,Dewey,Series,Title,Subjects,Price\nOf owls.,Lee,598,Night,Owls,Birds,5\n"


def test_a_table_gives_every_descriptive_column_in_one_order():
    assert read("a.csv", TABLE).records[0].text == "Owls\nBirds\nNight\nLee\nOf owls."


def test_references_give_keywords_and_authors():
    entry = "TY  - BOOK\nTI  - Owls\nAU  - Lee\nKW  - Birds\nCN  - 598.9\nER  - \n"
    assert read("a.ris", entry, scheme="dewey").records[0].text == "Owls\nBirds\nLee"


def test_marc_lists_only_the_fields_that_it_has_and_reads_the_same_again():
    first = read("a.mrc", data := marc("082 04$a598", *BOOK))
    assert first.layout.text == ("245", "6XX", "490", "100")
    assert read("a.mrc", data, **vars(first.layout)).records == first.records


def test_unimarc_finds_udc_and_never_reads_it_as_text():
    data = marc("200 1 $aHiboux", "606   $aOiseaux", "675   $a598.2(44)", "700  1$aLee")
    catalogue = read("a.mrc", data)
    assert (catalogue.layout.scheme, catalogue.layout.label) == ("udc", "675")
    assert (catalogue.records[0].text, catalogue.records[0].label) == (
        "Hiboux\nOiseaux\nLee",
        "598",
    )


def test_items_beside_080_are_udc():
    catalogue = read("a.mrc", marc("080   $a598.2", "952   $o599 LEE", *BOOK))
    assert (catalogue.layout.scheme, catalogue.records[0].label) == ("udc", "599")


@pytest.mark.parametrize(
    ("name", "data", "label"),
    [
        ("a.mrc", marc("245 10$aOwls", "650  0$aBirds", "655  7$aBird guides"), "650"),
        ("a.csv", "Title,Subject 1,Subject 2,Keywords\nOwls,Birds,Birds of prey,birds\n", None),
    ],
)
def test_subjects_are_no_text_where_the_class_is_one(name, data, label):
    (record,) = read(name, data, label=label).records
    assert (record.text, record.label) == ("Owls", "Birds")


def test_a_backlog_in_another_format_gives_what_the_examples_gave():
    examples = read("a.csv", "Title,Keywords,Class\nOwls,Birds,Nature\n").layout
    assert read("b.mrc", marc(*BOOK), False, examples).records[0].text == "Owls\nBirds"
    assert read(
        "b.csv", "Titel,Autor,Schlagwort\nEulen,Lee,Vögel\n", False, examples
    ).layout.text == (
        "Titel",
        "Schlagwort",
    )


def test_for_the_topics_a_backlog_gives_all_it_has_unless_the_user_chose():
    examples, backlog = "Title,Dewey\nOwls,598\n", "Title,Subject,Author\nBats,Mammals,Lee\n"
    for prefer, text in (
        (Layout(scheme="dewey"), "Bats\nMammals\nLee"),
        (read("a.csv", examples, scheme="dewey").layout, "Bats\nMammals\nLee"),
        (read("a.csv", examples, scheme="dewey", text=("Title",)).layout, "Bats"),
        (None, "Bats"),
    ):
        assert read("b.csv", backlog, False, prefer).records[0].text == text


def test_only_a_field_that_matters_is_missed():
    examples = read("a.mrc", marc("082 04$a598", "520   $aOf owls.", *BOOK)).layout
    assert missing_text_fields(examples, read("b.csv", "Title\nBats\n", False, examples)) == (
        "6XX",
    )


def test_the_shelf_decides_the_class_and_the_scheme():
    """The records came with LC and Dewey numbers, but the library shelves novels as fiction."""
    novel = marc("050 00$aPR6068", "082 04$a823.914", "245 10$aA tale", "852   $hFIC$iROW")
    bare = marc("050 00$aPS3561", "245 10$aAnother", "852   $hFIC$iKIN")
    owls = marc("050 00$aQL696", "082 04$a598.97", "245 10$aOwls", "852   $h591$iLEE")
    records = read("a.mrc", novel + bare + owls).records
    assert [record.label for record in records] == ["Fiction", "Fiction", "591"]
