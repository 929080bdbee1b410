import gzip

import pytest

from shelver_engine.catalogue.records import LayoutNeeded
from shelver_engine.catalogue.vocabularies import read_vocabulary
from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT
from tests.engine.catalogue.samples import file_of, marc, read
from tests.engine.subjects.books import SKOS


def headings(catalogue):
    return [[heading.text for heading in record.headings] for record in catalogue.records]


RECORD = marc(
    "082 04$a598",
    "245 10$aWings",
    "600 10$aSmith, J.,$edepicted.",
    "650  0$aBirds$zWales$vMaps, etc.",
    "650  2$aAves.",
    "653   $aflying",
)


def test_marc_headings_are_read_and_are_no_part_of_their_own_text():
    catalogue = read("a.mrc", RECORD)
    assert headings(catalogue) == [["Smith, J.", "Birds -- Wales -- Maps, etc.", "Aves"]]
    (record,) = catalogue.records
    assert (record.bare_text, "Birds" in record.text) == ("Wings", True)


@pytest.mark.parametrize(("name", "found"), [("653", ["flying"]), ("6XX:mesh", ["Aves"]), ("", [])])
def test_fields_can_be_named(name, found):
    assert headings(read("a.mrc", RECORD, subjects=name)) == [found]


@pytest.mark.parametrize("name", ["690", "Keywords"])
def test_a_named_field_without_headings_is_an_error(name):
    with pytest.raises(LayoutNeeded, match=name):
        read("a.mrc", RECORD, subjects=name)


@pytest.mark.parametrize(
    ("table", "found"),
    [
        ('title,class,subjects\nOdin,a,"Mythology, Norse"\n', [["Mythology, Norse"]]),
        ("title,class,Subjects\nOdin,a, Gods |Myth--Norse. ;\n", [["Gods", "Myth -- Norse"]]),
        ('title,class,keywords\nOdin,a,"gods, myth"\n', [["gods", "myth"]]),
        ("title,class,Subject 1,Subject 2\nOdin,a,Gods,Myth\n", [["Gods", "Myth"]]),
        ("title,subject\nOdin,Myth\n", [[]]),
        ("subject,body,class\nRe: lunch,At noon,a\n", [[]]),
    ],
)
def test_columns_of_headings(table, found):
    catalogue = read("a.csv", table)
    assert headings(catalogue) == found
    assert "Myth" not in catalogue.records[0].bare_text


def test_a_named_column_needs_no_class_and_is_none():
    catalogue = read("a.csv", "title,tags\nOdin,Gods;Myth\n", subjects="Tags")
    assert (catalogue.layout.label, headings(catalogue)) == (None, [["Gods", "Myth"]])


def subjects(name, data):
    found = read_vocabulary(file_of(name, data), SILENT).subjects
    return [(each.names("en"), each.uri, each.broader) for each in found]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.tsv", '<http://a/1>\t"Fram" voyage\n\n<http://a/2>\tMyth, Norse\t29\n'),
        (
            "a.csv",
            'uri,label_en,label_de\nhttp://a/1,"""Fram"" voyage",x\nhttp://a/2,"Myth, Norse",y\n',
        ),
        ("a.csv", 'Our terms\nLabel;URI\n"""Fram"" voyage";<http://a/1>\nMyth, Norse;http://a/2\n'),
    ],
)
def test_tables_as_vocabularies(name, data):
    wanted = [(['"Fram" voyage'], "http://a/1", ()), (["Myth, Norse"], "http://a/2", ())]
    assert subjects(name, data) == wanted


def test_a_table_with_other_labels_and_a_plain_list():
    table = "term,used for,broader\nAnimals,,\nBirds,Fowl|Aves,animals\n"
    assert subjects("a.csv", table)[1] == (["Birds", "Fowl", "Aves"], None, (0,))
    assert [names for names, *_ in subjects("a.txt", "Birds\nMyth, Norse\n")] == [
        ["Birds"],
        ["Myth, Norse"],
    ]


def test_skos_is_known_packed_and_under_any_name():
    assert (
        len(subjects("a.ttl.gz", gzip.compress(SKOS.encode()))) == len(subjects("a.txt", SKOS)) == 3
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tsv", "<http://a/1>\tBirds\n\n<http://a/2>\n", "Line 3 is damaged"),
        ("a.csv", "uri,label\nhttp://a/1,Birds\nhttp://a/2,\n", "Line 3.*no label"),
        ("a.csv", "this,that\n1,2\n", "column named “label”"),
        ("a.ttl.gz", gzip.compress(SKOS.encode())[:-20], "cannot be unpacked"),
    ],
)
def test_a_damaged_vocabulary_is_named(name, data, cause):
    with pytest.raises(ShelverError, match=f"{name} is no usable vocabulary.*{cause}"):
        subjects(name, data)
