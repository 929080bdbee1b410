"""Numbers that people gave, on items or over Shelver's guesses, are learnt and never lost."""

import subprocess

import pytest

from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.classing import has_class
from tests.engine.catalogue.samples import marc, marcxml, mrk, read
from tests.engine.catalogue.test_marc_export import SURE, fields, needs_yaz

OTHER = Assignment("700", 0.99, (), Decider.SURE)
TYPED = Assignment("598", None, (), Decider.PERSON, "598.33 WAD")
TITLE = "245 10$aA"
KOHA = [TITLE, "952   $8NF$aMAIN$p1$yBK", "952   $aEAST$o$p2", "999   $c1$d1"]


def first(data, **layout):
    return read("a.dat", data, need_labels=False, **{"scheme": "dewey", **layout}).records[0]


@pytest.mark.parametrize(
    ("source", "field"),
    [([TITLE], None), ([TITLE], "092"), (["200 1 $aA"], None), (KOHA[:2], "952o")],
)
@pytest.mark.parametrize(("typed", "label"), [("598", "598"), ("641.5", "641"), ("641 A", "641")])
def test_a_number_typed_over_a_guess_is_learnt_and_stays(export, source, field, typed, label):
    guessed = export(marc(*source), {1: SURE}, field=field)
    assert not has_class(first(guessed), "dewey")
    assert export(guessed, {1: OTHER}, field=field) == export(
        marc(*source), {1: OTHER}, field=field
    )
    edited = marc(*(f if "Shelver" in f else f.replace("641", typed) for f in fields(guessed)))
    assert first(edited).label == label
    assert export(edited, {1: OTHER}, field=field) == edited


def test_a_guess_stays_one_when_a_system_tidies_it(export):
    _, *rest = fields(export(marc(TITLE), {1: SURE}))
    assert "guess" in first(marc("082 04$a641. ", *rest)).unclassed
    assert export(marc(*rest), {1: OTHER}) == export(marc(TITLE), {1: OTHER})


def test_a_note_that_does_not_repeat_its_guess_costs_no_number(export):
    def record(number):
        return marc(f"082 04$81\\p$a{number}", TITLE, "883 0 $81\\p$aShelver")

    assert first(record("598")).label is None
    assert first(record("598$bWAD")).label == "598"
    assert export(record("598"), {1: SURE}) == record("598")
    assert "typed over" in export.report.notes[0]
    assert export(record("641"), {1: SURE}) == export(marc(TITLE), {1: SURE})


@pytest.mark.parametrize(
    ("item", "label", "number"),
    [
        ("952   $aMAIN$o598.33 WAD$p1", "952o", "598.33 WAD"),
        ("852 1 $aLib$kREF$h598.33$iWAD$p1", "852khij", "REF 598.33 WAD"),
        ("949   $aLP 598 WAD$i1", "949a", "LP 598 WAD"),
        ("999   $a598$wDEWEY$i1", "999a", "598"),
        ("099   $aJ$a598.33$aWAD", "099", "J 598.33 WAD"),
    ],
)
def test_a_number_on_the_item_is_the_class(export, item, label, number):
    data = marc(TITLE, item)
    catalogue = read("a.mrc", data)
    assert (catalogue.layout.label, catalogue.layout.scheme) == (label, "dewey")
    assert label in catalogue.fields and catalogue.records[0].call_number == number
    assert first(data, label=item[:3]).label == "598"
    assert has_class(first(data, label="082"), "dewey")
    assert export(data, {1: SURE}) == data


@pytest.mark.parametrize("number", ["598.33 WAD", "J 598.072", "QL696 .C4 2001"])
def test_other_systems_keep_the_number_in_other_subfields(export, number):
    data = marc(TITLE, f"949   $aMAIN$b39001$c{number}$p125.00 USD$r2004-05-12")
    catalogue = read("a.mrc", data)
    assert (catalogue.layout.label, catalogue.records[0].call_number) == ("949c", number)
    assert (export(data, {1: SURE}) == data) is ("598" in number)


def test_items_serve_records_without_an_082_in_either_scheme():
    data = (
        marc("082 04$a510", TITLE) + marc(TITLE, "952   $o598 WAD") + marc(TITLE, "952   $oFIC A")
    )
    records = read("a.mrc", data).records
    assert [record.label for record in records] == ["510", "598", "Fiction"]
    assert has_class(records[2], "dewey")
    assert read("a.mrc", marc(TITLE, "999   $af QL696 .C4$i1")).records[0].label == "QL696"
    assert read("a.mrc", marc("200 1 $aA", "995   $k598 WAD")).records[0].label == "598"


@pytest.mark.parametrize(
    "item",
    [
        "999   $a123",
        "999   $c598$d598",
        "949   $aXX(598.1)$i1",
        "952   $a598$oON ORDER",
        "949   $p125.00$r125.00 USD$n120 pages",
    ],
)
def test_other_values_of_items_are_no_class(export, item):
    assert not has_class(first(marc(TITLE, item)), "dewey")
    assert fields(export(marc(TITLE, item), {1: SURE}))[0].startswith("082")


@pytest.mark.parametrize("field", ["952", "952$o"])
@pytest.mark.parametrize("data", [marc(*KOHA), marcxml([KOHA]), mrk([KOHA])], ids=range(3))
def test_writing_to_items_changes_those_that_exist(export, data, field):
    suffix = {"<": ".xml", "=": ".mrk"}.get(data[0], ".mrc")
    written = export(export(data, {1: TYPED}, suffix, field=field), {})
    items = ["952   $8NF$aMAIN$o598.33 WAD$p1$yBK", "952   $aEAST$o598.33 WAD$p2"]
    assert written == marc(TITLE, *items, KOHA[-1])


def test_no_item_is_made_and_no_call_number_replaced(export):
    for data, field, cause in (
        (marc(TITLE), "852h", "no item"),
        (marc(*KOHA), "999a", "no item"),
        (marc(TITLE, "952   $o641.5 CRE"), "952o", "never replaces"),
    ):
        assert export(data, {1: TYPED}, field=field) == data
        assert cause in export.report.notes[0]
    mixed = marc(TITLE, "852   $bA$kREF$p1", "852   $bB$h641$p2")
    assert fields(export(mixed, {1: TYPED}, field="852"))[1:] == [
        "852   $bA$h598.33$iWAD$kREF$p1",
        "852   $bB$h641$p2",
    ]


def test_a_guess_never_passes_for_a_persons_when_the_field_changes(export):
    data = marc(*KOHA)
    for one, other in ((None, "952o"), ("952o", None), ("952z", "952o")):
        written = export(export(data, {1: SURE}, field=one), {1: OTHER}, field=other)
        assert not has_class(first(written), "dewey") and not first(written, label="952z").label
    noted = fields(export(data, {1: SURE}, field="952z"))
    assert first(marc(*(field.replace("$o$", "$o598$") for field in noted))).label == "598"


@needs_yaz
def test_changed_items_in_an_independent_reader(export):
    export(marc(TITLE, b"952   $aB\xe2ecs$p1", coding=" "), {1: SURE}, field="952o")
    command = ["yaz-marcdump", "-f", "marc8", "-t", "utf8", export.target]
    dump = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    *_, note, item = dump.stdout.strip().splitlines()
    assert not dump.stderr and item == "952    $a Be\u0301cs $o 641 $p 1"
    assert note.startswith("883 0  $a Shelver") and note.endswith("$0 (Shelver)952o 641")


@pytest.mark.parametrize(
    "numbers",
    [("082 00$a193 s", "082 00$a111/.85"), ("082 00$a193/.08 s$a111.85",), ("082 00$a193s [111]",)],
)
def test_a_series_number_gives_way_to_the_books_own(numbers):
    catalogue = read("a.mrc", marc(*numbers, TITLE))
    assert catalogue.records[0].label == "111" and not catalogue.notes


def test_a_bare_number_after_a_prefix_is_judged_by_the_rest_of_the_file(export):
    numbers = ("LP 823.9 A", "LP 920", "Kit 823", "DVD 823", "DVD 1204", "Box 123")
    data = b"".join(marc(f"092   $a{number}", TITLE) for number in numbers)
    records = read("a.mrc", data).records
    assert [record.label for record in records] == ["823", "920", "823", None, None, None]
    assert has_class(records[3], "dewey") and export(data, {2: SURE, 4: SURE}) == data
